-- Result types, rounding and overflow, on both sides of the 18 digits that fit one long.
CREATE TEMPORARY VIEW money AS SELECT CAST(a AS DECIMAL(15, 2)) AS a, CAST(b AS DECIMAL(7, 4)) AS b FROM VALUES
  (10.05, 0.3333), (-10.05, 7), (9999999999999.99, 999.9999), (0, -0.0001), (NULL, 1) AS t(a, b);
CREATE TEMPORARY VIEW wide AS SELECT CAST(a AS DECIMAL(38, 10)) AS a, CAST(b AS DECIMAL(20, 0)) AS b FROM VALUES
  ('1.5', '2'), ('-922337203.6854775808', '9223372036854775808'), ('123456789012345678.0123456789', '-3'), (NULL, '1') AS t(a, b);
SELECT a + b, a - b, a * b, a / b, a % b, a DIV b, -a, abs(a) FROM money;
= (a + b): decimal(18,4) | (a - b): decimal(18,4) | (a * b): decimal(23,6) | (a / b): decimal(27,10) | (a % b): decimal(7,4) | (a div b): bigint | (- a): decimal(15,2) | abs(a): decimal(15,2)
| -0.0001 | 0.0001 | 0.000000 | 0.0000000000 | 0.0000 | 0 | 0.00 | 0.00
| -3.0500 | -17.0500 | -70.350000 | -1.4357142857 | -3.0500 | -1 | 10.05 | 10.05
| 10.3833 | 9.7167 | 3.349665 | 30.1530153015 | 0.0510 | 30 | -10.05 | 10.05
| 10000000000999.9899 | 9999999998999.9901 | 9999998999999990.000001 | 10000001000.0000900000 | 0.0900 | 10000001000 | -9999999999999.99 | 9999999999999.99
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT a + 1, a * 100, a / 3, 1 - b, a * 2L, a + 0.005, a * 1e0 FROM money;
= (a + 1): decimal(16,2) | (a * 100): decimal(19,2) | (a / 3): decimal(19,6) | (1 - b): decimal(8,4) | (a * 2): decimal(17,2) | (a + 0.005): decimal(17,3) | (a * 1.0): double
| -9.05 | -1005.00 | -3.350000 | -6.0000 | -20.10 | -10.045 | -10.05
| 1.00 | 0.00 | 0.000000 | 1.0001 | 0.00 | 0.005 | 0.0
| 10000000000000.99 | 999999999999999.00 | 3333333333333.330000 | -998.9999 | 19999999999999.98 | 9999999999999.995 | 9.99999999999999E12
| 11.05 | 1005.00 | 3.350000 | 0.6667 | 20.10 | 10.055 | 10.05
| NULL | NULL | NULL | 0.0000 | NULL | NULL | NULL

SELECT a * (1 - b) * (1 + b) AS charge FROM money;
= charge: decimal(33,10)
| -9999988000000090000.0119999999
| 0.0000000000
| 482.4000000000
| 8.9335566555
| NULL

SELECT a + n AS added, a * n AS multiplied, a / n AS divided FROM money, VALUES (3) AS t(n);
= added: decimal(16,2) | multiplied: decimal(26,2) | divided: decimal(26,13)
| -7.05 | -30.15 | -3.3500000000000
| 10000000000002.99 | 29999999999999.97 | 3333333333333.3300000000000
| 13.05 | 30.15 | 3.3500000000000
| 3.00 | 0.00 | 0.0000000000000
| NULL | NULL | NULL

