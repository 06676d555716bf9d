-- Filters on row_number, rank and dense_rank.
-- SORT_QUERY_RESULTS

-- Three files, and a map task for each. Prices tie in pairs, and every seventh is NULL.
CREATE VIEW source AS
SELECT i AS id, i % 5 AS shop, if(i % 7 = 0, NULL, (i * 37) % 150) AS price, i % 4 AS stars,
       concat('item ', i) AS name
FROM (SELECT posexplode(split(space(299), ' ')) AS (i, blank)) numbers;
CREATE TABLE sales STORED AS ORC AS SELECT * FROM source WHERE id % 3 = 0;
INSERT INTO sales SELECT * FROM source WHERE id % 3 = 1;
INSERT INTO sales SELECT * FROM source WHERE id % 3 = 2;
CREATE TABLE nothing LIKE sales STORED AS ORC;
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=1;

--! modes vector row

--! pruned
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY price DESC NULLS LAST, id) AS r FROM sales) x WHERE r = 1;

--! pruned
SELECT shop, stars FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY stars) AS r FROM sales) x WHERE r < 3;

--! pruned
SELECT shop, id, r FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY price NULLS LAST) AS r FROM sales) x WHERE r <= 1;

--! pruned
SELECT shop, r, count(*), sum(id)
FROM (SELECT *, dense_rank() OVER (PARTITION BY shop ORDER BY price NULLS FIRST) AS r FROM sales) x
WHERE r <= 2 GROUP BY shop, r;

--! pruned
SELECT id, price FROM (SELECT *, rank() OVER (ORDER BY price DESC NULLS LAST) AS r FROM sales) x WHERE r <= 3;

-- NULL is a partition, and so is a computed value.
--! pruned
SELECT count(*), sum(id)
FROM (SELECT *, row_number() OVER (PARTITION BY price % 2, substr(name, 1, 6) ORDER BY id) AS r FROM sales) x WHERE r = 1;

-- Any one row of each partition.
--! pruned
SELECT shop FROM (SELECT *, row_number() OVER (PARTITION BY shop) AS r FROM sales) x WHERE r = 1;

--! pruned
--! needs hive 4
SELECT shop, id FROM sales QUALIFY row_number() OVER (PARTITION BY shop ORDER BY id DESC) = 1;

-- Above 128 Hive gives the window a heap, and with it the slow vector sink.
SELECT count(*), sum(id) FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY price) AS r FROM sales) x WHERE r <= 1000;

SELECT * FROM (SELECT *, rank() OVER (PARTITION BY shop ORDER BY price) AS r FROM nothing) x WHERE r <= 3;

-- The sink is in a reducer.
--! pruned
SELECT * FROM (
  SELECT shop, stars, rank() OVER (PARTITION BY stars ORDER BY sum(id) DESC) AS r FROM sales GROUP BY shop, stars) x
WHERE r = 1;

--! modes

--! pruned
CREATE TABLE latest AS
SELECT shop, id FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS r FROM sales) x WHERE r = 1;

--! pruned
INSERT INTO latest
SELECT shop, id FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales) x WHERE r = 1;

--! oracle SELECT shop, min(id) FROM sales GROUP BY shop UNION ALL SELECT shop, max(id) FROM sales GROUP BY shop
SELECT * FROM latest;
