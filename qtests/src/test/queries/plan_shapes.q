-- Plans in which the sink is hard to find, or looks prunable and is not.
-- SORT_QUERY_RESULTS

CREATE TABLE sales STORED AS ORC AS
SELECT i AS id, i % 2 AS shop, (i * 37) % 15 AS price FROM (SELECT posexplode(split(space(59), ' ')) AS (i, blank)) numbers;
CREATE TABLE shops (shop int, city string) STORED AS ORC;
INSERT INTO shops VALUES (0, 'Oslo'), (0, 'Bergen'), (2, 'Bern');
CREATE TABLE plain STORED AS TEXTFILE AS SELECT id + 100 AS id, shop, price FROM sales;

-- One sink in each branch of a union, of which one is vectorized. They must hash alike.
SET hive.vectorized.use.vector.serde.deserialize=false;
SET hive.vectorized.use.row.serde.deserialize=false;
SET mapreduce.job.reduces=2;

--! pruned
SELECT count(*), sum(id) FROM (
  SELECT id, rank() OVER (PARTITION BY price ORDER BY id % 100 DESC) AS r
  FROM (SELECT * FROM sales UNION ALL SELECT * FROM plain) u) x
WHERE r <= 1;

SET hive.optimize.topnkey=false;

--! pruned
SELECT price, count(*) FROM (SELECT price FROM sales UNION ALL SELECT price FROM plain) u
GROUP BY price ORDER BY price LIMIT 3;

SET hive.optimize.topnkey=true;
SET mapreduce.job.reduces=-1;

-- A broadcast and the window's shuffle go to one reducer.
--! pruned
SELECT x.id, city FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS r FROM sales) x JOIN shops ON x.shop = shops.shop WHERE r = 1;

-- Hive's operator before a left join is safe, and stays.
--! grep Top N Key|Map Join Operator|hive-topn:
EXPLAIN VECTORIZATION SELECT s.shop, id, city FROM sales s LEFT JOIN shops ON s.shop = shops.shop ORDER BY s.shop, id, city LIMIT 3;

--! pruned
SELECT s.shop, id, city FROM sales s LEFT JOIN shops ON s.shop = shops.shop ORDER BY s.shop, id, city LIMIT 3;

SET hive.auto.convert.join=false;

--! grep Top N Key|Merge Join Operator|hive-topn:
EXPLAIN VECTORIZATION SELECT s.shop, id, city FROM sales s LEFT JOIN shops ON s.shop = shops.shop ORDER BY s.shop, id, city LIMIT 3;

-- The sink is in a merge join.
--! pruned
SELECT s.shop, id, city FROM sales s LEFT JOIN shops ON s.shop = shops.shop ORDER BY s.shop, id, city LIMIT 3;

-- Two aggregations meet in one reducer, and both sinks bear its name. Only the left has a bound.
CREATE TABLE late STORED AS ORC AS SELECT id FROM sales WHERE id >= 50;
SET hive.optimize.topnkey=false;

--! pruned
SELECT l.id, l.n, r.n
FROM (SELECT id, count(*) AS n FROM late GROUP BY id) l
LEFT JOIN (SELECT id, count(*) AS n FROM sales GROUP BY id) r ON l.id = r.id
ORDER BY l.id LIMIT 2;

SET hive.optimize.topnkey=true;
SET hive.auto.convert.join=true;

-- A condition on the preserved side drops no row.
--! not pruned: no filter directly after the window caps
SELECT count(*), count(city) FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS r FROM sales) x LEFT JOIN shops ON x.shop = shops.shop AND r <= 1;

-- The filter sees only what the limit lets through.
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS r FROM sales ORDER BY r DESC, id LIMIT 4) x WHERE r <= 29;

-- Of several windows, only the last can be pruned, and only by its own rank.
--! pruned
SELECT id, a, b FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS a, row_number() OVER (PARTITION BY price ORDER BY id) AS b FROM sales) x
WHERE a <= 25 AND b <= 1;

--! not pruned: no filter directly after the window caps
SELECT id, a, b FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS a, row_number() OVER (PARTITION BY price ORDER BY id) AS b FROM sales) x
WHERE a <= 1;

-- Constant and repeated keys.
--! pruned
SELECT id FROM (
  SELECT id, rank() OVER (PARTITION BY shop, 'x', shop ORDER BY shop, price, price) AS r FROM sales WHERE id > 0) x
WHERE r = 1;

--! pruned
SELECT id FROM (SELECT id, rank() OVER (PARTITION BY shop ORDER BY price) AS r FROM sales WHERE shop = 1) x WHERE r = 1;

-- The window's shuffle is merged into one with more keys. Ties are those of the window.
SET hive.cbo.enable=false;

--! pruned
SELECT id FROM (
  SELECT id, rank() OVER (PARTITION BY shop ORDER BY price) AS r
  FROM (SELECT * FROM sales DISTRIBUTE BY shop SORT BY shop, price, id) sorted) x
WHERE r = 1;

SET hive.cbo.enable=true;

-- All readers of shared rows must be bounded.
--! pruned
WITH ranked AS (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS r FROM sales)
SELECT id, r FROM ranked WHERE r = 1 UNION ALL SELECT id, r FROM ranked WHERE r = 3;

WITH ranked AS (SELECT id, rank() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales)
SELECT sum(id), max(r) FROM ranked WHERE r <= 1 UNION ALL SELECT sum(id), max(r) FROM ranked;

