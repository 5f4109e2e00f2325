SET TIME ZONE 'Europe/London';
SELECT make_ym_interval(1, -14), make_dt_interval(1, -1, 61, 0.25), make_dt_interval(), make_interval(1, 2, 3, 4, 5, 6, 7.5);
= make_ym_interval(1, -14): interval year to month | make_dt_interval(1, -1, 61, 0.25): interval day to second | make_dt_interval(0, 0, 0, 0.000000): interval day to second | make_interval(1, 2, 3, 4, 5, 6, 7.5): interval
| INTERVAL '-0-2' YEAR TO MONTH | INTERVAL '1 00:01:00.25' DAY TO SECOND | INTERVAL '0 00:00:00' DAY TO SECOND | 1 years 2 months 25 days 5 hours 6 minutes 7.5 seconds

SELECT make_ym_interval(200000000);
! INTERVAL_ARITHMETIC_OVERFLOW.WITHOUT_SUGGESTION

SELECT make_interval(200000000);
! ARITHMETIC_OVERFLOW

SELECT try_make_interval(200000000);
= try_make_interval(200000000, 0, 0, 0, 0, 0, 0.000000): interval
| NULL

CREATE TEMPORARY VIEW spans AS SELECT id, CAST(text AS INTERVAL) AS span FROM VALUES (1, '1 month 1 day'), (2, 'interval -1 years -1 days -1.5 seconds'),
  (3, '25 Hours 1 millisecond'), (4, '0 weeks'), (5, '1.5 days'), (6, NULL), (7, '1 day 1 month'), (8, '-1 month -1 day -1 second') AS t(id, text);
SELECT id, span, -span, span + span AS twice, span * 1.5, span / 7, hash(span) FROM spans;
= id: int | span: interval | (- span): interval | twice: interval | multiply_interval(span, 1.5): interval | divide_interval(span, 7): interval | hash(span): int
| 1 | 1 months 1 days | -1 months -1 days | 2 months 2 days | 1 months 1 days 12 hours | 3 hours 25 minutes 42.857143 seconds | 984563458
| 2 | -1 years -1 days -1.5 seconds | 1 years 1 days 1.5 seconds | -2 years -2 days -3 seconds | -1 years -6 months -1 days -12 hours -2.25 seconds | -1 months -3 hours -25 minutes -43.071429 seconds | 1308399412
| 3 | 25 hours 0.001 seconds | -25 hours -0.001 seconds | 50 hours 0.002 seconds | 37 hours 30 minutes 0.0015 seconds | 3 hours 34 minutes 17.143 seconds | -1289116943
| 4 | 0 seconds | 0 seconds | 0 seconds | 0 seconds | 0 seconds | 1954791903
| 5 | NULL | NULL | NULL | NULL | NULL | 42
| 6 | NULL | NULL | NULL | NULL | NULL | 42
| 7 | 1 months 1 days | -1 months -1 days | 2 months 2 days | 1 months 1 days 12 hours | 3 hours 25 minutes 42.857143 seconds | 984563458
| 8 | -1 months -1 days -1 seconds | 1 months 1 days 1 seconds | -2 months -2 days -2 seconds | -1 months -1 days -12 hours -1.5 seconds | -3 hours -25 minutes -43 seconds | -388788193

SELECT id, extract(YEAR FROM span) AS y, extract(MONTH FROM span) AS m, extract(DAY FROM span) AS d, extract(HOUR FROM span) AS h, extract(SECOND FROM span) AS s FROM spans;
= id: int | y: int | m: tinyint | d: int | h: tinyint | s: decimal(8,6)
| 1 | 0 | 1 | 1 | 0 | 0.000000
| 2 | -1 | 0 | -1 | 0 | -1.500000
| 3 | 0 | 0 | 1 | 1 | 0.001000
| 4 | 0 | 0 | 0 | 0 | 0.000000
| 5 | NULL | NULL | NULL | NULL | NULL
| 6 | NULL | NULL | NULL | NULL | NULL
| 7 | 0 | 1 | 1 | 0 | 0.000000
| 8 | 0 | -1 | -1 | 0 | -1.000000

SELECT id, TIMESTAMP '2024-02-29 12:00:00' + span AS later, TIMESTAMP_NTZ '2024-04-01 00:00:00' - span AS earlier, '2024-03-30' + span AS text FROM spans;
= id: int | later: timestamp | earlier: timestamp_ntz | text: string
| 1 | 2024-03-30 12:00:00 | 2024-02-29 00:00:00 | '2024-05-01 00:00:00'
| 2 | 2023-02-27 11:59:58.5 | 2025-04-02 00:00:01.5 | '2023-03-28 23:59:58.5'
| 3 | 2024-03-01 13:00:00.001 | 2024-03-30 22:59:59.999 | '2024-03-31 02:00:00.001'
| 4 | 2024-02-29 12:00:00 | 2024-04-01 00:00:00 | '2024-03-30 00:00:00'
| 5 | NULL | NULL | NULL
| 6 | NULL | NULL | NULL
| 7 | 2024-03-30 12:00:00 | 2024-02-29 00:00:00 | '2024-05-01 00:00:00'
| 8 | 2024-01-28 11:59:59 | 2024-05-02 00:00:01 | '2024-02-27 23:59:59'

SELECT span, count(*) FROM spans GROUP BY span;
= span: interval | count(1): bigint
| -1 months -1 days -1 seconds | 1
| -1 years -1 days -1.5 seconds | 1
| 0 seconds | 1
| 1 months 1 days | 2
| 25 hours 0.001 seconds | 1
| NULL | 2

SELECT DATE '2024-01-31' + make_interval(0, 1, 0, 1);
= DATE '2024-01-31' + make_interval(0, 1, 0, 1, 0, 0, 0.000000): date
| 2024-03-01

SELECT DATE '2024-01-31' + make_interval(0, 0, 0, 0, 1);
! INVALID_INTERVAL_WITH_MICROSECONDS_ADDITION

SELECT span / 0 FROM spans;
! INTERVAL_DIVIDED_BY_ZERO

SELECT span FROM spans ORDER BY span;
! DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT span = span FROM spans;
! DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT max(span) FROM spans;
! DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT span + INTERVAL 1 DAY FROM spans;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT sum(d), avg(d), sum(m), avg(m) FROM VALUES (INTERVAL 1 DAY, INTERVAL 1 YEAR), (INTERVAL '-1' SECOND, INTERVAL 1 MONTH), (NULL, NULL) AS t(d, m);
= sum(d): interval day to second | avg(d): interval day to second | sum(m): interval year to month | avg(m): interval year to month
| INTERVAL '0 23:59:59' DAY TO SECOND | INTERVAL '0 11:59:59.5' DAY TO SECOND | INTERVAL '1-1' YEAR TO MONTH | INTERVAL '0-7' YEAR TO MONTH

SET spark.sql.ansi.enabled = false;
SELECT id, DATE '2024-01-31' + span AS later, span / 0 AS nothing FROM spans;
= id: int | later: date | nothing: interval
| 1 | 2024-03-01 | NULL
| 2 | 2023-01-29 | NULL
| 3 | 2024-02-01 | NULL
| 4 | 2024-01-31 | NULL
| 5 | NULL | NULL
| 6 | NULL | NULL
| 7 | 2024-03-01 | NULL
| 8 | 2023-12-29 | NULL

SELECT make_interval(200000000);
= make_interval(200000000, 0, 0, 0, 0, 0, 0.000000): interval
| NULL