SELECT a + b, a - b, a * b, a / b, a % b, -a, abs(a) FROM wide;
= (a + b): decimal(38,9) | (a - b): decimal(38,9) | (a * b): decimal(38,6) | (a / b): decimal(38,10) | (a % b): decimal(30,10) | (- a): decimal(38,10) | abs(a): decimal(38,10)
| 123456789012345675.012345679 | 123456789012345681.012345679 | -370370367037037034.037037 | -41152263004115226.0041152263 | 0.0123456789 | -123456789012345678.0123456789 | 123456789012345678.0123456789
| 3.500000000 | -0.500000000 | 3.000000 | 0.7500000000 | 1.5000000000 | -1.5000000000 | 1.5000000000
| 9223372035932438604.314522419 | -9223372037777113011.685477581 | -8507059173023461586584365185.794205 | -0.0000000001 | -922337203.6854775808 | 922337203.6854775808 | 922337203.6854775808
| NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT a * 0.001 AS a, b * 10 AS b, b / 7 AS c, b - 1 AS d FROM wide;
= a: decimal(38,9) | b: decimal(23,0) | c: decimal(26,6) | d: decimal(21,0)
| -922337.203685478 | 92233720368547758080 | 1317624576693539401.142857 | 9223372036854775807
| 0.001500000 | 20 | 0.285714 | 1
| 123456789012345.678012346 | -30 | -0.428571 | -4
| NULL | 10 | 0.142857 | 0

SELECT a, b, a < b AS lt, a = 10.050 AS eq, a > 10 AS gt, a > 10.049999 AS fine, b BETWEEN 0.3 AND 7 AS within FROM money;
= a: decimal(15,2) | b: decimal(7,4) | lt: boolean | eq: boolean | gt: boolean | fine: boolean | within: boolean
| -10.05 | 7.0000 | true | false | false | false | true
| 0.00 | -0.0001 | false | false | false | false | false
| 10.05 | 0.3333 | false | true | true | true | true
| 9999999999999.99 | 999.9999 | false | false | true | true | false
| NULL | 1.0000 | NULL | NULL | NULL | NULL | true

SELECT a, a < b AS lt, a = 1.5 AS eq, b > 9223372036854775807 AS beyond, a IN (1.5, 2) AS listed FROM wide;
= a: decimal(38,10) | lt: boolean | eq: boolean | beyond: boolean | listed: boolean
| -922337203.6854775808 | true | false | true | false
| 1.5000000000 | true | true | false | true
| 123456789012345678.0123456789 | false | false | false | false
| NULL | NULL | NULL | false | NULL

SELECT a FROM money WHERE a >= 10.045 AND a < 10.055;
= a: decimal(15,2)
| 10.05

SELECT CAST(a AS DECIMAL(15, 1)) AS a, CAST(b AS DECIMAL(38, 30)) AS b, CAST(a AS BIGINT) AS c, CAST(a AS DOUBLE) AS d FROM money;
= a: decimal(15,1) | b: decimal(38,30) | c: bigint | d: double
| -10.1 | 7.000000000000000000000000000000 | -10 | -10.05
| 0.0 | -0.000100000000000000000000000000 | 0 | 0.0
| 10.1 | 0.333300000000000000000000000000 | 10 | 10.05
| 10000000000000.0 | 999.999900000000000000000000000000 | 9999999999999 | 9.99999999999999E12
| NULL | 1.000000000000000000000000000000 | NULL | NULL

SELECT CAST(a AS DECIMAL(18, 0)) AS a, CAST(a AS DECIMAL(38, 20)) AS b, CAST(a AS BIGINT) AS c, CAST(b AS DOUBLE) AS d FROM wide;
= a: decimal(18,0) | b: decimal(38,20) | c: bigint | d: double
| -922337204 | -922337203.68547758080000000000 | -922337203 | 9.223372036854776E18
| 123456789012345678 | 123456789012345678.01234567890000000000 | 123456789012345678 | -3.0
| 2 | 1.50000000000000000000 | 1 | 2.0
| NULL | NULL | NULL | 1.0

SELECT round(a, 1), round(a), round(a, -1), round(b, 6), floor(a), ceil(a) FROM money;
= round(a, 1): decimal(15,1) | round(a, 0): decimal(14,0) | round(a, -1): decimal(14,0) | round(b, 6): decimal(8,4) | FLOOR(a): decimal(14,0) | CEIL(a): decimal(14,0)
| -10.1 | -10 | -10 | 7.0000 | -11 | -10
| 0.0 | 0 | 0 | -0.0001 | 0 | 0
| 10.1 | 10 | 10 | 0.3333 | 10 | 11
| 10000000000000.0 | 10000000000000 | 10000000000000 | 999.9999 | 9999999999999 | 10000000000000
| NULL | NULL | NULL | 1.0000 | NULL | NULL

