-- Which shuffles go in blocks, and where the window stays. These are compiled and never run.

CREATE TABLE sales (id int, shop int, weight double, name string) STORED AS ORC;

--! says blocks: rows go in sorted blocks, which the reducer merges and ranks
--! says keeps 1 row per shop, by the constant 0 DESC
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY src DESC) AS r
FROM (SELECT id, shop, 0 AS src FROM sales UNION ALL SELECT id + 1, shop, 1 AS src FROM sales) u) x WHERE r = 1;

-- With the aggregates that gather the new table's statistics.
--! says merges and ranks
CREATE TABLE numbered STORED AS ORC AS
SELECT id, weight, name, id > 0 AS flag, row_number() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales;

--! says merges and ranks
--! says not pruned
SELECT id, rank() OVER (PARTITION BY shop ORDER BY name) FROM sales;

-- To a window 0.0 and -0.0 are one group, which their bytes do not show.
--! says the window stays, as keys of type double may be equal
SELECT id, row_number() OVER (PARTITION BY weight ORDER BY id) FROM sales;

--! says the window stays, as it computes more than rank
SELECT * FROM (SELECT rank() OVER w AS r, lag(id) OVER w FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 3;

--! says which the reducer merges
SELECT sum(id) OVER (PARTITION BY shop) FROM sales;

--! says the window stays, as the function Elt after it
SELECT elt(1, name, 'none'), row_number() OVER (PARTITION BY shop ORDER BY id) FROM sales;

--! says the window stays, as a LIMIT after it
SELECT id, row_number() OVER (PARTITION BY shop ORDER BY id) FROM sales LIMIT 5, 10;

-- Groups, unless a limit bounds them, or there is none.
--! says which the reducer merges
SELECT shop, avg(weight) AS a FROM sales GROUP BY shop ORDER BY a LIMIT 3;

--! never says blocks
SELECT shop, avg(weight) FROM sales GROUP BY shop ORDER BY shop LIMIT 3;

--! never says blocks
SELECT shop, avg(weight) FROM sales GROUP BY shop;

SET hive.cbo.enable=false;

--! says blocks: off: the shuffle also sorts the arguments of a DISTINCT aggregate
SELECT shop, count(DISTINCT id) AS n, count(DISTINCT name) FROM sales GROUP BY shop ORDER BY n LIMIT 3;

SET hive.cbo.enable=true;

-- In row mode, some texts with other bytes are peers.
SET hive.vectorized.execution.enabled=false;

--! never says and ranks
SELECT id, rank() OVER (PARTITION BY shop ORDER BY name) FROM sales;

--! says merges and ranks
SELECT id, row_number() OVER (PARTITION BY shop ORDER BY name) FROM sales;

SET topn.blocks.enabled=false;

--! never says blocks
SELECT id, row_number() OVER (PARTITION BY shop ORDER BY name) FROM sales;

SET topn.blocks.enabled=true;
SET hive.execution.engine=mr;

--! says blocks: off: the query runs on MapReduce
SELECT id, row_number() OVER (PARTITION BY shop ORDER BY name) FROM sales;

SET hive.execution.engine=tez;
SET hive.semantic.analyzer.hook=io.hivetopn.qtests.PlanTampering$TaggedReducers,io.hivetopn.TopNHook;

--! says blocks: off: the reducer also sorts the rows of a join
SELECT id, row_number() OVER (PARTITION BY shop ORDER BY name) FROM sales;
