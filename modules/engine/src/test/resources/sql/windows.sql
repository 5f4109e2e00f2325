CREATE TEMPORARY VIEW sales AS VALUES
  (1, 'north', DATE '2024-01-01', 10, 1.50), (2, 'north', DATE '2024-01-01', NULL, 2.25), (3, 'north', DATE '2024-01-04', 30, NULL),
  (4, 'north', DATE '2024-02-10', 30, 0.10), (5, 'south', DATE '2024-01-02', 5, 9.99), (6, 'south', NULL, 7, 3.00),
  (7, NULL, DATE '2024-01-03', NULL, 1.00), (8, NULL, DATE '2024-01-09', 2, 4.75) AS t(id, region, day, units, price);

-- Ranks, with ties and nulls.
SELECT id, rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w FROM sales
WINDOW w AS (PARTITION BY region ORDER BY units DESC);
= id: int | RANK() OVER (PARTITION BY region ORDER BY units DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | DENSE_RANK() OVER (PARTITION BY region ORDER BY units DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | PERCENT_RANK() OVER (PARTITION BY region ORDER BY units DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): double | cume_dist() OVER (PARTITION BY region ORDER BY units DESC NULLS LAST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): double
| 1 | 3 | 2 | 0.6666666666666666 | 0.75
| 2 | 4 | 3 | 1.0 | 1.0
| 3 | 1 | 1 | 0.0 | 0.5
| 4 | 1 | 1 | 0.0 | 0.5
| 5 | 2 | 2 | 1.0 | 1.0
| 6 | 1 | 1 | 0.0 | 0.5
| 7 | 2 | 2 | 1.0 | 1.0
| 8 | 1 | 1 | 0.0 | 0.5

SELECT id, row_number() OVER (ORDER BY id DESC), ntile(3) OVER (ORDER BY id), ntile(20) OVER (ORDER BY id) FROM sales;
= id: int | row_number() OVER (ORDER BY id DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | ntile(3) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | ntile(20) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int
| 1 | 8 | 1 | 1
| 2 | 7 | 1 | 2
| 3 | 6 | 1 | 3
| 4 | 5 | 2 | 4
| 5 | 4 | 2 | 5
| 6 | 3 | 2 | 6
| 7 | 2 | 3 | 7
| 8 | 1 | 3 | 8

-- Neighbours.
SELECT id, lag(units) OVER w, lead(units, 2, -id) OVER w, lag(units, -1) OVER w, lead(units, 0) OVER w FROM sales
WINDOW w AS (PARTITION BY region ORDER BY id);
= id: int | lag(units, 1, NULL) OVER (PARTITION BY region ORDER BY id ASC NULLS FIRST ROWS BETWEEN -1 FOLLOWING AND -1 FOLLOWING): int | lead(units, 2, (- id)) OVER (PARTITION BY region ORDER BY id ASC NULLS FIRST ROWS BETWEEN 2 FOLLOWING AND 2 FOLLOWING): int | lag(units, -1, NULL) OVER (PARTITION BY region ORDER BY id ASC NULLS FIRST ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING): int | lead(units, 0, NULL) OVER (PARTITION BY region ORDER BY id ASC NULLS FIRST ROWS BETWEEN 0 FOLLOWING AND 0 FOLLOWING): int
| 1 | NULL | 30 | NULL | 10
| 2 | 10 | 30 | 30 | NULL
| 3 | NULL | -3 | 30 | 30
| 4 | 30 | -4 | NULL | 30
| 5 | NULL | -5 | 7 | 5
| 6 | 5 | -6 | NULL | 7
| 7 | NULL | -7 | 2 | NULL
| 8 | NULL | -8 | NULL | 2

SELECT id, lag(units) IGNORE NULLS OVER w AS a, lead(units, 2) IGNORE NULLS OVER w AS b, nth_value(units, 2) IGNORE NULLS OVER w,
  first(units, true) OVER w AS c, last(units) IGNORE NULLS OVER w AS d FROM sales WINDOW w AS (ORDER BY id);
= id: int | a: int | b: int | nth_value(units, 2) ignore nulls OVER (ORDER BY id ASC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | c: int | d: int
| 1 | NULL | 30 | NULL | 10 | 10
| 2 | 10 | 30 | NULL | 10 | 10
| 3 | 10 | 5 | 30 | 10 | 30
| 4 | 30 | 7 | 30 | 10 | 30
| 5 | 30 | 2 | 30 | 10 | 5
| 6 | 5 | NULL | 30 | 10 | 7
| 7 | 7 | NULL | 30 | 10 | 7
| 8 | 7 | NULL | 30 | 10 | 2

-- The default frame takes in the row's peers.
SELECT id, sum(units) OVER (PARTITION BY region ORDER BY day), count(*) OVER (PARTITION BY region), avg(price) OVER () FROM sales;
= id: int | sum(units) OVER (PARTITION BY region ORDER BY day ASC NULLS FIRST RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): bigint | count(1) OVER (PARTITION BY region ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): bigint | avg(price) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): decimal(7,6)
| 1 | 10 | 4 | 3.227143
| 2 | 10 | 4 | 3.227143
| 3 | 40 | 4 | 3.227143
| 4 | 70 | 4 | 3.227143
| 5 | 12 | 2 | 3.227143
| 6 | 7 | 2 | 3.227143
| 7 | NULL | 2 | 3.227143
| 8 | 2 | 2 | 3.227143

SELECT id, sum(price) OVER (ORDER BY id ROWS 2 PRECEDING), max(region) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING),
  count(units) OVER (ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM sales;
= id: int | sum(price) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN 2 PRECEDING AND CURRENT ROW): decimal(13,2) | max(region) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN 2 FOLLOWING AND 3 FOLLOWING): string | count(units) OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING): bigint
| 1 | 1.50 | 'north' | 6
| 2 | 3.75 | 'south' | 5
| 3 | 3.75 | 'south' | 5
| 4 | 2.35 | 'south' | 4
| 5 | 10.09 | NULL | 3
| 6 | 13.09 | NULL | 2
| 7 | 13.99 | NULL | 1
| 8 | 8.75 | NULL | 1