SELECT 1.0 / 3, 2 / 3.0, -2.00 / 3.000, 100.00 * 1 / 7, 0.06 - 0.01;
= (1.0 / 3): decimal(7,6) | (2 / 3.0): decimal(8,6) | (-2.00 / 3.000): decimal(11,7) | ((100.00 * 1) / 7): decimal(11,6) | (0.06 - 0.01): decimal(3,2)
| 0.333333 | 0.666667 | -0.6666667 | 14.285714 | 0.05

SELECT CAST(1 AS DECIMAL(38, 18)) / CAST(3 AS DECIMAL(38, 18)) AS a, CAST(1.5 AS DECIMAL(38, 18)) * CAST(0.0000005 AS DECIMAL(38, 18)) AS b;
= a: decimal(38,6) | b: decimal(38,6)
| 0.333333 | 0.000001

SELECT 99999999999999999999999999999999999998 + 1 AS a, 999999999999999999 * 999999999999999999.0 AS b;
= a: decimal(38,0) | b: decimal(38,1)
| 99999999999999999999999999999999999999 | 999999999999999998000000000000000001.0

SELECT CASE WHEN a > 0 THEN a ELSE b END AS a, coalesce(a, 0) AS b, if(a > 0, b, 1000000) AS c FROM money;
= a: decimal(17,4) | b: decimal(15,2) | c: decimal(14,4)
| -0.0001 | 0.00 | 1000000.0000
| 1.0000 | 0.00 | 1000000.0000
| 10.0500 | 10.05 | 0.3333
| 7.0000 | -10.05 | 1000000.0000
| 9999999999999.9900 | 9999999999999.99 | 999.9999

SELECT sum(a), avg(a), min(a), max(a), sum(b), avg(b), sum(a * b) FROM money;
= sum(a): decimal(25,2) | avg(a): decimal(19,6) | min(a): decimal(15,2) | max(a): decimal(15,2) | sum(b): decimal(17,4) | avg(b): decimal(11,8) | sum((a * b)): decimal(33,6)
| 9999999999999.99 | 2499999999999.997500 | -10.05 | 9999999999999.99 | 1008.3331 | 201.66662000 | 9999998999999922.999666

SELECT sum(a), avg(a), min(a), max(a), sum(b), avg(b), min(b), max(b) FROM wide;
= sum(a): decimal(38,10) | avg(a): decimal(38,14) | min(a): decimal(38,10) | max(a): decimal(38,10) | sum(b): decimal(30,0) | avg(b): decimal(24,4) | min(b): decimal(20,0) | max(b): decimal(20,0)
| 123456788090008475.8268680981 | 41152262696669491.94228936603333 | -922337203.6854775808 | 123456789012345678.0123456789 | 9223372036854775808 | 2305843009213693952.0000 | -3 | 9223372036854775808

SELECT sum(a) / sum(b) AS ratio, 100.00 * sum(b) / sum(a * b) AS share, 0.2 * avg(a) AS fifth FROM money;
= ratio: decimal(38,11) | share: decimal(38,15) | fifth: decimal(21,7)
| 9917357666.82655761276 | 0.000000000010083 | 499999999999.9995000

SELECT a FROM wide ORDER BY a DESC;
= a: decimal(38,10)
> 123456789012345678.0123456789
> 1.5000000000
> -922337203.6854775808
> NULL

SELECT 99999999999999999999999999999999999999 + 1;
! NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

SELECT b * b * b FROM wide;
! NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

SELECT a / (b - b) FROM money;
! DIVIDE_BY_ZERO

SELECT CAST(b AS BIGINT) FROM wide;
! CAST_OVERFLOW

SELECT CAST(1 AS DECIMAL(39, 0));
! DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION

SELECT k, sum(x) FROM VALUES (1, 90000000000000000000000000000000000000), (1, 90000000000000000000000000000000000000) AS t(k, x) GROUP BY k;
! ARITHMETIC_OVERFLOW

