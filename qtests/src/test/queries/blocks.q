-- Windows and groups whose rows go in sorted blocks. Each digest takes in every column of every row.

-- SORT_QUERY_RESULTS
SET hive.stats.column.autogather=false;
SET hive.cbo.enable=false;
SET hive.vectorized.execution.enabled=false;
CREATE TABLE snapshot STORED AS ORC AS
SELECT cast(i * 7919 % 3000 AS bigint) AS id, 0 AS version, concat('name ', i) AS name,
       if(i % 5 = 0, NULL, cast(i / 8 AS decimal(9, 2))) AS price, cast(i * 1e15 AS decimal(30, 4)) AS wide,
       cast(from_unixtime(i * 1000000 - 1000000000) AS timestamp) AS ts, date_add('2026-01-01', i) AS day,
       i % 2 = 0 AS flag, cast(i / 7 AS double) AS ratio, cast(i AS char(6)) AS code, array(i, NULL) AS list
FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) x;
CREATE TABLE delta STORED AS TEXTFILE AS
SELECT id * 2 AS id, 1 AS version, upper(name) AS name, price, wide, ts, day, flag, ratio, code, list
FROM snapshot WHERE id % 10 = 0;
CREATE VIEW both_tables AS SELECT * FROM snapshot UNION ALL SELECT * FROM delta;
SET hive.cbo.enable=true;
SET hive.vectorized.execution.enabled=true;
SET mapreduce.job.reduces=3;

--! modes vector row

-- Branches in unlike formats.
--! in blocks
SELECT count(*), sum(version), sum(hash(id, name, price, wide, ts, day, flag, ratio, code)) FROM (
  SELECT id, version, name, price, wide, ts, day, flag, ratio, code,
         row_number() OVER (PARTITION BY id ORDER BY version DESC) AS r FROM both_tables) x
WHERE r = 1;

-- A complex value, and keys of other types.
--! in blocks
SELECT count(*), sum(hash(id, list, price, ts, day, r)) FROM (
  SELECT id, list, price, ts, day, dense_rank() OVER (PARTITION BY flag, price ORDER BY day DESC, ts) AS r FROM both_tables) x
WHERE r <= 2;

-- No filter, and all three functions.
--! in blocks
SELECT count(*), sum(a), sum(b * id), sum(c * id) FROM (
  SELECT id, row_number() OVER w AS a, rank() OVER w AS b, dense_rank() OVER w AS c
  FROM both_tables WINDOW w AS (PARTITION BY id % 7 ORDER BY id DIV 100 DESC)) x;

-- The window stays for its other function, with a key of more rows than a batch.
--! in blocks
SELECT count(*), sum(r), sum(n) FROM (
  SELECT rank() OVER w AS r, count(*) OVER w AS n FROM snapshot WINDOW w AS (PARTITION BY flag ORDER BY id DIV 2500)) x
WHERE r <= 2000;

-- A window that ranks nothing.
--! in blocks
SELECT count(*), sum(hash(id, total, next_name)) FROM (
  SELECT id, sum(price) OVER (PARTITION BY id % 11) AS total, lead(name) OVER (PARTITION BY id % 11 ORDER BY id) AS next_name
  FROM snapshot) x;

-- Groups with partial results of every kind, and with a NULL key.
--! in blocks
SELECT price, flag, count(*) AS n, avg(id) AS a, sum(wide), min(ts), max(name), max(day) FROM both_tables
GROUP BY price, flag ORDER BY a % 97, price, flag LIMIT 3;

--! in blocks
SELECT id % 700 AS k, sort_array(collect_list(id)) AS ids FROM both_tables GROUP BY id % 700
HAVING count(*) > 5 ORDER BY k DESC LIMIT 2;

-- Rows with no value, under a window.
--! in blocks
SELECT count(*), sum(hash(id, code)) FROM (
  SELECT id, code, row_number() OVER (PARTITION BY id ORDER BY code) AS r
  FROM (SELECT id, code FROM snapshot UNION SELECT id, code FROM delta) u) x
WHERE r = 1;

-- Groups of more rows than a batch.
SET hive.map.aggr=false;