-- Ranges of values.
SELECT id, sum(units) OVER (ORDER BY day RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING),
  count(*) OVER (ORDER BY day DESC NULLS FIRST RANGE BETWEEN INTERVAL '1' MONTH PRECEDING AND CURRENT ROW) AS b,
  count(*) OVER (ORDER BY price RANGE BETWEEN 1 PRECEDING AND 0.5 FOLLOWING) FROM sales;
= id: int | sum(units) OVER (ORDER BY day ASC NULLS FIRST RANGE BETWEEN 2 PRECEDING AND 1 FOLLOWING): bigint | b: bigint | count(1) OVER (ORDER BY price ASC NULLS FIRST RANGE BETWEEN (- 1) FOLLOWING AND 0.5 FOLLOWING): bigint
| 1 | 15 | 6 | 2
| 2 | 15 | 6 | 2
| 3 | 35 | 2 | 1
| 4 | 30 | 1 | 1
| 5 | 15 | 4 | 1
| 6 | 7 | 1 | 2
| 7 | 45 | 3 | 3
| 8 | 2 | 1 | 1

SELECT id, count(*) OVER (ORDER BY CAST(day AS TIMESTAMP) RANGE BETWEEN INTERVAL '36' HOUR PRECEDING AND CURRENT ROW) AS n FROM sales;
= id: int | n: bigint
| 1 | 2
| 2 | 2
| 3 | 2
| 4 | 1
| 5 | 3
| 6 | 1
| 7 | 2
| 8 | 1

-- Windows come after grouping and HAVING.
SELECT region, sum(units) AS total, rank() OVER (ORDER BY sum(units) DESC), sum(sum(units)) OVER () FROM sales GROUP BY region HAVING total > 2;
= region: string | total: bigint | RANK() OVER (ORDER BY sum(units) DESC NULLS LAST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int | sum(sum(units)) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING): bigint
| 'north' | 70 | 1 | 82
| 'south' | 12 | 2 | 82

-- A filter on a partition key may pass the window, and no other.
SELECT * FROM (SELECT id, region, row_number() OVER (PARTITION BY region ORDER BY id) AS n FROM sales) WHERE region = 'north' AND id > 2;
= id: int | region: string | n: int
| 3 | 'north' | 3
| 4 | 'north' | 4

-- A limit in a correlated subquery counts the rows of each outer row.
SELECT id, (SELECT b.id FROM sales b WHERE b.id > a.id AND b.region = a.region ORDER BY b.id LIMIT 1) AS following FROM sales a;
= id: int | following: int
| 1 | 2
| 2 | 3
| 3 | 4
| 4 | NULL
| 5 | 6
| 6 | NULL
| 7 | NULL
| 8 | NULL

SELECT id FROM sales WHERE NOT EXISTS (SELECT 1 FROM sales WHERE id > 100 LIMIT 1) AND id < 3;
= id: int
| 1
| 2

SELECT count(*), sum(n), sum(running), sum(recent) FROM (SELECT
  row_number() OVER w AS n, sum(id) OVER w AS running, min(id * 7919 % 1000) OVER (PARTITION BY id % 97 ORDER BY id ROWS 100 PRECEDING) AS recent
  FROM range(20000) WINDOW w AS (PARTITION BY id % 97 ORDER BY id));
= count(1): bigint | sum(n): bigint | sum(running): bigint | sum(recent): bigint
| 20000 | 2071863 | 13844830128 | 1339711

SELECT id, rank() OVER (ORDER BY id) FROM sales WHERE id < 0;
= id: int | RANK() OVER (ORDER BY id ASC NULLS FIRST ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW): int

-- Mistakes.
SELECT rank() FROM sales;
! WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE

SELECT upper(region) OVER () FROM sales;
! UNSUPPORTED_EXPR_FOR_WINDOW

SELECT count(DISTINCT units) OVER () FROM sales;
! DISTINCT_WINDOW_FUNCTION_UNSUPPORTED

SELECT sum(units) OVER nowhere FROM sales;
! MISSING_WINDOW_SPECIFICATION

SELECT sum(units) OVER (ORDER BY id, day RANGE 1 PRECEDING) FROM sales;
! DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER

SELECT sum(units) OVER (ORDER BY id ROWS BETWEEN 2 FOLLOWING AND 1 FOLLOWING) FROM sales;
! DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON

SELECT ntile(0) OVER (ORDER BY id) FROM sales;
! DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE

SELECT region, sum(units) OVER () FROM sales GROUP BY region;
! MISSING_AGGREGATION

-- Dates are no distance apart that is finer than days.
SELECT count(*) OVER (ORDER BY x RANGE INTERVAL '24' HOUR PRECEDING) AS n FROM VALUES (date'2020-01-01') AS t(x);
! DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE

SELECT count(*) OVER (ORDER BY x RANGE INTERVAL '1 2' DAY TO HOUR PRECEDING) AS n FROM VALUES (date'2020-01-01') AS t(x);
! DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE
