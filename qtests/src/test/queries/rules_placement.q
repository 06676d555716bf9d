-- Where a proved bound is used: in the sink, in the reader, and in later tasks. These are compiled and never run.

CREATE TABLE sales (id int, shop int, qty int, price decimal(10, 2), weight double, name string, code varchar(8)) STORED AS ORC;
CREATE TABLE shops (shop int, city string) STORED AS ORC;
-- Sizes, so that a join broadcasts the shops.
ALTER TABLE sales UPDATE STATISTICS SET ('numRows' = '1000000', 'rawDataSize' = '100000000');
ALTER TABLE shops UPDATE STATISTICS SET ('numRows' = '10', 'rawDataSize' = '1000');
INSERT INTO sales (id) VALUES (1);

--! says scan: the ORC reader applies the cutoff
--! says carry: cutoffs are carried from task to task
SELECT id, name FROM sales ORDER BY id LIMIT 3;

-- What stands between the table and the shuffle keeps a cutoff from both, and is named once.
--! says scan: off: a GROUP BY or DISTINCT comes between the table and this shuffle
--! never says carry
SELECT shop, count(*) FROM sales GROUP BY ROLLUP (shop) ORDER BY shop NULLS FIRST LIMIT 3;

--! says scan: off: a join comes between the table
SELECT id, city FROM sales JOIN shops ON sales.shop = shops.shop ORDER BY city LIMIT 3;

--! says scan: off: a LATERAL VIEW comes between the table
SELECT word FROM sales LATERAL VIEW explode(split(name, ' ')) words AS word ORDER BY word LIMIT 3;

-- A cutoff is fed back through it where the keys come from the table, but stays in its task.
--! says filter: the cutoff drops rows before a join
--! says scan: the ORC reader applies the cutoff
--! says carry: off: a join comes between
SELECT id, city FROM sales JOIN shops ON sales.shop = shops.shop ORDER BY id LIMIT 3;

--! says scan: off: rand() is not deterministic
SELECT id, city FROM sales JOIN shops ON sales.shop + CAST(rand() AS int) = shops.shop ORDER BY id LIMIT 3;

--! says filter: the cutoff drops rows before the other columns are computed
SELECT upper(name) FROM sales ORDER BY id LIMIT 300;

--! says scan: off: assert_true() is not deterministic
SELECT upper(name) FROM sales WHERE assert_true(upper(name) <> '') IS NULL ORDER BY id LIMIT 300;

-- This function compares each row with those before it.
CREATE TEMPORARY FUNCTION each_top_k AS 'io.hivetopn.udf.EachTopK';
--! never says filter
SELECT id FROM sales LATERAL VIEW each_top_k(1, shop, weight, qty) best AS r, w, q ORDER BY id LIMIT 3;

--! says filter: keeps 3 rows per name, by id ASC NULLS LAST, before a LATERAL VIEW
SELECT * FROM (SELECT word, row_number() OVER (PARTITION BY word ORDER BY id) AS r
FROM sales LATERAL VIEW explode(split(name, ' ')) words AS word) x WHERE r <= 3;

-- 0.0 and -0.0 would be one group before the view, and two after it.
--! never says before a LATERAL VIEW
SELECT * FROM (SELECT word, row_number() OVER (PARTITION BY word ORDER BY id) AS r
FROM sales LATERAL VIEW explode(split(weight, ' ')) words AS word) x WHERE r <= 3;

-- The filter may drop the best rows of a word.
--! never says before a LATERAL VIEW
SELECT * FROM (SELECT word, row_number() OVER (PARTITION BY word ORDER BY id) AS r
FROM sales LATERAL VIEW explode(split(name, ' ')) words AS word WHERE rand() < 0.5) x WHERE r <= 3;

--! says filter: the cutoff drops rows before a LATERAL VIEW
SELECT word FROM sales LATERAL VIEW explode(split(name, ' ')) words AS word ORDER BY id LIMIT 3;

--! says scan: off: another part of the query reads the same rows
SELECT id, total FROM (SELECT id FROM sales ORDER BY id LIMIT 1) x, (SELECT sum(id) AS total FROM sales) y;

--! says scan: off: rand() is not deterministic
--! never says carry
SELECT id FROM sales WHERE rand() < 0.5 ORDER BY id LIMIT 3;

CREATE TEMPORARY MACRO coin(p double) p < 2 AND rand() < p;
CREATE TEMPORARY MACRO toss(n int) coin(n / 2);
CREATE TEMPORARY MACRO twice(x int) 2 * x;

--! says scan: off: rand() is not deterministic
--! never says carry
SELECT id FROM sales WHERE toss(qty) ORDER BY id LIMIT 3;

