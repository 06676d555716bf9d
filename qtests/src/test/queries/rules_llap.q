-- What a vertex on LLAP gets, with and without the site's word. These are compiled and never run.

CREATE TABLE sales (id int, shop int, name string) STORED AS ORC;
CREATE TABLE shops (shop int, city string) STORED AS ORC;
INSERT INTO sales (id) VALUES (1);
SET hive.auto.convert.join=false;
SET topn.first.pass=true;
SET hive.execution.mode=llap;
SET hive.llap.execution.mode=only;
-- Otherwise the compiler asks for the number of daemons.
SET hive.tez.llap.min.reducer.per.executor=0;

--! says not pruned: the vertex runs in LLAP; once its daemons have this jar, SET topn.llap.enabled=true
--! never says removed
SELECT id, name FROM sales ORDER BY id LIMIT 3;

--! says not pruned: the vertex runs in LLAP
--! says removed: Hive's TopN hash
SELECT * FROM (SELECT id, rank() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales) x WHERE r <= 200;

--! says filter: off: the vertex runs in LLAP
SELECT id, city FROM sales LEFT JOIN shops ON sales.shop = shops.shop ORDER BY id LIMIT 3;

--! says first pass: off: the vertex runs in LLAP
SELECT name, count(*) AS n FROM sales GROUP BY name ORDER BY n DESC LIMIT 3;

--! says vectorized: off: the vertex runs in LLAP
SELECT shop, max(struct(id, name)) FROM sales GROUP BY shop;

SET topn.llap.enabled=true;

--! says keeps 3 rows by id
--! says scan: off: LLAP reads the files itself
--! says skip: files, stripes, by a cutoff that statistics prove
--! says carry: cutoffs are carried from task to task
SELECT id, name FROM sales ORDER BY id LIMIT 3;

--! says skip: off: LLAP skips only where statistics prove the cutoff
SELECT id, name FROM sales WHERE shop = 1 ORDER BY id LIMIT 3;

--! says replaced: Hive's TopN hash
--! never says removed
SELECT * FROM (SELECT id, rank() OVER (PARTITION BY shop ORDER BY id) AS r FROM sales) x WHERE r <= 200;

--! says filter: keeps 3 rows with ties by id
SELECT id, city FROM sales LEFT JOIN shops ON sales.shop = shops.shop ORDER BY id LIMIT 3;

--! says first pass: Map
SELECT name, count(*) AS n FROM sales GROUP BY name ORDER BY n DESC LIMIT 3;

--! says vectorized: the vertex runs on batches
SELECT shop, max(struct(id, name)) FROM sales GROUP BY shop;
