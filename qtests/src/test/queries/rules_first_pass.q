-- Which aggregations get a first pass, and which vertices are vectorized for max_by. These are
-- compiled and never run.

CREATE TABLE visits (page bigint, country int, millis int, url string, ok boolean, hash binary,
                     score double, pair struct<a:int, b:int>, either uniontype<int, string>) STORED AS ORC;
CREATE TABLE lines (page bigint) STORED AS TEXTFILE;

--! says first pass: off: the GROUP BY keys have no column statistics
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

ALTER TABLE visits UPDATE STATISTICS SET ('numRows' = '50000000', 'rawDataSize' = '5000000000');
ALTER TABLE visits UPDATE STATISTICS FOR COLUMN page
SET ('numDVs' = '3000000', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '3000000');
ALTER TABLE visits UPDATE STATISTICS FOR COLUMN country
SET ('numDVs' = '100', 'numNulls' = '0', 'lowValue' = '1', 'highValue' = '100');

--! says keeps the groups of page that may be among the first 15 by count(*) DESC
--! says reads page to bound each group
SELECT page, count(*) AS n, max(url) FROM visits GROUP BY page ORDER BY n DESC LIMIT 10 OFFSET 5;

--! says first pass: off: Hive expects only 100 groups
SELECT country, count(*) AS n FROM visits GROUP BY country ORDER BY n DESC LIMIT 10;

--! says a second scan would cost too much
SELECT page, count(*) AS n FROM visits WHERE country = 7 GROUP BY page ORDER BY n DESC LIMIT 10;

SET topn.first.pass=False;

--! says first pass: off: topn.first.pass is set to false
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

SET topn.first.pass=sometimes;

--! fails the value must be auto, true or false
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

SET topn.first.pass=true;

--! says reads country, millis, ok to bound each group
SELECT country, sum(millis) AS n, max(url) FROM visits WHERE ok GROUP BY country ORDER BY n DESC LIMIT 1;

-- One pass is enough for a sole max whose NULLs come last.
--! never says first pass
SELECT page, max(millis) AS m FROM visits GROUP BY page ORDER BY m DESC NULLS LAST LIMIT 10;

--! says by max(millis) DESC NULLS FIRST
SELECT page, max(millis) AS m FROM visits GROUP BY page ORDER BY m DESC NULLS FIRST LIMIT 10;

--! says first pass: off: the first ORDER BY key is not a count
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n LIMIT 10;

--! says first pass: off: the first ORDER BY key is not a count
SELECT page, count(DISTINCT url) AS n, max(millis) FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

--! says first pass: off: the first ORDER BY key is not a count
SELECT page, sum(millis) / count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

--! says first pass: off: only a limit, a rank or a row_number over all groups
SELECT * FROM (SELECT page, dense_rank() OVER (ORDER BY count(*) DESC) AS r FROM visits GROUP BY page) x
WHERE r <= 3;

--! says first pass: off: the rows are not grouped while one table is read
SELECT page, count(*) AS n FROM visits GROUP BY ROLLUP (page) ORDER BY n DESC LIMIT 10;

--! says first pass: off: max of such a binary cannot be bounded
SELECT page, max(hash) AS m, count(*) FROM visits GROUP BY page ORDER BY m DESC LIMIT 10;

--! says first pass: off: it serves from 1 to 10000 groups
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10001;

-- HAVING may remove the groups behind a cutoff.
--! never says keeps the groups
SELECT page, count(*) AS n FROM visits GROUP BY page HAVING max(millis) > 5 ORDER BY n DESC LIMIT 10;

-- The passes could see other rows.
--! says first pass: off: rand() is not deterministic
SELECT page, count(*) AS n FROM visits WHERE rand() < 0.5 GROUP BY page ORDER BY n DESC LIMIT 10;

--! says first pass: off: the table is neither ORC nor Parquet
SELECT page, count(*) AS n FROM lines GROUP BY page ORDER BY n DESC LIMIT 10;

SET tez.vertex.failures.maxpercent=5;

--! says first pass: off: tez.vertex.failures.maxpercent lets the job go on
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

SET tez.vertex.failures.maxpercent=0;
CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';

--! says vectorized: the vertex runs on batches
SELECT country, max_by(url, score, 3), max(struct(millis, url)), count(*) FROM visits GROUP BY country;

-- Once vectorized, the vertex is planned like any other.
--! says vectorized: the vertex runs on batches
--! says reads page to bound each group
SELECT page, count(*) AS n, max_by(url, millis) FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

--! says vectorized: off: it reads, computes or compares a value of type int
SELECT country, max_by(url, millis), sum(millis * millis) FROM visits GROUP BY country;

--! says vectorized: off: it reads, computes or compares a value of type double
SELECT country, max_by(url, millis) FROM visits WHERE score > 0 GROUP BY country;

--! says vectorized: off: an argument is a constant or a stored struct
SELECT country, max(pair) FROM visits GROUP BY country;

--! says vectorized: off: an argument holds a union
SELECT country, max_by(either, millis) FROM visits GROUP BY country;

--! says vectorized: off: Hive cannot vectorize the rest of the vertex
SELECT country, max_by(url, millis), collect_set(ok) FROM visits GROUP BY country;

--! says vectorized: off: n is over 1000
SELECT country, max_by(url, millis, 1001) FROM visits GROUP BY country;

CREATE TABLE tagged (k int, tags array<string>) STORED AS PARQUET;

--! says vectorized: off: it reads, computes or compares a value of type array<string>
SELECT max(struct(k, size(tags))) FROM tagged;

SET topn.vectorize.enabled=false;

--! says vectorized: off: topn.vectorize.enabled is set to false
SELECT country, max_by(url, millis) FROM visits GROUP BY country;