--! in blocks
SELECT flag, count(*) AS n, sum(price), max(code) FROM both_tables GROUP BY flag ORDER BY n, flag LIMIT 2;

SET hive.map.aggr=true;

-- Hive 3.1 merges these two shuffles, and in row mode then sorts by no key. That stays as it is.
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY id % 7 ORDER BY id) AS r
FROM (SELECT * FROM (SELECT posexplode(split(space(22), ' ')) AS (id, blank)) ids DISTRIBUTE BY id % 7) spread) x
WHERE r = 1;

--! modes

-- The winners' second shuffle, into dynamic partitions.
CREATE TABLE by_rest (id bigint, name string) PARTITIONED BY (rest int) STORED AS ORC;
SET hive.exec.dynamic.partition.mode=nonstrict;

--! in blocks
INSERT OVERWRITE TABLE by_rest PARTITION (rest)
SELECT id, name, if(id % 4 = 3, NULL, cast(id % 4 AS int)) AS rest
FROM (SELECT id, name, row_number() OVER (PARTITION BY id ORDER BY version) AS r FROM both_tables) x
WHERE r = 1 AND id < 3000 CLUSTER BY rest;

--! oracle SELECT if(id % 4 = 3, NULL, id % 4), count(*), sum(hash(id, name)) FROM snapshot GROUP BY if(id % 4 = 3, NULL, id % 4)
SELECT rest, count(*), sum(hash(id, name)) FROM by_rest GROUP BY rest;

-- A limit beside a filter, and an offset, which Hive 3 gets wrong in full batches.
CREATE TABLE sample (id bigint) STORED AS ORC;
CREATE TABLE firsts (id bigint) STORED AS ORC;

--! in blocks
FROM (SELECT id, row_number() OVER (PARTITION BY id ORDER BY ts) AS r FROM snapshot) x
INSERT OVERWRITE TABLE sample SELECT id LIMIT 10
INSERT OVERWRITE TABLE firsts SELECT id WHERE r = 1;

--! row 3000 | 4498500
SELECT count(DISTINCT id), sum(id) FROM firsts;

SET mapreduce.job.reduces=1;

--! in blocks
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY id ORDER BY ts) AS r FROM snapshot WHERE id < 8) x
WHERE r = 1 LIMIT 5, 10;

-- Keys that are equal only when the reducer has rounded them.
CREATE TABLE fine (id int, d decimal(20, 3)) STORED AS PARQUET;
INSERT INTO fine VALUES (1, 1.005), (2, 1.006);
ALTER TABLE fine CHANGE d d decimal(20, 2);

--! in blocks
SELECT id, d FROM (SELECT id, d, row_number() OVER (PARTITION BY d ORDER BY id) AS r FROM fine) x WHERE r = 1;

-- Parquet's vectorized reader keeps a char's padding, which only the reducer takes off.
CREATE TABLE padded (id int, c string) STORED AS PARQUET;
INSERT INTO padded VALUES (1, 'ab'), (2, 'ab '), (3, 'b');
ALTER TABLE padded CHANGE c c char(5);

--! in blocks
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY c ORDER BY id) AS r FROM padded) x WHERE r = 1;

-- Nor does it cut a varchar that the file does not mark as text.
CREATE TABLE uncut STORED AS PARQUET AS SELECT id, CAST(concat('ab', id) AS binary) AS c FROM padded;
ALTER TABLE uncut REPLACE COLUMNS (id int);
ALTER TABLE uncut ADD COLUMNS (c varchar(2));

--! in blocks
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY c ORDER BY id) AS r FROM uncut) x WHERE r = 1;

-- A second window by a binary, whose hash takes in what a longer one has left in its buffer.
CREATE TABLE blobs STORED AS ORC AS
SELECT id, unhex(if(id % 2 = 0, '80', lpad(id, 6, '0'))) AS b FROM (SELECT posexplode(split(space(59), ' ')) AS (id, blank)) ids;
SET hive.vectorized.execution.enabled=false;
SET mapreduce.job.reduces=3;

