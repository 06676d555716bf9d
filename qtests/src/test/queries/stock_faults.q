-- Queries that stock Hive answers wrongly, and two of their kinds that it happens to get right.
-- SORT_QUERY_RESULTS

CREATE TABLE ten STORED AS ORC AS
SELECT 'a' AS g, v FROM (SELECT explode(array(1, 2, 3, 4, 5, 6, 7, 8, 9, 10)) AS v) x;
CREATE TABLE grid (a int, b int) STORED AS ORC;
INSERT INTO grid VALUES (1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3);
CREATE TABLE pairs STORED AS ORC AS SELECT explode(array(4, 3, 2, 1, 4, 3, 2, 1)) AS k;
CREATE TABLE twins (a int, b int, v int) STORED AS ORC;
INSERT INTO twins VALUES (25, 93, 1), (25, 93, 2), (25, 93, 3), (174, 402, 4), (174, 402, 5);
CREATE TABLE raw_bytes STORED AS ORC AS
SELECT id, unhex(text) AS s FROM (SELECT posexplode(array('C3', 'E282AC', 'F09F9880')) AS (id, text)) x;
CREATE TABLE damaged STORED AS ORC AS SELECT id, cast(s AS string) AS s FROM raw_bytes;
CREATE TABLE zero STORED AS ORC AS SELECT 0L AS k;
CREATE TABLE factors (id int, a int, b int, f float, g float, p decimal(10, 2)) STORED AS ORC;
INSERT INTO factors VALUES
  (4, 1, 1, 16777216, 0, 1), (3, 2, 1, 16777216, 0.25, 1), (2, 3, 1, 16777216, 0.5, 1), (1, 65536, 32768, 16777216, 0.75, 2);

-- In a vector, the product has not yet overflowed, nor has the sum been rounded.
--! stock is wrong
--! pruned
--! row -2147483648 | 1
SELECT a * b AS k, count(*) FROM factors GROUP BY a * b ORDER BY k LIMIT 1;

--! stock is wrong
--! pruned
--! row 0 | 1
SELECT cast(a AS smallint) AS k, count(*) FROM factors GROUP BY cast(a AS smallint) ORDER BY k LIMIT 1;

--! stock is wrong
--! row 1.6777216E7 | 4
SELECT f + g AS k, count(*) FROM factors GROUP BY f + g ORDER BY k LIMIT 1;

-- The product passes a join, on either side of it, and a window.
--! stock is wrong
--! row -2147483648 | 1
SELECT product, count(*) FROM (SELECT id, a * b AS product FROM factors) x JOIN zero ON id DIV 5 = k
GROUP BY product ORDER BY product LIMIT 1;

--! stock is wrong
--! row -2147483648 | 0
SELECT product, max(k) FROM zero RIGHT JOIN (SELECT id, a * b AS product FROM factors) x ON id DIV 5 = k
GROUP BY product ORDER BY product LIMIT 1;

--! stock is wrong
--! row -2147483648 | 1
SELECT most, count(*) FROM (SELECT max(a * b) OVER (PARTITION BY a) AS most FROM factors) x
GROUP BY most ORDER BY most LIMIT 1;

-- Before this sink, a safe Top N Key operator would stay.
SET hive.vectorized.execution.reducesink.new.enabled=false;

--! stock is wrong
--! pruned
--! row 1
SELECT id FROM factors ORDER BY a * b LIMIT 1;

--! stock is wrong
--! pruned
--! row 1
SELECT id FROM factors ORDER BY f + g, id LIMIT 1;

--! stock is wrong
--! pruned
--! row 1
SELECT id FROM (SELECT id, a * b AS product FROM factors) x JOIN zero ON id DIV 5 = k ORDER BY product LIMIT 1;

-- This sink lets the product overflow before the cast, and the operator would not.
--! stock is wrong
--! pruned
--! row 1
SELECT id FROM (SELECT id, rank() OVER (ORDER BY cast(a * b AS bigint)) AS r FROM factors) x WHERE r <= 1;

-- It also turns the invalid byte C3 into EFBFBD, which sorts after the euro sign.
--! stock is wrong
--! pruned
--! row 1
SELECT id FROM damaged ORDER BY cast(s AS varchar(10)) LIMIT 1;

