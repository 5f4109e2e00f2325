-- Casts, with ANSI mode on and then off.
CREATE TEMPORARY VIEW texts AS SELECT * FROM VALUES
  ('12'), (' 12 '), ('-0'), ('+7'), ('1.9'), ('1e2'), (''), ('abc'), ('300'), ('4294967296'), ('NaN'), ('-inf'), (NULL) AS t(s);
CREATE TEMPORARY VIEW doubles AS SELECT * FROM VALUES
  (1.5D), (-1.5D), (2.675D), (0D), (300.99D), (5e9), (1e30), (CAST('NaN' AS DOUBLE)), (NULL) AS t(d);
SELECT s, try_cast(s AS TINYINT) AS y, try_cast(s AS INT) AS i, try_cast(s AS BIGINT) AS l FROM texts;
= s: string | y: tinyint | i: int | l: bigint
| ' 12 ' | 12 | 12 | 12
| '' | NULL | NULL | NULL
| '+7' | 7 | 7 | 7
| '-0' | 0 | 0 | 0
| '-inf' | NULL | NULL | NULL
| '1.9' | NULL | NULL | NULL
| '12' | 12 | 12 | 12
| '1e2' | NULL | NULL | NULL
| '300' | NULL | 300 | 300
| '4294967296' | NULL | NULL | 4294967296
| 'NaN' | NULL | NULL | NULL
| 'abc' | NULL | NULL | NULL
| NULL | NULL | NULL | NULL

SELECT s, try_cast(s AS DOUBLE) AS d, try_cast(s AS FLOAT) AS f, try_cast(s AS DECIMAL(5, 1)) AS n FROM texts;
= s: string | d: double | f: float | n: decimal(5,1)
| ' 12 ' | 12.0 | 12.0 | 12.0
| '' | NULL | NULL | NULL
| '+7' | 7.0 | 7.0 | 7.0
| '-0' | -0.0 | -0.0 | 0.0
| '-inf' | -Infinity | -Infinity | NULL
| '1.9' | 1.9 | 1.9 | 1.9
| '12' | 12.0 | 12.0 | 12.0
| '1e2' | 100.0 | 100.0 | 100.0
| '300' | 300.0 | 300.0 | 300.0
| '4294967296' | 4.294967296E9 | 4.2949673E9 | NULL
| 'NaN' | NaN | NaN | NULL
| 'abc' | NULL | NULL | NULL
| NULL | NULL | NULL | NULL

SELECT d, try_cast(d AS TINYINT) AS y, try_cast(d AS INT) AS i, try_cast(d AS BIGINT) AS l FROM doubles;
= d: double | y: tinyint | i: int | l: bigint
| -1.5 | -1 | -1 | -1
| 0.0 | 0 | 0 | 0
| 1.0E30 | NULL | NULL | NULL
| 1.5 | 1 | 1 | 1
| 2.675 | 2 | 2 | 2
| 300.99 | NULL | 300 | 300
| 5.0E9 | NULL | NULL | 5000000000
| NULL | NULL | NULL | NULL
| NaN | NULL | NULL | NULL

SELECT d, try_cast(d AS DECIMAL(9, 2)) AS n, try_cast(d AS DECIMAL(38, 2)) AS w, CAST(d AS FLOAT) AS f, CAST(d AS BOOLEAN) AS b FROM doubles;
= d: double | n: decimal(9,2) | w: decimal(38,2) | f: float | b: boolean
| -1.5 | -1.50 | -1.50 | -1.5 | true
| 0.0 | 0.00 | 0.00 | 0.0 | false
| 1.0E30 | NULL | 1000000000000000000000000000000.00 | 1.0E30 | true
| 1.5 | 1.50 | 1.50 | 1.5 | true
| 2.675 | 2.68 | 2.68 | 2.675 | true
| 300.99 | 300.99 | 300.99 | 300.99 | true
| 5.0E9 | NULL | 5000000000.00 | 5.0E9 | true
| NULL | NULL | NULL | NULL | NULL
| NaN | NULL | NULL | NaN | true

SELECT s, try_cast(s AS BOOLEAN) AS b FROM VALUES ('t'), ('TRUE'), (' yes '), ('1'), ('n'), ('0'), ('on'), ('2') AS t(s);
= s: string | b: boolean
| ' yes ' | true
| '0' | false
| '1' | true
| '2' | NULL
| 'TRUE' | true
| 'n' | false
| 'on' | NULL
| 't' | true

