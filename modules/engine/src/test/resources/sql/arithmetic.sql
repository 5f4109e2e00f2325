-- Integers and floating point. Decimals have a file of their own.
CREATE TEMPORARY VIEW pairs AS SELECT * FROM VALUES (7, 2), (-7, 2), (7, -2), (-7, -2), (0, 5), (NULL, 1), (1, NULL) AS t(a, b);
CREATE TEMPORARY VIEW edges AS SELECT * FROM VALUES
  (127Y, 32767S, 2147483647, 9223372036854775807, -2147483648, -9223372036854775808, 0) AS t(y, s, i, l, least_i, least_l, zero);
CREATE TEMPORARY VIEW specials AS SELECT CAST(s AS DOUBLE) AS d FROM VALUES ('NaN'), ('Infinity'), ('-Infinity'), ('-0.0'), ('0.0'), ('1.5') AS t(s);
SELECT a, b, a + b, a - b, a * b, a / b, a DIV b, a % b, -a, +a, abs(a) FROM pairs;
= a: int | b: int | (a + b): int | (a - b): int | (a * b): int | (a / b): double | (a div b): bigint | (a % b): int | (- a): int | (+ a): int | abs(a): int
| -7 | -2 | -9 | -5 | 14 | 3.5 | 3 | -1 | 7 | -7 | 7
| -7 | 2 | -5 | -9 | -14 | -3.5 | -3 | -1 | 7 | -7 | 7
| 0 | 5 | 5 | -5 | 0 | 0.0 | 0 | 0 | 0 | 0 | 0
| 1 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | -1 | 1 | 1
| 7 | -2 | 5 | 9 | -14 | -3.5 | -3 | 1 | -7 | 7 | 7
| 7 | 2 | 9 | 5 | 14 | 3.5 | 3 | 1 | -7 | 7 | 7
| NULL | 1 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT a, b, CAST(a AS DOUBLE) % b AS remainder, a * 0.5D AS half, CAST(a AS FLOAT) * 0.1F AS tenth FROM pairs;
= a: int | b: int | remainder: double | half: double | tenth: float
| -7 | -2 | -1.0 | -3.5 | -0.7
| -7 | 2 | -1.0 | -3.5 | -0.7
| 0 | 5 | 0.0 | 0.0 | 0.0
| 1 | NULL | NULL | 0.5 | 0.1
| 7 | -2 | 1.0 | 3.5 | 0.7
| 7 | 2 | 1.0 | 3.5 | 0.7
| NULL | 1 | NULL | NULL | NULL

SELECT a, b, a = b AS eq, a < b AS lt, a <= b AS le, a > b AS gt, a >= b AS ge, a <=> b AS same FROM pairs;
= a: int | b: int | eq: boolean | lt: boolean | le: boolean | gt: boolean | ge: boolean | same: boolean
| -7 | -2 | false | true | true | false | false | false
| -7 | 2 | false | true | true | false | false | false
| 0 | 5 | false | true | true | false | false | false
| 1 | NULL | NULL | NULL | NULL | NULL | NULL | false
| 7 | -2 | false | false | false | true | true | false
| 7 | 2 | false | false | false | true | true | false
| NULL | 1 | NULL | NULL | NULL | NULL | NULL | false

SELECT d, d + 1 AS a, d * 0 AS b, -d AS c, abs(d) AS e, d - d AS f FROM specials;
= d: double | a: double | b: double | c: double | e: double | f: double
| -0.0 | 1.0 | -0.0 | 0.0 | 0.0 | 0.0
| -Infinity | -Infinity | NaN | Infinity | Infinity | NaN
| 0.0 | 1.0 | 0.0 | -0.0 | 0.0 | 0.0
| 1.5 | 2.5 | 0.0 | -1.5 | 1.5 | 0.0
| Infinity | Infinity | NaN | -Infinity | Infinity | NaN
| NaN | NaN | NaN | NaN | NaN | NaN

