-- Thirty nightly Top-N jobs, of the kinds seen in public warehouse scripts, after their tables.
-- {rows/N} is the number of rows divided by N. A job starts at a line "-- job: NAME".
-- "-- check:" reads back what it wrote, and "-- set:" gives it a setting.
-- Every order is total, so each job has one answer. No table has column statistics, as few real ones do.
SET hive.exec.dynamic.partition.mode=nonstrict;
SET hive.stats.column.autogather=false;
-- Vectorized, stock Hive 3.1.3 computes some of these columns wrongly.
SET hive.vectorized.execution.enabled=false;
CREATE TABLE seq STORED AS ORC AS SELECT i, pmod(crc32(concat('a', md5(cast(i AS string)))), 100000007) a, pmod(crc32(concat('b', md5(cast(i AS string)))), 100000007) b, pmod(crc32(concat('c', md5(cast(i AS string)))), 1000003) c FROM (SELECT a * 1000 + b AS i FROM (SELECT 1 one) o LATERAL VIEW posexplode(split(space({rows/1000} - 1), ' ')) x AS a, xa LATERAL VIEW posexplode(split(space(999), ' ')) y AS b, yb) n;

-- Four changes to each order, over three days.
CREATE TABLE ods_order_cdc (id bigint, xid bigint, op string, status string, amount decimal(12,2), update_time string, note string) PARTITIONED BY (dt string) STORED AS ORC;
INSERT OVERWRITE TABLE ods_order_cdc PARTITION (dt) SELECT a % {rows/4}, i, if(b % 50 = 0, 'D', 'U'), concat('s', b % 5), c / 100, from_unixtime(1767225600 + i * 2), md5(cast(i AS string)), concat('2026-01-0', 1 + i DIV {rows/3}) FROM seq;
CREATE TABLE ods_order_txt (id string, xid string, op string, status string, amount string, update_time string, note string) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' STORED AS TEXTFILE;
INSERT OVERWRITE TABLE ods_order_txt SELECT id, xid, op, status, amount, update_time, note FROM ods_order_cdc;
CREATE TABLE ods_binlog STORED AS TEXTFILE AS SELECT concat('{"id":', id, ',"xid":', xid, ',"type":"', op, '","amount":', amount, '}') AS line FROM ods_order_cdc;

-- Three daily snapshots of users, and one day's changes to 5% of them.
CREATE TABLE dim_user_snap (id bigint, name string, city_id int, update_time string) PARTITIONED BY (dt string) STORED AS PARQUET;
INSERT OVERWRITE TABLE dim_user_snap PARTITION (dt) SELECT i % {rows/3}, md5(cast(i AS string)), a % 200, from_unixtime(1767225600 + i), concat('2026-01-0', 1 + i DIV {rows/3}) FROM seq;
CREATE TABLE ods_user_inc STORED AS PARQUET AS SELECT cast(a % ({rows/3} + {rows/120}) AS bigint) id, md5(cast(-i AS string)) name, cast(b % 200 AS int) city_id, from_unixtime(1767225600 + {rows/1} + i) update_time FROM seq WHERE i < {rows/60};
CREATE TABLE dim_user_zip (id bigint, name string, city_id int, start_date string, end_date string) PARTITIONED BY (dt string) STORED AS ORC;
INSERT OVERWRITE TABLE dim_user_zip PARTITION (dt = '9999-12-31') SELECT id, name, city_id, '2026-01-03', '9999-12-31' FROM dim_user_snap WHERE dt = '2026-01-03';

-- Thirty clicks for each user, 1% delivered twice. Pages are skewed.
CREATE TABLE dwd_event (event_id bigint, user_id bigint, session_id string, ts string, page string, channel string, sku_id int) PARTITIONED BY (dt string) STORED AS PARQUET;
INSERT OVERWRITE TABLE dwd_event PARTITION (dt) SELECT if(i % 100 = 99, i - 1, i), a % {rows/30}, concat(a % {rows/30}, '-', i DIV {rows/3}), from_unixtime(1767225600 + i * 2), concat('/p/', cast(pow({rows/3} * 5, b / 100000007) AS int)), concat('ch', c % 8), c % 5000, concat('2026-01-0', 1 + i DIV {rows/3}) FROM seq;
CREATE TABLE access_log ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' STORED AS TEXTFILE AS SELECT user_id, ts, page, channel FROM dwd_event;

