-- GROUP BY with a limit. Every group in the answer must have all of its rows.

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

-- The jar needs no operator of Hive's to find its place.
SET hive.optimize.topnkey=false;

--! modes vector row

--! pruned
SELECT price, count(*), sum(id) FROM sales GROUP BY price ORDER BY price DESC NULLS FIRST LIMIT 3;

--! pruned
SELECT name, max(id) FROM sales GROUP BY name ORDER BY name LIMIT 2 OFFSET 1;

-- Only the keys before the aggregate can be counted.
--! pruned
SELECT shop, stars, sum(id) AS total FROM sales GROUP BY shop, stars ORDER BY shop, total DESC LIMIT 5;

--! pruned
SELECT shop, count(DISTINCT price), count(DISTINCT stars), sum(id) FROM sales GROUP BY shop ORDER BY shop LIMIT 2;

--! pruned
SELECT shop, count(DISTINCT price) FROM sales GROUP BY shop ORDER BY shop LIMIT 2;

-- Two aggregations share a shuffle.
--! pruned
SELECT shop, max(n) FROM (SELECT shop, stars, count(*) AS n FROM sales GROUP BY shop, stars) x
GROUP BY shop ORDER BY shop LIMIT 2;

SELECT stars, count(*) FROM sales GROUP BY stars ORDER BY stars LIMIT 1000;

SELECT shop, count(*) FROM nothing GROUP BY shop ORDER BY shop LIMIT 2;

SET mapreduce.job.reduces=1;

--! pruned
SELECT DISTINCT shop FROM sales LIMIT 2;

-- The optimizer would order this one by its aggregate.
SET hive.cbo.enable=false;

-- MapReduce counts its reducers only when the job starts.
--! pruned
--! needs tez
SELECT shop, count(*) FROM sales GROUP BY shop LIMIT 2;

SET hive.cbo.enable=true;

SET mapreduce.job.reduces=-1;

-- On several reducers, groups beyond the bound can come out, so they may have no aggregate.
SET mapreduce.job.reduces=2;

--! pruned
--! row 4
SELECT count(DISTINCT name) FROM (SELECT DISTINCT name FROM sales LIMIT 4) x;

--! grep hive-topn:
EXPLAIN VECTORIZATION SELECT shop, count(*) FROM sales GROUP BY shop SORT BY shop LIMIT 2;

SET mapreduce.job.reduces=-1;

SET hive.map.aggr=false;

--! pruned
SELECT shop, count(*) FROM sales GROUP BY shop ORDER BY shop DESC LIMIT 2;

SET hive.map.aggr=true;

--! modes

SET hive.groupby.skewindata=true;

--! pruned
SELECT price, count(*) FROM sales GROUP BY price ORDER BY price LIMIT 2;

SET hive.groupby.skewindata=false;

SET hive.optimize.topnkey=true;

-- In the next two, only the shuffle after the aggregation is pruned.
SELECT shop, sum(price) AS total FROM sales GROUP BY shop ORDER BY total DESC LIMIT 2;

SELECT price, count(*) FROM sales GROUP BY price HAVING sum(id) > 400 ORDER BY price LIMIT 2;

--! grep hive-topn: |Top N Key
EXPLAIN VECTORIZATION SELECT price, count(*) FROM sales GROUP BY price HAVING sum(id) > 400 ORDER BY price LIMIT 2;

-- A remainder cannot overflow, and the product is no key.
--! grep hive-topn: |Top N Key|mode: hash
EXPLAIN VECTORIZATION SELECT price % 7 AS k, sum(id * price) FROM sales GROUP BY price % 7 ORDER BY k LIMIT 2;

-- Nor do a join or a window make a key suspect, or a cast from text.
--! grep Top N Key|Map Join Operator|mode: hash
EXPLAIN VECTORIZATION SELECT price, sum(worth) FROM (SELECT shop, price, id * stars AS worth FROM sales) x
JOIN (SELECT DISTINCT stars FROM sales) y ON shop = stars GROUP BY price ORDER BY price LIMIT 2;

--! grep Top N Key|PTF Operator|mode: hash
EXPLAIN VECTORIZATION SELECT price, count(*) FROM (SELECT price, row_number() OVER (PARTITION BY name ORDER BY id) AS r FROM sales) x
WHERE r = 1 GROUP BY price ORDER BY price LIMIT 2;

--! grep Top N Key|mode: hash
EXPLAIN VECTORIZATION SELECT cast(name AS int) AS k, count(*) FROM sales GROUP BY cast(name AS int) ORDER BY k LIMIT 2;

-- Our filter takes the place of a safe Top N Key too.
--! grep hive-topn: |Top N Key|mode: hash
EXPLAIN VECTORIZATION SELECT price, count(*) FROM sales GROUP BY price ORDER BY price LIMIT 2;

SELECT price, count(*) FROM sales GROUP BY price ORDER BY price LIMIT 2;

-- The aggregation's shuffle stays ascending.
SET hive.limit.pushdown.memory.usage=0;
SET hive.optimize.reducededuplication=false;

--! grep hive-topn: | sort order
EXPLAIN VECTORIZATION SELECT shop, count(*) FROM sales GROUP BY shop ORDER BY shop DESC LIMIT 2;

--! row 4 | 60
--! row 3 | 60
SELECT shop, count(*) FROM sales GROUP BY shop ORDER BY shop DESC LIMIT 2;

-- Hive merges the two shuffles, and goes on counting only the first one's keys.
SET hive.limit.pushdown.memory.usage=0.1;
SET hive.optimize.reducededuplication=true;
--! modes vector

--! needs tez
--! pruned
--! row 0 | 3 | 2325
--! row 0 | 2 | 2250
SELECT shop, stars, sum(id) AS total FROM (SELECT * FROM sales CLUSTER BY shop) x
GROUP BY shop, stars ORDER BY shop, total DESC LIMIT 2;
