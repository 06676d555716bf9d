-- The tables of everyday.sql. {table} is the generated events table, and {rows} its size.
SET hive.exec.dynamic.partition.mode=nonstrict;
CREATE VIEW visits AS
SELECT id AS event_id,
       CAST(from_unixtime(1767225600 + id * 864000 DIV {rows}) AS timestamp) AS event_ts,
       score % ({rows} DIV 10) AS user_id,
       array('buy', 'cart', 'search', 'view')[key_20 % 4] AS kind,
       key_100k % 2000 AS product_id,
       CAST(key_1m AS double) / 100 AS amount,
       concat('https://shop.example.com/', payload) AS url,
       map('source', name_1k) AS props,
       concat('2026-01-', lpad(1 + id * 10 DIV {rows}, 2, '0')) AS dt
FROM {table};

CREATE TABLE events PARTITIONED BY (dt) STORED AS ORC AS SELECT * FROM visits;
CREATE TABLE events_pq PARTITIONED BY (dt) STORED AS PARQUET AS SELECT * FROM visits;
CREATE TABLE events_txt PARTITIONED BY (dt) STORED AS TEXTFILE AS SELECT * FROM visits;

CREATE TABLE users STORED AS ORC AS
SELECT id AS user_id, concat('user ', id) AS name, concat('country ', key_20) AS country
FROM {table} WHERE id < {rows} DIV 10;

CREATE TABLE users_k (user_id bigint, name string, country string, PRIMARY KEY (user_id) DISABLE RELY)
STORED AS ORC;
CREATE TABLE events_k (
  event_id bigint, user_id bigint NOT NULL DISABLE RELY, url string,
  FOREIGN KEY (user_id) REFERENCES users_k (user_id) DISABLE RELY)
STORED AS ORC;
INSERT INTO users_k SELECT * FROM users;
INSERT INTO events_k SELECT event_id, user_id, url FROM visits;

CREATE TABLE orders STORED AS ORC AS
SELECT id, date_add('2024-01-01', key_1k) AS d, key_100k AS cust, key_1k AS qty, key_1m AS cents,
       concat('{"shop": "', name_1k, '", "tags": [1, 2, 3], "token": "', payload, '"}') AS doc
FROM {table};

-- Six changes to each id, in time order.
CREATE TABLE cdc STORED AS ORC AS
SELECT score % ({rows} DIV 10) AS id, concat('r', score % ({rows} DIV 10) % 4) AS region,
       CAST(from_unixtime(1767225600 + id) AS timestamp) AS updated_at, id AS lsn,
       if(key_20 = 0, 'D', 'U') AS op, name_1k AS name, concat(payload, '@Example.com') AS email,
       CAST(key_1m / 100 AS decimal(12,2)) AS balance
FROM {table} WHERE id < {rows} * 6 DIV 10;

CREATE TABLE base STORED AS ORC AS
SELECT lsn AS id, concat('r', lsn % 4) AS region, CAST('2025-01-01 00:00:00' AS timestamp) AS updated_at,
       -lsn AS lsn, 'I' AS op, name, email, balance
FROM cdc;

CREATE TABLE dim (id bigint, updated_at timestamp, lsn bigint, name string, email string, balance decimal(12,2))
PARTITIONED BY (region string) STORED AS ORC;

CREATE VIEW ranked AS
SELECT c.*, row_number() OVER (PARTITION BY id ORDER BY updated_at DESC, lsn DESC) rn FROM cdc c;

-- This comes last: a database that has it is complete.
CREATE VIEW latest AS SELECT * FROM ranked WHERE rn = 1;
