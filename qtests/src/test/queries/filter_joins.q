-- NO_COSTS
-- SORT_QUERY_RESULTS
-- The Top-N filter before a join, and cutoffs that are fed back through one.

-- Three files of three batches each, and a map task for each file. Prices tie in sixes, and every
-- seventh is NULL.
CREATE VIEW source AS
SELECT i AS id, i % 4 AS kind, i * 7919 % 701 AS shop, if(i % 7 = 0, NULL, i * 37 % 1500) AS price,
       CAST(i * 13 % 50 AS double) / 2 AS amount, concat('item ', i * 31 % 9001) AS name
FROM (SELECT posexplode(split(space(8999), ' ')) AS (i, blank)) numbers;
CREATE TABLE sales STORED AS ORC AS SELECT * FROM source WHERE id % 3 = 0;
INSERT INTO sales SELECT * FROM source WHERE id % 3 = 1;
INSERT INTO sales SELECT * FROM source WHERE id % 3 = 2;
SET tez.grouping.min-size=1;
SET tez.grouping.max-size=1;

-- Only two shops in three are known, and every tenth of those twice.
CREATE TABLE shops STORED AS ORC AS
SELECT DISTINCT shop, concat('city ', shop % 40) AS city FROM sales WHERE shop % 3 > 0
UNION ALL
SELECT DISTINCT shop, concat('city ', (shop + 1) % 40) AS city FROM sales WHERE shop % 3 > 0 AND shop % 10 = 0;

--! modes vector row
SET hive.auto.convert.join=false;

--! filtered
SELECT s.id, s.price, p.city FROM sales s LEFT JOIN shops p ON s.shop = p.shop
ORDER BY s.price DESC NULLS LAST, s.id, p.city LIMIT 5 OFFSET 3;

-- The other side decides between the sales that tie.
--! filtered
SELECT s.price, p.city, s.id FROM shops p RIGHT JOIN sales s ON s.shop = p.shop AND p.city > 'city 2'
ORDER BY s.price NULLS LAST, p.city NULLS LAST, s.id LIMIT 2;

--! filtered
SELECT kind, id, city FROM (
  SELECT s.kind, s.id, p.city, rank() OVER (PARTITION BY s.kind ORDER BY s.amount DESC, s.id DESC) AS r
  FROM sales s LEFT JOIN shops p ON s.shop = p.shop) x
WHERE r <= 2;

-- The optional side, an inner or full join, and a later filter: no table may be thinned.
SELECT p.city, s.id FROM sales s LEFT JOIN shops p ON s.shop = p.shop
ORDER BY p.city NULLS FIRST, s.id LIMIT 3;

SELECT s.id, p.city FROM sales s JOIN shops p ON s.shop = p.shop ORDER BY s.id, p.city LIMIT 5;

SELECT s.id, p.shop FROM sales s FULL JOIN shops p ON s.shop = p.shop ORDER BY s.id NULLS FIRST, p.shop LIMIT 3;

SELECT s.id FROM sales s LEFT JOIN shops p ON s.shop = p.shop WHERE coalesce(p.city, '') = '' ORDER BY s.id LIMIT 5;

-- A declared foreign key.
CREATE TABLE known (shop int, city string, PRIMARY KEY (shop) DISABLE RELY) STORED AS ORC;
CREATE TABLE orders (id int, shop int NOT NULL DISABLE RELY,
  FOREIGN KEY (shop) REFERENCES known (shop) DISABLE RELY) STORED AS ORC;
INSERT INTO known SELECT DISTINCT shop, concat('city ', shop % 40) FROM source;
INSERT INTO orders SELECT id, shop FROM source;

--! needs hive 4
--! needs tez
--! filtered
SELECT o.shop, o.id, k.city FROM orders o JOIN known k ON o.shop = k.shop ORDER BY o.shop, o.id LIMIT 3;

-- A limit on the other side removes partners.
SELECT o.shop, o.id, k.city FROM orders o JOIN (SELECT * FROM known ORDER BY shop DESC LIMIT 300) k ON o.shop = k.shop
ORDER BY o.shop, o.id LIMIT 3;

SET hive.auto.convert.join=true;

-- Fed back: a third of the best sales find no partner.
--! filtered
SELECT s.id, s.price, p.city FROM sales s JOIN shops p ON s.shop = p.shop
ORDER BY s.price DESC NULLS LAST, p.city, s.id LIMIT 5;

--! filtered
SELECT kind, id FROM (
  SELECT s.kind, s.id, dense_rank() OVER (PARTITION BY s.kind ORDER BY s.name) AS r
  FROM sales s JOIN shops p ON s.shop = p.shop WHERE p.city < s.name) x
WHERE r = 1;

--! filtered
SELECT s.price, count(*), max(p.city) FROM sales s JOIN shops p ON s.shop = p.shop
GROUP BY s.price ORDER BY s.price NULLS LAST LIMIT 3;

