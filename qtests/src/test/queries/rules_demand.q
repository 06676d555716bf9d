-- Which rows a shuffle must send, and why it must send all. These are compiled and never run.

CREATE TABLE sales (id int, shop int, qty int, price decimal(10, 2), weight double, name string, code varchar(8)) STORED AS ORC;
CREATE TABLE shops (shop int, city string) STORED AS ORC;
-- Sizes, so that a join broadcasts the shops.
ALTER TABLE sales UPDATE STATISTICS SET ('numRows' = '1000000', 'rawDataSize' = '100000000');
ALTER TABLE shops UPDATE STATISTICS SET ('numRows' = '10', 'rawDataSize' = '1000');

-- Keys have the names that the user knows.
--! says keeps 3 rows by sum((price * CAST( qty AS decimal(10,0)))) DESC NULLS FIRST, shop ASC
--! says not pruned: the order depends on an aggregate
SELECT shop, sum(price * qty) AS total FROM sales GROUP BY shop ORDER BY total DESC, shop LIMIT 3;

--! says qty
--! says id
SELECT shop, count(DISTINCT id) AS n, count(DISTINCT qty) AS m FROM sales GROUP BY shop ORDER BY m, n LIMIT 3;

--! says keeps 3 rows by city ASC NULLS LAST, name ASC NULLS LAST
SELECT name, city FROM sales JOIN shops ON sales.shop = shops.shop ORDER BY city, name LIMIT 3;

SET hive.auto.convert.join=false;

--! says keeps 3 rows by city ASC NULLS LAST, name ASC NULLS LAST
SELECT name, city FROM sales JOIN shops ON sales.shop = shops.shop ORDER BY city, name LIMIT 3;

--! says keeps 3 rows by max(city) ASC NULLS LAST, count(*) ASC
--! says not pruned: a join comes between this shuffle and the limit
SELECT city, n FROM (SELECT shop, count(*) AS n FROM sales GROUP BY shop) x
JOIN (SELECT shop, max(city) AS city FROM shops GROUP BY shop) y ON x.shop = y.shop ORDER BY city, n LIMIT 3;

SET hive.auto.convert.join=true;

--! says keeps 3 rows by words.word ASC NULLS LAST, id ASC
SELECT word FROM sales LATERAL VIEW explode(split(name, ' ')) words AS word ORDER BY word, id LIMIT 3;

--! says keeps 3 rows by id ASC
--! says keeps 3 rows by shop ASC
SELECT * FROM (SELECT id FROM sales UNION ALL SELECT shop FROM shops) u ORDER BY id LIMIT 3;

