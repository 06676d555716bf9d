-- ORDER BY and SORT BY with a limit.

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
SELECT * FROM sales ORDER BY price DESC NULLS LAST, id LIMIT 3;

--! pruned
SELECT price FROM sales ORDER BY price NULLS FIRST LIMIT 3;

--! pruned
SELECT stars FROM sales ORDER BY stars LIMIT 4;

--! pruned
SELECT id, name FROM sales ORDER BY name DESC LIMIT 2 OFFSET 5;

--! pruned
SELECT id FROM sales WHERE shop = 2 ORDER BY shop, price + id DESC NULLS LAST, id LIMIT 3;

--! pruned
SELECT count(*), sum(id) FROM (SELECT id FROM sales ORDER BY id DESC LIMIT 90) x;

-- Above 128, Hive bounds the sink instead of planting a Top N Key operator.
--! pruned
SELECT count(*), sum(a) FROM (SELECT id * 3 + p AS a FROM sales LATERAL VIEW explode(array(0, 1, 2)) e AS p ORDER BY a LIMIT 200) x;

SELECT count(*), sum(id) FROM (SELECT id FROM sales ORDER BY id LIMIT 2000000000) x;

SELECT * FROM nothing ORDER BY price LIMIT 3;

SET mapreduce.job.reduces=2;

-- On LLAP, Hive's reducers share one quota.
--! needs containers
--! pruned
SELECT id FROM sales SORT BY id DESC LIMIT 3;

--! needs containers
--! pruned
SELECT id, shop FROM sales DISTRIBUTE BY shop SORT BY id DESC LIMIT 3;

SET mapreduce.job.reduces=-1;

--! modes

--! pruned
CREATE TABLE best AS SELECT id, name FROM sales ORDER BY id DESC LIMIT 2;

--! pruned
INSERT INTO best SELECT id, name FROM sales ORDER BY id LIMIT 2;

--! row 0 | item 0
--! row 1 | item 1
--! row 298 | item 298
--! row 299 | item 299
SELECT * FROM best ORDER BY id;