SELECT s, try_cast(s AS DATE) AS d FROM VALUES
  ('2024-02-29'), ('2024-2-3'), ('2024-02'), (' 2024-02-03 '), ('2024-02-03T10:00'), ('2024-02-30'), ('24-02-03'), ('2024/02/03') AS t(s);
= s: string | d: date
| ' 2024-02-03 ' | 2024-02-03
| '2024-02' | 2024-02-01
| '2024-02-03T10:00' | 2024-02-03
| '2024-02-29' | 2024-02-29
| '2024-02-30' | NULL
| '2024-2-3' | 2024-02-03
| '2024/02/03' | NULL
| '24-02-03' | NULL

SELECT s, try_cast(s AS TIMESTAMP) AS t, try_cast(s AS TIMESTAMP_NTZ) AS n FROM VALUES
  ('2024-02-03'), ('2024-02-03 4:5'), ('2024-02-03T04:05:06.1234567'), ('2024-02-03 04:05:06Z'), ('2024-02-03 04:05:06-03:30'),
  ('2024-02-03 25:00:00') AS t(s);
= s: string | t: timestamp | n: timestamp_ntz
| '2024-02-03 04:05:06-03:30' | 2024-02-03 07:35:06 | 2024-02-03 04:05:06
| '2024-02-03 04:05:06Z' | 2024-02-03 04:05:06 | 2024-02-03 04:05:06
| '2024-02-03 25:00:00' | NULL | NULL
| '2024-02-03 4:5' | 2024-02-03 04:05:00 | 2024-02-03 04:05:00
| '2024-02-03' | 2024-02-03 00:00:00 | 2024-02-03 00:00:00
| '2024-02-03T04:05:06.1234567' | 2024-02-03 04:05:06.123456 | 2024-02-03 04:05:06.123456

SELECT CAST(s AS INT) FROM texts;
! CAST_INVALID_INPUT

SELECT CAST('1.9' AS INT);
! CAST_INVALID_INPUT

SELECT CAST('x' AS DOUBLE);
! CAST_INVALID_INPUT

SELECT CAST('x' AS DECIMAL(5, 1));
! CAST_INVALID_INPUT

SELECT CAST('maybe' AS BOOLEAN);
! CAST_INVALID_INPUT

SELECT CAST('2024-13-01' AS DATE);
! CAST_INVALID_INPUT

SELECT CAST(300 AS TINYINT);
! CAST_OVERFLOW

SELECT CAST(3000000000 AS INT);
! CAST_OVERFLOW

SELECT CAST(d AS BIGINT) FROM doubles;
! CAST_OVERFLOW

SELECT CAST(123.45 AS DECIMAL(3, 1));
! NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

SELECT CAST(DATE '2024-01-01' AS INT);
! DATATYPE_MISMATCH.CAST_WITH_FUNC_SUGGESTION

SELECT CAST(true AS DATE);
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT CAST(1 AS WHATEVER);
! UNSUPPORTED_DATATYPE

SELECT CAST(true AS INT) AS a, CAST(false AS DOUBLE) AS b, CAST(true AS DECIMAL(3, 1)) AS c, CAST(0.0 AS BOOLEAN) AS d, CAST(-3 AS BOOLEAN) AS e;
= a: int | b: double | c: decimal(3,1) | d: boolean | e: boolean
| 1 | 0.0 | 1.0 | false | true

SELECT CAST(-2.99 AS INT) AS a, CAST(2.5 AS DECIMAL(2, 0)) AS b, CAST(-2.5 AS DECIMAL) AS c, CAST(0.1 AS DOUBLE) AS d, CAST(0.1F AS DOUBLE) AS e;
= a: int | b: decimal(2,0) | c: decimal(10,0) | d: double | e: double
| -2 | 3 | -3 | 0.1 | 0.10000000149011612

SELECT CAST(16777217 AS FLOAT) AS a, CAST(9007199254740993 AS DOUBLE) AS b, CAST(12345678901234567890.123456789 AS DOUBLE) AS c;
= a: float | b: double | c: double
| 1.6777216E7 | 9.007199254740992E15 | 1.2345678901234567E19

SELECT CAST(0.00000001 AS STRING) AS a, CAST(1e-8 AS STRING) AS b, CAST(-0.50 AS STRING) AS c, CAST(-9223372036854775808 AS STRING) AS d;
= a: string | b: string | c: string | d: string
| '0.00000001' | '1.0E-8' | '-0.50' | '-9223372036854775808'

