-- MERGE: its clauses, what it refuses, and how it extends a table's schema.
SET spark.sql.sources.default=delta;
CREATE TABLE t (id INT, part STRING, n INT) PARTITIONED BY (part);
INSERT INTO t VALUES (1, 'a', 10), (2, 'a', 20), (3, 'b', 30), (4, 'b', NULL), (NULL, 'c', 50), (6, 'c', 60);
CREATE TEMPORARY VIEW s AS VALUES (1, 'a', 11), (2, 'b', 0), (4, 'b', 44), (7, 'd', 77), (8, 'd', -1), (NULL, 'e', 5) AS s(id, part, n);
MERGE INTO t USING s ON t.id = s.id
WHEN MATCHED AND s.n = 0 THEN DELETE
WHEN MATCHED AND t.n < s.n THEN UPDATE SET n = t.n + s.n, t.part = 'z'
WHEN NOT MATCHED AND n > 10 THEN INSERT *
WHEN NOT MATCHED BY TARGET AND n > 0 THEN INSERT (n, id) VALUES (n * 2, 100)
WHEN NOT MATCHED BY SOURCE AND id IS NULL THEN DELETE
WHEN NOT MATCHED BY SOURCE AND n > 30 THEN UPDATE SET n = -n;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 6 | 2 | 2 | 2

SELECT * FROM t;
= id: int | part: string | n: int
| 1 | 'z' | 21
| 100 | NULL | 10
| 3 | 'b' | 30
| 4 | 'b' | NULL
| 6 | 'c' | -60
| 7 | 'd' | 77

MERGE INTO t USING s ON t.id <=> s.id AND t.part = 'b' WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED AND id = 1 THEN INSERT *;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 2 | 1 | 0 | 1

MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 3 | 0 | 0 | 3

MERGE INTO t USING s ON t.id = s.id AND t.part = 'd' WHEN NOT MATCHED BY SOURCE AND n > 20 THEN UPDATE SET n = 0;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 3 | 3 | 0 | 0

MERGE INTO t USING (SELECT * FROM s WHERE false) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED BY SOURCE AND id = 100 THEN DELETE;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 1 | 0 | 1 | 0

MERGE INTO t a USING t b ON a.id = b.id + 1 AND b.id > 5 WHEN MATCHED THEN UPDATE SET n = b.id;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 2 | 2 | 0 | 0

MERGE INTO t USING (SELECT 3 AS low) ON id < low WHEN MATCHED THEN UPDATE SET n = (SELECT max(n) FROM s);
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 3 | 3 | 0 | 0

WITH wanted AS (SELECT 9 AS ID, 'f' AS Part, '9' AS n, 0 AS extra) MERGE INTO t USING wanted ON t.id = wanted.id WHEN NOT MATCHED THEN INSERT *;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 1 | 0 | 0 | 1

SELECT * FROM t;
= id: int | part: string | n: int
| 1 | 'a' | 77
| 1 | 'z' | 77
| 2 | 'b' | 77
| 3 | 'b' | 0
| 4 | 'b' | 0
| 6 | 'c' | -60
| 7 | 'd' | 6
| 8 | 'd' | 7
| 9 | 'f' | 9
| NULL | 'e' | 5

-- Two source rows for one of the target's.
CREATE TEMPORARY VIEW twice AS VALUES (3, 1), (3, 2), (50, 1), (50, 1) AS twice(id, n);
MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED THEN UPDATE SET n = 0;
! DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE

MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED AND twice.n = 1 THEN UPDATE SET n = -5;
! DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE

MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED AND twice.n = 1 THEN UPDATE SET n = -6 WHEN NOT MATCHED AND false THEN INSERT (id) VALUES (0);
! DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE

MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED AND twice.n > 5 THEN DELETE;
! DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE

MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (twice.id);
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 3 | 0 | 1 | 2

SELECT * FROM t WHERE id IN (3, 9, 50);
= id: int | part: string | n: int
| 50 | NULL | NULL
| 50 | NULL | NULL
| 9 | 'f' | 9

MERGE INTO t USING s ON t.id = s.id;
! MERGE_WITHOUT_WHEN

MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN MATCHED THEN UPDATE SET *;
! NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION

MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED THEN INSERT *;
! NON_LAST_NOT_MATCHED_BY_TARGET_CLAUSE_OMIT_CONDITION

MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id, n) VALUES (1);
! _LEGACY_ERROR_TEMP_0006

MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id, id) VALUES (1, 2);
! DELTA_DUPLICATE_COLUMNS_ON_INSERT

MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (t.id);
! DELTA_MERGE_UNRESOLVED_EXPRESSION

MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = s.n;
! DELTA_MERGE_UNRESOLVED_EXPRESSION

MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = n;
! AMBIGUOUS_REFERENCE

MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET nothing = 1;
! DELTA_MERGE_UNRESOLVED_EXPRESSION

MERGE INTO t USING s ON t.id = s.nothing WHEN MATCHED THEN DELETE;
! DELTA_MERGE_UNRESOLVED_EXPRESSION

MERGE INTO t USING s ON id = id WHEN MATCHED THEN DELETE;
! AMBIGUOUS_REFERENCE

