-- The change data feed.
SET spark.sql.sources.default=delta;
CREATE TABLE t (id INT, part STRING, n INT) PARTITIONED BY (part);
INSERT INTO t VALUES (1, 'a', 1);
SELECT * FROM table_changes('t', 0);
! DELTA_MISSING_CHANGE_DATA

ALTER TABLE t SET TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true');
INSERT INTO t VALUES (2, 'a', 2), (3, 'a', 3), (4, 'b', 4), (5, NULL, 5), (6, 'a', 6);
UPDATE t SET part = 'c', n = 0 WHERE id = 2;
= num_affected_rows: bigint
| 1

DELETE FROM t WHERE id = 3;
= num_affected_rows: bigint
| 1

DELETE FROM t WHERE part IS NULL;
= num_affected_rows: bigint
| 1

MERGE INTO t USING (SELECT 8 AS id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id);
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 1 | 0 | 0 | 1

INSERT OVERWRITE t VALUES (9, 'a', 9);
SELECT * EXCEPT (_commit_timestamp) FROM table_changes('t', 2);
= id: int | part: string | n: int | _change_type: string | _commit_version: bigint
| 1 | 'a' | 1 | 'delete' | 8
| 2 | 'a' | 2 | 'insert' | 3
| 2 | 'a' | 2 | 'update_preimage' | 4
| 2 | 'c' | 0 | 'delete' | 8
| 2 | 'c' | 0 | 'update_postimage' | 4
| 3 | 'a' | 3 | 'delete' | 5
| 3 | 'a' | 3 | 'insert' | 3
| 4 | 'b' | 4 | 'delete' | 8
| 4 | 'b' | 4 | 'insert' | 3
| 5 | NULL | 5 | 'delete' | 6
| 5 | NULL | 5 | 'insert' | 3
| 6 | 'a' | 6 | 'delete' | 8
| 6 | 'a' | 6 | 'insert' | 3
| 8 | NULL | NULL | 'delete' | 8
| 8 | NULL | NULL | 'insert' | 7
| 9 | 'a' | 9 | 'insert' | 8

SELECT * FROM table_changes('default.t', 2, 2);
= id: int | part: string | n: int | _change_type: string | _commit_version: bigint | _commit_timestamp: timestamp

SELECT id, _change_type FROM table_changes('t', 4, 7) WHERE part = 'a' AND _commit_version > 4;
= id: int | _change_type: string
| 3 | 'delete'

SELECT count(*), count(DISTINCT _commit_timestamp) FROM table_changes('t', 8, 100);
= count(1): bigint | count(DISTINCT _commit_timestamp): bigint
| 6 | 1

SELECT * FROM table_changes('t', 1);
! DELTA_MISSING_CHANGE_DATA

SELECT * FROM table_changes('t', 5, 4);
! DELTA_INVALID_CDC_RANGE

SELECT * FROM table_changes('t', 10);
! DELTA_CDC_START_VERSION_AFTER_LATEST

SELECT * FROM table_changes('t', '2999-01-01');
! DELTA_TIMESTAMP_GREATER_THAN_COMMIT

SELECT * FROM table_changes('t', '1999-01-01');
! DELTA_MISSING_CHANGE_DATA

SELECT count(*) FROM table_changes('t', 9, '2999-01-01');
! DELTA_TIMESTAMP_GREATER_THAN_COMMIT

SELECT * FROM table_changes('t');
! INCORRECT_NUMBER_OF_ARGUMENTS

SELECT * FROM table_changes('t', 1.5);
! DELTA_UNSUPPORTED_EXPRESSION

SELECT * FROM table_changes('missing', 1);
! TABLE_OR_VIEW_NOT_FOUND

CREATE TABLE plain (id INT) USING parquet;
SELECT * FROM table_changes('plain', 0);
! DELTA_TABLE_ONLY_OPERATION

ALTER TABLE t ADD COLUMN late INT;
SELECT id, late FROM table_changes('t', 8, 8);
= id: int | late: int
| 1 | NULL
| 2 | NULL
| 4 | NULL
| 6 | NULL
| 8 | NULL
| 9 | NULL

ALTER TABLE t ADD COLUMN _change_type STRING;
! RESERVED_CDC_COLUMNS_ON_WRITE

CREATE TABLE delta.`${folder}/marked` (id BIGINT, n INT) TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true', 'delta.enableDeletionVectors' = 'true', 'delta.columnMapping.mode' = 'name');
INSERT INTO delta.`${folder}/marked` SELECT id, 0 FROM range(0, 6, 1, 1);
DELETE FROM delta.`${folder}/marked` WHERE id = 1;
= num_affected_rows: bigint
| 1

UPDATE delta.`${folder}/marked` SET n = 1 WHERE id < 3;
= num_affected_rows: bigint
| 2

DELETE FROM delta.`${folder}/marked` WHERE id IN (2, 4);
= num_affected_rows: bigint
| 2

DELETE FROM delta.`${folder}/marked`;
= num_affected_rows: bigint
| 3

SELECT id, n, _change_type, _commit_version FROM table_changes_by_path('${folder}/marked', 2);
= id: bigint | n: int | _change_type: string | _commit_version: bigint
| 0 | 0 | 'update_preimage' | 3
| 0 | 1 | 'delete' | 5
| 0 | 1 | 'update_postimage' | 3
| 1 | 0 | 'delete' | 2
| 2 | 0 | 'update_preimage' | 3
| 2 | 1 | 'delete' | 4
| 2 | 1 | 'update_postimage' | 3
| 3 | 0 | 'delete' | 5
| 4 | 0 | 'delete' | 4
| 5 | 0 | 'delete' | 5

ALTER TABLE delta.`${folder}/marked` RENAME COLUMN n TO m;
SELECT * EXCEPT (_commit_timestamp) FROM table_changes_by_path('${folder}/marked', 2, 2);
= id: bigint | n: int | _change_type: string | _commit_version: bigint
| 1 | 0 | 'delete' | 2

SELECT * FROM table_changes_by_path('${folder}/marked', 2);
! DELTA_CHANGE_DATA_FEED_INCOMPATIBLE_DATA_SCHEMA
