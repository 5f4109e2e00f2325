-- DELETE and UPDATE, by rewriting files and with deletion vectors.
SET spark.sql.sources.default=delta;
CREATE TABLE stock (id INT NOT NULL, depot STRING, units INT, info STRUCT<a: INT, b: STRUCT<c: STRING, d: INT>>, tags ARRAY<INT>) PARTITIONED BY (depot);
INSERT INTO stock SELECT id, elt(int(id % 3) + 1, 'north', 'south', NULL), nullif(id * 10, 40), if(id = 2, NULL, (id, ('x', id))), array(id) FROM range(9);
UPDATE stock SET units = units + 1 WHERE units > 50;
= num_affected_rows: bigint
| 3

UPDATE stock s SET s.depot = 'west', units = s.id, id = units WHERE id = 1;
= num_affected_rows: bigint
| 1

UPDATE stock SET info.b.c = 'y', stock.info.a = info.b.d * 2 WHERE id IN (2, 3);
= num_affected_rows: bigint
| 2

UPDATE stock SET info = named_struct('b', named_struct('d', 1, 'c', 'z'), 'a', 7) WHERE id = 4;
= num_affected_rows: bigint
| 1

UPDATE stock SET units = '5', tags = array(1L, 2L) WHERE depot IS NULL;
= num_affected_rows: bigint
| 3

UPDATE stock SET units = 0 WHERE id = 99;
= num_affected_rows: bigint
| 0

DELETE FROM stock WHERE units < 1;
= num_affected_rows: bigint
| 1

SELECT * FROM stock;
= id: int | depot: string | units: int | info: struct<a:int,b:struct<c:string,d:int>> | tags: array<int>
| 10 | 'west' | 1 | {1, {x, 1}} | [1]
| 2 | NULL | 5 | {null, {y, null}} | [1, 2]
| 3 | 'north' | 30 | {6, {y, 3}} | [3]
| 4 | 'south' | NULL | {7, {z, 1}} | [4]
| 5 | NULL | 5 | {5, {x, 5}} | [1, 2]
| 6 | 'north' | 61 | {6, {x, 6}} | [6]
| 7 | 'south' | 71 | {7, {x, 7}} | [7]
| 8 | NULL | 5 | {8, {x, 8}} | [1, 2]

UPDATE stock SET units = 'many';
! CAST_INVALID_INPUT

UPDATE stock SET units = 3000000000;
! DELTA_CAST_OVERFLOW_IN_TABLE_WRITE

UPDATE stock SET units = 1.7 WHERE id = 3;
= num_affected_rows: bigint
| 1

UPDATE stock SET units = true WHERE id = 6;
= num_affected_rows: bigint
| 1

UPDATE stock SET units = array(1);
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

UPDATE stock SET id = NULL WHERE id = 3;
! DELTA_NOT_NULL_CONSTRAINT_VIOLATED

UPDATE stock SET nothing = 1;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

UPDATE stock SET info.nothing = 1;
! FIELD_NOT_FOUND

UPDATE stock SET units.a = 1;
! INVALID_EXTRACT_BASE_FIELD_TYPE

UPDATE stock SET units = 1, UNITS = 2;
! DELTA_CONFLICT_SET_COLUMN

UPDATE stock SET info = NULL, info.a = 2;
! DELTA_CONFLICT_SET_COLUMN

UPDATE stock SET info = named_struct('a', 1) WHERE id = 3;
! DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION

UPDATE stock SET info = (8, ('p', 9)) WHERE id = 3;
! DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION

UPDATE stock SET units = max(units);
! UNSUPPORTED_EXPR_FOR_OPERATOR

UPDATE stock SET units = 1 WHERE units;
! DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN

DELETE FROM stock WHERE nothing = 1;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

DELETE FROM stock WHERE count(*) > 1;
! UNSUPPORTED_EXPR_FOR_OPERATOR

DELETE FROM stock AS s (a, b, c, d, e);
! COLUMN_ALIASES_NOT_ALLOWED

