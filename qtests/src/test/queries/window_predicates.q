-- The bound comes from the whole predicate. A bound of k shuffles 2k rows here.
-- SORT_QUERY_RESULTS

CREATE TABLE sales STORED AS ORC AS
SELECT i AS id, i % 2 AS shop, (i * 37) % 15 AS price FROM (SELECT posexplode(split(space(59), ' ')) AS (i, blank)) numbers;
CREATE VIEW ranked AS SELECT *, row_number() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales;

SET hive.cbo.enable=true;

--! pruned
SELECT shop, r FROM ranked WHERE 2 >= r;

--! pruned
SELECT shop, r FROM ranked WHERE r BETWEEN 2 AND 2 + 1;

--! pruned
SELECT shop, r FROM ranked WHERE r IN (1, 3, NULL);

--! pruned
SELECT shop, r FROM ranked WHERE r = 1 OR (r < 4 AND price > 5);

--! pruned
SELECT shop, r FROM ranked WHERE NOT (r > 2 OR price = 7);

--! pruned
SELECT shop, r FROM ranked WHERE (r = 1 AND shop = 0) OR (r = 2 AND shop = 1);

--! pruned
SELECT shop, r FROM ranked WHERE r < 2.5;

--! pruned
SELECT shop, r FROM ranked WHERE cast(r AS bigint) <= 2L;

--! pruned
SELECT shop, r FROM ranked WHERE r <= 0;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r NOT BETWEEN 1 AND 3;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r <= 2 OR price = 7;

SET hive.cbo.enable=false;

--! pruned
SELECT shop, r FROM ranked WHERE 2 >= r;

--! pruned
SELECT shop, r FROM ranked WHERE r BETWEEN 2 AND 2 + 1;

--! pruned
SELECT shop, r FROM ranked WHERE r IN (1, 3, NULL);

--! pruned
SELECT shop, r FROM ranked WHERE r = 1 OR (r < 4 AND price > 5);

--! pruned
SELECT shop, r FROM ranked WHERE NOT (r > 2 OR price = 7);

--! pruned
SELECT shop, r FROM ranked WHERE (r = 1 AND shop = 0) OR (r = 2 AND shop = 1);

--! pruned
SELECT shop, r FROM ranked WHERE r < 2.5;

--! pruned
SELECT shop, r FROM ranked WHERE cast(r AS bigint) <= 2L;

--! pruned
SELECT shop, r FROM ranked WHERE r <= 0;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r NOT BETWEEN 1 AND 3;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r <= 2 OR price = 7;

--! pruned
SELECT shop, r FROM ranked WHERE 1 BETWEEN r AND r;

--! pruned
SELECT shop, r FROM ranked WHERE r <=> 2;

--! pruned
SELECT shop, r FROM ranked WHERE r <= 2.0D;

--! pruned
SELECT shop, r FROM ranked WHERE cast(r AS decimal(12, 2)) < 2.01;

--! pruned
SELECT shop, r FROM ranked WHERE r < -5;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r <> 2;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r NOT IN (1, 2);

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r <= 3000000000;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE cast(r AS tinyint) <= 2;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE cast(r AS string) <= '2';

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r <= price;

--! not pruned: no filter directly after the window caps
SELECT count(*), sum(r) FROM ranked WHERE r % 10 = 1;

SET hive.cbo.enable=true;

--! pruned
WITH renamed AS (SELECT r AS place, shop AS r FROM ranked), best AS (SELECT place <= 2 AS keep, place, r FROM renamed)
SELECT r, place FROM best WHERE keep;

--! not pruned: no filter directly after the window caps
SELECT count(*) FROM (SELECT r AS place, shop AS r FROM ranked) x WHERE r <= 2 AND place > 0;

--! needs hive 4
PREPARE best FROM SELECT shop, r FROM ranked WHERE r <= ?;

--! pruned
--! oracle SELECT shop, r FROM ranked WHERE r <= 1
--! needs hive 4
EXECUTE best USING 1;

-- On MapReduce, Hive would add the rows of the first run.
--! pruned
--! oracle SELECT shop, r FROM ranked WHERE r <= 3
--! needs hive 4
--! needs tez
EXECUTE best USING 3;

-- A macro hides what it calls, and this one is no constant.
CREATE TEMPORARY MACRO some_rank(n int) n + cast(rand() AS int);

--! not pruned: no filter directly after the window caps
SELECT count(*) FROM ranked WHERE r <= some_rank(1);