-- Six orders for each user.
CREATE TABLE dwd_order (order_id bigint, user_id bigint, sku_id int, city_id int, amount decimal(20,2), create_time string) PARTITIONED BY (dt string) STORED AS ORC;
INSERT OVERWRITE TABLE dwd_order PARTITION (dt) SELECT i, b % {rows/6}, cast(pow(5000, a / 100000007) AS int), c % 200, c / 100, from_unixtime(1767225600 + i * 2 + 1), concat('2026-01-0', 1 + i DIV {rows/3}) FROM seq;
CREATE TABLE dim_sku STORED AS ORC AS SELECT i sku_id, concat('sku', i) sku_name, concat('cat', a % 100) category, concat('t', b % 20, ',t', 20 + c % 20) tags FROM seq WHERE i < 5000;
CREATE TABLE dim_city STORED AS TEXTFILE AS SELECT i city_id, concat('area', i % 7) area FROM seq WHERE i < 200;
CREATE TABLE rec_score STORED AS PARQUET AS SELECT i % {rows/120} user_id, i DIV {rows/120} sku_id, a / 100000007 score FROM seq;
CREATE VIEW v_order_ranked AS SELECT c.*, row_number() OVER (PARTITION BY id ORDER BY update_time DESC) rn FROM ods_order_cdc c;

CREATE TABLE out_order (id bigint, status string, amount decimal(12,2), update_time string) PARTITIONED BY (dt string) STORED AS ORC;
CREATE TABLE out_order_by_day LIKE out_order;
CREATE TABLE out_user (id bigint, name string, city_id int, update_time string) PARTITIONED BY (dt string) STORED AS PARQUET;
CREATE TABLE out_zip LIKE dim_user_zip;
CREATE TABLE out_tag (user_id bigint, val string) PARTITIONED BY (tag int) STORED AS ORC;
SET hive.vectorized.execution.enabled=true;

-- job: 01 cdc_latest_orc
-- check: SELECT * FROM out_order
INSERT OVERWRITE TABLE out_order PARTITION (dt = '2026-01-03')
SELECT id, status, amount, update_time
FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY update_time DESC, xid DESC) rn FROM ods_order_cdc WHERE dt <= '2026-01-03') t
WHERE rn = 1 AND op <> 'D';

-- job: 02 cdc_latest_text
SELECT trim(nvl(id, '')) id, status, amount, note
FROM (SELECT *, row_number() OVER (DISTRIBUTE BY id SORT BY update_time DESC) rn FROM ods_order_txt) t WHERE rn = 1;

-- job: 03 binlog_json
SELECT id, op, amount FROM (
  SELECT cast(j.id AS bigint) id, j.op, j.amount, row_number() OVER (PARTITION BY j.id ORDER BY cast(j.xid AS bigint) DESC) rn
  FROM ods_binlog LATERAL VIEW json_tuple(line, 'id', 'xid', 'type', 'amount') j AS id, xid, op, amount) t
WHERE rn = 1;

-- job: 04 snapshot_union_distinct
-- check: SELECT * FROM out_user
INSERT OVERWRITE TABLE out_user PARTITION (dt = '2026-01-04')
SELECT id, name, city_id, update_time FROM (
  SELECT *, row_number() OVER (PARTITION BY id ORDER BY update_time DESC) rn FROM (
    SELECT id, name, city_id, update_time FROM dim_user_snap WHERE dt = '2026-01-03'
    UNION
    SELECT id, name, city_id, update_time FROM ods_user_inc) u) t
WHERE rn = 1;

-- job: 05 snapshot_union_all
-- check: SELECT * FROM out_user
INSERT OVERWRITE TABLE out_user PARTITION (dt = '2026-01-04')
SELECT id, name, city_id, update_time FROM (
  SELECT *, row_number() OVER (PARTITION BY id ORDER BY src DESC, update_time DESC) rn FROM (
    SELECT id, name, city_id, update_time, 0 src FROM dim_user_snap WHERE dt = '2026-01-03'
    UNION ALL
    SELECT id, name, city_id, update_time, 1 src FROM ods_user_inc) u) t