SELECT d, d = d AS a, d = 0 AS b, d > 1e308 AS c, d < 0 AS e, d IN (0D, CAST('NaN' AS DOUBLE)) AS f FROM specials;
= d: double | a: boolean | b: boolean | c: boolean | e: boolean | f: boolean
| -0.0 | true | true | false | false | true
| -Infinity | true | false | false | true | false
| 0.0 | true | true | false | false | true
| 1.5 | true | false | false | false | false
| Infinity | true | false | true | false | false
| NaN | true | false | true | false | true

SELECT 0.1D + 0.2D AS a, 0.1F + 0.2F AS b, 1e308 * 10 AS c, 1F / 3F AS d, 16777216F + 1F AS e;
= a: double | b: float | c: double | d: double | e: float
| 0.30000000000000004 | 0.3 | Infinity | 0.3333333333333333 | 1.6777216E7

SELECT y + 1 AS a, i + 1L AS b, l + 1.0 AS c, least_i DIV -1 AS d, least_l % -1 AS e FROM edges;
= a: int | b: bigint | c: decimal(22,1) | d: bigint | e: bigint
| 128 | 2147483648 | 9223372036854775808.0 | 2147483648 | 0

SELECT y + 1Y FROM edges;
! BINARY_ARITHMETIC_OVERFLOW

SELECT s * 2S FROM edges;
! BINARY_ARITHMETIC_OVERFLOW

SELECT i + 1 FROM edges;
! ARITHMETIC_OVERFLOW

SELECT least_i - 1 FROM edges;
! ARITHMETIC_OVERFLOW

SELECT l * 2 FROM edges;
! ARITHMETIC_OVERFLOW

SELECT -least_i FROM edges;
! ARITHMETIC_OVERFLOW

SELECT abs(least_l) FROM edges;
! ARITHMETIC_OVERFLOW

SELECT least_l DIV -1 FROM edges;
! ARITHMETIC_OVERFLOW

SELECT i / zero FROM edges;
! DIVIDE_BY_ZERO

SELECT i DIV zero FROM edges;
! DIVIDE_BY_ZERO

SELECT i % zero FROM edges;
! REMAINDER_BY_ZERO

SELECT 1D / zero FROM edges;
! DIVIDE_BY_ZERO

SELECT CAST(NULL AS INT) / zero AS a FROM edges;
= a: double
| NULL

SELECT 1D DIV 2;
! DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT true + 1;
! DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT round(2.5D) AS a, round(-2.5D) AS b, round(1.005D, 2) AS c, round(1250, -2) AS d, floor(-1.5D) AS e, ceil(1.2D) AS f, sqrt(16) AS g;
= a: double | b: double | c: double | d: int | e: bigint | f: bigint | g: double
| 3.0 | -3.0 | 1.01 | 1300 | -2 | 2 | 4.0

-- A row that is null or filtered out does not overflow.
SELECT a + b AS total FROM VALUES (2147483647, NULL), (NULL, 2147483647), (1, 2) AS t(a, b);
= total: int
| 3
| NULL
| NULL

SELECT a * 2 AS twice FROM VALUES (2147483647), (4) AS t(a) WHERE a < 100;
= twice: int
| 8

SELECT sum(id * id % 1009) AS checksum FROM range(120000);
= checksum: bigint
| 60485767

SELECT sum(CAST(id AS INT) * CAST(id AS INT)) FROM range(120000);
! ARITHMETIC_OVERFLOW

SET spark.sql.ansi.enabled = false;
SELECT y + 1Y AS a, s * 2S AS b, i + 1 AS c, l * 2 AS d, -least_i AS e, abs(least_l) AS f, least_l DIV -1 AS g FROM edges;
= a: tinyint | b: smallint | c: int | d: bigint | e: int | f: bigint | g: bigint
| -128 | -2 | -2147483648 | -2 | -2147483648 | -9223372036854775808 | -9223372036854775808

SELECT i / zero AS a, i DIV zero AS b, i % zero AS c, 1D / zero AS d, 1D % zero AS e FROM edges;
= a: double | b: bigint | c: int | d: double | e: double
| NULL | NULL | NULL | NULL | NULL

SELECT sum(CAST(id AS INT) * CAST(id AS INT)) AS checksum FROM range(120000);
= checksum: bigint
| 18626304083488
