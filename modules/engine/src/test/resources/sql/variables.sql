DECLARE n INT DEFAULT 2;
DECLARE VARIABLE label = 'it''s';
DECLARE point = named_struct('x', 1, 'y', 2.5);
DECLARE a, b BIGINT;
SELECT n, session.n, system.session.N, label, point.x, session.point.y, a;
= n: int | n: int | N: int | label: string | x: int | y: decimal(2,1) | a: bigint
| 2 | 2 | 2 | 'it's' | 1 | 2.5 | NULL

SELECT n + 1, upper(label), point.x + 1, a + 1, CAST(n AS STRING);
= (variablereference(system.session.n=2) + 1): int | upper(variablereference(system.session.label='it\'s')): string | (variablereference(system.session.point=NAMED_STRUCT('x', 1, 'y', 2.5BD)).x + 1): int | (variablereference(system.session.a=CAST(NULL AS BIGINT)) + 1): bigint | CAST(variablereference(system.session.n=2) AS STRING): string
| 3 | 'IT'S' | 2 | NULL | '2'

DECLARE n INT;
! VARIABLE_ALREADY_EXISTS

DECLARE nothing;
! INVALID_SQL_SYNTAX.VARIABLE_TYPE_OR_DEFAULT_REQUIRED

DECLARE other.n INT;
! UNRESOLVED_VARIABLE

DECLARE m INT DEFAULT (SELECT 1);
! INVALID_DEFAULT_VALUE.SUBQUERY_EXPRESSION

DECLARE m INT DEFAULT 'x';
! CAST_INVALID_INPUT

-- Columns, aliases and outer columns come first.
SELECT n, session.n FROM VALUES (7) AS t(n);
= n: int | n: int
| 7 | 2

SELECT 5 AS n, n + 1 AS next;
= n: int | next: int
| 5 | 6

SELECT (SELECT n) AS inside FROM VALUES (7) AS t(n);
= inside: int
| 7

SELECT id % 2 AS n, count(*) FROM range(4) GROUP BY n;
= n: bigint | count(1): bigint
| 0 | 2
| 1 | 2

SELECT id FROM range(5) ORDER BY n, id DESC LIMIT n;
= id: bigint
> 4
> 3

-- All values are worked out before any is set.
SET VAR a = 1, b = '2';
SET VARIABLE a = b, b = a;
SELECT a, b;
= a: bigint | b: bigint
| 2 | 1

SET VAR a = 10, b = 'x';
! CAST_INVALID_INPUT

SET VAR a = 1, A = 2;
! DUPLICATE_ASSIGNMENTS

SET VAR missing = 1;
! UNRESOLVED_VARIABLE

SET a = 1;
! UNSUPPORTED_FEATURE.SET_VARIABLE_USING_SET

SELECT a, b;
= a: bigint | b: bigint
| 2 | 1

SET VAR (a, b) = (SELECT min(id), max(id) FROM range(3, 9));
SET VAR n = (SELECT count(*) FROM range(4));
SELECT a, b, n;
= a: bigint | b: bigint | n: int
| 3 | 8 | 4

SET VAR (a, b) = (SELECT id, id FROM range(2));
! ROW_SUBQUERY_TOO_MANY_ROWS

SET VAR (a, b) = (SELECT 1);
! ASSIGNMENT_ARITY_MISMATCH

SET VAR (a, b) = (SELECT id, id FROM range(0));
SET VAR n = DEFAULT;
SELECT a, b, n;
= a: bigint | b: bigint | n: int
| NULL | NULL | 2

-- A temporary view reads a variable anew, and nothing that is stored reads one.
CREATE TEMPORARY VIEW current_n AS SELECT n;
SET VAR n = 9;
SELECT * FROM current_n;
= n: int
| 9

CREATE VIEW stored AS SELECT n AS m;
! INVALID_TEMP_OBJ_REFERENCE

CREATE FUNCTION stored() RETURN n;
! INVALID_TEMP_OBJ_REFERENCE

CREATE TABLE stored(x INT DEFAULT n) USING parquet;
! INVALID_DEFAULT_VALUE.UNRESOLVED_EXPRESSION

DROP TEMPORARY VARIABLE n;
SELECT * FROM current_n;
! UNRESOLVED_COLUMN.WITHOUT_SUGGESTION

DROP TEMPORARY VARIABLE n;
! VARIABLE_NOT_FOUND

DROP TEMPORARY VARIABLE IF EXISTS n;
DROP TEMPORARY VARIABLE label;
DROP TEMPORARY VARIABLE point;
DROP TEMPORARY VARIABLE a;
DROP TEMPORARY VARIABLE b;
