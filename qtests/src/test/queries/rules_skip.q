-- Which zones a scan may skip. These are compiled and never run.

SET hive.compute.query.using.stats=false;
CREATE TABLE log (id int, ts timestamp, ok boolean) PARTITIONED BY (dt string) STORED AS ORC;
ALTER TABLE log ADD PARTITION (dt = 'a') PARTITION (dt = 'b');
CREATE TABLE pages STORED AS PARQUET AS SELECT 1 AS id;
CREATE TABLE lines STORED AS TEXTFILE AS SELECT 1 AS id;
CREATE TABLE headed (id int) STORED AS ORC TBLPROPERTIES ('skip.header.line.count' = '1');

--! says skip: partitions, files, stripes, row groups, by a cutoff that statistics prove
SELECT id FROM log ORDER BY dt DESC, ts DESC LIMIT 3;

--! says skip: files, row groups, pages, by a cutoff that statistics prove
SELECT id FROM pages ORDER BY id LIMIT 3;

--! says by each task's cutoff, reading the best first
SELECT id FROM log WHERE ok ORDER BY ts DESC LIMIT 3;

-- Statistics count rows, not keys.
--! says by each task's cutoff, reading the best first
SELECT DISTINCT id FROM log ORDER BY id LIMIT 3;

--! says skip: nothing, as any zone may hold a group's best row
SELECT * FROM (SELECT ts, row_number() OVER (PARTITION BY id ORDER BY ts DESC) AS r FROM log) x WHERE r = 1;

--! says skip: off: the first ORDER BY key is not a column of the table
SELECT id FROM log ORDER BY CAST(id AS tinyint) LIMIT 3;

--! says skip: partitions, files
SELECT id FROM log ORDER BY CAST(id AS bigint) LIMIT 3;

--! says filter: keeps 1 row by ts DESC NULLS LAST, before an aggregate
--! says by a cutoff that statistics prove
SELECT max(ts) FROM log;

-- Statistics would prove nothing here.
--! never says hive-topn
SELECT max(ts) FROM log WHERE ok;

--! never says hive-topn
SELECT max(ts), count(*) FROM log;

--! never says hive-topn
SELECT max(id + 1) FROM log;

--! says skip: off: files keep no usable bounds of ok, which is of type boolean
SELECT id FROM log ORDER BY ok LIMIT 3;

--! says scan: off: the query reads no partition
SELECT id FROM log WHERE dt = 'tomorrow' ORDER BY id LIMIT 3;

--! says scan: off: the table is neither ORC nor Parquet
--! never says skip
SELECT id FROM lines ORDER BY id LIMIT 3;

--! says scan: off: the table has skip.header.line.count
SELECT id FROM headed ORDER BY id LIMIT 3;

SET orc.filter.plugin=true;

--! says by each task's cutoff
--! says carry: off: orc.filter.plugin is on, and a plugin may hide rows
SELECT id FROM log ORDER BY ts LIMIT 3;

SET orc.filter.plugin=;
SET hive.vectorized.execution.enabled=false;

--! says skip: partitions, files, stripes, by
SELECT id FROM log ORDER BY ts LIMIT 3;

SET hive.vectorized.execution.enabled=true;
SET hive.tez.input.format=org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;

--! says scan: off: the splits are arranged by org.apache.hadoop.hive.ql.io.CombineHiveInputFormat
SELECT id FROM log ORDER BY ts LIMIT 3;

SET hive.execution.engine=mr;

--! says skip: partitions, files, by a cutoff that statistics prove
SELECT id FROM log ORDER BY ts LIMIT 3;

--! says skip: off: MapReduce skips only where statistics prove the cutoff
SELECT id FROM log WHERE ok ORDER BY ts LIMIT 3;
