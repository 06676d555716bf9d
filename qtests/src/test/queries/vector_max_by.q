-- NO_COSTS
-- SORT_QUERY_RESULTS
-- With the hook, these run on batches. The unpruned run that checks them is in row mode.

CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
CREATE TEMPORARY FUNCTION min_by AS 'io.hivetopn.udf.MinBy';
SET hive.stats.column.autogather=false;

-- Three batches, of which the last has no key. No two keys tie, and group 3 has none.
CREATE TABLE t STORED AS ORC AS
SELECT g, k, CAST(k AS bigint) + 9000000000000000000L AS huge, if(k % 5 = 0, NULL, concat('é', k)) AS text,
       concat('a long prefix ', k) AS url, CAST(concat(k, 'é') AS char(6)) AS padded,
       CAST(concat('ü', k) AS varchar(6)) AS short,
       CAST(k / 8 AS decimal(9, 3)) AS price, CAST(k / 8 AS decimal(30, 3)) AS wide,
       CASE k WHEN 1 THEN CAST('NaN' AS double) WHEN 2 THEN -0.0D ELSE k - 3.0D END AS odd,
       CAST(k AS float) AS single, date_add('1965-01-01', k) AS day,
       CAST(concat('1969-12-31 23:59:59.', lpad(k, 9, '0')) AS timestamp) AS moment,
       CAST(concat('b', k) AS binary) AS raw, k % 2 = 0 AS even,
       array(k, NULL) AS list, map('k', array(k)) AS dictionary, named_struct('a', k % 7, 'b', k) AS pair
FROM (SELECT i % 4 AS g, if(i % 4 = 3 OR i >= 2048, NULL, i * 7919 % 2053) AS k
      FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) numbers) keyed;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT g, max_by(text, k), min_by(dictionary, pair, 2), max(struct(price, list)) FROM t GROUP BY g;

SELECT g, max_by(text, k), min_by(dictionary, pair, 2), max(struct(price, list)) FROM t GROUP BY g;

-- Each type as a key.
SELECT g, count(*), max_by(k, huge), min_by(k, text, 2), max_by(k, url), max_by(k, padded, 2),
       min_by(k, short), max_by(k, price), min_by(k, wide, 3), max_by(k, odd, 2), min_by(k, odd, 4),
       max_by(k, single), min_by(k, day), max_by(k, moment, 2), max_by(k, raw), min_by(k, list)
FROM t WHERE k IS NULL OR k <> 7 GROUP BY g;

-- Each type as a value.
SELECT g, max_by(huge, k), max_by(text, k, 6), max_by(padded, k, 2), max_by(short, k), max_by(price, k, 2),
       max_by(wide, k), min_by(odd, k, 4), max_by(single, k), max_by(day, k, 2), max_by(moment, k, 2),
       hex(max_by(raw, k)), max_by(even, k, 2), max_by(list, k, 2), max_by(pair, k, 2)
FROM t GROUP BY g;

-- A struct whose first field is NULL, or ties, is decided by the next.
SELECT g, max(struct(text, k)), min(struct(text, k)), min(named_struct('a', even, 'b', moment)),
       max(struct(odd, k)), count(struct(text, k))
FROM t GROUP BY g;

-- More values than one batch of partial results has room for.
SELECT count(*), sum(size(best)), sum(best[2].b), max(last[0])
FROM (SELECT max_by(pair, k, 5) AS best, min_by(url, k, 5) AS last FROM t GROUP BY k % 600) x;

SELECT g, even, max_by(url, k), min(struct(k, url)) FROM t GROUP BY ROLLUP (g, even);

SELECT a.g, max_by(b.url, a.k) FROM t a JOIN (SELECT k, url FROM t WHERE k < 50) b ON a.k = b.k GROUP BY a.g;

SELECT max_by(url, k), min_by(url, k, 2), max(struct(k, url)) FROM t;

--! row NULL | NULL | NULL
SELECT max_by(url, k), min_by(url, k, 2), max(struct(k, url)) FROM t WHERE k % 2 = 2;
