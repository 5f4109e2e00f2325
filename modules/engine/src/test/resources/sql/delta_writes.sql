-- Delta tables: writes, what they enforce, and older versions.
SET spark.sql.sources.default=delta;
CREATE TABLE sales (shop STRING, item STRING NOT NULL COMMENT 'what', units INT, info STRUCT<a: INT, b: STRING>) PARTITIONED BY (shop);
INSERT INTO sales VALUES ('a/b c%20', 'pen', 1, (1, 'x')), ('', 'ink', 2, NULL), (NULL, 'pad', 3, NULL), ('north', 'pen', 4, (4, NULL));

INSERT INTO sales (item, shop) VALUES ('cap', 'north');
INSERT INTO sales BY NAME SELECT 6 AS units, 'nib' AS item, 'south' AS shop, named_struct('b', 'y', 'a', 6) AS info;
INSERT INTO sales PARTITION (shop = 'south') VALUES ('box', '7', NULL);
SELECT * FROM sales;
= shop: string | item: string | units: int | info: struct<a:int,b:string>
| 'a/b c%20' | 'pen' | 1 | {1, x}
| 'north' | 'cap' | NULL | NULL
| 'north' | 'pen' | 4 | {4, null}
| 'south' | 'box' | 7 | NULL
| 'south' | 'nib' | 6 | {6, y}
| NULL | 'ink' | 2 | NULL
| NULL | 'pad' | 3 | NULL

DESCRIBE sales;
= col_name: string | data_type: string | comment: string
| '# Partition Information' | '' | ''
| '# col_name' | 'data_type' | 'comment'
| 'info' | 'struct<a:int,b:string>' | NULL
| 'item' | 'string' | 'what'
| 'shop' | 'string' | NULL
| 'shop' | 'string' | NULL
| 'units' | 'int' | NULL

SHOW PARTITIONS sales;
= shop: string
| 'a/b c%20'
| 'north'
| 'south'
| NULL

SELECT item FROM sales WHERE shop IS NULL AND units > 2;
= item: string
| 'pad'

INSERT INTO sales VALUES ('x', NULL, 1, NULL);
! DELTA_NOT_NULL_CONSTRAINT_VIOLATED

INSERT INTO sales (shop) VALUES ('x');
! DELTA_INSERT_COLUMN_MISMATCH

INSERT INTO sales VALUES ('x', 'y');
! DELTA_INSERT_COLUMN_ARITY_MISMATCH

INSERT INTO sales VALUES ('x', 'y', 1, NULL, 5);
! DELTA_METADATA_MISMATCH

INSERT OVERWRITE sales PARTITION (shop = 'north') VALUES ('jar', 8, NULL);
INSERT INTO sales REPLACE WHERE item = 'pad' OR units = 7 VALUES ('east', 'pad', 9, NULL);
INSERT INTO sales REPLACE WHERE shop = 'east' VALUES ('west', 'pad', 9, NULL);
! DELTA_REPLACE_WHERE_MISMATCH

SET spark.sql.sources.partitionOverwriteMode=dynamic;
INSERT OVERWRITE sales VALUES ('south', 'tin', 10, NULL);
SET spark.sql.sources.partitionOverwriteMode=static;
SELECT shop, item, units FROM sales;
= shop: string | item: string | units: int
| 'a/b c%20' | 'pen' | 1
| 'east' | 'pad' | 9
| 'north' | 'jar' | 8
| 'south' | 'tin' | 10
| NULL | 'ink' | 2

SELECT count(*), sum(units) FROM sales VERSION AS OF 1;
= count(1): bigint | sum(units): bigint
| 4 | 10

SELECT count(*) FROM sales VERSION AS OF 0;
= count(1): bigint
| 0

SELECT * FROM sales VERSION AS OF 99;
! DELTA_VERSION_NOT_FOUND

SELECT * FROM sales TIMESTAMP AS OF '2000-01-01';
! DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION

SELECT * FROM sales TIMESTAMP AS OF current_timestamp() + INTERVAL 1 DAY;
! DELTA_TIMESTAMP_GREATER_THAN_COMMIT

SELECT * FROM sales TIMESTAMP AS OF 'soon';
! INVALID_TIME_TRAVEL_TIMESTAMP_EXPR.INPUT

INSERT INTO sales SELECT shop, upper(item), units + 100, info FROM sales WHERE units > 8;
SELECT item, units FROM sales WHERE units > 100;
= item: string | units: int
| 'PAD' | 109
| 'TIN' | 110

ALTER TABLE sales ADD PARTITION (shop = 'z');
! INVALID_PARTITION_OPERATION.PARTITION_MANAGEMENT_IS_UNSUPPORTED

ALTER TABLE sales RECOVER PARTITIONS;
! NOT_SUPPORTED_COMMAND_FOR_V2_TABLE

ALTER TABLE sales SET SERDEPROPERTIES ('a' = 'b');
! NOT_SUPPORTED_COMMAND_FOR_V2_TABLE

