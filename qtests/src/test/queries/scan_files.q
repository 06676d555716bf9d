-- ORC files in which the reader cannot skip rows of some columns alone.

CREATE VIEW source AS
SELECT if(i < 100, 1.5D, NULL) AS refund, if(i < 100, concat('r', i), '') AS remark, i AS id, concat('n', i) AS note
FROM (SELECT posexplode(split(space(2999), ' ')) AS (i, blank)) numbers;
CREATE TABLE uncompressed STORED AS ORC
TBLPROPERTIES ('orc.compress' = 'NONE', 'orc.row.index.stride' = '1000', 'orc.dictionary.key.threshold' = '0') AS
SELECT * FROM source;

-- A column ends in NULLs, or in empty strings, so its last row group starts where its data ends.
--! pruned
--! row NULL | 2999 | n2999
--! row NULL | 2998 | n2998
SELECT refund, id, note FROM uncompressed ORDER BY id DESC LIMIT 2;

--! pruned
--! row 0 | 2999 | n2999
SELECT length(remark), id, note FROM uncompressed ORDER BY id DESC LIMIT 1;

--! pruned
--! row NULL | 2999
SELECT refund, id FROM uncompressed WHERE id <> 1500 ORDER BY id DESC LIMIT 1;

-- Without those columns, the reader does skip rows.
--! pruned
--! row 2999 | n2999
SELECT id, note FROM uncompressed ORDER BY id DESC LIMIT 1;

-- So it does with them, where Hive has compressed the file.
CREATE TABLE compressed STORED AS ORC
TBLPROPERTIES ('orc.compress.size' = '800', 'orc.row.index.stride' = '1000', 'orc.dictionary.key.threshold' = '0') AS
SELECT * FROM source;

--! pruned
--! row NULL | 0 | 2999 | n2999
SELECT refund, length(remark), id, note FROM compressed ORDER BY id DESC LIMIT 1;

CREATE TABLE unindexed STORED AS ORC TBLPROPERTIES ('orc.create.index' = 'false') AS
SELECT refund, note, if(id BETWEEN 1024 AND 2500, id + 9000, 3000 - id) AS score FROM source;

--! pruned
--! row NULL | n2999 | 1
SELECT * FROM unindexed ORDER BY score LIMIT 1;