--! in blocks
--! row 31 | 60
SELECT count(*), max(place) FROM (SELECT place, row_number() OVER (PARTITION BY b ORDER BY id) AS r
FROM (SELECT *, rank() OVER (ORDER BY id) AS place FROM blobs) y) x WHERE r % 100 = 1;

SET hive.vectorized.execution.enabled=true;

-- Hive 3.1 aggregates a column of NULLs wrongly behind a filter, and in a batch of several rows.
CREATE TABLE grown STORED AS ORC AS SELECT id FROM blobs;
ALTER TABLE grown ADD COLUMNS (price decimal(38, 10));
SET topn.first.pass=true;

--! row 0 | NULL
--! row 1 | NULL
SELECT id, max(price) FROM grown GROUP BY id ORDER BY id LIMIT 2;

--! row 0 | 9 | NULL
SELECT id % 7 AS k, count(*) AS n, max(price) FROM grown GROUP BY id % 7 ORDER BY n DESC, k LIMIT 1;

--! in blocks
--! row 0 | NULL
--! row 1 | NULL
SELECT id % 2, max(t) FROM (SELECT id, CAST(NULL AS timestamp) AS t, row_number() OVER (PARTITION BY id ORDER BY price) AS r FROM grown) x
WHERE r = 1 GROUP BY id % 2;

SET topn.first.pass=auto;

-- In full batches, Hive 3.1 lets a computed branch overwrite the other, and repeats the first elt.
CREATE TABLE four STORED AS ORC AS SELECT id DIV 2 AS g, id, id * 10 AS x, repeat(id, 4) AS s FROM blobs WHERE id < 4;

--! in blocks
--! row 0 | 0 | 0 | 0000 | 0000
--! row 1 | 1 | 10 | 1111x | 1111
--! row 2 | 20 | 2 | 2222 | 2222
--! row 3 | 3 | 30 | 3333x | 3333
SELECT id, CASE WHEN r = 1 THEN coalesce(x, 0) ELSE id END, CASE WHEN r = 1 THEN id WHEN x IS NULL THEN 0 ELSE x END,
       CASE WHEN r = 1 THEN s ELSE concat(upper(s), 'x') END, elt(1, s, 'z')
FROM (SELECT *, row_number() OVER (PARTITION BY g ORDER BY id) AS r FROM four) x WHERE r <= 2;

-- It also divides by whatever stands in the place of a NULL.
CREATE TABLE divisors STORED AS ORC AS SELECT g, id, if(id = 1, NULL, 7) AS x FROM four WHERE g = 0;

--! in blocks
--! row 0 | 2
--! row 1 | NULL
SELECT id, 100 % x FROM (SELECT *, row_number() OVER (PARTITION BY g ORDER BY id) AS r FROM divisors) x WHERE r <= 2;

-- Behind a filter, it looks up a key in the wrong one of equal maps.
CREATE TABLE maps STORED AS PARQUET AS
SELECT if(i = 5000, -1, i) AS v, map(1, 10, 2, 20) AS m FROM (SELECT posexplode(split(space(8191), ' ')) AS (i, blank)) x;

--! row -1 | 20
--! row 0 | 20
SELECT v, m[2] FROM maps ORDER BY v LIMIT 2;

-- A small budget makes many runs, which the reducer has to spill.
SET topn.memory.max.size=16kb;
SET tez.runtime.compress=true;
SET tez.runtime.compress.codec=org.apache.hadoop.io.compress.DefaultCodec;
SET mapreduce.job.reduces=-1;
SET hive.tez.auto.reducer.parallelism=true;

--! in blocks
CREATE TABLE latest STORED AS ORC AS
SELECT id, version, name FROM (SELECT id, version, name, row_number() OVER (PARTITION BY id ORDER BY version DESC) AS r FROM both_tables) x
WHERE r = 1;

--! oracle SELECT count(DISTINCT id), sum(version), count(DISTINCT id) FROM both_tables
SELECT count(*), sum(version), sum(if(name LIKE 'NAME%', version, 1 - version)) FROM latest;

-- Hive answers this from the statistics that it has stored.
--! row 3150
SELECT count(*) FROM latest;
