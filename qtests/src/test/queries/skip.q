-- Partitions, files and zones that are left unread. The costs say how many.
--! modes vector row

SET hive.stats.column.autogather=false;
SET parquet.page.row.count.limit=500;
CREATE TABLE source STORED AS ORC AS
SELECT i AS id, (i * 7919) % 12007 AS score, concat('payload ', i) AS payload
FROM (SELECT posexplode(split(space(11999), ' ')) AS (i, blank)) numbers;

CREATE TABLE days (id int, score int, payload string) PARTITIONED BY (dt string) STORED AS ORC
TBLPROPERTIES ('orc.row.index.stride' = '1000');
INSERT INTO days SELECT id, score, payload, concat('2025-01-0', 1 + id DIV 2000) FROM source;
-- The latest day has no rows yet.
ALTER TABLE days ADD PARTITION (dt = '2025-01-09');

--! skips
SELECT * FROM days ORDER BY dt DESC, id DESC LIMIT 2;

--! skips
SELECT * FROM days ORDER BY id DESC LIMIT 2;

-- The empty partition does not count.
SET hive.compute.query.using.stats=false;

--! skips
--! row 2025-01-06
SELECT max(dt) FROM days;

--! skips
--! row 0
SELECT min(score) FROM days;

--! skips
--! row 2000
SELECT count(*) FROM days WHERE dt IN (SELECT max(dt) FROM days WHERE dt < '2025-01-08');

--! row NULL
SELECT max(dt) FROM days WHERE dt > '2025-01-08';

--! skips
SELECT id, payload FROM days ORDER BY CAST(id AS bigint) DESC LIMIT 2;

-- On Hive 3.1, the scans of a union do not know their tables.
--! skips
SELECT id FROM (SELECT id FROM days UNION ALL SELECT id FROM source) u ORDER BY id DESC LIMIT 3;

-- A narrower integer wraps around.
SELECT CAST(id AS tinyint) AS k, id FROM days WHERE id % 2000 < 128 AND id % 256 < 128 ORDER BY k DESC, id LIMIT 2;

-- One row of each file is known, and it takes three files to prove three rows.
--! skips
SELECT * FROM days ORDER BY score LIMIT 3;

--! skips
SELECT count(*), min(id) FROM (SELECT id FROM days ORDER BY dt DESC, id DESC LIMIT 2001) x;

--! needs hive 4
--! skips
SELECT id FROM days WHERE dt < '2025-01-04' ORDER BY id DESC LIMIT 2 OFFSET 1999;

-- Hive 3.1 gets a vectorized OFFSET wrong by itself.
--! needs hive 4
--! no rows
SELECT id FROM days ORDER BY id DESC LIMIT 2 OFFSET 12000;

-- All of the last day ties.
--! skips
SELECT count(*) FROM (SELECT rank() OVER (ORDER BY dt DESC) AS r FROM days) x WHERE r = 1;

-- Statistics prove nothing here, so each task stops by its own cutoff.
--! needs tez
--! needs containers
--! skips
SELECT * FROM days WHERE score % 10 = 0 AND id < 9000 ORDER BY id DESC LIMIT 2;

--! needs tez
--! needs containers
--! skips
SELECT dt, count(*) FROM days GROUP BY dt ORDER BY dt DESC LIMIT 2;

-- A window skips nothing, but meets each group's latest row early.
--! pruned
SELECT * FROM (SELECT id, row_number() OVER (PARTITION BY id % 3 ORDER BY id DESC) AS r FROM days) x WHERE r = 1 ORDER BY id;

-- A partition of each format, which Hive allows only without schema evolution. The text is always read.
SET hive.exec.schema.evolution=false;
ALTER TABLE days SET FILEFORMAT PARQUET;
INSERT INTO days PARTITION (dt = '2025-01-07') SELECT id + 12000, score, payload FROM source WHERE id < 2000;
INSERT INTO days PARTITION (dt = '2025-01-07') SELECT id + 14000, score, payload FROM source WHERE id < 2000;
ALTER TABLE days SET FILEFORMAT TEXTFILE;
INSERT INTO days PARTITION (dt = '2025-01-08') VALUES (20000, 1, 'text'), (-1, 1, 'text');

--! skips
SELECT * FROM days ORDER BY id DESC LIMIT 3;

--! skips
SELECT * FROM days ORDER BY dt, id LIMIT 2;

SET hive.exec.schema.evolution=true;
CREATE TABLE bucketed (id int, kind int) CLUSTERED BY (kind) INTO 4 BUCKETS STORED AS PARQUET;
INSERT INTO bucketed SELECT id, id DIV 1000 FROM source;

--! skips
SELECT * FROM bucketed ORDER BY id DESC LIMIT 2;

-- Hive leaves out the bucket that has the greatest ids.
SET hive.tez.bucket.pruning=true;

SELECT * FROM bucketed WHERE kind = 3 ORDER BY id DESC LIMIT 2;

SET topn.scan.enabled=false;

--! pruned
SELECT * FROM bucketed ORDER BY id DESC LIMIT 2;

SET topn.scan.enabled=;
