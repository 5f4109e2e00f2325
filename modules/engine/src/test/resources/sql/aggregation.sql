CREATE TEMPORARY VIEW sales AS SELECT * FROM VALUES
  ('north', 1, 10, 1.5D, true), ('north', 1, 10, 2.5D, false), ('north', 2, NULL, NULL, NULL), ('south', 1, -5, 4D, true),
  ('south', NULL, 5, 8D, true), (NULL, 2, 7, 0.25D, false), ('west', 3, NULL, NULL, NULL) AS t(region, shop, units, weight, paid);
SELECT count(*), count(1), count(units), count(region, units), count(NULL), sum(units), avg(units), min(units), max(units) FROM sales;
= count(1): bigint | count(1): bigint | count(units): bigint | count(region, units): bigint | count(NULL): bigint | sum(units): bigint | avg(units): double | min(units): int | max(units): int
| 7 | 7 | 5 | 4 | 0 | 27 | 5.4 | -5 | 10

SELECT region, count(*), count(units), sum(units), avg(units), min(units), max(units) FROM sales GROUP BY region;
= region: string | count(1): bigint | count(units): bigint | sum(units): bigint | avg(units): double | min(units): int | max(units): int
| 'north' | 3 | 2 | 20 | 10.0 | 10 | 10
| 'south' | 2 | 2 | 0 | 0.0 | -5 | 5
| 'west' | 1 | 0 | NULL | NULL | NULL | NULL
| NULL | 1 | 1 | 7 | 7.0 | 7 | 7

SELECT region, sum(weight), mean(weight), min(weight), max(weight) FROM sales GROUP BY region;
= region: string | sum(weight): double | mean(weight): double | min(weight): double | max(weight): double
| 'north' | 4.0 | 2.0 | 1.5 | 2.5
| 'south' | 12.0 | 6.0 | 4.0 | 8.0
| 'west' | NULL | NULL | NULL | NULL
| NULL | 0.25 | 0.25 | 0.25 | 0.25

SELECT region, bool_and(paid), bool_or(paid), every(paid), any(paid), some(paid), count_if(paid), min(paid) FROM sales GROUP BY region;
= region: string | bool_and(paid): boolean | bool_or(paid): boolean | every(paid): boolean | any(paid): boolean | some(paid): boolean | count_if(paid): bigint | min(paid): boolean
| 'north' | false | true | false | true | true | 1 | false
| 'south' | true | true | true | true | true | 2 | true
| 'west' | NULL | NULL | NULL | NULL | NULL | 0 | NULL
| NULL | false | false | false | false | false | 0 | false

SELECT region, stddev(units), stddev_pop(units), variance(weight), var_pop(weight) FROM sales GROUP BY region;
= region: string | stddev(units): double | stddev_pop(units): double | variance(weight): double | var_pop(weight): double
| 'north' | 0.0 | 0.0 | 0.5 | 0.25
| 'south' | 7.0710678118654755 | 5.0 | 8.0 | 4.0
| 'west' | NULL | NULL | NULL | NULL
| NULL | NULL | 0.0 | NULL | 0.0

SELECT region, shop, count(*) FROM sales GROUP BY region, shop;
= region: string | shop: int | count(1): bigint
| 'north' | 1 | 2
| 'north' | 2 | 1
| 'south' | 1 | 1
| 'south' | NULL | 1
| 'west' | 3 | 1
| NULL | 2 | 1

SELECT sum(1Y), sum(1.5F), sum('2'), sum(NULL), avg(1L), avg('2'), min(NULL), max('a'), max(X'01') FROM sales;
= sum(1): bigint | sum(1.5): double | sum(2): double | sum(NULL): double | avg(1): double | avg(2): double | min(NULL): void | max(a): string | max(X'01'): binary
| 7 | 10.5 | 14.0 | NULL | 1.0 | 2.0 | NULL | 'a' | X'01'

SELECT first(units), last(units), last(units, true), first_value(region), any_value(shop) FROM sales;
= first(units): int | last(units): int | last(units): int | first_value(region): string | any_value(shop): int
| 10 | NULL | 7 | 'north' | 1

SELECT region, first(shop), last(shop), last_value(shop, true), first(units, true) FROM sales GROUP BY region;
= region: string | first(shop): int | last(shop): int | last_value(shop): int | first(units): int
| 'north' | 1 | 2 | 2 | 10
| 'south' | 1 | NULL | 1 | -5
| 'west' | 3 | 3 | 3 | NULL
| NULL | 2 | 2 | 2 | 7

