-- A parameter is a value, whatever it holds.
EXECUTE IMMEDIATE 'SELECT ? AS a, ? AS b, 1 - ? AS c' USING 'x\' OR \\ -- ?', DATE '2024-02-29', -1;
= a: string | b: date | c: int
| 'x' OR \\ -- ?' | 2024-02-29 | 2

EXECUTE IMMEDIATE 'SELECT :a + :a AS n, \':a\' AS text, CAST(named_struct(\'a\', 1) AS STRUCT<a:STRING>) AS s' USING 2L AS a, 0 AS STRING;
= n: bigint | text: string | s: struct<a:string>
| 4 | ':a' | {1}

EXECUTE IMMEDIATE 'SELECT CAST(1.25 AS DECIMAL(?, ?)) AS d, INTERVAL ? DAY AS i, ? \'b\' AS s FROM range(5) LIMIT ?' USING 3, 1, -2, 'a', 2;
= d: decimal(3,1) | i: interval day | s: string
| 1.3 | INTERVAL '-2' DAY | 'ab'
| 1.3 | INTERVAL '-2' DAY | 'ab'

EXECUTE IMMEDIATE 'SELECT :m[\'k\'][0] AS v' USING map('k', array(4, 5)) AS m;
= v: int
| 4

EXECUTE IMMEDIATE 'SELECT ?, ?' USING 1;
! UNBOUND_SQL_PARAMETER

EXECUTE IMMEDIATE 'SELECT :a' USING 1 AS b;
! UNBOUND_SQL_PARAMETER

EXECUTE IMMEDIATE 'SELECT :a' USING 1;
! ALL_PARAMETERS_MUST_BE_NAMED

EXECUTE IMMEDIATE 'SELECT :a, ?' USING 1 AS a;
! INVALID_QUERY_MIXED_QUERY_PARAMETERS

EXECUTE IMMEDIATE 'SELECT ?' USING (SELECT 1);
! UNSUPPORTED_EXPR_FOR_PARAMETER

SELECT :a;
! UNBOUND_SQL_PARAMETER

EXECUTE IMMEDIATE 1;
! INVALID_EXPR_TYPE_FOR_QUERY_EXECUTE_IMMEDIATE

EXECUTE IMMEDIATE CAST(NULL AS STRING);
! NULL_QUERY_STRING_EXECUTE_IMMEDIATE

EXECUTE IMMEDIATE 'BEGIN SELECT 1; END';
! SQL_SCRIPT_IN_EXECUTE_IMMEDIATE

-- A view and a default keep the values.
EXECUTE IMMEDIATE 'CREATE VIEW kept AS SELECT ? a, 1 - ? b, ? c, ? d, ? e, ? f, ? g, ? h, ? i, ? j'
USING 'it\'s \\', -1, 0.050, TIMESTAMP '2024-01-01 10:00:00', array(1Y, NULL), map('k', 1.5D), X'00FF', INTERVAL '1-2' YEAR TO MONTH, CAST('NaN' AS FLOAT), CAST(NULL AS DATE);
= 

SELECT * FROM kept;
= a: string | b: int | c: decimal(3,3) | d: timestamp | e: array<tinyint> | f: map<string,double> | g: binary | h: interval year to month | i: float | j: date
| 'it's \\' | 2 | 0.050 | 2024-01-01 10:00:00 | [1, null] | {k -> 1.5} | X'00FF' | INTERVAL '1-2' YEAR TO MONTH | NaN | NULL

EXECUTE IMMEDIATE 'CREATE TABLE IDENTIFIER(:name)(IDENTIFIER(:column) INT, note STRING DEFAULT :note) USING parquet' USING 'notes' AS name, '`the id`' AS column, 'none' AS note;
= 

INSERT INTO IDENTIFIER('default.' || 'notes')(IDENTIFIER('`the id`')) VALUES (1), (2);
SELECT * FROM notes;
= the id: int | note: string
| 1 | 'none'
| 2 | 'none'

-- INTO.
DECLARE low, high INT;
DECLARE query = 'SELECT min(id), max(id) FROM range(:size)';
DECLARE size = 5;
EXECUTE IMMEDIATE query INTO low, high USING size;
= 

SELECT low, high;
= low: int | high: int
| 0 | 4

EXECUTE IMMEDIATE query INTO low USING size;
! ASSIGNMENT_ARITY_MISMATCH

EXECUTE IMMEDIATE 'SELECT * FROM range(2)' INTO low;
! ROW_SUBQUERY_TOO_MANY_ROWS

EXECUTE IMMEDIATE 'USE default' INTO low;
! INVALID_STATEMENT_FOR_EXECUTE_INTO

-- IDENTIFIER gives a name and nothing else.
DECLARE what = 'max';
SELECT IDENTIFIER(what)(IDENTIFIER('n.`the id`')) AS IDENTIFIER('top') FROM IDENTIFIER('no' 'tes') AS IDENTIFIER('n');
= top: int
| 2

SELECT IDENTIFIER('1 FROM notes');
! PARSE_SYNTAX_ERROR

SELECT * FROM IDENTIFIER('notes; DROP TABLE notes');
! PARSE_SYNTAX_ERROR

SELECT IDENTIFIER('null');
! UNRESOLVED_COLUMN.WITHOUT_SUGGESTION

SELECT 1 AS IDENTIFIER('a.b');
! IDENTIFIER_TOO_MANY_NAME_PARTS

SELECT IDENTIFIER(size);
! NOT_A_CONSTANT_STRING.WRONG_TYPE

SELECT IDENTIFIER(CAST(NULL AS STRING));
! NOT_A_CONSTANT_STRING.NULL

SELECT IDENTIFIER(CAST(rand() AS STRING));
! NOT_A_CONSTANT_STRING.NOT_CONSTANT

SELECT identifier FROM VALUES (1) AS t(identifier);
= identifier: int
| 1

-- Settings in the text.
SET region = north;
SET hivevar:size = 3;
SELECT '${region}' AS a, ${size} + ${hivevar:size} AS b, '${unset}' AS c;
= a: string | b: int | c: string
| 'north' | 6 | ''

DROP TEMPORARY VARIABLE low;
DROP TEMPORARY VARIABLE high;
DROP TEMPORARY VARIABLE query;
DROP TEMPORARY VARIABLE size;
DROP TEMPORARY VARIABLE what;
