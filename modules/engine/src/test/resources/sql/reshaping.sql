-- PIVOT and UNPIVOT.
CREATE TEMPORARY VIEW sales AS SELECT * FROM VALUES ('north', 'tea', 2023, 10), ('north', 'tea', 2024, 20), ('north', 'jam', 2024, 5), ('south', 'tea', 2023, 7), ('south', NULL, 2024, 1), ('south', 'tea', 2023, NULL) AS t(region, item, year, amount);
CREATE TEMPORARY VIEW shops AS SELECT * FROM VALUES ('north', 2), ('south', 1), ('west', 3) AS t(area, staff);
SELECT * FROM sales PIVOT (sum(amount) FOR year IN (2023, 2024 AS latest, 1999));
= region: string | item: string | 2023: bigint | latest: bigint | 1999: bigint
| 'north' | 'jam' | NULL | 5 | NULL
| 'north' | 'tea' | 10 | 20 | NULL
| 'south' | 'tea' | 7 | NULL | NULL
| 'south' | NULL | NULL | 1 | NULL

SELECT * FROM (SELECT region, item, amount FROM sales) PIVOT (count(*), avg(amount) + 1 AS mean FOR item IN ('tea', 'jam', NULL));
= region: string | tea_count(1): bigint | tea_mean: double | jam_count(1): bigint | jam_mean: double | null_count(1): bigint | null_mean: double
| 'north' | 2 | 16.0 | 1 | 6.0 | NULL | NULL
| 'south' | 2 | 8.0 | NULL | NULL | 1 | 2.0

SELECT * FROM (SELECT region, item, year FROM sales) PIVOT (max(item), count(item) FOR year IN ('2023', 2025));
= region: string | 2023_max(item): string | 2023_count(item): bigint | 2025_max(item): string | 2025_count(item): bigint
| 'north' | 'tea' | 1 | NULL | 0
| 'south' | 'tea' | 2 | NULL | 0

SELECT * FROM (SELECT region, year, amount FROM sales) PIVOT (min(amount) FOR (region, year) IN (('north', 2024), ('south', 2023) AS s));
= {north, 2024}: int | s: int
| 5 | 7

SELECT * FROM sales PIVOT (amount FOR year IN (2023));
! _LEGACY_ERROR_TEMP_1006

SELECT * FROM sales PIVOT (sum(amount) FOR year IN (amount));
! NON_LITERAL_PIVOT_VALUES

SELECT * FROM sales PIVOT (sum(amount) FOR year IN (array(1)));
! PIVOT_VALUE_DATA_TYPE_MISMATCH

SELECT * FROM sales UNPIVOT (number FOR what IN (year, amount AS sold));
= region: string | item: string | what: string | number: int
| 'north' | 'jam' | 'sold' | 5
| 'north' | 'jam' | 'year' | 2024
| 'north' | 'tea' | 'sold' | 10
| 'north' | 'tea' | 'sold' | 20
| 'north' | 'tea' | 'year' | 2023
| 'north' | 'tea' | 'year' | 2024
| 'south' | 'tea' | 'sold' | 7
| 'south' | 'tea' | 'year' | 2023
| 'south' | 'tea' | 'year' | 2023
| 'south' | NULL | 'sold' | 1
| 'south' | NULL | 'year' | 2024

SELECT u.what, count(*), sum(number) FROM sales UNPIVOT INCLUDE NULLS (number FOR what IN (year, amount)) AS u GROUP BY 1;
= what: string | count(1): bigint | sum(number): bigint
| 'amount' | 6 | 43
| 'year' | 6 | 12141

SELECT * FROM sales UNPIVOT INCLUDE NULLS ((word, number) FOR pair IN ((region, year), (item, amount) AS second));
= pair: string | word: string | number: int
| 'region_year' | 'north' | 2023
| 'region_year' | 'north' | 2024
| 'region_year' | 'north' | 2024
| 'region_year' | 'south' | 2023
| 'region_year' | 'south' | 2023
| 'region_year' | 'south' | 2024
| 'second' | 'jam' | 5
| 'second' | 'tea' | 10
| 'second' | 'tea' | 20
| 'second' | 'tea' | 7
| 'second' | 'tea' | NULL
| 'second' | NULL | 1

SELECT * FROM VALUES (1, 2.5D) AS t(a, b) UNPIVOT (v FOR k IN (a, b));
= k: string | v: double
| 'a' | 1.0
| 'b' | 2.5

SELECT * FROM sales UNPIVOT (v FOR k IN (region, year));
! UNPIVOT_VALUE_DATA_TYPE_MISMATCH

SELECT * FROM sales UNPIVOT ((v, w) FOR k IN ((year)));
! UNPIVOT_VALUE_SIZE_MISMATCH
