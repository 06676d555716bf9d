-- Each type of key, as order and as partition, through several batches.
-- SORT_QUERY_RESULTS

SET hive.strict.timestamp.conversion=false;
CREATE TABLE typed STORED AS ORC AS
SELECT i AS id, i % 2 = 0 AS flag, cast(n % 100 AS tinyint) AS tiny, n * 1000000000000 AS big,
       cast(n / 7 AS float) AS f, n / 7.0D AS d, cast(n / 100 AS decimal(9, 2)) AS narrow,
       cast(n * 1000000000000000.5 AS decimal(38, 10)) AS wide, date_add('1970-01-01', n) AS day,
       cast(n / 3.0D AS timestamp) AS moment, concat('a long and common start ', n) AS s,
       cast(n AS char(6)) AS c, cast(concat('b', n) AS binary) AS b
FROM (SELECT i, if(i % 11 = 0, NULL, (i * 7919) % 1001 - 500) AS n FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) numbers) x;

-- Vectorized windows fail on some of these types, with the jar or without.
SET hive.vectorized.execution.reduce.enabled=false;

--! modes vector row

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY tiny DESC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY big ASC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY f DESC NULLS FIRST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY d ASC NULLS FIRST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY narrow DESC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY wide ASC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY day DESC NULLS FIRST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY moment ASC NULLS FIRST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY s DESC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY c ASC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY b DESC NULLS FIRST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY moment - cast('1970-01-01' AS timestamp) ASC NULLS FIRST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY struct(tiny, s) DESC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, dense_rank() OVER (PARTITION BY flag ORDER BY array(narrow, wide) ASC NULLS LAST) AS r FROM typed) x WHERE r <= 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY tiny ORDER BY id DESC) AS r FROM typed) x WHERE r = 1;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY d, narrow ORDER BY id DESC) AS r FROM typed) x WHERE r = 1;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY wide, moment, s ORDER BY id DESC) AS r FROM typed) x WHERE r = 1;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY c ORDER BY id DESC) AS r FROM typed) x WHERE r = 1;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id, row_number() OVER (PARTITION BY struct(day, b) ORDER BY id DESC) AS r FROM typed) x WHERE r = 1;
