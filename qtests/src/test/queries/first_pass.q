-- NO_COSTS
-- Groups that are ordered by an aggregate, and bounded by a first pass.

SET hive.stats.column.autogather=false;

-- Three files, and a map task for each. Page n has about 1/n of the rows. Page 0 is the commonest
-- of all, but in each file another page has more rows: its own, which no other file has.
CREATE VIEW source AS
SELECT i AS id, i % 3 AS part,
       CASE WHEN i < 900 THEN 0 WHEN i < 2400 THEN -1 - i % 3
            ELSE CAST(pow(3000, i * 7919 % 9001 / 9001) AS int) + 3 END AS page,
       i * 37 % 100 AS millis
FROM (SELECT posexplode(split(space(8999), ' ')) AS (i, blank)) numbers;
CREATE VIEW typed AS
SELECT id, part, page, millis, concat('é/', page) AS url, CAST(millis / 4 AS decimal(9, 2)) AS price,
       if(page IN (700, 701), NULL, millis - 30) AS gain, array(id) AS tags
FROM source;
CREATE TABLE visits STORED AS ORC AS SELECT * FROM typed WHERE part = 0;
INSERT INTO visits SELECT * FROM typed WHERE part = 1;
INSERT INTO visits SELECT * FROM typed WHERE part = 2;
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=1;
SET topn.first.pass=true;

--! needs tez
--! filtered
--! row 0 | 900
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC LIMIT 1;

--! modes vector row

-- The second to fourth tie.
--! needs tez
--! filtered
SELECT url, count(*) AS n, max(id), count(DISTINCT millis) FROM visits
GROUP BY url ORDER BY n DESC, url DESC LIMIT 2 OFFSET 1;

--! needs tez
--! filtered
SELECT page, part, sum(price) AS total, avg(millis) FROM visits WHERE id % 5 > 0
GROUP BY page, part ORDER BY total DESC, page, part LIMIT 4;

-- The pages -1 to -3 have more rows than page 4, and fewer visitors.
--! needs tez
--! filtered
SELECT page, count(DISTINCT if(page < 0, id % 7, id)) AS visitors FROM visits
GROUP BY page ORDER BY visitors DESC, page LIMIT 2;

--! needs tez
--! filtered
SELECT url, count(DISTINCT CAST(gain AS string)) AS n, count(*) FROM visits WHERE id % 5 > 0
GROUP BY url ORDER BY n DESC, url LIMIT 5;

--! needs tez
--! filtered
SELECT page, count(*) AS n, sum(hits) FROM (
  SELECT millis, page, count(*) AS hits FROM visits GROUP BY millis, page) pairs
GROUP BY page ORDER BY n DESC, page LIMIT 3;

-- Some values are negative, and a page whose sum is NULL comes first.
--! needs tez
--! filtered
SELECT page, sum(gain) AS total FROM visits GROUP BY page ORDER BY total DESC NULLS FIRST, page LIMIT 4;

--! modes

-- 0.0 and -0.0 may or may not be one group, so neither is ever dropped.
--! needs tez
--! filtered
SELECT page * 1.5D AS k, count(tags) AS n FROM visits GROUP BY page * 1.5D ORDER BY n DESC, k LIMIT 5;

--! needs tez
--! filtered
SELECT page, min(gain * 10000L + id) AS least, count(*) FROM visits
GROUP BY page ORDER BY least NULLS FIRST, page LIMIT 5;

--! needs tez
--! filtered
SELECT * FROM (SELECT page, rank() OVER (ORDER BY count(*) DESC) AS r FROM visits GROUP BY page) x
WHERE r <= 3 ORDER BY r, page;

--! needs tez
--! filtered
SELECT named_struct('page', page, 'odd', id % 2) AS k, count(*) AS n FROM visits
GROUP BY named_struct('page', page, 'odd', id % 2) ORDER BY n DESC, k LIMIT 2;

-- The sum of page 700 wraps around to the top, and that of page 0 to the bottom.
CREATE TABLE wrapping STORED AS PARQUET AS
SELECT page, CAST(millis AS bigint) AS v FROM source WHERE page NOT IN (0, 700)
UNION ALL SELECT stack(4, 700, -9000000000000000000L, 700, -9000000000000000000L,
                          0, 9000000000000000000L, 0, 9000000000000000000L) AS (page, v);

--! needs tez
--! filtered
SELECT page, sum(v) AS total FROM wrapping GROUP BY page ORDER BY total DESC LIMIT 2;

CREATE TABLE lines (url string, id int) PARTITIONED BY (part int) STORED AS TEXTFILE;
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO lines PARTITION (part) SELECT url, id, part FROM typed;

--! modes vector row

--! needs tez
--! needs containers
--! filtered
SELECT url, count(*) AS n, max(id) FROM lines WHERE part < 2 GROUP BY url ORDER BY n DESC, url LIMIT 3;

--! modes

-- With 64 buckets, heavy pages share them.
SET topn.memory.max.size=1kb;

--! needs tez
--! filtered
SELECT page, count(*) AS n FROM visits GROUP BY page ORDER BY n DESC, page LIMIT 4;

--! no rows
SELECT page, count(*) AS n FROM visits WHERE id % 2 = 2 GROUP BY page ORDER BY n DESC LIMIT 4;
