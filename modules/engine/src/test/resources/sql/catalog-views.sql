CREATE TABLE t (a INT, b STRING) USING parquet;
CREATE VIEW v (x COMMENT 'first', y) COMMENT 'all of t' AS SELECT * FROM t;
CREATE TEMPORARY VIEW tv AS SELECT a FROM t;
CREATE GLOBAL TEMPORARY VIEW gv AS SELECT a FROM tv;
INSERT INTO t VALUES (1, 'one');
SELECT v.x, global_temp.gv.a FROM v, global_temp.gv;
= x: int | a: int
| 1 | 1

DESCRIBE v;
= col_name: string | data_type: string | comment: string
| 'x' | 'int' | 'first'
| 'y' | 'string' | NULL

SHOW VIEWS;
= namespace: string | viewName: string | isTemporary: boolean
| '' | 'tv' | true
| 'default' | 'v' | false

SHOW VIEWS IN global_temp;
= namespace: string | viewName: string | isTemporary: boolean
| '' | 'tv' | true
| 'global_temp' | 'gv' | true

SHOW CREATE TABLE v;
= createtab_stmt: string
| 'CREATE VIEW default.v (\n  x COMMENT 'first',\n  y)\nCOMMENT 'all of t'\nWITH SCHEMA COMPENSATION\nAS SELECT * FROM t\n'

DROP VIEW global_temp.gv;

CREATE VIEW v AS SELECT 1 AS a;
! TABLE_OR_VIEW_ALREADY_EXISTS

CREATE TEMPORARY VIEW tv AS SELECT 1 AS a;
! TEMP_TABLE_OR_VIEW_ALREADY_EXISTS

CREATE VIEW w AS SELECT a + 1 FROM t;
! CREATE_PERMANENT_VIEW_WITHOUT_ALIAS

CREATE VIEW w (a, b) AS SELECT 1;
! CREATE_VIEW_COLUMN_ARITY_MISMATCH.NOT_ENOUGH_DATA_COLUMNS

CREATE VIEW w AS SELECT a, a FROM t;
! COLUMN_ALREADY_EXISTS

CREATE VIEW w AS SELECT * FROM t WHERE a IN (SELECT a FROM tv);
! INVALID_TEMP_OBJ_REFERENCE

CREATE OR REPLACE VIEW t AS SELECT 1 AS a;
! EXPECT_VIEW_NOT_TABLE.NO_ALTERNATIVE

CREATE VIEW w AS SELECT * FROM v;
ALTER VIEW v AS SELECT * FROM w;
! RECURSIVE_VIEW

CREATE OR REPLACE TEMPORARY VIEW tv AS SELECT * FROM tv;
! RECURSIVE_VIEW

INSERT INTO v VALUES (2, 'two');
! EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE

DROP TABLE v;
! WRONG_COMMAND_FOR_OBJECT_TYPE

ALTER TABLE v RENAME TO u;
! EXPECT_TABLE_NOT_VIEW.USE_ALTER_VIEW

-- A view keeps its database and its settings, and a later temporary view hides nothing from it.
SET spark.sql.ansi.enabled = false;
CREATE VIEW lenient AS SELECT CAST(b AS INT) AS n FROM t;
RESET spark.sql.ansi.enabled;
CREATE DATABASE other;
USE other;
CREATE TEMPORARY VIEW t AS SELECT 99 AS a, '99' AS b;
SELECT * FROM default.lenient, tv;
= n: int | a: int
| NULL | 1

DROP VIEW t;
USE default;

-- How far views follow their table.
CREATE VIEW bound WITH SCHEMA BINDING AS SELECT * FROM t;
CREATE VIEW typed WITH SCHEMA TYPE EVOLUTION AS SELECT * FROM t;
CREATE VIEW evolving WITH SCHEMA EVOLUTION AS SELECT * FROM t;
DROP TABLE t;
SELECT * FROM v;
! TABLE_OR_VIEW_NOT_FOUND

CREATE TABLE t USING parquet AS SELECT TRUE AS c, 'two' AS b, 2L AS a;
SELECT * FROM v;
= x: int | y: string
| 2 | 'two'

SELECT * FROM bound;
! CANNOT_UP_CAST_DATATYPE

SELECT * FROM typed;
= a: bigint | b: string
| 2 | 'two'

SELECT * FROM evolving;
= c: boolean | b: string | a: bigint
| true | 'two' | 2

DESCRIBE evolving;
= col_name: string | data_type: string | comment: string
| 'a' | 'bigint' | NULL
| 'b' | 'string' | NULL
| 'c' | 'boolean' | NULL

ALTER VIEW bound WITH SCHEMA COMPENSATION;
ALTER VIEW bound RENAME TO loose;
SELECT * FROM loose;
= a: int | b: string
| 2 | 'two'

DROP TABLE t;
CREATE TABLE t (a INT) USING parquet;
SELECT * FROM v;
! INCOMPATIBLE_VIEW_SCHEMA_CHANGE