WHERE rn = 1;

-- job: 06 zipper
-- check: SELECT * FROM out_zip
INSERT OVERWRITE TABLE out_zip PARTITION (dt)
SELECT id, name, city_id, start_date, if(rn = 1, '9999-12-31', '2026-01-03'), if(rn = 1, '9999-12-31', '2026-01-03') FROM (
  SELECT *, row_number() OVER (PARTITION BY id ORDER BY start_date DESC) rn FROM (
    SELECT id, name, city_id, start_date FROM dim_user_zip WHERE dt = '9999-12-31'
    UNION ALL
    SELECT id, name, city_id, '2026-01-04' start_date
    FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY update_time DESC) r FROM ods_user_inc) i WHERE r = 1) u) t;

-- job: 07 drop_redelivered
SELECT channel, count(*), max(ts), sum(sku_id) FROM (SELECT *, row_number() OVER (PARTITION BY event_id ORDER BY ts) rn FROM dwd_event) t WHERE rn = 1 GROUP BY channel;

-- job: 08 left_join_then_latest
SELECT user_id, order_id, category FROM (
  SELECT o.user_id, o.order_id, s.category, row_number() OVER (PARTITION BY o.user_id ORDER BY o.create_time DESC) rn
  FROM dwd_order o LEFT JOIN dim_sku s ON o.sku_id = s.sku_id) t
WHERE rn = 1;

-- job: 09 join_to_view_of_latest
SELECT u.id, r.status FROM dim_user_snap u LEFT JOIN v_order_ranked r ON r.id = u.id AND r.rn = 1 WHERE u.dt = '2026-01-03';

-- job: 10 last_touch_attribution
-- set: hive.auto.convert.join=false
SELECT order_id, channel FROM (
  SELECT o.order_id, e.channel, row_number() OVER (PARTITION BY o.order_id ORDER BY e.ts DESC) rn
  FROM dwd_order o JOIN dwd_event e ON e.user_id = o.user_id WHERE o.dt = '2026-01-03' AND e.ts <= o.create_time) t
WHERE rn = 1;

-- job: 11 top3_per_area_after_joins
SELECT * FROM (
  SELECT c.area, s.sku_name, sum(o.amount) gmv, rank() OVER (PARTITION BY c.area ORDER BY sum(o.amount) DESC) rk
  FROM dwd_order o JOIN dim_city c ON o.city_id = c.city_id JOIN dim_sku s ON o.sku_id = s.sku_id GROUP BY c.area, s.sku_name) t
WHERE rk <= 3;

-- job: 12 top_pages_per_day
WITH pv AS (SELECT dt, page, count(*) n FROM dwd_event GROUP BY dt, page)
SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY dt ORDER BY n DESC, page) rn FROM pv) t WHERE rn <= 100;

-- job: 13 top_buyers_count_per_category
SELECT * FROM (
  SELECT category, sku_id, buyers, dense_rank() OVER (PARTITION BY category ORDER BY buyers DESC) rk
  FROM (SELECT s.category, o.sku_id, count(DISTINCT o.user_id) buyers FROM dwd_order o LEFT JOIN dim_sku s ON o.sku_id = s.sku_id GROUP BY s.category, o.sku_id) g) t
WHERE rk <= 5;

-- job: 14 top10_recommendations_as_list
SELECT user_id, concat_ws(',', sort_array(collect_list(concat(lpad(rn, 2, '0'), ':', sku_id))))
FROM (SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY score DESC, sku_id) rn FROM rec_score) t WHERE rn <= 10 GROUP BY user_id;

-- job: 15 top_pages_text
SELECT page, count(*) n FROM access_log GROUP BY page ORDER BY n DESC, page LIMIT 10;

-- job: 16 top_pages_parquet_unanalyzed
SELECT page, count(1) n FROM dwd_event WHERE dt >= '2026-01-01' GROUP BY page ORDER BY n DESC, page LIMIT 10;

