-- Views, CTEs, aliases and how names are looked up.
CREATE TEMPORARY VIEW pets AS SELECT * FROM VALUES (1, 'cat'), (2, 'dog'), (3, 'eel') AS t(id, Kind);
SELECT kind, KIND, Pets.id, `id` FROM PETS WHERE id = 1;
= kind: string | KIND: string | id: int | id: int
| 'cat' | 'cat' | 1 | 1

SELECT p.*, *, 0 AS zero FROM pets p WHERE p.id = 2;
= id: int | Kind: string | id: int | Kind: string | zero: int
| 2 | 'dog' | 2 | 'dog' | 0

SELECT * FROM pets AS p(a, b) WHERE a = 3;
= a: int | b: string
| 3 | 'eel'

SELECT y FROM (SELECT x + 1 AS y FROM (SELECT id * 2 AS x FROM pets) WHERE x > 2) WHERE y < 7;
= y: int
| 5

SELECT * FROM (SELECT id, id FROM pets) WHERE true;
= id: int | id: int
| 1 | 1
| 2 | 2
| 3 | 3

SELECT id AS kind, kind AS id FROM pets WHERE id = 1;
= kind: int | id: string
| 1 | 'cat'

WITH big AS (SELECT * FROM pets WHERE id > 1) SELECT kind FROM big;
= kind: string
| 'dog'
| 'eel'

WITH one(n) AS (SELECT 1), two AS (SELECT n + 1 AS n FROM one) SELECT * FROM one, two;
= n: int | n: int
| 1 | 2

WITH pets AS (SELECT id + 10 AS id FROM pets) SELECT * FROM pets;
= id: int
| 11
| 12
| 13

WITH t AS (SELECT 1 AS n) SELECT * FROM (WITH t AS (SELECT 2 AS n) SELECT * FROM t) x, t;
= n: int | n: int
| 2 | 1

WITH t AS (SELECT id % 2 AS k, sum(id) AS total FROM pets GROUP BY 1) SELECT * FROM t WHERE total = (SELECT max(total) FROM t);
= k: int | total: bigint
| 1 | 4

WITH t AS (SELECT * FROM pets) SELECT x.kind, y.kind FROM t x JOIN t y ON x.id = y.id + 1 WHERE y.kind <> 'cat';
= kind: string | kind: string
| 'eel' | 'dog'

WITH t AS (SELECT id % 1000 AS k, sum(id) AS total FROM range(100000) GROUP BY 1)
SELECT count(*), sum(x.total - y.total) AS difference FROM t x JOIN t y ON x.k = y.k + 1;
= count(1): bigint | difference: bigint
| 999 | 99900

WITH unused AS (SELECT 1 / 0) SELECT 1;
= 1: int
| 1

WITH t AS (SELECT 1), t AS (SELECT 2) SELECT * FROM t;
! DUPLICATED_CTE_NAMES

WITH t(a, b) AS (SELECT 1) SELECT * FROM t;
! ASSIGNMENT_ARITY_MISMATCH

CREATE TEMPORARY VIEW renamed (n, k) AS SELECT * FROM pets;
SELECT x.k, y.k FROM renamed x JOIN renamed y ON x.n = y.n - 2;
= k: string | k: string
| 'cat' | 'eel'

CREATE TEMPORARY VIEW renamed AS SELECT 1;
! TEMP_TABLE_OR_VIEW_ALREADY_EXISTS

CREATE OR REPLACE TEMPORARY VIEW renamed AS SELECT 'new' AS k;
SELECT * FROM renamed;
= k: string
| 'new'

-- A view reads the views under it as they are now.
CREATE TEMPORARY VIEW above AS SELECT upper(k) AS k FROM renamed;
CREATE OR REPLACE TEMPORARY VIEW renamed AS SELECT 'newer' AS k;
SELECT * FROM above;
= k: string
| 'NEWER'

CREATE OR REPLACE TEMPORARY VIEW renamed AS SELECT * FROM above;
! RECURSIVE_VIEW

CREATE TEMPORARY VIEW base AS SELECT 1L AS a, 'x' AS b;
CREATE TEMPORARY VIEW whole AS SELECT * FROM base;
CREATE OR REPLACE TEMPORARY VIEW base AS SELECT true AS extra, 'y' AS B, 2 AS a;
SELECT * FROM whole;
= a: bigint | b: string
| 2 | 'y'

CREATE OR REPLACE TEMPORARY VIEW base AS SELECT 2.5D AS a, 'z' AS b;
SELECT * FROM whole;
! CANNOT_UP_CAST_DATATYPE

CREATE OR REPLACE TEMPORARY VIEW base AS SELECT 3L AS a;
SELECT * FROM whole;
! INCOMPATIBLE_VIEW_SCHEMA_CHANGE

DROP VIEW base;
SELECT * FROM whole;
! TABLE_OR_VIEW_NOT_FOUND

DROP VIEW renamed;
SELECT * FROM renamed;
! TABLE_OR_VIEW_NOT_FOUND

DROP VIEW renamed;
! TABLE_OR_VIEW_NOT_FOUND

DROP VIEW IF EXISTS renamed;
DESCRIBE pets;
= col_name: string | data_type: string | comment: string
| 'Kind' | 'string' | NULL
| 'id' | 'int' | NULL

SELECT knid FROM pets;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT id;
! UNRESOLVED_COLUMN.WITHOUT_SUGGESTION

SELECT pets.id FROM pets p;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT q.* FROM pets p;
! CANNOT_RESOLVE_STAR_EXPAND

SELECT id FROM pets x, pets y;
! AMBIGUOUS_REFERENCE

SELECT id FROM (SELECT id, id + 1 AS id FROM pets);
! AMBIGUOUS_REFERENCE

SELECT id AS n FROM pets WHERE n > 1;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT * FROM pest;
! TABLE_OR_VIEW_NOT_FOUND

SELECT lenght(kind) FROM pets;
! UNRESOLVED_ROUTINE

SELECT length(kind, 1) FROM pets;
! WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT id.part FROM pets;
! INVALID_EXTRACT_BASE_FIELD_TYPE

SELECT * FROM pets WHERE id;
! DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN

SELECT * FROM pets x JOIN pets y ON x.id;
! JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE

SELEKT 1;
! PARSE_SYNTAX_ERROR

SELECT (1 + 2;
! PARSE_SYNTAX_ERROR

SELECT * FROM pets WHERE id = = 1;
! PARSE_SYNTAX_ERROR

SELECT 1 /* never closed;
! UNCLOSED_BRACKETED_COMMENT

SET spark.sql.caseSensitive = true;
SELECT kind FROM pets;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT a, A FROM (SELECT 1 AS a, 2 AS A);
= a: int | A: int
| 1 | 2

-- A name that two select items share, and a table function outside FROM.
SELECT 2 AS id, 3 AS id FROM range(3) GROUP BY ALL HAVING id > 50;
! AMBIGUOUS_REFERENCE

SELECT range(1, 2);
! UNRESOLVED_ROUTINE