MERGE INTO t USING s ON t.id = s.id AND rand() > 0.5 WHEN MATCHED THEN DELETE;
! DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED

MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND rand() > 2 THEN DELETE;
! DELTA_NON_DETERMINISTIC_FUNCTION_NOT_SUPPORTED

MERGE INTO t USING s ON t.id = max(s.id) WHEN MATCHED THEN DELETE;
! DELTA_AGGREGATION_NOT_SUPPORTED

MERGE INTO t USING twice ON t.id = twice.id WHEN NOT MATCHED THEN INSERT *;
! DELTA_MERGE_UNRESOLVED_EXPRESSION

-- Schema evolution.
CREATE TABLE e (id INT, kept STRING, info STRUCT<a: INT, b: INT>, items ARRAY<STRUCT<x: INT>>);
INSERT INTO e VALUES (1, 'one', (1, 1), array(struct(1))), (2, 'two', (2, 2), NULL), (3, 'three', NULL, array()), (4, 'four', NULL, NULL);
CREATE TEMPORARY VIEW wider AS SELECT id, named_struct('c', 'new', 'a', 9) AS info, array(named_struct('y', 5, 'x', 6)) AS items, 'more' AS extra, 0.5 AS unused FROM VALUES (1L), (3L), (5L) AS v(id);
MERGE INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET info = w.info;
! DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION

MERGE INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET extra = w.extra;
! DELTA_MERGE_UNRESOLVED_EXPRESSION

MERGE INTO e USING wider w ON e.id = w.id WHEN NOT MATCHED THEN INSERT (id, info.a) VALUES (w.id, 1);
! DELTA_UNSUPPORTED_NESTED_FIELD_IN_OPERATION

MERGE WITH SCHEMA EVOLUTION INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET nothing = 1;
! DELTA_MERGE_UNRESOLVED_EXPRESSION

MERGE WITH SCHEMA EVOLUTION INTO e USING wider w ON e.id = w.id WHEN MATCHED AND e.id = 1 THEN UPDATE SET extra = upper(w.extra), info.c = 'set';
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 1 | 1 | 0 | 0

SELECT * FROM e;
= id: int | kept: string | info: struct<a:int,b:int,c:string> | items: array<struct<x:int>> | extra: string
| 1 | 'one' | {1, 1, set} | [{1}] | 'MORE'
| 2 | 'two' | {2, 2, null} | NULL | NULL
| 3 | 'three' | NULL | [] | NULL
| 4 | 'four' | NULL | NULL | NULL

SET spark.databricks.delta.schema.autoMerge.enabled=true;
MERGE INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 3 | 2 | 0 | 1

SELECT * FROM e;
= id: int | kept: string | info: struct<a:int,b:int,c:string> | items: array<struct<x:int,y:int>> | extra: string | unused: decimal(1,1)
| 1 | 'one' | {9, 1, new} | [{6, 5}] | 'more' | 0.5
| 2 | 'two' | {2, 2, null} | NULL | NULL | NULL
| 3 | 'three' | {9, null, new} | [{6, 5}] | 'more' | 0.5
| 4 | 'four' | NULL | NULL | NULL | NULL
| 5 | NULL | {9, null, new} | [{6, 5}] | 'more' | 0.5

MERGE INTO e USING (SELECT 2 AS id, named_struct('a', 0) AS info) w ON e.id = w.id WHEN MATCHED THEN UPDATE SET info = w.info;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 1 | 1 | 0 | 0

SELECT id, info FROM e;
= id: int | info: struct<a:int,b:int,c:string>
| 1 | {9, 1, new}
| 2 | {0, null, null}
| 3 | {9, null, new}
| 4 | NULL
| 5 | {9, null, new}

MERGE INTO e USING (SELECT 99 AS id, 1 AS late) w ON e.id = w.id WHEN MATCHED THEN UPDATE SET *;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 0 | 0 | 0 | 0

SELECT * FROM e WHERE false;
= id: int | kept: string | info: struct<a:int,b:int,c:string> | items: array<struct<x:int,y:int>> | extra: string | unused: decimal(1,1) | late: int

CREATE TABLE narrow (id INT, n SMALLINT) TBLPROPERTIES ('delta.enableTypeWidening' = 'true', 'delta.enableDeletionVectors' = 'true');
INSERT INTO narrow VALUES (1, 1), (2, 2);
MERGE INTO narrow USING (SELECT 1 AS id, 100000 AS n) w ON narrow.id = w.id WHEN MATCHED THEN UPDATE SET *;
= num_affected_rows: bigint | num_updated_rows: bigint | num_deleted_rows: bigint | num_inserted_rows: bigint
| 1 | 1 | 0 | 0

SELECT * FROM narrow;
= id: int | n: int
| 1 | 100000
| 2 | 2

SET spark.databricks.delta.schema.autoMerge.enabled=false;

CREATE TABLE d (id INT NOT NULL, note STRING DEFAULT 'none', n INT) TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported');
INSERT INTO d VALUES (1, 'set', 1);
MERGE INTO d USING s ON d.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id);
! DELTA_NOT_NULL_CONSTRAINT_VIOLATED

SELECT * FROM d;
= id: int | note: string | n: int
| 1 | 'set' | 1
