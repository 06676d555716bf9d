-- The order of keys is that of ORDER BY.

SET hive.semantic.analyzer.hook=;
CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
CREATE TEMPORARY FUNCTION min_by AS 'io.hivetopn.udf.MinBy';
SET hive.stats.autogather=false;
SET hive.vectorized.execution.enabled=false;

-- Keys that a double, or Hive's comparison of objects, would put in another order. Read from text.
CREATE TABLE typed AS
SELECT 1 AS id, 9223372036854775806L AS big, 1234567890123456789012345678.02BD AS amount, double('0.0') AS ratio, 'z' AS word,
  named_struct('a', 1, 'b', string(NULL)) AS pair, array(1, 2) AS items
UNION ALL SELECT 2, 9223372036854775807L, 1234567890123456789012345678.01BD, double('-0.0'), '\u00e9', named_struct('a', 1, 'b', 'x'), array(1)
UNION ALL SELECT 3, 9223372036854775805L, 1234567890123456789012345678.03BD, double('NaN'), 'Z', named_struct('a', int(NULL), 'b', 'x'), array(1, int(NULL))
UNION ALL SELECT 4, -9223372036854775807L, -1234567890123456789012345678.03BD, double('Infinity'), '', named_struct('a', 2, 'b', 'a'), array(0, 9);

--! oracle SELECT collect_list(id) OVER (ORDER BY big DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
--! oracle collect_list(id) OVER (ORDER BY amount DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
--! oracle collect_list(id) OVER (ORDER BY ratio DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
--! oracle collect_list(id) OVER (ORDER BY word DESC ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
--! oracle collect_list(id) OVER (ORDER BY pair DESC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING),
--! oracle collect_list(id) OVER (ORDER BY items NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
--! oracle FROM typed LIMIT 1
SELECT max_by(id, big, 4), max_by(id, amount, 4), max_by(id, ratio, 4), max_by(id, word, 4),
  max_by(id, pair, 4), min_by(id, items, 4)
FROM typed;
