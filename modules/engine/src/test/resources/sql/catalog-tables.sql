-- Databases, and what names mean in them.
CREATE DATABASE shop COMMENT 'what we sell';
CREATE DATABASE shop;
! SCHEMA_ALREADY_EXISTS

CREATE DATABASE IF NOT EXISTS Shop;
CREATE DATABASE `no-dash`;
! INVALID_SCHEMA_OR_RELATION_NAME

CREATE TABLE shop.items (id INT COMMENT 'key', name STRING) USING parquet;
CREATE TABLE shop.items (id INT) USING parquet;
! TABLE_OR_VIEW_ALREADY_EXISTS

CREATE TABLE IF NOT EXISTS shop.items USING parquet AS SELECT 1 AS other;
CREATE TABLE nowhere.items (id INT) USING parquet;
! SCHEMA_NOT_FOUND

CREATE TABLE items USING parquet AS SELECT 7 AS id;
INSERT INTO shop.items VALUES (1, 'pen'), (2, 'ink');
SELECT spark_catalog.shop.items.id, shop.items.name, default.items.id FROM shop.items, items;
= id: int | name: string | id: int
| 1 | 'pen' | 7
| 2 | 'ink' | 7

SELECT items.id FROM shop.items, items;
! AMBIGUOUS_REFERENCE

SELECT * FROM a.b.c;
! REQUIRES_SINGLE_PART_NAMESPACE

USE shop;
SELECT current_database(), current_schema(), current_catalog(), current_user = session_user() AS same;
= current_schema(): string | current_schema(): string | current_catalog(): string | same: boolean
| 'shop' | 'shop' | 'spark_catalog' | true

SHOW CURRENT SCHEMA;
= catalog: string | namespace: string
| 'spark_catalog' | 'shop'

SHOW DATABASES LIKE 'sh*|def*';
= namespace: string
| 'default'
| 'shop'

DESCRIBE items;
= col_name: string | data_type: string | comment: string
| 'id' | 'int' | 'key'
| 'name' | 'string' | NULL

DESCRIBE items id;
= info_name: string | info_value: string
| 'col_name' | 'id'
| 'comment' | 'key'
| 'data_type' | 'int'

DESCRIBE SELECT id AS renamed, id + 1 AS next FROM items;
= col_name: string | data_type: string | comment: string
| 'next' | 'int' | NULL
| 'renamed' | 'int' | 'key'

USE nowhere;
! SCHEMA_NOT_FOUND

USE default;
DROP DATABASE shop;
! SCHEMA_NOT_EMPTY

DROP DATABASE default;
! UNSUPPORTED_FEATURE.DROP_DATABASE

-- Definitions that cannot be.
CREATE TABLE bad (a INT, A INT) USING parquet;
! COLUMN_ALREADY_EXISTS

CREATE TABLE bad USING parquet;
! UNABLE_TO_INFER_SCHEMA

CREATE TABLE bad (a INT) USING parquet PARTITIONED BY (a);
! ALL_PARTITION_COLUMNS_NOT_ALLOWED

CREATE TABLE bad (a INT) USING parquet PARTITIONED BY (b);
! COLUMN_NOT_DEFINED_IN_TABLE

CREATE TABLE bad (a INT DEFAULT 'x') USING parquet;
! INVALID_DEFAULT_VALUE.DATA_TYPE

CREATE TABLE bad (a INT DEFAULT b) USING parquet;
! INVALID_DEFAULT_VALUE.UNRESOLVED_EXPRESSION

CREATE TABLE bad (a INT DEFAULT (SELECT 1)) USING parquet;
! INVALID_DEFAULT_VALUE.SUBQUERY_EXPRESSION

CREATE TABLE bad (a INT) USING parquet COMMENT 'one' COMMENT 'two';
! DUPLICATE_CLAUSES

CREATE TABLE bad USING parquet AS SELECT 1 / (id - 5) AS a FROM range(10);
! DIVIDE_BY_ZERO