-- No rows: one result without keys, none with them.
SELECT count(*), count(DISTINCT units), sum(units), avg(weight), min(region), first(shop), bool_or(paid), stddev(units) FROM sales WHERE shop > 9;
= count(1): bigint | count(DISTINCT units): bigint | sum(units): bigint | avg(weight): double | min(region): string | first(shop): int | bool_or(paid): boolean | stddev(units): double
| 0 | 0 | NULL | NULL | NULL | NULL | NULL | NULL

SELECT region, count(*) FROM sales WHERE shop > 9 GROUP BY region;
= region: string | count(1): bigint

SELECT count(*) FROM sales WHERE false GROUP BY 'constant';
= count(1): bigint

SELECT count(*), max(1);
= count(1): bigint | max(1): int
| 1 | 1

SELECT 1 AS one FROM (SELECT sum(units) FROM sales WHERE false);
= one: int
| 1

-- DISTINCT and FILTER.
SELECT DISTINCT region, shop FROM sales;
= region: string | shop: int
| 'north' | 1
| 'north' | 2
| 'south' | 1
| 'south' | NULL
| 'west' | 3
| NULL | 2

SELECT DISTINCT units % 2 AS odd FROM sales;
= odd: int
| -1
| 0
| 1
| NULL

SELECT count(DISTINCT units), sum(DISTINCT units), avg(DISTINCT units), max(DISTINCT units) FROM sales;
= count(DISTINCT units): bigint | sum(DISTINCT units): bigint | avg(DISTINCT units): double | max(DISTINCT units): int
| 4 | 17 | 4.25 | 10

SELECT region, count(DISTINCT shop), count(*), sum(units) FROM sales GROUP BY region;
= region: string | count(DISTINCT shop): bigint | count(1): bigint | sum(units): bigint
| 'north' | 2 | 3 | 20
| 'south' | 1 | 2 | 0
| 'west' | 1 | 1 | NULL
| NULL | 1 | 1 | 7

SELECT region, count(DISTINCT shop), count(DISTINCT units), count(DISTINCT shop, units), avg(weight) FROM sales GROUP BY region;
= region: string | count(DISTINCT shop): bigint | count(DISTINCT units): bigint | count(DISTINCT shop, units): bigint | avg(weight): double
| 'north' | 2 | 1 | 1 | 2.0
| 'south' | 1 | 2 | 1 | 6.0
| 'west' | 1 | 0 | 0 | NULL
| NULL | 1 | 1 | 1 | 0.25

SELECT count(DISTINCT region), count(DISTINCT shop), count(DISTINCT 1), count(*) FROM sales;
= count(DISTINCT region): bigint | count(DISTINCT shop): bigint | count(DISTINCT 1): bigint | count(1): bigint
| 3 | 3 | 1 | 7

SELECT count(DISTINCT region), count(DISTINCT shop), count(*) FROM sales WHERE shop > 9;
= count(DISTINCT region): bigint | count(DISTINCT shop): bigint | count(1): bigint
| 0 | 0 | 0

SELECT region, count(*) FILTER (WHERE paid), sum(units) FILTER (WHERE shop = 1), min(weight) FILTER (WHERE false) FROM sales GROUP BY region;
= region: string | count(1) FILTER (WHERE paid): bigint | sum(units) FILTER (WHERE (shop = 1)): bigint | min(weight) FILTER (WHERE false): double
| 'north' | 1 | 20 | NULL
| 'south' | 2 | -5 | NULL
| 'west' | 0 | NULL | NULL
| NULL | 0 | NULL | NULL

SELECT shop, count(DISTINCT units) FILTER (WHERE paid) AS a, count(DISTINCT units) AS b, sum(DISTINCT units) FILTER (WHERE NOT paid) AS c
FROM sales GROUP BY shop;
= shop: int | a: bigint | b: bigint | c: bigint
| 1 | 2 | 2 | 10
| 2 | 0 | 1 | 7
| 3 | 0 | 0 | NULL
| NULL | 1 | 1 | NULL

SELECT sum(100 DIV (units - 5)) FILTER (WHERE units <> 5) AS guarded FROM sales;
= guarded: bigint
| 80

-- Keys and HAVING.
SELECT shop % 2 AS odd, sum(units) * 2 + count(*) AS mixed FROM sales GROUP BY shop % 2;
= odd: int | mixed: bigint
| 0 | 16
| 1 | 34
| NULL | 11

SELECT upper(region) AS name, count(*) FROM sales GROUP BY name;
= name: string | count(1): bigint
| 'NORTH' | 3
| 'SOUTH' | 2
| 'WEST' | 1
| NULL | 1