--! says cutoffs are carried
SELECT id FROM sales WHERE twice(qty) > 1 ORDER BY id LIMIT 3;

--! says scan: off: the table is sampled
--! never says carry
SELECT id FROM sales TABLESAMPLE (10 ROWS) ORDER BY id LIMIT 3;

-- The reader.
CREATE TABLE pages STORED AS PARQUET AS SELECT 1 AS id;
CREATE TABLE odd (id int, tags array<string>, `unit price` int) PARTITIONED BY (dt string) STORED AS ORC;
ALTER TABLE odd ADD PARTITION (dt = 'a') PARTITION (dt = 'b');

--! says scan: off: the table is not all plain ORC
--! says cutoffs are carried
SELECT id FROM pages ORDER BY id LIMIT 3;

--! says scan: off: the query reads a virtual column
SELECT id, ROW__ID FROM sales ORDER BY id LIMIT 3;

--! says scan: off: the query reads tags, a column of a complex type
SELECT id, tags FROM odd ORDER BY id LIMIT 3;

--! says scan: off: ORC cannot filter by a column with the name `unit price`
SELECT id FROM odd ORDER BY `unit price` LIMIT 3;

--! says scan: off: no key is a column of the table's files
SELECT id FROM odd ORDER BY dt LIMIT 3;

--! says the ORC reader applies the cutoff
SELECT id FROM odd ORDER BY dt, id, -id LIMIT 3;

--! says scan: off: a PARTITION BY key or the first ORDER BY key is computed
SELECT id FROM sales ORDER BY -id LIMIT 3;

SET hive.vectorized.execution.enabled=false;

--! says scan: off: Hive sends these rows to the shuffle one by one
SELECT id, name FROM sales ORDER BY id LIMIT 3;

SET hive.vectorized.execution.enabled=true;
SET orc.filter.use.selected=false;

--! says scan: off: orc.filter.use.selected is set to false
SELECT id, name FROM sales ORDER BY id LIMIT 3;

SET orc.filter.use.selected=true;
SET topn.scan.enabled=false;
SET topn.carry.enabled=false;

--! says scan: off: topn.scan.enabled is set to false
--! says carry: off: topn.carry.enabled is set to false
SELECT id, name FROM sales ORDER BY id LIMIT 3;

-- Later tasks.
SET topn.scan.enabled=;
SET topn.carry.enabled=;
SET mapreduce.map.skip.maxrecords=1;

--! says carry: off: mapreduce.map.skip.maxrecords lets the job go on without some of its rows
SELECT id, name FROM sales ORDER BY id LIMIT 3;

SET mapreduce.map.skip.maxrecords=0;
SET hive.io.exception.handlers=org.example.SkipBadFiles;

--! says carry: off: hive.io.exception.handlers lets the job go on
SELECT id, name FROM sales ORDER BY id LIMIT 3;

SET hive.io.exception.handlers=;

CREATE TEMPORARY FUNCTION top AS 'io.hivetopn.udf.ArrayTopN';
CREATE TEMPORARY MACRO greatest_of(x int) top(array(x), 1)[0];

--! says carry: off: array_top_n() is not one of Hive's functions
SELECT id FROM sales WHERE greatest_of(qty) > 0 ORDER BY id LIMIT 3;

CREATE EXTERNAL TABLE remote (id int) STORED BY 'org.apache.hadoop.hive.ql.metadata.DefaultStorageHandler';

--! says carry: off: the rows of a storage handler can change
SELECT id FROM remote ORDER BY id LIMIT 3;

SET hive.execution.engine=mr;

--! says scan: off: a UNION comes between the table
SELECT id FROM (SELECT id FROM sales UNION ALL SELECT id FROM pages) u ORDER BY id LIMIT 3;

--! says keeps 3 rows by sum(qty) ASC
SELECT shop, sum(qty) AS total FROM sales GROUP BY shop ORDER BY total LIMIT 3;

SET hive.execution.engine=tez;

-- The sink itself. SQL does not get Hive to make one that the jar does not know.
SET hive.semantic.analyzer.hook=io.hivetopn.qtests.PlanTampering$OtherKeyFormat,io.hivetopn.TopNHook;

--! says not pruned: this shuffle is of a kind that the jar does not know
SELECT id, name FROM sales ORDER BY id LIMIT 3;

SET hive.semantic.analyzer.hook=io.hivetopn.TopNHook;
SET hive.execution.engine=mr;

--! says filter: keeps 3 rows by id
--! says scan: off: the query runs on MapReduce
SELECT id, name FROM sales ORDER BY id LIMIT 3;