SELECT avg(x) FROM VALUES (90000000000000000000000000000000000000) AS t(x);
! NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION

-- Sums that outgrow one long on the way, and means of many groups.
SELECT id % 3 AS k, sum(CAST(id * 8000000000000 AS DECIMAL(18, 0))) AS total, avg(CAST(id * 8000000000000 AS DECIMAL(18, 0))) AS mean
FROM range(120000) GROUP BY 1;
= k: bigint | total: decimal(28,0) | mean: decimal(22,4)
| 0 | 19199520000000000000000 | 479988000000000000.0000
| 1 | 19199840000000000000000 | 479996000000000000.0000
| 2 | 19200160000000000000000 | 480004000000000000.0000

SELECT sum(narrow) AS narrow, sum(broad) AS broad FROM (
  SELECT avg(CAST(id * id % 9973 * 0.01 AS DECIMAL(7, 2))) AS narrow, avg(CAST(id * id % 9973 * 0.01 AS DECIMAL(15, 2))) AS broad
  FROM range(128000) GROUP BY id % 4000);
= narrow: decimal(21,6) | broad: decimal(29,6)
| 199508.557544 | 199508.557544

SELECT sum(CAST(id AS DECIMAL(25, 5)) / (id % 97 + 1)) AS checksum FROM range(20000);
= checksum: decimal(38,18)
| 10651257.072072119473912688

SET spark.sql.ansi.enabled = false;
SELECT b * b * b AS cubed, a / (b - b) AS by_zero, CAST(a AS DECIMAL(5, 1)) AS narrowed FROM wide;
= cubed: decimal(38,0) | by_zero: decimal(38,10) | narrowed: decimal(5,1)
| -27 | NULL | NULL
| 1 | NULL | NULL
| 8 | NULL | 1.5
| NULL | NULL | NULL

SELECT k, sum(x), avg(x) FROM VALUES
  (1, 90000000000000000000000000000000000000), (1, 90000000000000000000000000000000000000), (2, 5) AS t(k, x) GROUP BY k;
= k: int | sum(x): decimal(38,0) | avg(x): decimal(38,4)
| 1 | NULL | NULL
| 2 | 5 | 5.0000

-- Only a literal counts just the digits that it has.
SELECT 1 * 1.0 AS literal, CAST(1 AS INT) * 1.0 AS cast_to_own_type, bigint(1L) + 1.0 AS called;
= literal: decimal(4,1) | cast_to_own_type: decimal(13,1) | called: decimal(22,1)
| 1.0 | 1.0 | 2.0

SET spark.sql.decimalOperations.allowPrecisionLoss=false;
SELECT a * 10 AS product, a / 3 AS quotient, a + 0.5 AS total, a % 7 AS rest FROM VALUES (CAST(100.5 AS DECIMAL(38, 18))) AS t(a);
= product: decimal(38,18) | quotient: decimal(38,18) | total: decimal(38,18) | rest: decimal(19,18)
| 1005.000000000000000000 | 33.500000000000000000 | 101.000000000000000000 | 2.500000000000000000

SELECT 123456789123456789.1234567890 * 1.123456789123456789;
= (123456789123456789.1234567890 * 1.123456789123456789): decimal(38,28)
| NULL

RESET spark.sql.decimalOperations.allowPrecisionLoss;

SELECT abs(a) AS size, -a AS opposite FROM VALUES (CAST(-92233720368547758.08 AS DECIMAL(30, 2))), (-1.5), (NULL) AS t(a);
= size: decimal(30,2) | opposite: decimal(30,2)
| 1.50 | 1.50
| 92233720368547758.08 | 92233720368547758.08
| NULL | NULL

SELECT abs(a) AS size, -a AS opposite FROM VALUES (CAST(-9223372036854775808123.5 AS DECIMAL(30, 2))), (2.25) AS t(a);
= size: decimal(30,2) | opposite: decimal(30,2)
| 2.25 | -2.25
| 9223372036854775808123.50 | 9223372036854775808123.50
