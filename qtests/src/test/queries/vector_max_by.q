-- NO_COSTS
-- SORT_QUERY_RESULTS
-- With the hook, these run on batches. The unpruned run that checks them is in row mode. From the
-- table unkind on, they hold each format, type, key, join and aggregate of the allow-list against it.

CREATE TEMPORARY FUNCTION max_by AS 'io.hivetopn.udf.MaxBy';
CREATE TEMPORARY FUNCTION min_by AS 'io.hivetopn.udf.MinBy';
SET hive.stats.column.autogather=false;

-- Three batches, of which the last has no key. No two keys tie, and group 3 has none.
CREATE TABLE t STORED AS ORC AS
SELECT g, k, CAST(k AS bigint) + 9000000000000000000L AS huge, if(k % 5 = 0, NULL, concat('é', k)) AS text,
       concat('a long prefix ', k) AS url, CAST(concat(k, 'é') AS char(6)) AS padded,
       CAST(concat('ü', k) AS varchar(6)) AS short,
       CAST(k / 8 AS decimal(9, 3)) AS price, CAST(k / 8 AS decimal(30, 3)) AS wide,
       CASE k WHEN 1 THEN CAST('NaN' AS double) WHEN 2 THEN -0.0D ELSE k - 3.0D END AS odd,
       CAST(k AS float) AS single, date_add('1965-01-01', k) AS day,
       CAST(concat('1969-12-31 23:59:59.', lpad(k, 9, '0')) AS timestamp) AS moment,
       CAST(concat('b', k) AS binary) AS raw, k % 2 = 0 AS even,
       array(k, NULL) AS list, map('k', array(k)) AS dictionary, named_struct('a', k % 7, 'b', k) AS pair
FROM (SELECT i % 4 AS g, if(i % 4 = 3 OR i >= 2048, NULL, i * 7919 % 2053) AS k
      FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) numbers) keyed;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT g, max_by(text, k), min_by(dictionary, pair, 2), max(struct(price, list)) FROM t GROUP BY g;

SELECT g, max_by(text, k), min_by(dictionary, pair, 2), max(struct(price, list)) FROM t GROUP BY g;

-- Each type as a key.
SELECT g, count(*), max_by(k, huge), min_by(k, text, 2), max_by(k, url), max_by(k, padded, 2),
       min_by(k, short), max_by(k, price), min_by(k, wide, 3), max_by(k, odd, 2), min_by(k, odd, 4),
       max_by(k, single), min_by(k, day), max_by(k, moment, 2), max_by(k, raw), min_by(k, list)
FROM t WHERE k IS NULL OR k <> 7 GROUP BY g;

-- Each type as a value.
SELECT g, max_by(huge, k), max_by(text, k, 6), max_by(padded, k, 2), max_by(short, k), max_by(price, k, 2),
       max_by(wide, k), min_by(odd, k, 4), max_by(single, k), max_by(day, k, 2), max_by(moment, k, 2),
       hex(max_by(raw, k)), max_by(even, k, 2), max_by(list, k, 2), max_by(pair, k, 2)
FROM t GROUP BY g;

-- A struct whose first field is NULL, or ties, is decided by the next.
SELECT g, max(struct(text, k)), min(struct(text, k)), min(named_struct('a', even, 'b', moment)),
       max(struct(odd, k)), max_by(struct(text, price), k)
FROM t GROUP BY g;

-- More values than one batch of partial results has room for.
SELECT count(*), sum(size(best)), sum(best[2].b), max(last[0])
FROM (SELECT max_by(pair, k, 5) AS best, min_by(url, k, 5) AS last FROM t GROUP BY k % 600) x;

SELECT max_by(url, k), min_by(url, k, 2), max(struct(k, url)) FROM t;

--! row NULL | NULL | NULL
SELECT max_by(url, k), min_by(url, k, 2), max(struct(k, url)) FROM t WHERE k % 2 = 2;

CREATE TABLE unkind (id int, y tinyint, h smallint, i int, l bigint, b boolean, m decimal(7, 2), w decimal(38, 4),
  s string, v varchar(3), c char(3), d date, ts timestamp, f float, x double, raw binary) STORED AS ORC;
