-- What EXPLAIN says of each sink.

CREATE TABLE sales STORED AS ORC AS
SELECT i AS id, i % 2 AS shop, (i * 37) % 15 AS price FROM (SELECT posexplode(split(space(59), ' ')) AS (i, blank)) numbers;

--! grep hive-topn
EXPLAIN SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY shop ORDER BY id DESC) AS r FROM sales) x WHERE r <= 3;

--! modes vector row

-- In row mode, Hive's operator drops a row sooner than the sink can.
--! grep hive-topn|Execution mode|className: .*Sink|Top N Key|TopN Hash
EXPLAIN VECTORIZATION OPERATOR SELECT * FROM sales ORDER BY price DESC, id LIMIT 3;

--! modes

-- Stock Hive would use its slow sink here.
--! grep hive-topn|className: .*Sink|TopN Hash|native: false
EXPLAIN VECTORIZATION OPERATOR
SELECT * FROM (SELECT *, rank() OVER (PARTITION BY shop, price % 2 ORDER BY id) AS r FROM sales) x WHERE r <= 200;

--! grep hive-topn|className: .*Sink
EXPLAIN VECTORIZATION OPERATOR SELECT price, count(*) FROM sales GROUP BY price ORDER BY price LIMIT 200;

--! grep hive-topn:
EXPLAIN EXTENDED SELECT * FROM (SELECT *, rank() OVER w AS r, lead(id, 2) OVER w AS ahead FROM sales WINDOW w AS (ORDER BY price)) x WHERE r = 1;

-- Hive's operator stays where it spares work on the rows that it drops.
SET hive.cbo.enable=false;

--! grep hive-topn|Top N Key
EXPLAIN VECTORIZATION SELECT id, md5(cast(price AS string)) FROM sales ORDER BY id LIMIT 3;

SET hive.cbo.enable=true;

-- Each line is its own at the user level, where Hive runs an operator's attributes together.
--! grep hive-topn
EXPLAIN SELECT shop, count(*) FROM sales GROUP BY ROLLUP (shop) ORDER BY shop NULLS FIRST LIMIT 3;

SET hive.cbo.enable=false;

--! grep hive-topn
EXPLAIN SELECT id FROM sales ORDER BY id LIMIT 3;

SET hive.cbo.enable=true;

-- A bound that the jar has removed is gone from the plan.
--! grep hive-topn|Top N Key
EXPLAIN VECTORIZATION SELECT * FROM (SELECT *, rank() OVER w AS r, ntile(4) OVER w AS n FROM sales WINDOW w AS (ORDER BY id)) x WHERE r <= 3;

SET mapreduce.job.reduces=2;

--! grep hive-topn|Top N Key|TopN Hash
EXPLAIN VECTORIZATION SELECT count(*) FROM sales GROUP BY shop LIMIT 3;
