-- Transactional tables, as the source and as the target.
-- SORT_QUERY_RESULTS

SET hive.support.concurrency=true;
SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;

CREATE TABLE ledger (id int, shop int, score int) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
INSERT INTO ledger SELECT i, i % 2, (i * 7919) % 3001 FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) numbers;
DELETE FROM ledger WHERE score < 10;

--! grep hive-topn
EXPLAIN VECTORIZATION SELECT * FROM ledger ORDER BY score LIMIT 2;

--! pruned
SELECT * FROM ledger ORDER BY score LIMIT 2;

--! pruned
DELETE FROM ledger WHERE id IN (SELECT id FROM (SELECT id, score FROM ledger ORDER BY score LIMIT 5) lowest);

--! pruned
--! in blocks
MERGE INTO ledger USING (
  SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY shop ORDER BY score DESC) AS r FROM ledger) x WHERE r = 1) best
ON ledger.id = best.id WHEN MATCHED THEN UPDATE SET score = -1;

--! row -1
--! row -1
--! row 15
SELECT score FROM ledger ORDER BY score LIMIT 3;

-- Deleted and updated rows are the same in batches as in row mode.
--! says vectorized: the vertex runs on batches
SELECT shop, count(*), sum(id), min(struct(score, id)) FROM ledger WHERE score < 2000 GROUP BY shop;

SELECT shop, count(*), sum(id), min(struct(score, id)) FROM ledger WHERE score < 2000 GROUP BY shop;

-- The limit's own sink has a write type.
SET hive.cbo.enable=false;
CREATE TABLE kept (id int) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');

--! not pruned: this shuffle also arranges the rows for a bucketed or transactional table
INSERT INTO kept SELECT id FROM ledger ORDER BY id LIMIT 2;

--! oracle SELECT id FROM ledger ORDER BY id LIMIT 2
SELECT id FROM kept;