-- job: 17 top_sku_after_join
SELECT s.sku_name, sum(o.amount) gmv FROM dwd_order o JOIN dim_sku s ON o.sku_id = s.sku_id GROUP BY s.sku_name ORDER BY gmv DESC, s.sku_name LIMIT 10;

-- job: 18 top_pages_by_visitors
SELECT page, count(DISTINCT user_id) uv FROM dwd_event GROUP BY page ORDER BY uv DESC, page LIMIT 20;

-- job: 19 first_and_last_touch
SELECT user_id, max(CASE WHEN a = 1 THEN channel END), max(CASE WHEN z = 1 THEN channel END) FROM (
  SELECT user_id, channel, row_number() OVER (PARTITION BY user_id ORDER BY ts) a, row_number() OVER (PARTITION BY user_id ORDER BY ts DESC) z FROM dwd_event) t
WHERE a = 1 OR z = 1 GROUP BY user_id;

-- job: 20 session_landing_and_exit
SELECT DISTINCT session_id,
  first_value(page) OVER (PARTITION BY session_id ORDER BY ts ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) landing,
  last_value(page) OVER (PARTITION BY session_id ORDER BY ts ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) leaving
FROM dwd_event;

-- job: 21 session_first_hit_with_count
SELECT session_id, page, hits FROM (
  SELECT session_id, page, row_number() OVER (PARTITION BY session_id ORDER BY ts) rn, count(*) OVER (PARTITION BY session_id) hits FROM dwd_event) t
WHERE rn = 1;

-- job: 22 pagination
SELECT * FROM (SELECT order_id, amount, row_number() OVER (ORDER BY amount DESC, order_id) rn FROM dwd_order) t WHERE rn BETWEEN 5001 AND 5100;

-- job: 23 latest_100
SELECT * FROM dwd_event ORDER BY dt DESC, ts DESC LIMIT 100;

-- job: 24 collect_list_slice
SELECT user_id, l[0], l[1], l[2] FROM (SELECT user_id, sort_array(collect_list(concat(ts, '|', page))) l FROM dwd_event GROUP BY user_id) t;

-- job: 25 latest_snapshot_by_max_dt
SELECT city_id, count(*), max(name) FROM dim_user_snap WHERE dt IN (SELECT max(dt) FROM dim_user_snap) GROUP BY city_id;

-- job: 26 multi_insert_tags
-- check: SELECT * FROM out_tag
FROM (SELECT * FROM (SELECT user_id, amount, create_time, row_number() OVER (PARTITION BY user_id ORDER BY create_time DESC) rn FROM dwd_order) a WHERE rn = 1) latest
INSERT OVERWRITE TABLE out_tag PARTITION (tag = 1) SELECT user_id, create_time
INSERT OVERWRITE TABLE out_tag PARTITION (tag = 2) SELECT user_id, cast(amount AS string);

-- job: 27 dynamic_partitions
-- check: SELECT * FROM out_order_by_day
INSERT OVERWRITE TABLE out_order_by_day PARTITION (dt)
SELECT id, status, amount, update_time, substr(update_time, 1, 10) FROM v_order_ranked WHERE rn = 1 DISTRIBUTE BY substr(update_time, 1, 10);

-- job: 28 max_self_join
-- set: hive.auto.convert.join=false
SELECT c.id, c.status FROM ods_order_cdc c JOIN (SELECT id, max(update_time) m FROM ods_order_cdc GROUP BY id) x ON c.id = x.id AND c.update_time = x.m;

-- job: 29 top5_per_tag_exploded
SELECT * FROM (
  SELECT tag, order_id, amount, rank() OVER (PARTITION BY tag ORDER BY amount DESC) rk
  FROM (SELECT o.order_id, o.amount, s.tags FROM dwd_order o JOIN dim_sku s ON o.sku_id = s.sku_id) j LATERAL VIEW explode(split(tags, ',')) x AS tag) t
WHERE rk <= 5;

-- job: 30 latest_per_key_over_snapshots
SELECT id, name FROM (SELECT id, name, row_number() OVER (PARTITION BY id ORDER BY dt DESC) rn FROM dim_user_snap) t WHERE rn = 1;
