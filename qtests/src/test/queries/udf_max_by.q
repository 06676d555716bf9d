-- max_by and min_by, with no hook, against window queries.
-- SORT_QUERY_RESULTS

SET hive.semantic.analyzer.hook=;
CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
CREATE TEMPORARY FUNCTION min_by AS 'io.hivetopn.udf.MinBy';
DESCRIBE FUNCTION EXTENDED max_by;

SET hive.stats.autogather=false;
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=1;

-- Two files. The best value of b is NULL, and c has no key.
CREATE TABLE t (id int, g string, k int, v string) STORED AS ORC;
INSERT INTO t VALUES
  (1, 'a', NULL, 'no key'), (2, 'a', 30, 'a30'), (3, 'a', 10, 'a10'), (4, 'b', 70, NULL),
  (5, 'c', NULL, 'no key'), (6, NULL, 1, 'n1');
INSERT INTO t VALUES (7, 'a', 40, 'a40'), (8, 'a', 20, 'a20'), (9, 'b', 60, 'b60'), (10, NULL, 2, 'n2');

CREATE VIEW ranked AS
SELECT *, row_number() OVER (PARTITION BY g ORDER BY k DESC) AS down,
          row_number() OVER (PARTITION BY g ORDER BY k) AS up
FROM t WHERE k IS NOT NULL;

-- The CBO of Hive 4.1.0 cannot compile this lateral view.
SET hive.cbo.enable=false;

--! oracle SELECT g, down, v FROM ranked WHERE down <= 3
SELECT g, pos + 1, v
FROM (SELECT g, max_by(v, k, 3) AS best FROM t GROUP BY g) x LATERAL VIEW posexplode(best) e AS pos, v;

SET hive.cbo.enable=true;

--! oracle SELECT g, max(if(down = 1, v, NULL)), max(if(up = 1, v, NULL)) FROM ranked GROUP BY g
--! oracle UNION ALL SELECT 'c', NULL, NULL
SELECT g, max_by(v, k), min_by(v, k) FROM t GROUP BY g;

-- Grouping sets, and constants as values and keys.
--! row a | ["a10","a20"] | 7 | ["z","z"] | NULL | NULL
--! row b | ["b60",null] | 7 | ["z","z"] | NULL | NULL
--! row NULL | ["a10","a20"] | 7 | ["z","z"] | NULL | NULL
SELECT g, min_by(v, k, 2), max_by(7, k), max_by('z', 1, 2), max_by(NULL, k), max_by(v, NULL, 2)
FROM t WHERE g IN ('a', 'b') GROUP BY ROLLUP (g);

-- Two aggregations of partial results share a reducer here.
--! row 3 | [null,"b60"] | {"id":6,"m":{"v":"n1"}}
SELECT count(DISTINCT g), max_by(v, k, 2), min_by(named_struct('id', id, 'm', map('v', v)), k) FROM t;

--! row NULL | NULL
SELECT max_by(v, k), min_by(v, k, 2147483647) FROM t WHERE id % 11 = 0;

-- Each way of splitting the aggregation gives these rows.
CREATE VIEW best AS SELECT g, max_by(v, k, 2) AS top, min_by(v, k) AS bottom FROM t WHERE g >= 'a' GROUP BY g;

SET hive.groupby.skewindata=true;
--! row a | ["a40","a30"] | a10
--! row b | [null,"b60"] | b60
--! row c | NULL | NULL
SELECT * FROM best;

SET hive.map.aggr=false;
--! row a | ["a40","a30"] | a10
--! row b | [null,"b60"] | b60
--! row c | NULL | NULL
SELECT * FROM best;

SET hive.groupby.skewindata=false;
--! row a | ["a40","a30"] | a10
--! row b | [null,"b60"] | b60
--! row c | NULL | NULL
SELECT * FROM best;
SET hive.map.aggr=true;

--! modes vector row

-- Frames that Hive streams: running and sliding.
--! row 1 | NULL | NULL | NULL
--! row 2 | a30 | [2] | a30
--! row 3 | a30 | [3,2] | a30
--! row 7 | a40 | [3,2] | a40
--! row 8 | a40 | [3,8] | a40
--! row 4 | NULL | [4] | NULL
--! row 9 | NULL | [9,4] | NULL
SELECT id,
  max_by(v, k) OVER (PARTITION BY g ORDER BY id ROWS UNBOUNDED PRECEDING),
  min_by(id, k, 2) OVER (PARTITION BY g ORDER BY id ROWS UNBOUNDED PRECEDING),
  max_by(v, k) OVER (PARTITION BY g ORDER BY id ROWS 1 PRECEDING)
FROM t WHERE g IN ('a', 'b');

--! modes

-- Frames that it does not. As k is its own value, max and min are the oracle.
--! oracle SELECT id, max(k) OVER (PARTITION BY g ORDER BY id), min(k) OVER (PARTITION BY g) FROM t
SELECT id, max_by(k, k) OVER (PARTITION BY g ORDER BY id), min_by(k, k) OVER (PARTITION BY g) FROM t;