--! says keeps 3 rows with ties per shop, by id ASC
--! says keeps 5 rows by rank(id) ASC NULLS LAST, id ASC
SELECT * FROM (SELECT id, rank() OVER w AS r FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 3 ORDER BY r, id LIMIT 5;

--! says concat(name, 'two\nlines')
SELECT id FROM sales ORDER BY concat(name, 'two\nlines') LIMIT 3;

-- A shuffle that feeds neither a limit nor a window has no line.
--! never says hive-topn
SELECT shop, count(*) FROM sales GROUP BY shop;

-- Limits.
--! says not pruned: the limit and its offset are too large
SELECT id FROM sales ORDER BY id LIMIT 2147483647;

--! says not pruned: a filter, such as HAVING, comes between this shuffle and the limit
SELECT shop, count(*) FROM sales GROUP BY shop HAVING count(*) > 1 ORDER BY shop LIMIT 3;

--! says not pruned: a TRANSFORM comes between
SELECT * FROM (SELECT TRANSFORM (id) USING 'cat' AS (line) FROM (SELECT id FROM sales CLUSTER BY id) x) y ORDER BY line LIMIT 3;

--! says not pruned: a LATERAL VIEW comes between
SELECT word FROM (SELECT name FROM sales GROUP BY name) x LATERAL VIEW explode(split(name, ' ')) words AS word ORDER BY word LIMIT 3;

--! says not pruned: this shuffle is not sorted by the keys
SELECT shop, qty, count(*) FROM sales GROUP BY shop, qty ORDER BY shop + qty LIMIT 3;

SET hive.cbo.enable=false;
SET hive.map.aggr=true;

--! says not pruned: ROLLUP, CUBE and GROUPING SETS count each row in totals, which must come last
SELECT shop, count(*) FROM (SELECT id, shop FROM sales CLUSTER BY id) x GROUP BY ROLLUP (shop) ORDER BY shop NULLS FIRST LIMIT 3;

SET mapreduce.job.reduces=2;

--! says not pruned: each of several reducers applies the limit
SELECT shop, count(DISTINCT id) FROM sales GROUP BY shop LIMIT 20000;

SET mapreduce.job.reduces=-1;

-- Windows.
--! says not pruned: rand() is not deterministic
SELECT * FROM (SELECT id, rank() OVER w AS r FROM sales WINDOW w AS (ORDER BY rand())) x WHERE r <= 3;

SET hive.cbo.enable=true;

--! says not pruned: no filter directly after the window caps
SELECT * FROM (SELECT id, rank() OVER w AS r FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r > 3;

--! says not pruned: the window has no ORDER BY
SELECT * FROM (SELECT id, rank() OVER w AS r FROM sales WINDOW w AS (PARTITION BY shop)) x WHERE r <= 3;

--! says not pruned: ntile() in the same window may read all of its rows
SELECT * FROM (SELECT id, rank() OVER w AS r, ntile(4) OVER w AS n FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 3;

--! says not pruned: sum() in the same window reads up to UNBOUNDED FOLLOWING
SELECT * FROM (SELECT id, rank() OVER w AS r, sum(qty) OVER (PARTITION BY shop ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS n FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 3;

--! says not pruned: sum() in the same window has a RANGE n FOLLOWING frame
SELECT * FROM (SELECT id, rank() OVER w AS r, sum(qty) OVER (PARTITION BY shop ORDER BY id RANGE BETWEEN CURRENT ROW AND 2 FOLLOWING) AS n FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 3;

--! says not pruned: the window reads too far ahead
SELECT * FROM (SELECT id, rank() OVER w AS r, lead(qty, 2147483645) OVER w AS n FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 3;

CREATE TEMPORARY FUNCTION rows_so_far AS 'io.hivetopn.qtests.StatefulFunctionTest$RowsSoFar';

--! says not pruned: a stateful function has to see every row
SELECT * FROM (SELECT shop, rows_so_far() AS n FROM (SELECT shop FROM sales GROUP BY shop) x) y ORDER BY shop, n LIMIT 3;

-- Shared rows. However deep the sharing, the reason says it once.
CREATE TABLE a (n int);
CREATE TABLE b (n int);
CREATE TABLE c (n int);

--! says not pruned: several parts of the query share these rows, and in one of them no limit or filter on a rank follows
FROM (SELECT shop, count(*) AS n FROM sales GROUP BY shop) x
INSERT INTO a SELECT shop ORDER BY shop LIMIT 3
INSERT INTO b SELECT shop WHERE n > 1;

--! says not pruned: several parts of the query share these rows, and rank them differently
FROM (SELECT shop FROM sales GROUP BY shop) x
INSERT INTO a SELECT shop ORDER BY shop LIMIT 3
INSERT INTO b SELECT shop ORDER BY shop DESC LIMIT 3;

-- The two aggregations share a shuffle, and that shares the subquery with the third insert.
SET hive.optimize.reducededuplication=false;

--! says not pruned: several parts of the query share these rows, and in one of them no limit
--! never says one of them several parts
FROM (SELECT shop, qty FROM sales CLUSTER BY shop) x
INSERT INTO a SELECT shop GROUP BY shop ORDER BY shop LIMIT 3
INSERT INTO b SELECT max(qty) GROUP BY shop
INSERT INTO c SELECT qty;

-- Hive itself gives a limit with an offset one reducer.
SET hive.semantic.analyzer.hook=io.hivetopn.qtests.PlanTampering$TwoReducers,io.hivetopn.TopNHook;

--! says not pruned: each of several reducers skips the offset
SELECT id FROM sales ORDER BY id LIMIT 2 OFFSET 3;

-- Aggregations that a filter can stand before.
SET hive.semantic.analyzer.hook=io.hivetopn.TopNHook;

--! says filter: keeps the best rows of 3 values of shop by price DESC NULLS LAST, before a GROUP BY
SELECT shop, max(price) AS m FROM sales GROUP BY shop ORDER BY m DESC NULLS LAST LIMIT 3;

--! says not pruned: a group whose max() is NULL would come first
--! never says hive-topn filter
SELECT shop, max(price) AS m FROM sales GROUP BY shop ORDER BY m DESC LIMIT 3;

-- A vector compares the product before it is cut to an int.
--! never says before a GROUP BY
SELECT shop, max(id * qty) AS m FROM sales GROUP BY shop ORDER BY m DESC NULLS LAST LIMIT 3;

--! never says hive-topn filter
SELECT shop, max(price) AS m FROM sales GROUP BY shop HAVING max(price) < 9 ORDER BY m DESC NULLS LAST LIMIT 3;

--! says filter: keeps 3 distinct keys by qty DESC NULLS LAST, shop ASC NULLS LAST, before a GROUP BY
--! never says changed
SELECT shop, qty, count(*) FROM sales GROUP BY CUBE (shop, qty) ORDER BY qty DESC NULLS LAST, shop LIMIT 3;

-- One reducer would be too few.
SET mapreduce.job.reduces=3;

--! says keeps 20000 distinct keys by shop ASC NULLS LAST, before
--! never says one reducer
SELECT shop, qty, count(*) FROM sales GROUP BY shop, qty ORDER BY shop LIMIT 20000;

-- Joins.
SET hive.auto.convert.join=false;

--! says filter: keeps 3 rows with ties by price ASC
SELECT id, city FROM sales LEFT JOIN shops ON sales.shop = shops.shop ORDER BY price, city LIMIT 3;

--! never says hive-topn filter
SELECT id, city FROM sales LEFT JOIN shops ON sales.shop = shops.shop ORDER BY city, price LIMIT 3;

--! never says hive-topn filter
SELECT id, city FROM sales JOIN shops ON sales.shop = shops.shop ORDER BY sales.shop LIMIT 3;

-- The key needs both sides.
--! never says filter: keeps
SELECT id, city FROM sales LEFT JOIN shops ON sales.shop = shops.shop ORDER BY id * qty / length(city) LIMIT 3;
