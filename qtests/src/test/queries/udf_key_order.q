-- The order of keys is that of ORDER BY.

SET hive.semantic.analyzer.hook=;
CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
CREATE TEMPORARY FUNCTION min_by AS 'io.hivetopn.udf.MinBy';
SET hive.stats.autogather=false;
SET hive.vectorized.execution.enabled=false;

-- Keys that a double, or Hive's comparison of objects, would put in another order. Read from text.
CREATE TABLE parts AS
SELECT 1 AS id, 9223372036854775806L AS big, 1234567890123456789012345678.02BD AS amount, '0.0' AS ratio, 'z' AS word,
  1 AS a, string(NULL) AS b, 1 AS head, 2 AS tail
UNION ALL SELECT 2, 9223372036854775807L, 1234567890123456789012345678.01BD, '-0.0', '\u00e9', 1, 'x', 1, int(NULL)
UNION ALL SELECT 3, 9223372036854775805L, 1234567890123456789012345678.03BD, 'NaN', 'Z', int(NULL), 'x', 1, int(NULL)
UNION ALL SELECT 4, -9223372036854775807L, -1234567890123456789012345678.03BD, 'Infinity', '', 2, 'a', 0, 9;
-- As constants, -0.0 would lose its sign, and a struct with a NULL would fail Hive 3.1's compiler.
CREATE TABLE typed AS
SELECT id, big, amount, double(ratio) AS ratio, word, named_struct('a', a, 'b', b) AS pair,
  if(id = 2, array(head), array(head, tail)) AS items
FROM parts;

--! row -0.0
SELECT ratio FROM typed WHERE id = 2;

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