DELETE FROM missing;
! TABLE_OR_VIEW_NOT_FOUND

DELETE FROM stock WHERE depot = 'north' AND id > 3;
= num_affected_rows: bigint
| 1

DELETE FROM stock WHERE depot IS NULL;
= num_affected_rows: bigint
| 3

DELETE FROM stock WHERE NULL;
! DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN

CREATE TEMPORARY VIEW whole AS SELECT * FROM stock;
UPDATE whole SET units = -1 WHERE whole.id = 7;
= num_affected_rows: bigint
| 1

CREATE TEMPORARY VIEW part AS SELECT * FROM stock WHERE id = 7;
DELETE FROM part;
! DELTA_UNEXPECTED_PARTIAL_SCAN

CREATE VIEW stored AS SELECT * FROM stock WHERE id = 7;
DELETE FROM stored;
! DELTA_UNSUPPORTED_SOURCE

SELECT id, depot, units FROM stock;
= id: int | depot: string | units: int
| 10 | 'west' | 1
| 3 | 'north' | 1
| 4 | 'south' | NULL
| 7 | 'south' | -1

DELETE FROM stock;
= num_affected_rows: bigint
| 4

SELECT count(*) FROM stock;
= count(1): bigint
| 0

CREATE TABLE plain (id INT) USING parquet;
DELETE FROM plain WHERE id = 1;
! UNSUPPORTED_FEATURE.TABLE_OPERATION

UPDATE plain SET id = 1;
! UNSUPPORTED_FEATURE.TABLE_OPERATION

MERGE INTO plain USING stock ON plain.id = stock.id WHEN MATCHED THEN DELETE;
! UNSUPPORTED_FEATURE.TABLE_OPERATION

CREATE TABLE marked (id BIGINT, code CHAR(3), note VARCHAR(4) DEFAULT 'none') TBLPROPERTIES ('delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'name', 'delta.feature.allowColumnDefaults' = 'supported');
INSERT INTO marked SELECT id, string(id % 12), 'a' FROM range(0, 300, 1, 2);
ALTER TABLE marked ADD CONSTRAINT small CHECK (id < 1000);
DELETE FROM marked WHERE id % 7 = 0;
= num_affected_rows: bigint
| 43

DELETE FROM marked WHERE code = '1';
= num_affected_rows: bigint
| 22

UPDATE marked SET note = DEFAULT, code = 'x' WHERE id % 2 = 0;
= num_affected_rows: bigint
| 128

UPDATE marked SET id = id * 4;
! DELTA_VIOLATE_CONSTRAINT_WITH_VALUES

UPDATE marked SET note = 'too long' WHERE id = 3;
! DELTA_EXCEED_CHAR_VARCHAR_LIMIT

DELETE FROM marked WHERE id < 150;
= num_affected_rows: bigint
| 117

SELECT note, code = 'x' AS changed, max(length(code)) AS width, count(*), min(id), sum(id) FROM marked GROUP BY ALL;
= note: string | changed: boolean | width: int | count(1): bigint | min(id): bigint | sum(id): bigint
| 'a' | false | 3 | 54 | 151 | 12176
| 'none' | true | 3 | 64 | 150 | 14336

SELECT count(*), min(id), max(id) FROM marked;
= count(1): bigint | min(id): bigint | max(id): bigint
| 118 | 150 | 299

CREATE TABLE ledger (id INT) TBLPROPERTIES ('delta.appendOnly' = 'true');
INSERT INTO ledger VALUES (1);
DELETE FROM ledger WHERE id = 2;
! DELTA_CANNOT_MODIFY_APPEND_ONLY

UPDATE ledger SET id = 2;
! DELTA_CANNOT_MODIFY_APPEND_ONLY

MERGE INTO ledger USING (SELECT 2 AS id) s ON ledger.id = s.id WHEN NOT MATCHED THEN INSERT *;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 1 | 0 | 0 | 1