-- The partition key is a decimal that a vector holds as a long.
--! stock is wrong
--! pruned
--! row 4
--! row 1
SELECT id FROM (SELECT id, rank() OVER (PARTITION BY p ORDER BY a) AS r FROM factors) x WHERE r <= 1;

SET hive.vectorized.execution.reducesink.new.enabled=true;

--! modes vector row

-- A sibling looks past the bound.
--! stock is wrong
--! pruned
--! row 1 | 4
SELECT v, ahead FROM (
  SELECT v, rank() OVER (PARTITION BY g ORDER BY v) AS r, lead(v, 3) OVER (PARTITION BY g ORDER BY v) AS ahead
  FROM ten) x
WHERE r <= 1;

-- The filter is on a sibling, not on the rank.
--! stock is wrong
--! not pruned: no filter directly after the window caps
--! row 10 | 55
SELECT count(low), sum(r) FROM (
  SELECT v, min(v) OVER (PARTITION BY g ORDER BY v ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) AS low,
         rank() OVER (PARTITION BY g ORDER BY v) AS r
  FROM ten) x
WHERE low <= 2;

-- The partition key is computed.
--! stock is wrong
--! pruned
--! row 1 | 1
--! row 2 | 1
SELECT a, b FROM (SELECT a, b, rank() OVER (PARTITION BY a + 1 ORDER BY b) AS r FROM grid) x WHERE r <= 1;

-- Hive's operator fails on a struct.
--! stock is wrong
--! pruned
--! row 2 | 3
SELECT a, b FROM grid ORDER BY struct(a, b) DESC LIMIT 1;

-- A total needs every row.
--! stock is wrong
--! row NULL | 10
SELECT v, count(*) FROM ten GROUP BY ROLLUP (v) ORDER BY v NULLS FIRST LIMIT 1;

--! stock is wrong
--! row 1 | NULL | 3
--! row 1 | 1 | 1
SELECT a, b, count(*) FROM grid GROUP BY CUBE (a, b) ORDER BY a NULLS LAST, b NULLS FIRST LIMIT 2;

-- The bound overflows.
--! stock is wrong
--! not pruned: no filter directly after the window caps
--! row 10
SELECT count(v) FROM (SELECT v, rank() OVER (ORDER BY v) AS r FROM ten) x WHERE r <= 2147483647;

-- Hive 3.1 gets any vectorized offset wrong.
--! stock is wrong
--! needs hive 4
--! not pruned: the limit and its offset are too large
--! row 9
--! row 10
SELECT v FROM ten ORDER BY v LIMIT 2147483647 OFFSET 8;

-- Each of several reducers takes its own first groups. Whether stock Hive then returns one that has
-- lost rows depends on the order of its tasks, so nothing here demands that it does.
SET mapreduce.job.reduces=2;

--! pruned
--! row 2
--! row 2
SELECT count(*) FROM pairs GROUP BY k LIMIT 2;

SET hive.optimize.topnkey=false;
SET hive.map.aggr=false;

--! pruned
--! row 2
--! row 2
SELECT count(*) FROM pairs GROUP BY k LIMIT 2;

SET mapreduce.job.reduces=-1;

-- These two partitions have the same hash in Hive.
--! stock is wrong
--! pruned
--! row 25 | 93 | 1
--! row 174 | 402 | 4
SELECT a, b, v FROM (SELECT a, b, v, rank() OVER (PARTITION BY a, b ORDER BY v) AS r FROM twins) x WHERE r <= 1;

SET hive.optimize.topnkey=true;
SET hive.map.aggr=true;

-- With automatic parallelism, one reducer in the plan can become several.
SET hive.cbo.enable=false;
SET hive.tez.auto.reducer.parallelism=true;

--! needs tez
--! row 2
--! row 2
SELECT count(*) FROM pairs GROUP BY k LIMIT 2;

-- Hive's compiler fails on this while it pushes a Top N Key operator through the aggregation.
SET hive.optimize.topnkey=false;
SET hive.cbo.enable=true;
SET hive.tez.auto.reducer.parallelism=false;

--! pruned
--! row 1 | 1
--! row 2 | 1
SELECT a, least_b FROM (
  SELECT a, least_b, rank() OVER (PARTITION BY a, n ORDER BY least_b) AS r
  FROM (SELECT a, count(*) AS n, min(b) AS least_b FROM grid GROUP BY b, a) g) x
WHERE r <= 1;
