-- NO_COSTS
-- SORT_QUERY_RESULTS
-- Windows that have no filter on a rank, and of which the query still uses only the first rows.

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

-- The rows that equal an extreme.
--! filtered
SELECT kind, id FROM (SELECT *, max(price) OVER (PARTITION BY kind) AS m FROM sales) x WHERE price = m;

--! filtered
SELECT count(*), sum(id) FROM (SELECT *, min(price) OVER (PARTITION BY shop) AS m FROM sales) x
WHERE m = price AND kind > 0;

--! not pruned: no filter directly after the window
SELECT count(*), sum(n) FROM (
  SELECT *, max(price) OVER (PARTITION BY kind) AS m, count(*) OVER (PARTITION BY kind) AS n FROM sales) x
WHERE price = m;

--! not pruned: no filter directly after the window
SELECT count(*) FROM (SELECT *, max(price) OVER (PARTITION BY kind ORDER BY id) AS m FROM sales) x WHERE price = m;

--! not pruned: no filter directly after the window
SELECT count(*) FROM (SELECT *, max(price) OVER (PARTITION BY kind) AS m FROM sales) x WHERE price = m OR id < 9;

-- The first value.
--! pruned
SELECT DISTINCT kind, first_value(name) OVER (PARTITION BY kind ORDER BY price DESC NULLS LAST, id) FROM sales;

SELECT DISTINCT kind, first_value(price, true) OVER (PARTITION BY kind ORDER BY id) FROM sales;

SELECT count(*) FROM (SELECT DISTINCT shop, first_value(name) OVER (PARTITION BY kind ORDER BY id) FROM sales) x;

-- Aggregates of the first ranks.
CREATE VIEW ranked AS SELECT *, row_number() OVER (PARTITION BY kind ORDER BY name) AS r FROM sales;

--! pruned
SELECT kind, max(CASE WHEN r = 1 THEN id END), sum(if(r IN (2, 3), id, NULL)), count(CASE WHEN r < 3 THEN 1 END)
FROM ranked GROUP BY kind;

--! not pruned: no filter directly after the window
SELECT kind, max(CASE WHEN r = 1 THEN id END), count(*) FROM ranked GROUP BY kind;

--! not pruned: no filter directly after the window
SELECT kind, sum(CASE WHEN r = 1 THEN id ELSE 1 END) FROM ranked GROUP BY kind;

--! not pruned: no filter directly after the window
SELECT id % 3, max(CASE WHEN r = 1 THEN id END) FROM ranked GROUP BY id % 3;

-- A limit above the window.
--! pruned
SELECT id, row_number() OVER (ORDER BY name) AS r FROM sales ORDER BY r LIMIT 3 OFFSET 2;

--! pruned
SELECT id, r FROM ranked ORDER BY r, id LIMIT 6;

--! pruned
SELECT shop, amount, id, rank() OVER (PARTITION BY shop ORDER BY amount) FROM sales ORDER BY shop, amount, id LIMIT 5;

--! pruned
SELECT shop, name, lead(name, 2) OVER (PARTITION BY shop ORDER BY name) FROM sales ORDER BY shop DESC, name LIMIT 3;

--! pruned
SELECT shop, price, id, dense_rank() OVER (PARTITION BY shop ORDER BY price NULLS LAST) AS r FROM sales
ORDER BY shop, r, id LIMIT 4;

--! pruned
SELECT name, sum(id) OVER (PARTITION BY kind ORDER BY name) FROM sales ORDER BY name LIMIT 5;

SELECT id, r FROM ranked ORDER BY r DESC, id LIMIT 3;

SELECT name, r FROM ranked ORDER BY kind, name DESC LIMIT 3;

-- max_by reads its frame, and nothing else.
CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
--! pruned
SELECT kind, r, best FROM (
  SELECT kind, row_number() OVER (PARTITION BY kind ORDER BY name) AS r,
         max_by(name, id) OVER (PARTITION BY kind ORDER BY name ROWS UNBOUNDED PRECEDING) AS best
  FROM sales) x
WHERE r <= 2;
