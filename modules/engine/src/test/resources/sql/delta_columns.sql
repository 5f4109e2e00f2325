-- Delta tables: ALTER TABLE, column mapping, type widening and the protocol.
CREATE TABLE t (id INT NOT NULL, p STRING, s STRUCT<x: INT, y: FLOAT>, l ARRAY<STRUCT<k: SMALLINT>>) USING delta PARTITIONED BY (p);
INSERT INTO t VALUES (1, 'a', (10, 1.1F), array(struct(100S)));
SHOW TBLPROPERTIES t;
= key: string | value: string
| 'delta.minReaderVersion' | '1'
| 'delta.minWriterVersion' | '2'

ALTER TABLE t ADD COLUMNS (note STRING COMMENT 'free' FIRST, s.z DATE AFTER x, l.element.m INT);
ALTER TABLE t ADD COLUMN id INT;
! FIELD_ALREADY_EXISTS

ALTER TABLE t ADD COLUMN n INT NOT NULL;
! DELTA_OPERATION_NOT_ALLOWED

ALTER TABLE t ADD COLUMN at TIMESTAMP_NTZ;
! DELTA_FEATURES_REQUIRE_MANUAL_ENABLEMENT

ALTER TABLE t ALTER COLUMN note AFTER id;
ALTER TABLE t RENAME COLUMN id TO key;
! DELTA_UNSUPPORTED_RENAME_COLUMN

ALTER TABLE t DROP COLUMN note;
! DELTA_UNSUPPORTED_DROP_COLUMN

ALTER TABLE t ALTER COLUMN id TYPE BIGINT;
! DELTA_UNSUPPORTED_ALTER_TABLE_CHANGE_COL_OP

ALTER TABLE t SET TBLPROPERTIES ('delta.noSuchThing' = '1');
! DELTA_UNKNOWN_CONFIGURATION

ALTER TABLE t ADD CONSTRAINT known CHECK (s.x > 0);
ALTER TABLE t SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'owner.team' = 'data');
SHOW TBLPROPERTIES t;
= key: string | value: string
| 'delta.columnMapping.maxColumnId' | '10'
| 'delta.columnMapping.mode' | 'name'
| 'delta.constraints.known' | 's . x > 0'
| 'delta.feature.appendOnly' | 'supported'
| 'delta.feature.checkConstraints' | 'supported'
| 'delta.feature.columnMapping' | 'supported'
| 'delta.feature.invariants' | 'supported'
| 'delta.minReaderVersion' | '2'
| 'delta.minWriterVersion' | '7'
| 'owner.team' | 'data'

ALTER TABLE t RENAME COLUMN s.x TO w;
! DELTA_CONSTRAINT_DEPENDENT_COLUMN_CHANGE

ALTER TABLE t DROP COLUMN p;
! DELTA_UNSUPPORTED_DROP_PARTITION_COLUMN

ALTER TABLE t RENAME COLUMN p TO `the part`;
ALTER TABLE t DROP COLUMN s.z;
ALTER TABLE t RENAME COLUMN id TO old;
ALTER TABLE t ADD COLUMN id INT;
INSERT INTO t VALUES (2, 'n', 'b', (20, 2.5F), array((200S, 5)), 22);
SELECT * FROM t;
= old: int | note: string | the part: string | s: struct<x:int,y:float> | l: array<struct<k:smallint,m:int>> | id: int
| 1 | NULL | 'a' | {10, 1.1} | [{100, null}] | NULL
| 2 | 'n' | 'b' | {20, 2.5} | [{200, 5}] | 22

ALTER TABLE t DROP COLUMN note;
ALTER TABLE t ADD COLUMN note STRING;
ALTER TABLE t SET TBLPROPERTIES ('delta.enableTypeWidening' = 'true');
ALTER TABLE t ALTER COLUMN old TYPE DECIMAL(12, 2);
ALTER TABLE t ALTER COLUMN s.y TYPE DOUBLE;
ALTER TABLE t ALTER COLUMN l.element.k TYPE BIGINT;
ALTER TABLE t ALTER COLUMN old DROP NOT NULL;
ALTER TABLE t UNSET TBLPROPERTIES ('owner.team');
INSERT INTO t (`the part`, s) VALUES ('b', named_struct('x', 30, 'y', 0.5D));
SELECT * FROM t;
= old: decimal(12,2) | the part: string | s: struct<x:int,y:double> | l: array<struct<k:bigint,m:int>> | id: int | note: string
| 1.00 | 'a' | {10, 1.100000023841858} | [{100, null}] | NULL | NULL
| 2.00 | 'b' | {20, 2.5} | [{200, 5}] | 22 | NULL
| NULL | 'b' | {30, 0.5} | NULL | NULL | NULL

SELECT old FROM t WHERE old > 1.5 AND `the part` = 'b';
= old: decimal(12,2)
| 2.00

SELECT * FROM t VERSION AS OF 1;
= id: int | p: string | s: struct<x:int,y:float> | l: array<struct<k:smallint>>
| 1 | 'a' | {10, 1.1} | [{100}]

SHOW TBLPROPERTIES t;
= key: string | value: string
| 'delta.columnMapping.maxColumnId' | '12'
| 'delta.columnMapping.mode' | 'name'
| 'delta.constraints.known' | 's . x > 0'
| 'delta.enableTypeWidening' | 'true'
| 'delta.feature.appendOnly' | 'supported'
| 'delta.feature.checkConstraints' | 'supported'
| 'delta.feature.columnMapping' | 'supported'
| 'delta.feature.invariants' | 'supported'
| 'delta.feature.typeWidening' | 'supported'
| 'delta.minReaderVersion' | '3'
| 'delta.minWriterVersion' | '7'

ALTER TABLE t RENAME TO u;
DESCRIBE u;
= col_name: string | data_type: string | comment: string
| '# Partition Information' | '' | ''
| '# col_name' | 'data_type' | 'comment'
| '`the part`' | 'string' | NULL
| 'id' | 'int' | NULL
| 'l' | 'array<struct<k:bigint,m:int>>' | NULL
| 'note' | 'string' | NULL
| 'old' | 'decimal(12,2)' | NULL
| 's' | 'struct<x:int,y:double>' | NULL
| 'the part' | 'string' | NULL

-- An insert adds columns only when it is allowed to.
CREATE TABLE m (a INT, s STRUCT<x: INT>) USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'id', 'delta.enableChangeDataFeed' = 'true');
INSERT INTO m VALUES (1, struct(1));
SET spark.databricks.delta.schema.autoMerge.enabled=true;
INSERT INTO m BY NAME SELECT 2 AS a, named_struct('y', 'new', 'x', 2) AS s, 'more' AS b;
SELECT * FROM m;
= a: int | s: struct<x:int,y:string> | b: string
| 1 | {1, null} | NULL
| 2 | {2, new} | 'more'

SHOW TBLPROPERTIES m;
= key: string | value: string
| 'delta.columnMapping.maxColumnId' | '5'
| 'delta.columnMapping.mode' | 'id'
| 'delta.enableChangeDataFeed' | 'true'
| 'delta.feature.appendOnly' | 'supported'
| 'delta.feature.changeDataFeed' | 'supported'
| 'delta.feature.columnMapping' | 'supported'
| 'delta.feature.invariants' | 'supported'
| 'delta.minReaderVersion' | '2'
| 'delta.minWriterVersion' | '7'
