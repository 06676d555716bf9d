-- The cutoff inside the ORC reader. TOPN_SCAN_ROWS_SKIPPED says where it ran.
-- SORT_QUERY_RESULTS

SET hive.strict.timestamp.conversion=false;
CREATE TABLE events STORED AS ORC TBLPROPERTIES ('orc.row.index.stride' = '2000') AS
SELECT i AS id, i % 3 AS shop, (i * 7919) % 10007 AS score, concat('payload ', i) AS payload,
       if(i % 5 = 0, NULL, i % 2 = 0) AS flag, if(i % 7 = 0, NULL, i / 4.0D) AS d,
       cast(i / 100 AS decimal(30, 2)) AS amount, cast(i AS timestamp) AS moment, cast(i % 9 AS char(2)) AS c
FROM (SELECT posexplode(split(space(9999), ' ')) AS (i, blank)) numbers;

--! pruned
SELECT * FROM events ORDER BY score LIMIT 3;

--! pruned
SELECT * FROM events ORDER BY id DESC LIMIT 2;

--! pruned
SELECT * FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY score DESC) AS r FROM events) x WHERE r = 1;

-- The statistics of a column say nothing of its narrowing cast, nor of rows that a filter drops.
--! pruned
SELECT cast(id AS tinyint) AS low FROM events ORDER BY low DESC LIMIT 2;

--! pruned
SELECT id FROM events WHERE id % 10000 < 3000 ORDER BY id DESC LIMIT 2;

-- The limit takes several row groups.
--! pruned
SELECT count(*), min(id) FROM (SELECT id FROM events ORDER BY id DESC LIMIT 2001) x;

-- The best rows of a batch may fail the filter.
--! pruned
SELECT id, payload FROM events WHERE id % 1000 < 500 AND id > 2500 AND NOT flag ORDER BY score DESC LIMIT 3;

-- The reader has only the first key.
--! pruned
SELECT id, payload FROM events ORDER BY shop, -score LIMIT 2;

--! grep hive-topn scan
EXPLAIN VECTORIZATION SELECT id FROM events ORDER BY -score LIMIT 2;

-- Another scan of the table keeps its rows, whether or not the two are merged.
--! pruned
SELECT id, total FROM (SELECT id FROM events ORDER BY score LIMIT 1) x, (SELECT sum(score) AS total FROM events) y;

SET hive.optimize.shared.work=false;

--! pruned
SELECT id, total FROM (SELECT id FROM events ORDER BY score LIMIT 1) x, (SELECT sum(score) AS total FROM events) y;

SET hive.optimize.shared.work=true;

--! pruned
SELECT id, BLOCK__OFFSET__INSIDE__FILE >= 0 FROM events ORDER BY score DESC LIMIT 1;

CREATE TABLE by_shop (id int, score int) PARTITIONED BY (shop int) STORED AS ORC;
INSERT INTO by_shop SELECT id, score, shop FROM events;

--! pruned
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY score) AS r FROM by_shop) x WHERE r = 1;

-- Files from before a column was added, and from before one changed its type.
ALTER TABLE by_shop ADD COLUMNS (late int) CASCADE;
INSERT INTO by_shop PARTITION (shop = 3) SELECT id, score + 1, -score FROM events;

--! pruned
SELECT * FROM by_shop ORDER BY score, shop LIMIT 3;

--! pruned
SELECT * FROM by_shop ORDER BY late NULLS FIRST, score LIMIT 2;

ALTER TABLE by_shop CHANGE score score string CASCADE;

--! pruned
SELECT * FROM by_shop ORDER BY score DESC, shop LIMIT 2;

SET orc.filter.plugin=false;

--! grep hive-topn scan
EXPLAIN VECTORIZATION SELECT id FROM events ORDER BY score LIMIT 1;

SET orc.filter.plugin=true;
SET topn.scan.enabled=false;

--! pruned
SELECT id FROM events ORDER BY score LIMIT 1;

SET topn.scan.enabled=true;
