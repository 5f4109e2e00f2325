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
SELECT * FROM t;
MERGE INTO t USING s ON t.id <=> s.id AND t.part = 'b' WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED AND id = 1 THEN INSERT *;
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *;
MERGE INTO t USING s ON t.id = s.id AND t.part = 'd' WHEN NOT MATCHED BY SOURCE AND n > 20 THEN UPDATE SET n = 0;
MERGE INTO t USING (SELECT * FROM s WHERE false) s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED BY SOURCE AND id = 100 THEN DELETE;
MERGE INTO t a USING t b ON a.id = b.id + 1 AND b.id > 5 WHEN MATCHED THEN UPDATE SET n = b.id;
MERGE INTO t USING (SELECT 3 AS low) ON id < low WHEN MATCHED THEN UPDATE SET n = (SELECT max(n) FROM s);
WITH wanted AS (SELECT 9 AS ID, 'f' AS Part, '9' AS n, 0 AS extra) MERGE INTO t USING wanted ON t.id = wanted.id WHEN NOT MATCHED THEN INSERT *;
SELECT * FROM t;

-- Two source rows for one of the target's.
CREATE TEMPORARY VIEW twice AS VALUES (3, 1), (3, 2), (50, 1), (50, 1) AS twice(id, n);
MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED THEN UPDATE SET n = 0;
MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED AND twice.n = 1 THEN UPDATE SET n = -5;
MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED AND twice.n = 1 THEN UPDATE SET n = -6 WHEN NOT MATCHED AND false THEN INSERT (id) VALUES (0);
MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED AND twice.n > 5 THEN DELETE;
MERGE INTO t USING twice ON t.id = twice.id WHEN NOT MATCHED BY SOURCE AND id = 9 THEN DELETE;
MERGE INTO t USING twice ON t.id = twice.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (twice.id);
SELECT * FROM t WHERE id IN (3, 9, 50);

MERGE INTO t USING s ON t.id = s.id;
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN DELETE WHEN MATCHED THEN UPDATE SET *;
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED THEN INSERT *;
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id, n) VALUES (1);
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id, id) VALUES (1, 2);
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (t.id);
MERGE INTO t USING s ON t.id = s.id WHEN NOT MATCHED BY SOURCE THEN UPDATE SET n = s.n;
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET n = n;
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET nothing = 1;
MERGE INTO t USING s ON t.id = s.nothing WHEN MATCHED THEN DELETE;
MERGE INTO t USING s ON id = id WHEN MATCHED THEN DELETE;
MERGE INTO t USING s ON t.id = s.id AND rand() > 0.5 WHEN MATCHED THEN DELETE;
MERGE INTO t USING s ON t.id = s.id WHEN MATCHED AND rand() > 2 THEN DELETE;
MERGE INTO t USING s ON t.id = max(s.id) WHEN MATCHED THEN DELETE;
MERGE INTO t USING twice ON t.id = twice.id WHEN NOT MATCHED THEN INSERT *;

-- Schema evolution.
CREATE TABLE e (id INT, kept STRING, info STRUCT<a: INT, b: INT>, items ARRAY<STRUCT<x: INT>>);
INSERT INTO e VALUES (1, 'one', (1, 1), array(struct(1))), (2, 'two', (2, 2), NULL), (3, 'three', NULL, array()), (4, 'four', NULL, NULL);
CREATE TEMPORARY VIEW wider AS SELECT id, named_struct('c', 'new', 'a', 9) AS info, array(named_struct('y', 5, 'x', 6)) AS items, 'more' AS extra, 0.5 AS unused FROM VALUES (1L), (3L), (5L) AS v(id);
MERGE INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET info = w.info;
MERGE INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET extra = w.extra;
MERGE INTO e USING wider w ON e.id = w.id WHEN NOT MATCHED THEN INSERT (id, info.a) VALUES (w.id, 1);
MERGE WITH SCHEMA EVOLUTION INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET nothing = 1;
MERGE WITH SCHEMA EVOLUTION INTO e USING wider w ON e.id = w.id WHEN MATCHED AND e.id = 1 THEN UPDATE SET extra = upper(w.extra), info.c = 'set';
SELECT * FROM e;
SET spark.databricks.delta.schema.autoMerge.enabled=true;
MERGE INTO e USING wider w ON e.id = w.id WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *;
SELECT * FROM e;
MERGE INTO e USING (SELECT 2 AS id, named_struct('a', 0) AS info) w ON e.id = w.id WHEN MATCHED THEN UPDATE SET info = w.info;
SELECT id, info FROM e;
MERGE INTO e USING (SELECT 99 AS id, 1 AS late) w ON e.id = w.id WHEN MATCHED THEN UPDATE SET *;
SELECT * FROM e WHERE false;
CREATE TABLE narrow (id INT, n SMALLINT) TBLPROPERTIES ('delta.enableTypeWidening' = 'true', 'delta.enableDeletionVectors' = 'true');
INSERT INTO narrow VALUES (1, 1), (2, 2);
MERGE INTO narrow USING (SELECT 1 AS id, 100000 AS n) w ON narrow.id = w.id WHEN MATCHED THEN UPDATE SET *;
SELECT * FROM narrow;
SET spark.databricks.delta.schema.autoMerge.enabled=false;

CREATE TABLE d (id INT NOT NULL, note STRING DEFAULT 'none', n INT) TBLPROPERTIES ('delta.feature.allowColumnDefaults' = 'supported');
INSERT INTO d VALUES (1, 'set', 1);
MERGE INTO d USING s ON d.id = s.id WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id);
MERGE INTO d USING s ON d.id = s.id WHEN MATCHED THEN UPDATE SET note = DEFAULT, n = DEFAULT
WHEN NOT MATCHED AND s.id = 2 THEN INSERT (id) VALUES (s.id) WHEN NOT MATCHED AND s.id = 4 THEN INSERT (id, note) VALUES (s.id, DEFAULT);
SELECT * FROM d;
