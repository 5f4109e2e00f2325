-- ROLLUP, CUBE and GROUPING SETS.
CREATE TEMPORARY VIEW sales AS SELECT * FROM VALUES ('north', 'tea', 2023, 10), ('north', 'tea', 2024, 20), ('north', 'jam', 2024, 5), ('south', 'tea', 2023, 7), ('south', NULL, 2024, 1), ('south', 'tea', 2023, NULL) AS t(region, item, year, amount);
CREATE TEMPORARY VIEW shops AS SELECT * FROM VALUES ('north', 2), ('south', 1), ('west', 3) AS t(area, staff);
SELECT region, item, sum(amount), avg(amount), count(*), grouping(item), grouping_id() FROM sales GROUP BY ROLLUP(region, item);
= region: string | item: string | sum(amount): bigint | avg(amount): double | count(1): bigint | grouping(item): tinyint | grouping_id(): bigint
| 'north' | 'jam' | 5 | 5.0 | 1 | 0 | 0
| 'north' | 'tea' | 30 | 15.0 | 2 | 0 | 0
| 'north' | NULL | 35 | 11.666666666666666 | 3 | 1 | 1
| 'south' | 'tea' | 7 | 7.0 | 2 | 0 | 0
| 'south' | NULL | 1 | 1.0 | 1 | 0 | 0
| 'south' | NULL | 8 | 4.0 | 3 | 1 | 1
| NULL | NULL | 43 | 8.6 | 6 | 1 | 3

SELECT region, year, count(DISTINCT item), count(year), grouping__id FROM sales GROUP BY region, year WITH CUBE;
= region: string | year: int | count(DISTINCT item): bigint | count(year): bigint | grouping__id: bigint
| 'north' | 2023 | 1 | 1 | 0
| 'north' | 2024 | 2 | 2 | 0
| 'north' | NULL | 2 | 3 | 1
| 'south' | 2023 | 1 | 2 | 0
| 'south' | 2024 | 0 | 1 | 0
| 'south' | NULL | 1 | 3 | 1
| NULL | 2023 | 1 | 3 | 2
| NULL | 2024 | 2 | 3 | 2
| NULL | NULL | 2 | 6 | 3

SELECT region, max(amount) FROM sales GROUP BY GROUPING SETS ((region), (region), ());
= region: string | max(amount): int
| 'north' | 20
| 'north' | 20
| 'south' | 7
| 'south' | 7
| NULL | 20

SELECT year, region, item, min(amount), grouping_id(year, region, item) FROM sales GROUP BY year, ROLLUP((region, item));
= year: int | region: string | item: string | min(amount): int | grouping_id(year, region, item): bigint
| 2023 | 'north' | 'tea' | 10 | 0
| 2023 | 'south' | 'tea' | 7 | 0
| 2023 | NULL | NULL | 7 | 3
| 2024 | 'north' | 'jam' | 5 | 0
| 2024 | 'north' | 'tea' | 20 | 0
| 2024 | 'south' | NULL | 1 | 0
| 2024 | NULL | NULL | 1 | 3

SELECT year + 1 AS next, coalesce(item, '?') AS what, count(*) FROM sales GROUP BY CUBE(1, what);
= next: int | what: string | count(1): bigint
| 2024 | 'tea' | 3
| 2024 | NULL | 3
| 2025 | '?' | 1
| 2025 | 'jam' | 1
| 2025 | 'tea' | 1
| 2025 | NULL | 3
| NULL | '?' | 1
| NULL | 'jam' | 1
| NULL | 'tea' | 4
| NULL | NULL | 6

SELECT region, year FROM sales GROUP BY year, region GROUPING SETS (region, (year), ());
= region: string | year: int
| 'north' | NULL
| 'south' | NULL
| NULL | 2023
| NULL | 2024
| NULL | NULL

SELECT region, sum(amount) FROM sales GROUP BY ROLLUP(region) HAVING region IS NULL OR sum(amount) > 10 ORDER BY grouping(region) DESC, region;
= region: string | sum(amount): bigint
> NULL | 43
> 'north' | 35

SELECT region, rank() OVER (PARTITION BY grouping(region) ORDER BY sum(amount)) AS place FROM sales GROUP BY ROLLUP(region);
= region: string | place: int
| 'north' | 2
| 'south' | 1
| NULL | 1

SELECT * FROM (SELECT region, year, count(*) AS n FROM sales GROUP BY CUBE(region, year)) WHERE year IS NULL;
= region: string | year: int | n: bigint
| 'north' | NULL | 3
| 'south' | NULL | 3
| NULL | NULL | 6

SELECT 5 AS five, count(*) FROM sales GROUP BY ROLLUP(five);
= five: int | count(1): bigint
| 5 | 6
| NULL | 6

SELECT count(*) FROM sales GROUP BY GROUPING SETS ((), ());
= count(1): bigint
| 6
| 6

SELECT count(*) FROM sales WHERE year = 0 GROUP BY ROLLUP(region);
= count(1): bigint

SELECT count(*) FROM sales WHERE year = 0 GROUP BY GROUPING SETS (());
= count(1): bigint

SELECT count(*), sum(n), sum(a), sum(b) FROM (SELECT id % 100 AS a, id % 7 AS b, sum(id) AS n FROM range(5000) GROUP BY CUBE(a, b));
= count(1): bigint | sum(n): bigint | sum(a): bigint | sum(b): bigint
| 808 | 49990000 | 39600 | 2121

SELECT grouping(region) FROM sales GROUP BY region;
! UNSUPPORTED_GROUPING_EXPRESSION

SELECT grouping(year) FROM sales GROUP BY ROLLUP(region);
! GROUPING_COLUMN_MISMATCH

SELECT grouping_id(year, region) FROM sales GROUP BY ROLLUP(region, year);
! GROUPING_ID_COLUMN_MISMATCH

SELECT year FROM sales GROUP BY ROLLUP(region);
! MISSING_AGGREGATION

SELECT region, count(*) FROM sales GROUP BY region HAVING max(year) > 1 ORDER BY count(*), region;
! UNSUPPORTED_EXPR_FOR_OPERATOR

SELECT region, count(*) FROM sales GROUP BY region HAVING max(year) > 1 ORDER BY min(amount);
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT region, count(*) FROM sales GROUP BY region HAVING count(*) > 1 ORDER BY min(amount);
= region: string | count(1): bigint
> 'south' | 3
> 'north' | 3

SELECT count(*) FROM sales GROUP BY region HAVING region > 'a' ORDER BY min(amount);
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT count(*) FROM sales GROUP BY year + 1 HAVING year + 1 > 0 ORDER BY year + 1;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT sum(amount) FROM sales GROUP BY region HAVING max(year) > 1 ORDER BY region;
= sum(amount): bigint
> 35
> 8

SELECT (SELECT max(staff) FROM shops WHERE area = region) AS staff, count(*) FROM sales GROUP BY (SELECT max(staff) FROM shops WHERE area = region);
= staff: int | count(1): bigint
| 1 | 3
| 2 | 3

SELECT count(*) FROM VALUES (map(1, 'a', 2, 'b')), (map(2, 'b', 1, 'a')), (map(1, 'a')), (NULL) AS t(m) GROUP BY m;
= count(1): bigint
| 1
| 1
| 2