SELECT paid, shop, count(*) FROM sales GROUP BY 2, 1, shop;
= paid: boolean | shop: int | count(1): bigint
| NULL | 2 | 1
| NULL | 3 | 1
| false | 1 | 1
| false | 2 | 1
| true | 1 | 2
| true | NULL | 1

SELECT shop + 1 + max(units) AS mixed FROM sales GROUP BY shop + 1;
= mixed: int
| 10
| 12
| NULL
| NULL

SELECT count(*) FROM sales GROUP BY region;
= count(1): bigint
| 1
| 1
| 2
| 3

SELECT region FROM sales GROUP BY region HAVING count(*) > 1 AND max(weight) < 5;
= region: string
| 'north'

SELECT region, sum(units) AS total FROM sales GROUP BY region HAVING total >= 0 AND region <> 'north';
= region: string | total: bigint
| 'south' | 0

SELECT sum(units) FROM sales HAVING count(*) > 100;
= sum(units): bigint

SELECT n, count(*) FROM (SELECT region, count(*) AS n FROM sales GROUP BY region) GROUP BY n;
= n: bigint | count(1): bigint
| 1 | 2
| 2 | 1
| 3 | 1

-- All NaNs are one key, and so are both zeros.
CREATE TEMPORARY VIEW specials AS SELECT CAST(s AS DOUBLE) AS d FROM VALUES ('NaN'), ('NaN'), ('-0.0'), ('0.0'), ('-Infinity'), (NULL) AS t(s);
SELECT d, count(*) FROM specials GROUP BY d;
= d: double | count(1): bigint
| -Infinity | 1
| 0.0 | 2
| NULL | 1
| NaN | 2

SELECT CAST(d AS FLOAT) AS f, d * 0 AS product, count(*) FROM specials GROUP BY 1, 2;
= f: float | product: double | count(1): bigint
| -Infinity | NaN | 1
| 0.0 | 0.0 | 2
| NULL | NULL | 1
| NaN | NaN | 2

SELECT count(DISTINCT d), min(d), max(d), sum(d), avg(d) FROM specials;
= count(DISTINCT d): bigint | min(d): double | max(d): double | sum(d): double | avg(d): double
| 3 | -Infinity | NaN | NaN | NaN

SELECT s, count(*) FROM VALUES (''), (NULL), (''), ('a'), ('a '), ('A') AS t(s) GROUP BY s;
= s: string | count(1): bigint
| '' | 2
| 'A' | 1
| 'a ' | 1
| 'a' | 1
| NULL | 1

SELECT n, count(*), min(n), max(n) FROM VALUES (-9223372036854775808), (9223372036854775807), (0), (NULL), (0) AS t(n) GROUP BY n;
= n: bigint | count(1): bigint | min(n): bigint | max(n): bigint
| -9223372036854775808 | 1 | -9223372036854775808 | -9223372036854775808
| 0 | 2 | 0 | 0
| 9223372036854775807 | 1 | 9223372036854775807 | 9223372036854775807
| NULL | 1 | NULL | NULL

SELECT n, count(*) FROM VALUES (1), (18446744073709551617), (1), (NULL) AS t(n) GROUP BY n;
= n: decimal(20,0) | count(1): bigint
| 1 | 2
| 18446744073709551617 | 1
| NULL | 1

-- Many rows, in few groups and in many.
SELECT id % 4 AS k, count(*), sum(id), avg(id), min(-id), max(CAST(id AS STRING)), count(nullif(id % 3, 0)) AS known FROM range(150000) GROUP BY 1;
= k: bigint | count(1): bigint | sum(id): bigint | avg(id): double | min((- id)): bigint | max(CAST(id AS STRING)): string | known: bigint
| 0 | 37500 | 2812425000 | 74998.0 | -149996 | '99996' | 25000
| 1 | 37500 | 2812462500 | 74999.0 | -149997 | '99997' | 25000
| 2 | 37500 | 2812500000 | 75000.0 | -149998 | '99998' | 25000
| 3 | 37500 | 2812537500 | 75001.0 | -149999 | '99999' | 25000

SELECT count(*), sum(k * n), sum(total), max(n) FROM (SELECT id * 7919 % 100003 AS k, count(*) AS n, sum(id) AS total FROM range(150000) GROUP BY 1);
= count(1): bigint | sum((k * n)): bigint | sum(total): bigint | max(n): bigint
| 100003 | 7500135492 | 11249925000 | 2

