-- Where Spark 3.5 differs from 4.1. This file is recorded from 3.5, and runs under runtime 1.0.

-- ANSI mode is off.
SELECT 2147483647 + 1 AS wrapped, 9223372036854775807 * 2 AS doubled, abs(-2147483648) AS size, 1 / 0 AS quotient, 5 % 0 AS rest;
= wrapped: int | doubled: bigint | size: int | quotient: double | rest: int
| -2147483648 | -2 | -2147483648 | NULL | NULL

SELECT sum(x) AS total FROM VALUES (9223372036854775807), (1) AS t(x);
= total: bigint
| -9223372036854775808

SELECT CAST(99999 AS DECIMAL(3, 0)) AS narrow, CAST(300 AS TINYINT) AS tiny, CAST('abc' AS INT) AS word, CAST(1e20 AS INT) AS huge;
= narrow: decimal(3,0) | tiny: tinyint | word: int | huge: int
| NULL | 44 | NULL | 2147483647

SELECT array(1, 2)[5] AS beyond, element_at(array(1), 3) AS element, size(NULL) AS size, '1' + 1 AS mixed, to_date('2024-02-30') AS day;
= beyond: int | element: int | size: int | mixed: double | day: date
| NULL | NULL | -1 | 2.0 | NULL

SELECT CAST(t AS INT) AS i, CAST(t AS SMALLINT) AS s, CAST(t AS TINYINT) AS b FROM VALUES (TIMESTAMP '2100-01-01 00:00:01') AS v(t);
= i: int | s: smallint | b: tinyint
| -192522495 | 22273 | 1

-- Decimals that cannot all fit keep their fractions.
SELECT typeof(coalesce(CAST(1 AS DECIMAL(38, 0)), CAST(1 AS DECIMAL(38, 10)))) AS common;
= common: string
| 'decimal(38,10)'

SELECT CAST(1 AS DECIMAL(38, 0)) AS x UNION ALL SELECT CAST(1.5 AS DECIMAL(10, 2));
= x: decimal(38,2)
| 1.00
| 1.50

SELECT CAST(1 AS DECIMAL(38, 0)) = CAST(1.4 AS DECIMAL(10, 2)) AS equal, greatest(CAST(1 AS DECIMAL(38, 0)), 1.4) AS most;
= equal: boolean | most: decimal(38,1)
| false | 1.4

-- Strings.
SELECT 'a''b' AS joined, split('abcd', '', 2) AS cut, split('abcd', '') AS whole, split('abcd', '', 9) AS roomy, split('', '', 1) AS empty;
= joined: string | cut: array<string> | whole: array<string> | roomy: array<string> | empty: array<string>
| 'ab' | [a, b] | [a, b, c, d] | [a, b, c, d] | []

SELECT hex(encode('é', 'US-ASCII')) AS replaced, hex(encode('é', 'windows-1252')) AS other, decode(X'74E97374', 'UTF-8') AS damaged;
= replaced: string | other: string | damaged: string
| '3F' | 'E9' | 't�st'

-- Maps keep the sign of a zero key.
SELECT map(-0.0D, 1) AS one, map(-0.0D, 1, 0.0D, 2) AS both, map_from_arrays(array(-0.0D, 0.0D), array(1, 2)) AS paired;
= one: map<double,int> | both: map<double,int> | paired: map<double,int>
| {-0.0 -> 1} | {-0.0 -> 1, 0.0 -> 2} | {-0.0 -> 1, 0.0 -> 2}

SELECT map(-0.0D, 1, -0.0D, 2);
! DUPLICATED_MAP_KEY

-- An exclamation mark is NOT.
SELECT 1 ! IN (2) AS a, 1 ! BETWEEN 2 AND 3 AS b, 1 IS ! NULL AS c, 'a' ! LIKE 'b' AS d, !true AS e, 1 != 2 AS f;
= a: boolean | b: boolean | c: boolean | d: boolean | e: boolean | f: boolean
| true | true | true | true | false | true

-- Names of columns.
SELECT x BETWEEN 1 AND 2, x NOT BETWEEN 1 AND 2 FROM VALUES (1) AS t(x);
= ((x >= 1) AND (x <= 2)): boolean | (NOT ((x >= 1) AND (x <= 2))): boolean
| true | false

-- What Spark 2 read otherwise is an error.
SELECT to_timestamp('2020-01-27 20:06:11.847', 'yyyy-MM-dd HH:mm:ss');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER

SELECT to_date('1/2/2020', 'MM/dd/yyyy');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER

