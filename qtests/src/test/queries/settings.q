-- The settings, and what a bad one does.

CREATE TABLE sales STORED AS ORC AS
SELECT i AS id, i % 2 AS shop, (i * 37) % 15 AS price FROM (SELECT posexplode(split(space(59), ' ')) AS (i, blank)) numbers;

SET topn.enabled=FALSE;

--! not pruned
SELECT id FROM sales ORDER BY id LIMIT 1;

SET topn.enabled=true;

--! needs hive 4
PREPARE least FROM SELECT id FROM sales WHERE id >= ? ORDER BY id LIMIT 1;

-- EXECUTE follows the settings as they are now, though Hive goes back to those of the PREPARE.
SET topn.enabled=false;

--! needs hive 4
--! not pruned
--! row 5
EXECUTE least USING 5;

SET topn.enabled=true;
SET topn.dry.run=true;

--! not pruned
SELECT id FROM sales ORDER BY id LIMIT 1;

SET topn.dry.run=false;
SET topn.enabled=maybe;

--! fails topn.enabled=maybe
SELECT id FROM sales ORDER BY id LIMIT 1;

SET topn.enabled=;
SET topn.memory.fraction=1.5;

--! fails topn.memory.fraction=1.5
SELECT id, rank() OVER (ORDER BY id) FROM sales;

SET topn.memory.fraction=0.2;
SET topn.memory.max.size=lots;

--! fails topn.memory.max.size=lots
SELECT id FROM sales LIMIT 1;

SET topn.memory.max.size=64MB;
SET topn.enabeld=true;

--! fails topn.enabeld=true
SELECT id FROM sales ORDER BY id LIMIT 1;

-- A statement with neither a limit nor a window is none of the hook's business.
SELECT max(id + 1) FROM sales;

SET topn.enabeld=;

--! pruned
SELECT id FROM sales ORDER BY id LIMIT 1;
