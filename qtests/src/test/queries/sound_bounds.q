-- Where dropping a row could change what Hive makes of the others, and where a bound of Hive's needs a sound one in its place.

-- A vectorized max is NaN if its first row is, and otherwise ignores it. So 1.0 must not be dropped.
CREATE TABLE readings (g int, x double) STORED AS ORC;
INSERT INTO readings VALUES (2, 5.0), (1, 1.0), (1, cast('NaN' AS double));

--! needs tez
--! row 2 | 5.0
SELECT g, max(x) m FROM readings GROUP BY g ORDER BY m DESC NULLS LAST LIMIT 1;

--! needs tez
--! row 2 | -5.0
SELECT g, min(-x) m FROM readings GROUP BY g ORDER BY m NULLS LAST LIMIT 1;

-- The same holds in a window, where a NaN that comes first leaves no row equal to the max.
--! needs tez
--! not pruned: no filter directly after the window caps
SELECT count(*) FROM (SELECT x, max(x) OVER (PARTITION BY g) AS m FROM readings) w WHERE x = m;

-- In row mode NaN is the greatest, whenever it comes.
SET hive.vectorized.execution.enabled=false;

--! filtered
--! row 1 | NaN
SELECT g, max(x) m FROM readings GROUP BY g ORDER BY m DESC NULLS LAST LIMIT 1;

SET hive.vectorized.execution.enabled=true;

CREATE TABLE numbers STORED AS ORC AS SELECT i FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) x;

-- The side with the foreign key is the one that is broadcast.
CREATE TABLE pk (id int, name string, PRIMARY KEY (id) DISABLE RELY) STORED AS ORC;
CREATE TABLE fk (n int, ref int NOT NULL DISABLE RELY, FOREIGN KEY (ref) REFERENCES pk (id) DISABLE RELY) STORED AS ORC;
INSERT INTO pk SELECT i, concat('name ', i) FROM numbers;
INSERT INTO fk SELECT i, i * 7919 % 3000 FROM numbers;
ALTER TABLE pk UPDATE STATISTICS SET ('numRows' = '10000000', 'rawDataSize' = '1000000000');

--! needs hive 4
--! needs tez
--! filtered
--! row 0 | 0 | name 0
--! row 1 | 1679 | name 1
--! row 2 | 358 | name 2
SELECT fk.ref, fk.n, pk.name FROM fk JOIN pk ON fk.ref = pk.id ORDER BY fk.ref LIMIT 3;

-- Each c has 1,000 groups, of which the limit may take any.
SET mapreduce.job.reduces=2;

--! needs tez
--! filtered
--! row 0 | 1 | 1
--! row 0 | 1 | 1
--! row 0 | 1 | 1
SELECT c, count(DISTINCT x), count(DISTINCT y)
FROM (SELECT i % 3 AS c, i DIV 3 AS b, i % 5 AS x, i % 7 AS y FROM numbers) t GROUP BY c, b ORDER BY c LIMIT 3;
