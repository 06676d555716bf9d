-- Which of Hive's own bounds go, and why. These are compiled and never run.

CREATE TABLE sales (id int, shop int, qty int, price decimal(10, 2), weight double, name string, code varchar(8)) STORED AS ORC;
CREATE TABLE shops (shop int, city string) STORED AS ORC;
-- Sizes, so that a join broadcasts the shops.
ALTER TABLE sales UPDATE STATISTICS SET ('numRows' = '1000000', 'rawDataSize' = '100000000');
ALTER TABLE shops UPDATE STATISTICS SET ('numRows' = '10', 'rawDataSize' = '1000');

-- Our sink does their work.
--! says replaced: Hive's Top N Key of 3: the jar drops those rows itself
--! never says removed
SELECT id, name FROM sales ORDER BY id LIMIT 3;

--! says replaced: Hive's TopN hash of 200
--! never says removed
SELECT id, name FROM sales ORDER BY id LIMIT 200;

-- Our filter does.
--! says filter: keeps 3 distinct keys by shop ASC NULLS LAST, before a GROUP BY
--! says replaced: Hive's Top N Key of 3
--! never says removed
SELECT shop, count(*) FROM sales GROUP BY shop ORDER BY shop LIMIT 3;

-- In row mode it is safe, and spares the sink a key.
SET hive.vectorized.execution.enabled=false;

--! never says removed
--! never says replaced
SELECT id FROM sales ORDER BY id LIMIT 3;

--! says changed: Hive's Top N Key of 3 keeps one more: it and the reducer can disagree on whether 0.0 and -0.0 are equal
SELECT id FROM sales ORDER BY weight LIMIT 3;

SET hive.vectorized.execution.enabled=true;

-- Top N Key.
--! says removed: Hive's Top N Key of 3: no bound is safe, as ROLLUP
SELECT shop, count(*) FROM sales GROUP BY ROLLUP (shop) ORDER BY shop NULLS FIRST LIMIT 3;

--! says Hive's Top N Key of 4: the query needs 8 distinct keys
SELECT * FROM (SELECT id, rank() OVER w AS r, lead(id, 5) OVER w AS ahead FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 3;

--! says changed: one reducer takes the first 3 groups
--! never says removed
SELECT shop, qty, count(*) FROM sales GROUP BY shop, qty ORDER BY shop LIMIT 3;

--! says filter: keeps 3 distinct keys by shop ASC NULLS LAST, qty ASC
--! never says changed
--! never says removed
SELECT DISTINCT shop, qty FROM sales ORDER BY shop LIMIT 3;

--! says it misreads a computed or decimal PARTITION BY key
SELECT * FROM (SELECT id, rank() OVER w AS r FROM sales WINDOW w AS (PARTITION BY shop + 1 ORDER BY id)) x WHERE r <= 3;

--! says it compares (shop * qty) before that is cut or rounded to its type, int
SELECT shop * qty AS k, count(*) FROM sales GROUP BY shop * qty ORDER BY k LIMIT 3;

--! never says removed
SELECT code, count(DISTINCT id), count(DISTINCT qty) FROM sales GROUP BY code ORDER BY code LIMIT 3;

--! says it fails on a key of a complex type
SELECT id FROM sales ORDER BY struct(shop, id) LIMIT 3;

--! says a rank finds invalid UTF-8 tied with its replacement
SELECT * FROM (SELECT id, rank() OVER w AS r FROM sales WINDOW w AS (ORDER BY name)) x WHERE r <= 3;

--! says replaced: Hive's Top N Key of 3: it and the reducer can disagree
SELECT shop, weight, count(*) FROM sales GROUP BY shop, weight ORDER BY shop, weight LIMIT 3;

SET hive.vectorized.execution.reducesink.new.enabled=false;

--! says the shuffle computes or converts a key again
SELECT id FROM sales ORDER BY code LIMIT 3;

SET hive.vectorized.execution.reducesink.new.enabled=true;

-- The window's own stop, and the limit's number.
--! says Hive's stop at rank 3: no filter on the rank stops there
SELECT * FROM (SELECT id, min(qty) OVER (PARTITION BY shop ORDER BY id ROWS UNBOUNDED PRECEDING) AS low, rank() OVER w AS r FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE low <= 2;

--! says changed: LIMIT 2147483647 becomes 2147483639: with its offset it overflows
SELECT id FROM sales ORDER BY id LIMIT 2147483647 OFFSET 8;

-- The heap of a sink that stays Hive's.
SET hive.cbo.enable=false;
SET mapreduce.job.reduces=2;
SET hive.map.aggr=false;

--! says removed: Hive's TopN hash of 20000: no bound is safe, as each of several reducers
SELECT shop, count(*) FROM sales GROUP BY shop LIMIT 20000;

SET hive.cbo.enable=true;
SET hive.map.aggr=true;
SET mapreduce.job.reduces=-1;
SET hive.semantic.analyzer.hook=io.hivetopn.qtests.PlanTampering$FirstVertexInLlap,io.hivetopn.TopNHook;

--! says removed: Hive's TopN hash of 201: it tells PARTITION BY keys apart only by their hash
SELECT * FROM (SELECT id, rank() OVER w AS r FROM sales WINDOW w AS (PARTITION BY shop ORDER BY id)) x WHERE r <= 200;

--! never says removed
SELECT id, name FROM sales ORDER BY id LIMIT 200;

-- Without our filter, no tie can be broken.
--! says could drop some of the rows that tie
SELECT shop, qty, count(*) FROM sales GROUP BY shop, qty ORDER BY shop LIMIT 3;

-- SQL does not get Hive to order its operator wrongly.
SET hive.semantic.analyzer.hook=io.hivetopn.qtests.PlanTampering$ReversedTopNKey,io.hivetopn.TopNHook;

--! says removed: Hive's Top N Key of 3: its keys are not those of the limit or window
SELECT shop, count(*) FROM sales GROUP BY shop ORDER BY shop LIMIT 3;
