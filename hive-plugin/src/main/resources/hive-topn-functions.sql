-- Registers hive-topn's functions for this session. Run it after ADD JAR.
CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
CREATE TEMPORARY FUNCTION min_by AS 'io.hivetopn.udf.MinBy';
CREATE TEMPORARY FUNCTION each_top_k AS 'io.hivetopn.udf.EachTopK';
CREATE TEMPORARY FUNCTION array_top_n AS 'io.hivetopn.udf.ArrayTopN';