SELECT count(*), sum(length(k) * n), min(k) FROM (SELECT concat('key-', id % 40009) AS k, count(*) AS n FROM range(100000) GROUP BY 1);
= count(1): bigint | sum((length(k) * n)): bigint | min(k): string
| 40009 | 866670 | 'key-0'

SELECT count(*), sum(a * n), sum(b * n) FROM (
  SELECT nullif(id % 301, 7) AS a, id % 211 * 1000000007 AS b, CAST(id % 2 AS STRING) AS c, count(*) AS n FROM range(130000) GROUP BY 1, 2, 3);
= count(1): bigint | sum((a * n)): bigint | sum((b * n)): bigint
| 127022 | 19492672 | 13647756095534292

SELECT count(DISTINCT id % 30011), count(DISTINCT id DIV 7), sum(DISTINCT id % 100) FROM range(100000);
= count(DISTINCT (id % 30011)): bigint | count(DISTINCT (id div 7)): bigint | sum(DISTINCT (id % 100)): bigint
| 30011 | 14286 | 4950

SELECT first(id), last(id), round(stddev(id), 4) AS spread FROM range(100000);
= first(id): bigint | last(id): bigint | spread: double
| 0 | 99999 | 28867.6578

SELECT sum(n) FROM VALUES (9223372036854775807), (1) AS t(n);
! ARITHMETIC_OVERFLOW

SELECT region, units FROM sales GROUP BY region;
! MISSING_AGGREGATION

SELECT region, count(*) FROM sales;
! MISSING_GROUP_BY

SELECT sum(count(*)) FROM sales;
! NESTED_AGGREGATE_FUNCTION

SELECT region FROM sales WHERE sum(units) > 1 GROUP BY region;
! INVALID_WHERE_CONDITION

SELECT count(*) FROM sales GROUP BY sum(units);
! GROUP_BY_AGGREGATE

SELECT region FROM sales GROUP BY 2;
! GROUP_BY_POS_OUT_OF_RANGE

SELECT region, count(*) FROM sales GROUP BY 2;
! GROUP_BY_POS_AGGREGATE

SELECT sum(paid) FROM sales;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT bool_and(units) FROM sales;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT sum(units, shop) FROM sales;
! WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT sum(region) FROM sales;
! CAST_INVALID_INPUT

SET spark.sql.ansi.enabled = false;
SELECT sum(n), avg(n) / 1e18 AS mean FROM VALUES (9223372036854775807), (1) AS t(n);
= sum(n): bigint | mean: double
| -9223372036854775808 | 4.611686018427388

SELECT sum(region) FROM sales;
= sum(region): double
| NULL

-- Enough bytes in the keys to outgrow the processor's cache, with empty and null ones among them.
SELECT count(*) AS keys, sum(n * length(k)) AS bytes, min(n) AS fewest, max(n) AS most, length(min(k)) AS least, left(max(k), 9) AS greatest FROM (SELECT k, count(*) AS n FROM (SELECT CASE id % 100 WHEN 0 THEN NULL WHEN 1 THEN '' ELSE repeat(md5(string(id % 3000)), CAST(1 + id % 50 AS INT)) END AS k FROM range(0, 9000, 1, 1)) GROUP BY k);
= keys: bigint | bytes: bigint | fewest: bigint | most: bigint | least: int | greatest: string
| 2942 | 7335360 | 3 | 90 | 0 | 'ffeed84c7'

SELECT k, min(s) AS least, max(s) AS most, hex(min(CAST(s AS BINARY))) AS bytes FROM VALUES (1, 'abcdefgh2'), (1, 'abcdefgh10'), (1, 'abcdefgi'), (1, 'abcdefgh'), (2, 'é'), (2, ''), (2, 'z'), (3, 'a\u0000'), (3, 'a'), (3, 'b') AS t(k, s) GROUP BY k;
= k: int | least: string | most: string | bytes: string
| 1 | 'abcdefgh' | 'abcdefgi' | '6162636465666768'
| 2 | '' | 'é' | ''
| 3 | 'a' | 'b' | '61'

-- Forms of count that need a setting.
CREATE TEMP VIEW duos AS VALUES (1, 2), (2, 1), (3, 0), (NULL, 5) AS t(a, b);
SET spark.sql.legacy.allowParameterlessCount=true;
SELECT count(), count() FILTER (WHERE a > 1) FROM duos;
= count(): bigint | count() FILTER (WHERE (a > 1)): bigint
| 0 | 0

SET spark.sql.legacy.allowStarWithSingleTableIdentifierInCount=true;
SELECT count(duos.*), count(*) FROM duos;
= count(a, b): bigint | count(1): bigint
| 3 | 4
