-- NO_COSTS
-- The Top-N filter before an aggregation. Every group in the answer must have all of its rows.

-- Three files of three batches each, and a map task for each file. Prices tie in sixes, and every
-- seventh is NULL.
CREATE VIEW source AS
SELECT i AS id, i % 4 AS kind, i * 7919 % 701 AS shop, if(i % 7 = 0, NULL, i * 37 % 1500) AS price,
       CAST(i * 13 % 50 AS double) / 2 AS amount, concat('item ', i * 31 % 9001) AS name
FROM (SELECT posexplode(split(space(8999), ' ')) AS (i, blank)) numbers;
CREATE TABLE sales STORED AS ORC AS SELECT * FROM source WHERE id % 3 = 0;
INSERT INTO sales SELECT * FROM source WHERE id % 3 = 1;
INSERT INTO sales SELECT * FROM source WHERE id % 3 = 2;
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=1;

--! modes vector row

--! filtered
SELECT shop, count(*), sum(id) FROM sales GROUP BY shop ORDER BY shop DESC LIMIT 3 OFFSET 1;

-- Keys for which Hive's own operator is not safe.
--! filtered
SELECT shop, amount, count(*) FROM sales GROUP BY shop, amount ORDER BY shop, amount LIMIT 4;

--! filtered
SELECT id * 1000000 + kind AS k, count(*) FROM sales GROUP BY id * 1000000 + kind ORDER BY k LIMIT 3;

--! filtered
SELECT shop, count(DISTINCT price), count(DISTINCT kind) FROM sales GROUP BY shop ORDER BY shop LIMIT 3;

-- Any groups of the first kind will do, so these check that the chosen ones are real and whole.
SET mapreduce.job.reduces=3;

--! filtered
--! row 20 | 0
SELECT count(*), max(kind) FROM (SELECT DISTINCT kind, name FROM sales ORDER BY kind LIMIT 20) x;

CREATE TABLE totals AS SELECT kind, shop, sum(id) AS total FROM sales GROUP BY kind, shop;

-- Hive 3.1 sorts this shuffle the other way.
--! needs hive 4
--! filtered
--! row 20 | 3
SELECT count(*), min(x.kind)
FROM (SELECT kind, shop, sum(id) AS total FROM sales GROUP BY kind, shop ORDER BY kind DESC LIMIT 20) x
JOIN totals t ON x.kind = t.kind AND x.shop = t.shop AND x.total = t.total;

-- The key that breaks the ties never reaches the limit. Every pair has 3 or 4 rows.
--! filtered
--! row 200 | 0 | 3
SELECT count(*), max(kind), min(n)
FROM (SELECT kind, count(*) AS n FROM sales GROUP BY kind, shop ORDER BY kind LIMIT 200) x;

-- A DISTINCT has no aggregate of its own, but must not take an earlier one's incomplete groups.
--! filtered
--! row 20
SELECT count(*) FROM (
  SELECT DISTINCT kind, shop, total
  FROM (SELECT kind, shop, id % 2 AS odd, sum(id) AS total FROM sales GROUP BY kind, shop, id % 2) sums
  ORDER BY kind LIMIT 20) x
JOIN totals t ON x.kind = t.kind AND x.shop = t.shop AND x.total = t.total;

SET hive.cbo.enable=false;
--! filtered
--! row 20
SELECT count(*)
FROM (SELECT kind, shop, sum(id) AS total FROM sales GROUP BY kind, shop LIMIT 20) x
JOIN totals t ON x.kind = t.kind AND x.shop = t.shop AND x.total = t.total;
SET hive.cbo.enable=true;
SET mapreduce.job.reduces=-1;

-- Tez may lower the number of reducers while the query runs.
SET hive.tez.auto.reducer.parallelism=true;
--! filtered
--! row 200 | 0 | 3
SELECT count(*), max(kind), min(n)
FROM (SELECT kind, count(*) AS n FROM sales GROUP BY kind, shop ORDER BY kind LIMIT 200) x;
SET hive.tez.auto.reducer.parallelism=false;

-- Grouping sets.
--! filtered
SELECT shop, kind, count(*) FROM sales GROUP BY ROLLUP (shop, kind)
ORDER BY shop NULLS LAST, kind NULLS LAST LIMIT 7;

--! filtered
SELECT price, shop, count(*) AS n FROM sales GROUP BY CUBE (shop, price)
ORDER BY price DESC NULLS LAST, shop NULLS LAST, n LIMIT 9;

-- No set has both keys, so only the first can be counted.
--! filtered
SELECT shop, price, count(*) AS n FROM sales GROUP BY shop, price GROUPING SETS ((shop), (price))
ORDER BY shop NULLS LAST, price NULLS LAST, n LIMIT 4;

-- Each shop's total comes before its kinds.
--! filtered
SELECT shop, kind, count(*) FROM sales GROUP BY ROLLUP (shop, kind)
ORDER BY shop NULLS LAST, kind NULLS FIRST LIMIT 7;

SELECT shop, kind, count(*) FROM sales GROUP BY ROLLUP (shop, kind)
ORDER BY shop NULLS FIRST, kind NULLS LAST LIMIT 3;

SELECT grouping__id AS g, shop, count(*) FROM sales GROUP BY ROLLUP (shop)
ORDER BY g DESC, shop NULLS LAST LIMIT 3;

-- Ordered by max or min.
--! filtered
SELECT shop, max(price) AS m FROM sales GROUP BY shop ORDER BY m DESC NULLS LAST, shop LIMIT 8;

--! filtered
SELECT shop, kind, min(name) AS m FROM sales GROUP BY shop, kind ORDER BY m NULLS LAST LIMIT 3;

-- One group owns the 100 best rows, and counts once.
--! filtered
SELECT id DIV 100 AS g, min(id) AS m FROM sales GROUP BY id DIV 100 ORDER BY m NULLS LAST LIMIT 3;

--! filtered
SELECT shop, max(price) AS m FROM sales WHERE price IS NOT NULL GROUP BY shop
ORDER BY m DESC NULLS FIRST, shop LIMIT 3;

-- Nearly every shop has a NULL, and would come first without its other rows.
SELECT shop, max(price) AS m FROM sales GROUP BY shop ORDER BY m DESC NULLS FIRST, shop LIMIT 3;

SELECT shop, max(price) AS m
FROM (SELECT shop, price FROM sales WHERE price > 0 UNION ALL SELECT shop, price FROM sales WHERE id % 7 = 0) u
GROUP BY shop ORDER BY m DESC NULLS FIRST, shop LIMIT 3;

SELECT shop, max(price) AS m, count(*) FROM sales GROUP BY shop ORDER BY m DESC NULLS LAST, shop LIMIT 3;

SELECT shop, max(price) AS m FROM sales GROUP BY shop ORDER BY m NULLS LAST, shop LIMIT 3;

-- Too little memory for the keys changes no answer.
SET topn.memory.max.size=4kb;
SELECT count(*), sum(n) FROM (SELECT name, count(*) AS n FROM sales GROUP BY name ORDER BY name LIMIT 500) x;

SELECT count(*), sum(m)
FROM (SELECT shop, max(price) AS m FROM sales GROUP BY shop ORDER BY m DESC NULLS LAST LIMIT 100) x;