SELECT CAST(TIMESTAMP '1969-12-31 23:59:59.5' AS DATE) AS a, CAST(DATE '2024-05-06' AS TIMESTAMP) AS b,
  CAST(TIMESTAMP '1970-01-01 00:01:00.9' AS BIGINT) AS c, CAST(86400 AS TIMESTAMP) AS d;
= a: date | b: timestamp | c: bigint | d: timestamp
| 1969-12-31 | 2024-05-06 00:00:00 | 60 | 1970-01-02 00:00:00

SELECT CAST('hé' AS BINARY) AS a, CAST(X'6869' AS STRING) AS b, CAST(NULL AS DATE) AS c, '5'::INT + 1 AS d;
= a: binary | b: string | c: date | d: int
| X'68C3A9' | 'hi' | NULL | 6

-- Implicit casts.
SELECT '1' + 1 AS a, '1.5' * 2.0 AS b, '10' > 9 AS c, '10' > '9' AS d, DATE '2024-01-02' > '2024-01-01' AS e;
= a: bigint | b: double | c: boolean | d: boolean | e: boolean
| 2 | 3.0 | true | false | true

SELECT 1Y + 1S AS a, 1 + 1L AS b, 1 + 1F AS c, 1L + 1.0 AS d, 1.0 + 1F AS e, 1 + NULL AS f, NULL + NULL AS g;
= a: smallint | b: bigint | c: double | d: decimal(3,1) | e: double | f: int | g: double
| 2 | 2 | 2.0 | 2.0 | 2.0 | NULL | NULL

SELECT '1.5' + 1;
! CAST_INVALID_INPUT

SELECT 1 = true;
! DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT 'a' = 1;
! CAST_INVALID_INPUT

SET spark.sql.ansi.enabled = false;
SELECT s, CAST(s AS TINYINT) AS y, CAST(s AS INT) AS i, CAST(s AS DOUBLE) AS d, CAST(s AS DECIMAL(3, 1)) AS n FROM texts;
= s: string | y: tinyint | i: int | d: double | n: decimal(3,1)
| ' 12 ' | 12 | 12 | 12.0 | 12.0
| '' | NULL | NULL | NULL | NULL
| '+7' | 7 | 7 | 7.0 | 7.0
| '-0' | 0 | 0 | -0.0 | 0.0
| '-inf' | NULL | NULL | -Infinity | NULL
| '1.9' | 1 | 1 | 1.9 | 1.9
| '12' | 12 | 12 | 12.0 | 12.0
| '1e2' | NULL | NULL | 100.0 | NULL
| '300' | NULL | 300 | 300.0 | NULL
| '4294967296' | NULL | NULL | 4.294967296E9 | NULL
| 'NaN' | NULL | NULL | NaN | NULL
| 'abc' | NULL | NULL | NULL | NULL
| NULL | NULL | NULL | NULL | NULL

SELECT d, CAST(d AS TINYINT) AS y, CAST(d AS INT) AS i, CAST(d AS BIGINT) AS l, CAST(d AS DECIMAL(4, 2)) AS n FROM doubles;
= d: double | y: tinyint | i: int | l: bigint | n: decimal(4,2)
| -1.5 | -1 | -1 | -1 | -1.50
| 0.0 | 0 | 0 | 0 | 0.00
| 1.0E30 | -1 | 2147483647 | 9223372036854775807 | NULL
| 1.5 | 1 | 1 | 1 | 1.50
| 2.675 | 2 | 2 | 2 | 2.68
| 300.99 | 44 | 300 | 300 | NULL
| 5.0E9 | -1 | 2147483647 | 5000000000 | NULL
| NULL | NULL | NULL | NULL | NULL
| NaN | 0 | 0 | 0 | NULL

SELECT CAST(300 AS TINYINT) AS a, CAST(3000000000 AS INT) AS b, CAST(3000000000.5 AS INT) AS c, CAST('x' AS DATE) AS d;
= a: tinyint | b: int | c: int | d: date
| 44 | -1294967296 | -1294967296 | NULL

SELECT '1' + 1 AS a, '1.5' + 1 AS b, 'x' + 1 AS c, 'a' = 1 AS d, 1 = true AS e, 1 + 1F AS f, coalesce(1, 'a') AS g;
= a: double | b: double | c: double | d: boolean | e: boolean | f: float | g: string
| 2.0 | 2.5 | NULL | NULL | true | 2.0 | '1'

-- Strings are not promoted in VALUES, nor inside compared arrays.
SELECT * FROM VALUES (1), ('1');
! INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE

SELECT * FROM VALUES (1), (1.5F);
= col1: float
| 1.0
| 1.5

SELECT array(1) = array('1');
! DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