SHOW TABLES;
= namespace: string | tableName: string | isTemporary: boolean
| 'default' | 'items' | false

-- A column that is added later has its default in the older rows, whatever the default becomes.
ALTER TABLE shop.items ADD COLUMNS (price DECIMAL(5, 2) DEFAULT 1.5, note STRING DEFAULT 'it\'s', since DATE DEFAULT '2020-01-02');
ALTER TABLE shop.items ALTER COLUMN price SET DEFAULT 2;
INSERT INTO shop.items (id) VALUES (3);
INSERT INTO shop.items VALUES (4, 'cap', NULL, NULL, NULL);
SELECT * FROM shop.items;
= id: int | name: string | price: decimal(5,2) | note: string | since: date
| 1 | 'pen' | 1.50 | 'it's' | 2020-01-02
| 2 | 'ink' | 1.50 | 'it's' | 2020-01-02
| 3 | NULL | 2.00 | 'it's' | 2020-01-02
| 4 | 'cap' | NULL | NULL | NULL

SELECT id FROM shop.items WHERE price = 1.5;
= id: int
| 1
| 2

SELECT id FROM shop.items WHERE price IS NULL;
= id: int
| 4

ALTER TABLE shop.items ADD COLUMN ID INT;
! COLUMN_ALREADY_EXISTS

ALTER TABLE shop.items ALTER COLUMN id TYPE STRING;
! NOT_SUPPORTED_CHANGE_COLUMN

ALTER TABLE shop.items DROP COLUMN note;
! UNSUPPORTED_FEATURE.TABLE_OPERATION

ALTER TABLE shop.items SET TBLPROPERTIES (team = 'sales', 'api.token' = 'x', old = 1);
ALTER TABLE shop.items UNSET TBLPROPERTIES (old);
SHOW TBLPROPERTIES shop.items;
= key: string | value: string
| 'api.token' | '*********(redacted)'
| 'team' | 'sales'

ALTER TABLE shop.items RENAME TO shop.goods;
SELECT * FROM shop.items;
! TABLE_OR_VIEW_NOT_FOUND

SHOW CREATE TABLE shop.goods;
= createtab_stmt: string
| 'CREATE TABLE spark_catalog.shop.goods (\n  id INT COMMENT 'key',\n  name STRING,\n  price DECIMAL(5,2) DEFAULT 2,\n  note STRING DEFAULT 'it\\'s',\n  since DATE DEFAULT '2020-01-02')\nUSING parquet\nTBLPROPERTIES (\n  'api.token' = '*********(redacted)',\n  'team' = 'sales')\n'

CREATE TABLE copy LIKE shop.goods;
SELECT * FROM copy;
= id: int | name: string | price: decimal(5,2) | note: string | since: date

SELECT count(*) FROM shop.goods;
= count(1): bigint
| 4

TRUNCATE TABLE shop.goods;
SELECT count(*) FROM shop.goods;
= count(1): bigint
| 0

DROP DATABASE shop CASCADE;
SHOW DATABASES;
= namespace: string
| 'default'

-- An external table takes its columns from its files, and leaves them behind.
INSERT OVERWRITE DIRECTORY '${folder}/outside' USING parquet SELECT id FROM range(3);
CREATE TABLE outside USING parquet LOCATION '${folder}/outside';
INSERT INTO outside VALUES (9);
DROP VIEW outside;
! WRONG_COMMAND_FOR_OBJECT_TYPE

DROP TABLE outside;
DROP TABLE outside;
! TABLE_OR_VIEW_NOT_FOUND

SELECT * FROM parquet.`${folder}/outside`;
= id: bigint
| 0
| 1
| 2
| 9

SHOW FUNCTIONS LIKE 'ab*|coalesce';
= function: string
| 'abs'
| 'coalesce'

DESCRIBE FUNCTION no_such_function;
! UNRESOLVED_ROUTINE
