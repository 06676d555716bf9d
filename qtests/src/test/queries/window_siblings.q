-- The other functions of a window decide how many more rows it needs.
-- SORT_QUERY_RESULTS

CREATE TABLE steps STORED AS ORC AS
SELECT 'a' AS g, v FROM (SELECT explode(array(70, 10, 60, 10, 20, 50, 10, 30, 20, 40)) AS v) x;

--! modes vector row

-- Backwards only: 1 row, or 3 with ties.
--! pruned
SELECT v, other FROM (SELECT v, row_number() OVER w AS r, lag(v, 1, 0) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! pruned
SELECT v, other FROM (SELECT v, rank() OVER w AS r, sum(v) OVER (PARTITION BY g ORDER BY v ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

-- The default frame reads the peers.
--! pruned
SELECT v, other FROM (SELECT v, row_number() OVER w AS r, sum(v) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

-- Beside row_number, k + n rows.
--! pruned
SELECT v, other FROM (SELECT v, row_number() OVER w AS r, lead(v, 3) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! pruned
SELECT v, other FROM (SELECT v, row_number() OVER w AS r, max(v) OVER (PARTITION BY g ORDER BY v ROWS BETWEEN CURRENT ROW AND 3 FOLLOWING) AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

-- Beside ties, k + n distinct keys.
--! pruned
SELECT v, other FROM (SELECT v, rank() OVER w AS r, lead(v) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! pruned
SELECT v, other FROM (SELECT v, dense_rank() OVER w AS r, lead(v, 3) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! modes

-- Offsets add up.
--! pruned
SELECT v, other FROM (SELECT v, row_number() OVER w AS r, sum(lead(v, 3)) OVER (PARTITION BY g ORDER BY v ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING) AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! pruned
SELECT v, other FROM (SELECT v, row_number() OVER w AS r, sum(v + lead(v, 3)) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

-- The whole partition.
--! not pruned: count() in the same window reads up to UNBOUNDED FOLLOWING
SELECT v, other FROM (SELECT v, rank() OVER w AS r, count(*) OVER (PARTITION BY g ORDER BY v ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! not pruned: ntile() in the same window may read all
SELECT v, other FROM (SELECT v, rank() OVER w AS r, ntile(2) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! not pruned: percent_rank() in the same window may read all
SELECT v, other FROM (SELECT v, rank() OVER w AS r, percent_rank() OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! not pruned: cume_dist() in the same window may read all
SELECT v, other FROM (SELECT v, rank() OVER w AS r, cume_dist() OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! not pruned: sum() in the same window has a RANGE n FOLLOWING frame
SELECT v, other FROM (SELECT v, rank() OVER w AS r, sum(v) OVER (PARTITION BY g ORDER BY v RANGE BETWEEN CURRENT ROW AND 25 FOLLOWING) AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

-- An aggregate that is not known to keep to its frame.
--! not pruned: regr_count() in the same window may read all
SELECT v, other FROM (SELECT v, rank() OVER w AS r, regr_count(v, v) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

--! not pruned: count() in the same window may read all
SELECT v, other FROM (SELECT v, rank() OVER w AS r, count(DISTINCT v) OVER w AS other
FROM steps WINDOW w AS (PARTITION BY g ORDER BY v)) x WHERE r <= 1;

-- A NaN is not its own peer, so the default frame of a NaN that is left alone would be empty.
-- Hive gives NULL for the last NaN even unpruned, and the jar must not lose the others.
CREATE TABLE odd STORED AS ORC AS
SELECT 0 AS g, if(i < 3, CAST('NaN' AS double), i) AS v FROM (SELECT explode(array(0, 1, 2, 3, 4)) AS i) numbers;
SET hive.vectorized.execution.reduce.enabled=false;

--! not pruned: no filter directly after the window
--! unordered
SELECT DISTINCT g, first_value(v) OVER (PARTITION BY g ORDER BY v DESC) FROM odd;

--! pruned
--! row 0 | NaN
SELECT DISTINCT g, first_value(v) OVER (PARTITION BY g ORDER BY v DESC ROWS UNBOUNDED PRECEDING) FROM odd;
