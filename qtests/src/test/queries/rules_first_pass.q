-- Which aggregations get a first pass, and which vertices are vectorized for max_by. These are
-- compiled and never run.

CREATE TABLE visits (page bigint, country int, millis int, url string, ok boolean, hash binary,
                     score double, pair struct<a:int, b:int>, either uniontype<int, string>) STORED AS ORC;
CREATE TABLE lines (page bigint) STORED AS TEXTFILE;

--! says first pass: off: Hive knows no column statistics of the GROUP BY keys
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

ALTER TABLE visits UPDATE STATISTICS SET ('numRows' = '50000000', 'rawDataSize' = '5000000000');

--! says first pass: off: text is read twice only from large files
SELECT page, count(*) AS n FROM lines GROUP BY page ORDER BY n DESC LIMIT 10;

-- As on Hive 3.1.
SET hive.stats.fetch.column.stats=false;

--! says SET hive.stats.fetch.column.stats=true if it has them
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

SET hive.stats.fetch.column.stats=true;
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

ALTER TABLE visits UPDATE STATISTICS SET ('numRows' = '500000000', 'rawDataSize' = '50000000000');

--! says first pass: off: so many distinct counts can be bounded in at most
SELECT page, count(DISTINCT url) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 500;

ALTER TABLE visits UPDATE STATISTICS SET ('numRows' = '50000000', 'rawDataSize' = '5000000000');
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

--! says by count(DISTINCT url) DESC
--! says reads page, url to bound each group
SELECT page, count(DISTINCT url) AS n, max(millis) FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

--! says by count(DISTINCT country) DESC
SELECT url, count(DISTINCT country) AS n FROM visits GROUP BY url ORDER BY n DESC LIMIT 10;

--! says first pass: off: count of such a double cannot be bounded
SELECT page, count(DISTINCT score) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

-- A row counts only if neither is NULL.
--! says first pass: off: the first ORDER BY key is not a count
SELECT page, count(DISTINCT url, ok) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

--! says first pass: off: the first ORDER BY key is not a count
SELECT page, sum(DISTINCT millis) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 10;

-- These groups are not those of any key of the table.
--! says first pass: off: the rows are not grouped while one table is read
SELECT hits, count(*) AS n FROM (SELECT page, count(*) AS hits FROM visits GROUP BY page) pages
GROUP BY hits ORDER BY n DESC LIMIT 10;

--! says first pass: off: the rows are not grouped while one table is read
SELECT page, count(*) AS n FROM (
  SELECT page, url FROM visits GROUP BY page, url HAVING count(*) > 1) pairs
GROUP BY page ORDER BY n DESC LIMIT 10;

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

CREATE TABLE headed (page bigint) STORED AS TEXTFILE TBLPROPERTIES ('skip.header.line.count' = '1');

--! says first pass: off: it reads only ORC, Parquet and
SELECT page, count(*) AS n FROM headed GROUP BY page ORDER BY n DESC LIMIT 10;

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

--! says vectorized: off: it uses *(int, int), which is not known to give the same rows in batches
SELECT country, max_by(url, millis), sum(millis * millis) FROM visits GROUP BY country;

--! says vectorized: off: it uses >(double, constant double)
SELECT country, max_by(url, millis) FROM visits WHERE score > 0 GROUP BY country;

--! says vectorized: off: an argument is a constant or a stored struct
SELECT country, max(pair) FROM visits GROUP BY country;

--! says vectorized: off: it uses uniontype in ORC
SELECT country, max_by(either, millis) FROM visits GROUP BY country;

--! says vectorized: off: it uses collect_set(boolean)
SELECT country, max_by(url, millis), collect_set(ok) FROM visits GROUP BY country;

--! says vectorized: off: n is over 1000
SELECT country, max_by(url, millis, 1001) FROM visits GROUP BY country;

CREATE TABLE tagged (k int, tags array<string>) STORED AS PARQUET;

--! says vectorized: off: it uses array in PARQUET
SELECT max(struct(k, size(tags))) FROM tagged;

--! says vectorized: off: it uses the format of org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe
SELECT max_by(page, page) FROM lines;

--! says vectorized: off: it uses ROLLUP, CUBE or GROUPING SETS
SELECT country, max_by(url, millis) FROM visits GROUP BY ROLLUP (country);

--! says vectorized: off: it uses an outer, semi or anti join
SELECT max_by(url, k) FROM visits LEFT JOIN tagged ON country = k;

CREATE TABLE prices (id int, price decimal(5, 2)) STORED AS ORC;
CREATE TABLE parcels (id int, price decimal(5, 2), weight double) STORED AS PARQUET;

--! says vectorized: off: it uses decimal in PARQUET
SELECT max_by(id, price) FROM parcels;

--! says vectorized: off: it uses a constant with more digits than a decimal(5,2)
SELECT max_by(id, price) FROM prices WHERE price < 1000;

--! says vectorized: off: it uses a float or double of Parquet's beside one in a join or a new struct
SELECT max_by(struct(id, weight), id) FROM parcels;

--! says vectorized: off: it uses INPUT__FILE__NAME
SELECT max_by(INPUT__FILE__NAME, price) FROM prices;

SET hive.vectorized.adaptor.usage.mode=none;

--! says vectorized: off: Hive cannot vectorize the rest of the vertex
SELECT max_by(struct(id, price), id) FROM prices;

SET topn.vectorize.enabled=false;

--! says vectorized: off: topn.vectorize.enabled is set to false
SELECT country, max_by(url, millis) FROM visits GROUP BY country;