-- Groups that a lateral view makes of the small table's columns. Some shops are in two cities, and
-- some in none.
--! filtered
SELECT word, id FROM (
  SELECT word, id, rank() OVER (PARTITION BY word, kind ORDER BY price NULLS LAST) AS r
  FROM (SELECT s.id, s.price, s.kind, p.shop, p.city FROM sales s JOIN shops p ON s.kind * 10 = p.shop) j
  LATERAL VIEW OUTER explode(split(city, ' ')) t AS word) x
WHERE r <= 1;

--! says , before a join
SELECT word, id FROM (
  SELECT word, id, rank() OVER (PARTITION BY word, kind ORDER BY price NULLS LAST) AS r
  FROM (SELECT s.id, s.price, s.kind, p.shop, p.city FROM sales s JOIN shops p ON s.kind * 10 = p.shop) j
  LATERAL VIEW OUTER explode(split(city, ' ')) t AS word) x
WHERE r <= 1;

--! filtered
SELECT word, id FROM (
  SELECT word, id, row_number() OVER (PARTITION BY word ORDER BY price DESC NULLS LAST, shop, id) AS r
  FROM (SELECT s.id, s.price, s.kind, p.shop, p.city FROM shops p RIGHT JOIN sales s ON s.kind = p.shop) j
  LATERAL VIEW OUTER explode(split(city, ' ')) t AS word) x
WHERE r <= 3;

-- Sales with the same key do not all find the same partners.
SELECT word, id FROM (
  SELECT word, id, rank() OVER (PARTITION BY word ORDER BY id) AS r
  FROM (SELECT s.id, s.price, s.kind, p.shop, p.city FROM sales s LEFT JOIN shops p ON s.kind = p.shop AND s.id > 8000) j
  LATERAL VIEW OUTER explode(split(city, ' ')) t AS word) x
WHERE r <= 1;

SELECT word, id FROM (
  SELECT word, id, rank() OVER (PARTITION BY word ORDER BY id) AS r
  FROM (SELECT s.id, s.price, s.kind, p.shop, p.city FROM sales s LEFT JOIN shops p ON s.kind = p.shop AND s.id > 4000 * p.shop) j
  LATERAL VIEW OUTER explode(split(city, ' ')) t AS word) x
WHERE r <= 1;

--! filtered
SELECT id, price, part FROM sales LATERAL VIEW explode(split(name, '1')) parts AS part
WHERE part <> '' ORDER BY price NULLS LAST, part, id LIMIT 4;

--! filtered
SELECT kind, id, part FROM (
  SELECT kind, id, part, row_number() OVER (PARTITION BY kind ORDER BY name, part) AS r
  FROM sales LATERAL VIEW OUTER explode(split(name, ' ')) parts AS part) x
WHERE r <= 2;

-- A later vertex computes this key, in batches, where an int does not overflow as it does in a row.
SET hive.cbo.enable=false;
SET hive.vectorized.use.checked.expressions=false;

SELECT count(*), max(id) FROM (SELECT id, rank() OVER (PARTITION BY tag ORDER BY CAST(a * b AS bigint)) AS r FROM (
  SELECT id, if(id = 4999, 1, 65536) AS a, if(id = 4999, 1, 32768) AS b, tag
  FROM sales LATERAL VIEW explode(array(kind)) t AS tag DISTRIBUTE BY id) spread) x
WHERE r <= 1;

RESET hive.cbo.enable hive.vectorized.use.checked.expressions;

-- Groups that come out of the view. Some rows have no tag, and some have one twice.
--! filtered
SELECT tag, id, r FROM (
  SELECT tag, id, rank() OVER (PARTITION BY kind, tag ORDER BY price DESC NULLS LAST) AS r
  FROM (SELECT *, if(id % 5 = 0, NULL, concat(id % 3, ',', id % 4)) AS tags FROM sales) s
  LATERAL VIEW OUTER explode(split(tags, ',')) t AS tag) x
WHERE r <= 2;

--! filtered
SELECT tag, place, id FROM (
  SELECT tag, place, id, row_number() OVER (PARTITION BY tag ORDER BY price NULLS LAST, place DESC, id) AS r
  FROM (SELECT *, if(id % 5 = 0, NULL, concat(id % 3, ',', id % 4)) AS tags FROM sales) s
  LATERAL VIEW posexplode(split(tags, ',')) t AS place, tag) x
WHERE r <= 3;

--! filtered
SELECT id, reverse(name), price * 2000000 AS k FROM sales ORDER BY k DESC NULLS LAST, id LIMIT 3;

--! filtered
SELECT count(*), max(r) FROM (SELECT reverse(name) AS r, name FROM sales ORDER BY name LIMIT 200) x;

-- Hive's Top N Key operator is the first of its reducer here, and a projection follows.
SET hive.cbo.enable=false;
--! pruned
SELECT id, price + 1 FROM (SELECT * FROM sales DISTRIBUTE BY shop) x ORDER BY id LIMIT 2;
SET hive.cbo.enable=true;

-- A row that is far beyond the cutoff still raises its error. After a failed task, a local session
-- of Tez 0.9 hangs.
--! needs hive 4
--! fails ASSERT_TRUE
SELECT id, assert_true(id < 8990) FROM sales ORDER BY id LIMIT 200;
