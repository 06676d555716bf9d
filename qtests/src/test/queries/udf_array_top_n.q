-- array_top_n, with no hook, against a window query.
-- SORT_QUERY_RESULTS

SET hive.semantic.analyzer.hook=;
CREATE TEMPORARY FUNCTION array_top_n AS 'io.hivetopn.udf.ArrayTopN';
DESCRIBE FUNCTION EXTENDED array_top_n;

SET hive.stats.autogather=false;
CREATE TABLE t STORED AS ORC AS
SELECT id, if(id = 4, NULL, a) AS a
FROM (SELECT stack(4, 1, array(3, 9, 1, 9, 4), 2, array(int(NULL), -5, int(NULL), int(NULL)), 3, array(2), 4, array(0)) AS (id, a)) x;

--! oracle SELECT id, r, x FROM (
--! oracle   SELECT id, x, row_number() OVER (PARTITION BY id ORDER BY x DESC NULLS LAST) AS r
--! oracle   FROM t LATERAL VIEW explode(a) e AS x) y
--! oracle WHERE r <= 3
SELECT id, pos + 1, x FROM t LATERAL VIEW posexplode(array_top_n(a, 3)) e AS pos, x;

--! row [3,2] | ["b","a",null] | [{"col1":2,"col2":"a"}]
SELECT array_top_n(array(1, NULL, 3, 2), 2), array_top_n(array('a', NULL, 'b'), 2147483647),
  array_top_n(array(struct(1, 'z'), struct(2, 'a')), 1L);

--! row NULL
SELECT array_top_n(NULL, 2);

SET hive.fetch.task.conversion=none;
--! modes vector row
--! row 1 | [9,9]
--! row 2 | [-5,null]
--! row 3 | [2]
--! row 4 | NULL
SELECT id, array_top_n(a, 2) FROM t;
--! row NULL
SELECT array_top_n(NULL, 2) FROM t WHERE id = 1;
--! modes

--! fails constant
SELECT array_top_n(a, id) FROM t;
--! fails but is 2147483648
SELECT array_top_n(a, 2147483648) FROM t;
--! fails must be an array
SELECT array_top_n(id, 1) FROM t;
