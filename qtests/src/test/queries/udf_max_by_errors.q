-- Wrong calls of max_by and min_by fail while they compile.

SET hive.semantic.analyzer.hook=;
CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
CREATE TEMPORARY FUNCTION min_by AS 'io.hivetopn.udf.MinBy';
SET hive.stats.autogather=false;
CREATE TABLE t (id int, g string, k int, v string);

--! fails at least 2 arguments
SELECT max_by(v) FROM t;
--! fails constant
SELECT max_by(v, k, id) FROM t;
--! fails constant
SELECT max_by(v, k, id) OVER (PARTITION BY g) FROM t;
--! fails but is 0
SELECT min_by(v, k, 0) FROM t;
--! fails must be sortable
SELECT min_by(v, map(k, k)) FROM t;
--! fails DISTINCT
SELECT min_by(DISTINCT v, k) FROM t;