CREATE TABLE unkind_parquet LIKE unkind STORED AS PARQUET;
SET hivevar:values=id, y, h, i, l, b, m, w, s, s, s, d, ts, x, x, CAST(s AS binary);
FROM (SELECT stack(7,
  1, 127, 32767, 2147483647, '9223372036854775807', true, '99999.99', '9999999999999999999999999999999999.9999', 'a ', '9999-12-31', '9999-12-31 23:59:59.999999999', 'NaN',
  2, -128, -32768, CAST(-2147483648 AS int), '-9223372036854775808', false, '-99999.99', '-1.0001', '', '0001-01-01', '0001-01-01 00:00:00', '-0.0',
  3, 0, 0, 0, '0', false, '0', '0', 'a', '1582-10-10', '1582-10-10 12:00:00.5', '0.0',
  4, 127, 32767, 2147483647, '9223372036854775807', true, '99999.99', '9999999999999999999999999999999999.9999', 'é😀b', '1500-03-01', '1899-12-31 23:59:59', 'Infinity',
  5, -1, -1, -1, '-1', true, '-0.01', '1.5', 'a\t', '1969-12-31', '1969-12-31 23:59:59.999999999', '-Infinity',
  6, 1, 1, 1, '1', true, '1.5', '1.5', 'a', '2024-02-29', '2024-03-10 02:30:00', '0.1',
  7, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
  AS (id, y, h, i, l, b, m, w, s, d, ts, x)) texts
INSERT INTO unkind SELECT ${values}
INSERT INTO unkind_parquet SELECT ${values};

SET hivevar:columns=y, h, i, l, b, s, v, d, ts, f, x, raw;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT id, max(struct(${columns}, m, w, c)) FROM unkind GROUP BY id;

SELECT id, max(struct(${columns}, m, w, c)) FROM unkind GROUP BY id;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT id, max(struct(${columns})) FROM unkind_parquet GROUP BY id;

SELECT id, max(struct(${columns})) FROM unkind_parquet GROUP BY id;

SET hivevar:keys=y, h, i, l, b, m, w, s, v, c, d, ts;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT ${keys}, max_by(id, id) FROM unkind GROUP BY ${keys};

SELECT ${keys}, max_by(id, id) FROM unkind GROUP BY ${keys};

-- Text that differs only in its padding is one key as a char.
--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT c, min_by(id, id, 9) FROM unkind GROUP BY c;

SELECT c, min_by(id, id, 9) FROM unkind GROUP BY c;

SET hivevar:aggregates=max_by(id, id), count(*), count(1), count(y), count(h), count(i), count(l), count(b), count(m), count(w),
  count(s), count(v), count(c), count(d), count(ts), count(f), count(x), count(raw),
  sum(y), sum(h), sum(i), sum(l), sum(m), sum(w),
  min(y), min(h), min(i), min(l), min(m), min(w), min(s), min(d), min(ts),
  max(y), max(h), max(i), max(l), max(m), max(w), max(s), max(d), max(ts);

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT b, ${aggregates} FROM unkind GROUP BY b;

SELECT b, ${aggregates} FROM unkind GROUP BY b;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT ${aggregates} FROM unkind;

SELECT ${aggregates} FROM unkind;

-- The readers are given these predicates too.
SET hivevar:condition=(d < DATE '1582-10-15' AND h <= 0) OR (s IN ('a ', 'b') AND l > 5) OR ts BETWEEN
  TIMESTAMP '1969-12-31 23:59:59.999999999' AND TIMESTAMP '1970-01-01 00:00:00' OR i IS NULL;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT min_by(id, id, 9) FROM unkind WHERE ${condition};

SELECT min_by(id, id, 9) FROM unkind WHERE ${condition};

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT min_by(id, id, 9) FROM unkind_parquet WHERE ${condition};

SELECT min_by(id, id, 9) FROM unkind_parquet WHERE ${condition};

-- A batch of zeros, which is not one repeated value.
CREATE TABLE zeros STORED AS PARQUET AS SELECT id, f, x FROM unkind WHERE id IN (2, 3);

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT id, max(struct(f, x)) FROM zeros GROUP BY id;

SELECT id, max(struct(f, x)) FROM zeros GROUP BY id;

-- Map joins: by one integer, by one string, and by several keys.
SET hivevar:joined=count(*), max(struct(a.k, z.id, z.y, z.h, z.i, z.l, z.b, z.m, z.w, z.s, z.v, z.c, z.d, z.ts, z.f, z.x, z.raw));
CREATE TABLE facts STORED AS ORC AS SELECT id, i, l, s, d, k FROM unkind CROSS JOIN t WHERE k < 300;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT a.id, max_by(a.s, a.k), ${joined} FROM facts a JOIN unkind z ON a.i = z.i GROUP BY a.id;

SELECT a.id, max_by(a.s, a.k), ${joined} FROM facts a JOIN unkind z ON a.i = z.i GROUP BY a.id;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT a.id, max_by(a.s, a.k), ${joined} FROM facts a JOIN unkind z ON a.s = z.s GROUP BY a.id;

SELECT a.id, max_by(a.s, a.k), ${joined} FROM facts a JOIN unkind z ON a.s = z.s GROUP BY a.id;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT a.id, max_by(a.s, a.k), ${joined} FROM facts a JOIN unkind z ON a.l = z.l AND a.d = z.d GROUP BY a.id;

SELECT a.id, max_by(a.s, a.k), ${joined} FROM facts a JOIN unkind z ON a.l = z.l AND a.d = z.d GROUP BY a.id;

-- Partitions, and files that are older than their table's columns.
CREATE TABLE old_orc (id int, i int, f float, m decimal(7, 2), v varchar(3), s string, c char(3))
PARTITIONED BY (pi int, pl bigint, ps string, pd date) STORED AS ORC;
INSERT INTO old_orc SELECT id, i, f, m, v, s, c, i, l, if(id = 4, 'é %', v), d FROM unkind WHERE id IN (2, 4, 6, 7);
ALTER TABLE old_orc REPLACE COLUMNS (id int, i bigint, f double, m decimal(12, 4), v string, s varchar(2), c string) CASCADE;
ALTER TABLE old_orc ADD COLUMNS (added double);

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT pi, pl, ps, pd, max(struct(id, i, f, m, v, s, c, added)) FROM old_orc GROUP BY pi, pl, ps, pd;

SELECT pi, pl, ps, pd, max(struct(id, i, f, m, v, s, c, added)) FROM old_orc GROUP BY pi, pl, ps, pd;

CREATE TABLE old_parquet (id int, i int, f float, m decimal(7, 2), v varchar(3), s string, c char(3))
PARTITIONED BY (pi int, pl bigint, ps string, pd date) STORED AS PARQUET;
INSERT INTO old_parquet SELECT id, i, f, m, v, s, c, i, l, if(id = 4, 'é %', v), d FROM unkind WHERE id IN (2, 4, 6, 7);
ALTER TABLE old_parquet REPLACE COLUMNS (id int, i bigint, f double, m decimal(12, 4), v string, s varchar(2), c string) CASCADE;
ALTER TABLE old_parquet ADD COLUMNS (added double);

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT pi, pl, ps, pd, max(struct(id, i, f, v, s, c, added)) FROM old_parquet GROUP BY pi, pl, ps, pd;

SELECT pi, pl, ps, pd, max(struct(id, i, f, v, s, c, added)) FROM old_parquet GROUP BY pi, pl, ps, pd;

CREATE TABLE narrow_orc STORED AS ORC AS SELECT id, m, w, s, c FROM unkind;
ALTER TABLE narrow_orc REPLACE COLUMNS (id bigint, m decimal(5, 1), w decimal(20, 0), s char(2), c varchar(2));

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT m, w, s, c, min_by(id, id, 9), sum(m), sum(w) FROM narrow_orc WHERE m IS NULL OR m >= 0 GROUP BY m, w, s, c;

SELECT m, w, s, c, min_by(id, id, 9), sum(m), sum(w) FROM narrow_orc WHERE m IS NULL OR m >= 0 GROUP BY m, w, s, c;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT s, c, min_by(id, id, 9) FROM narrow_orc GROUP BY s, c;

SELECT s, c, min_by(id, id, 9) FROM narrow_orc GROUP BY s, c;

-- A column that one projection computes and the next uses twice, under a limit on the keys.
--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT r, r % 2 AS odd, max_by(CAST(id % 5 AS bigint), k), sum(CAST(r % 4 AS bigint)), sum(r % 3)
FROM (SELECT k % 7 AS r, id, k * 7L + id AS k FROM facts) x
GROUP BY r, r % 2 ORDER BY r DESC LIMIT 2;

SELECT r, r % 2 AS odd, max_by(CAST(id % 5 AS bigint), k), sum(CAST(r % 4 AS bigint)), sum(r % 3)
FROM (SELECT k % 7 AS r, id, k * 7L + id AS k FROM facts) x
GROUP BY r, r % 2 ORDER BY r DESC LIMIT 2;

-- Without the CBO, the aggregation computes its own keys and arguments.
SET hive.cbo.enable=false;

--! needs hive 4
--! needs tez
--! says vectorized: the vertex runs on batches
SELECT CAST(k % 2 AS bigint), id % 2, max_by(k, k), sum(CAST(k % 5 AS bigint)), sum(k % 3) FROM facts GROUP BY CAST(k % 2 AS bigint), id % 2;

SELECT CAST(k % 2 AS bigint), id % 2, max_by(k, k), sum(CAST(k % 5 AS bigint)), sum(k % 3) FROM facts GROUP BY CAST(k % 2 AS bigint), id % 2;

SET hive.cbo.enable=true;

-- Hive's vector code gets these wrong, so they stay in row mode.
CREATE TABLE sales (id int, d date, m decimal(9,2), b boolean) STORED AS ORC;
INSERT INTO sales VALUES (1, '2024-01-15', 1.50, true), (2, '2024-02-20', 2.25, false), (3, '2024-03-05', NULL, NULL);

--! row 2024-01-01 | 1
--! row 2024-02-01 | 2
--! row 2024-03-01 | 3
SELECT trunc(d, 'MM'), max(struct(d, id)).col2 FROM sales GROUP BY trunc(d, 'MM');

--! row 3 | 6.25
SELECT max(struct(d, id)).col2, sum(CASE WHEN b THEN m * 2 ELSE m + 1 END) FROM sales;

CREATE TABLE latin (id int, s string) STORED AS TEXTFILE TBLPROPERTIES ('serialization.encoding' = 'ISO-8859-1');
INSERT INTO latin VALUES (1, 'café');

--! row café
SELECT max(struct(id, s)).col2 FROM latin;
