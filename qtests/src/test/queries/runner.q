-- The runner's directives, on queries that have no Top-N to prune.
-- SORT_QUERY_RESULTS

CREATE TABLE t (k int, s string) STORED AS ORC;
INSERT INTO t VALUES (3, 'NULL'), (1, NULL);
INSERT INTO t VALUES (2, 'a;b'), (4, 'tab\there');

-- One map task for each file.
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=1;

--! modes vector row

--! not pruned
SELECT k, s FROM t ORDER BY k DESC;

--! oracle SELECT 1, 2
--! oracle UNION ALL SELECT 0, 2
SELECT k % 2, count(*) FROM t GROUP BY k % 2;

--! row 1 | NULL
--! row 3 | \NULL
SELECT k, s FROM t WHERE k IN (1, 3);

--! grep Execution mode
EXPLAIN VECTORIZATION SELECT k FROM t ORDER BY k;

--! modes

--! fails Invalid table alias or column reference
SELECT missing FROM t;

CREATE TABLE counts AS SELECT s, count(*) AS n FROM t GROUP BY s;
