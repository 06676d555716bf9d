-- Windows whose rows go in sorted blocks. Each digest takes in every column of every row.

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

--! modes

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