WITH totals AS (SELECT price, count(*) AS n FROM sales GROUP BY price)
SELECT * FROM (SELECT * FROM totals ORDER BY price LIMIT 2) x UNION ALL SELECT sum(price), sum(n) FROM totals;

WITH totals AS (SELECT price, count(*) AS n FROM sales GROUP BY price)
SELECT * FROM (SELECT * FROM totals ORDER BY price LIMIT 2) x
UNION ALL SELECT * FROM (SELECT * FROM totals ORDER BY price DESC LIMIT 1) y;

CREATE TABLE firsts (id int);
CREATE TABLE others (id int);

--! not pruned: no filter directly after the window caps
FROM (SELECT id, rank() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales) x
INSERT OVERWRITE TABLE firsts SELECT id WHERE r <= 1
INSERT OVERWRITE TABLE others SELECT id WHERE r > 1;

--! row 2 | 58
SELECT a, b FROM (SELECT count(DISTINCT id) AS a FROM firsts) x, (SELECT count(DISTINCT id) AS b FROM others) y;

--! pruned
FROM (SELECT id, rank() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales) x
INSERT OVERWRITE TABLE firsts SELECT id WHERE r <= 1
INSERT OVERWRITE TABLE others SELECT id WHERE r <= 3;

--! row 2 | 6
SELECT a, b FROM (SELECT count(DISTINCT id) AS a FROM firsts) x, (SELECT count(DISTINCT id) AS b FROM others) y;

-- The shuffle that fills the buckets is not the limit's.
CREATE TABLE buckets (id int) CLUSTERED BY (id) SORTED BY (id) INTO 2 BUCKETS STORED AS ORC;

--! pruned
INSERT INTO buckets SELECT id FROM sales ORDER BY id DESC LIMIT 3;

--! row 57
--! row 58
--! row 59
SELECT id FROM buckets;

SET mapreduce.job.reduces=2;

-- Each reducer skips the offset, and then the last one does.
--! grep hive-topn:
EXPLAIN VECTORIZATION SELECT id FROM sales SORT BY id LIMIT 2 OFFSET 3;

SELECT count(*) FROM (SELECT id FROM sales SORT BY id LIMIT 2 OFFSET 3) x;

SET mapreduce.job.reduces=-1;

-- The projection draws each number once, so to the sink it is a column like any other.
--! pruned
SELECT count(*) FROM (SELECT id FROM sales ORDER BY rand() LIMIT 5) x;

-- Here the sink draws it, and the second sink draws another.
SET mapreduce.job.reduces=2;

--! pruned
--! row 1
SELECT count(*) FROM (SELECT id FROM sales DISTRIBUTE BY rand() SORT BY rand(7) LIMIT 1) x;

SET mapreduce.job.reduces=-1;
SET hive.cbo.enable=false;

-- With a seed, the same rows win only if each number is drawn once.
--! pruned
SELECT id FROM sales ORDER BY rand(7) LIMIT 3;

--! not pruned: rand() is not deterministic
SELECT count(*) FROM (SELECT id, row_number() OVER (ORDER BY rand()) AS r FROM sales) x WHERE r <= 2;

SET hive.cbo.enable=true;

--! not pruned: the window has no ORDER BY
SELECT count(*) FROM (SELECT id, rank() OVER (PARTITION BY shop) AS r FROM sales) x WHERE r = 1;

-- The key is empty.
--! not pruned
SELECT count(id) FROM (SELECT id FROM sales LIMIT 5) x;

--! grep hive-topn
EXPLAIN ANALYZE SELECT id FROM sales ORDER BY id LIMIT 2;

-- Hive's operator as the root of a reducer, with one child and with two.
SET hive.cbo.enable=false;
CREATE VIEW spread AS SELECT * FROM sales DISTRIBUTE BY shop;

--! pruned
SELECT id, price FROM spread ORDER BY id LIMIT 2;

--! grep Top N Key|hive-topn:
EXPLAIN VECTORIZATION SELECT * FROM (SELECT id, price FROM spread ORDER BY id LIMIT 2) x
UNION ALL SELECT * FROM (SELECT price, id FROM spread ORDER BY id LIMIT 2) y;

--! pruned
SELECT * FROM (SELECT id, price FROM spread ORDER BY id LIMIT 2) x
UNION ALL SELECT * FROM (SELECT price, id FROM spread ORDER BY id LIMIT 2) y;

-- Here the root is unsafe, and must pass every row.
--! row NULL | 1770
--! row NULL | 1830
SELECT * FROM (SELECT price, sum(id) AS s FROM spread GROUP BY ROLLUP (price) ORDER BY price NULLS FIRST LIMIT 1) x
UNION ALL SELECT * FROM (SELECT price, sum(id) AS s FROM (SELECT price, id + 1 AS id FROM spread) e
  GROUP BY ROLLUP (price) ORDER BY price NULLS FIRST LIMIT 1) y;

-- Hive moves its operator above a projection that another insert reads too.
--! pruned
FROM (SELECT 60 - id AS id FROM sales) x
INSERT OVERWRITE TABLE firsts SELECT id ORDER BY id DESC LIMIT 2
INSERT OVERWRITE TABLE others SELECT id;

--! row 2 | 60
SELECT a, b FROM (SELECT count(DISTINCT id) AS a FROM firsts) x, (SELECT count(DISTINCT id) AS b FROM others) y;