SELECT unix_timestamp('2020-01-27T20', 'yyyy-MM-dd');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER

SELECT try_to_timestamp('1/2/2020', 'MM/dd/yyyy');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER

SELECT to_date('nonsense', 'MM/dd/yyyy') AS bad, to_date('02/30/2020', 'MM/dd/yyyy') AS none, to_date('01/02/2020', 'MM/dd/yyyy') AS good;
= bad: date | none: date | good: date
| NULL | NULL | 2020-01-02

SELECT from_csv('1/2/2020', 'd DATE', map('dateFormat', 'MM/dd/yyyy')) AS parsed;
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER

SELECT from_json('{"t": "2020-01-27 20:06:11.847"}', 't TIMESTAMP', map('timestampFormat', 'yyyy-MM-dd HH:mm:ss')) AS parsed;
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER

SET spark.sql.legacy.timeParserPolicy = CORRECTED;
SELECT to_date('1/2/2020', 'MM/dd/yyyy') AS day;
= day: date
| NULL

SET spark.sql.legacy.timeParserPolicy = LEGACY;
SELECT to_date('1/2/2020', 'MM/dd/yyyy') AS day;
= day: date
| 2020-01-02

SELECT from_csv('1/2/2020,2020-01-27 20:06:11', 'd DATE, t TIMESTAMP', map('dateFormat', 'MM/dd/yyyy', 'timestampFormat', 'yyyy-MM-dd HH:mm')) AS parsed;
= parsed: struct<d:date,t:timestamp>
| {2020-01-02, 2020-01-27 20:06:00}

RESET spark.sql.legacy.timeParserPolicy;
SELECT to_date('1/2/2020', 'MM/dd/yyyy');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.PARSE_DATETIME_BY_NEW_PARSER

SET spark.sql.legacy.parquet.datetimeRebaseModeInWrite = CORRECTED;
WRITE corrected AS SELECT DATE '1000-01-01' AS day;
SELECT * FROM corrected;
= day: date
| 1000-01-01

-- A CTE that hides another.
WITH t AS (SELECT 1 AS x), u AS (WITH t AS (SELECT 2 AS x) SELECT * FROM t) SELECT * FROM u;
! AMBIGUOUS_ALIAS_IN_NESTED_CTE

WITH t AS (SELECT 1 AS x) SELECT * FROM (WITH t AS (SELECT 2 AS x) SELECT * FROM t);
= x: int
| 2

WITH t AS (SELECT 1 AS x) SELECT (WITH t AS (SELECT 2 AS x) SELECT * FROM t) AS y;
! AMBIGUOUS_ALIAS_IN_NESTED_CTE

WITH u AS (WITH t AS (SELECT 2 AS x) SELECT * FROM t), t AS (SELECT 1 AS x) SELECT * FROM u;
= x: int
| 2

SET spark.sql.legacy.ctePrecedencePolicy = CORRECTED;
WITH t AS (SELECT 1 AS x), u AS (WITH t AS (SELECT 2 AS x) SELECT * FROM t) SELECT * FROM u;
= x: int
| 2

-- Subqueries.
SELECT NULL IN (SELECT 1 WHERE false) AS nothing;
= nothing: boolean
| NULL

SELECT x FROM VALUES (1), (2) AS l(x) WHERE EXISTS (SELECT count(*) FROM VALUES (1) AS r(y) WHERE y = x);
= x: int
| 1

-- A view takes only casts that lose nothing.
CREATE TABLE sizes (n INT) USING parquet;
CREATE VIEW seen AS SELECT n FROM sizes;
DROP TABLE sizes;
CREATE TABLE sizes USING parquet AS SELECT 1L AS n;
SELECT * FROM seen;
! CANNOT_UP_CAST_DATATYPE

DROP TABLE sizes;
CREATE TABLE sizes USING parquet AS SELECT 1S AS n;
SELECT * FROM seen;
= n: int
| 1

-- A Parquet struct with none of the members that are asked for.
WRITE nested AS SELECT named_struct('a', 1) AS s;
CREATE TEMPORARY VIEW others (s STRUCT<b: INT>) USING parquet OPTIONS (path '${folder}/nested');
SELECT * FROM others;
= s: struct<b:int>
| NULL

-- JSON that is read as a string is written anew.
SELECT from_json('{"a": {"b": 1.50,  "c": 1e2}, "n": 1.10}', 'a STRING, n STRING') AS parsed;
= parsed: struct<a:string,n:string>
| {{"b":1.5,"c":100.0}, 1.1}