ANALYZE TABLE sales PARTITION (shop = 'east') COMPUTE STATISTICS;
! NOT_SUPPORTED_COMMAND_FOR_V2_TABLE

LOAD DATA INPATH '${folder}/x' INTO TABLE sales;
! NOT_SUPPORTED_COMMAND_FOR_V2_TABLE

INSERT OVERWRITE DIRECTORY '${folder}/d' USING delta SELECT 1 AS a;
! DELTA_OPERATION_NOT_ALLOWED

CREATE TABLE twin LIKE sales;
DESCRIBE twin;
= col_name: string | data_type: string | comment: string
| '# Partition Information' | '' | ''
| '# col_name' | 'data_type' | 'comment'
| 'info' | 'struct<a:int,b:string>' | NULL
| 'item' | 'string' | 'what'
| 'shop' | 'string' | NULL
| 'shop' | 'string' | NULL
| 'units' | 'int' | NULL

CREATE OR REPLACE TABLE sales AS SELECT item, units * 2 AS twice FROM sales WHERE units < 3;
SELECT * FROM sales;
= item: string | twice: int
| 'ink' | 4
| 'pen' | 2

SELECT count(shop) FROM sales VERSION AS OF 1;
= count(shop): bigint
| 2

TRUNCATE TABLE sales;
SELECT count(*) FROM sales;
= count(1): bigint
| 0

REPLACE TABLE missing (a INT);
! TABLE_OR_VIEW_NOT_FOUND

-- Constraints, generated columns and defaults.
CREATE TABLE visits (at TIMESTAMP, n INT DEFAULT 7, day DATE GENERATED ALWAYS AS (CAST(at AS DATE))) PARTITIONED BY (day)
  TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported');
INSERT INTO visits (at) VALUES (TIMESTAMP '2024-03-01 10:00:00.000999');
INSERT INTO visits VALUES (TIMESTAMP '2024-03-02 10:00:00', 1, DATE '2024-03-03');
! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES

ALTER TABLE visits ADD CONSTRAINT small CHECK (n < 5);
! DELTA_NEW_CHECK_CONSTRAINT_VIOLATION

ALTER TABLE visits ADD CONSTRAINT Positive CHECK (n > 0);
INSERT INTO visits (at, n) VALUES (NULL, NULL);
! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES

SHOW TBLPROPERTIES visits;
= key: string | value: string
| 'delta.constraints.positive' | 'n > 0'
| 'delta.feature.allowColumnDefaults' | 'supported'
| 'delta.feature.appendOnly' | 'supported'
| 'delta.feature.checkConstraints' | 'supported'
| 'delta.feature.generatedColumns' | 'supported'
| 'delta.feature.invariants' | 'supported'
| 'delta.minReaderVersion' | '1'
| 'delta.minWriterVersion' | '7'

ALTER TABLE visits DROP CONSTRAINT positive;
INSERT INTO visits (at, n) VALUES (NULL, -1);
SELECT * FROM visits;
= at: timestamp | n: int | day: date
| 2024-03-01 10:00:00.000999 | 7 | 2024-03-01
| NULL | -1 | NULL

SELECT n FROM visits WHERE at > TIMESTAMP '2024-03-01 10:00:00.000500';
= n: int
| 7

ALTER TABLE visits SET TBLPROPERTIES ('delta.appendOnly' = 'true');
INSERT OVERWRITE visits (at) VALUES (NULL);
! DELTA_CANNOT_MODIFY_APPEND_ONLY

-- Tables by path, and partition columns of each type.
CREATE TABLE delta.`${folder}/typed` PARTITIONED BY (t, ntz, d, f, b) AS
  SELECT TIMESTAMP '1969-12-31 23:59:59.5' AS t, TIMESTAMP_NTZ '2020-01-01 10:00:00' AS ntz, 1.50 AS d, 1.1F AS f, true AS b,
    double('NaN') AS x, repeat('z', 40) AS long, NULL AS nothing;
CREATE TABLE typed LOCATION '${folder}/typed';
SELECT * FROM typed WHERE x > 1 AND long = repeat('z', 40) AND f = 1.1F;
= t: timestamp | ntz: timestamp_ntz | d: decimal(3,2) | f: float | b: boolean | x: double | long: string | nothing: void
| 1969-12-31 23:59:59.5 | 2020-01-01 10:00:00 | 1.50 | 1.1 | true | NaN | 'zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz' | NULL

CREATE TABLE other (z INT) LOCATION '${folder}/typed';
! DELTA_CREATE_TABLE_SCHEME_MISMATCH

DROP TABLE typed;
SELECT count(*), bool_and(_metadata.file_name LIKE 'part-%') AS named FROM delta.`${folder}/typed`;
= count(1): bigint | named: boolean
| 1 | true

CREATE TABLE spans (a INTERVAL DAY);
! DELTA_UNSUPPORTED_DATA_TYPES

CREATE TABLE sums AS SELECT 1 + 1;
! DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES

CREATE TABLE parts (a INT) PARTITIONED BY (a);
! ALL_PARTITION_COLUMNS_NOT_ALLOWED
