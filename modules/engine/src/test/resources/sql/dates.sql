CREATE TEMPORARY VIEW days AS SELECT CAST(s AS DATE) AS d FROM VALUES
  ('2024-01-31'), ('2024-02-29'), ('1969-12-31'), ('1900-03-01'), ('2021-01-03'), (NULL) AS t(s);
CREATE TEMPORARY VIEW moments AS SELECT CAST(s AS TIMESTAMP) AS t FROM VALUES
  ('2024-03-30 12:30:45.5'), ('1969-12-31 23:59:59.999999'), (NULL) AS t(s);
SELECT d, year(d), quarter(d), month(d), day(d), dayofweek(d), dayofyear(d) FROM days;
= d: date | year(d): int | quarter(d): int | month(d): int | day(d): int | dayofweek(d): int | dayofyear(d): int
| 1900-03-01 | 1900 | 1 | 3 | 1 | 5 | 60
| 1969-12-31 | 1969 | 4 | 12 | 31 | 4 | 365
| 2021-01-03 | 2021 | 1 | 1 | 3 | 1 | 3
| 2024-01-31 | 2024 | 1 | 1 | 31 | 4 | 31
| 2024-02-29 | 2024 | 1 | 2 | 29 | 5 | 60
| NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT EXTRACT(YEAR FROM d), EXTRACT(month FROM d), EXTRACT(DAY FROM d), EXTRACT(WEEK FROM d) FROM days;
= extract(YEAR FROM d): int | extract(month FROM d): int | extract(DAY FROM d): int | extract(WEEK FROM d): int
| 1900 | 3 | 1 | 9
| 1969 | 12 | 31 | 1
| 2021 | 1 | 3 | 53
| 2024 | 1 | 31 | 5
| 2024 | 2 | 29 | 9
| NULL | NULL | NULL | NULL

SELECT d + 1 AS a, d - 31 AS b, date_add(d, 365), date_sub(d, 1), datediff(d, DATE '2000-01-01') AS c, add_months(d, 1) FROM days;
= a: date | b: date | date_add(d, 365): date | date_sub(d, 1): date | c: int | add_months(d, 1): date
| 1900-03-02 | 1900-01-29 | 1901-03-01 | 1900-02-28 | -36465 | 1900-04-01
| 1970-01-01 | 1969-11-30 | 1970-12-31 | 1969-12-30 | -10958 | 1970-01-31
| 2021-01-04 | 2020-12-03 | 2022-01-03 | 2021-01-02 | 7673 | 2021-02-03
| 2024-02-01 | 2023-12-31 | 2025-01-30 | 2024-01-30 | 8796 | 2024-02-29
| 2024-03-01 | 2024-01-29 | 2025-02-28 | 2024-02-28 | 8825 | 2024-03-29
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT d + INTERVAL '1' MONTH AS a, d - INTERVAL '1' YEAR AS b, d - INTERVAL '90' DAY AS c, INTERVAL 3 MONTHS + d AS e FROM days;
= a: date | b: date | c: date | e: date
| 1900-04-01 | 1899-03-01 | 1899-12-01 | 1900-06-01
| 1970-01-31 | 1968-12-31 | 1969-10-02 | 1970-03-31
| 2021-02-03 | 2020-01-03 | 2020-10-05 | 2021-04-03
| 2024-02-29 | 2023-01-31 | 2023-11-02 | 2024-04-30
| 2024-03-29 | 2023-02-28 | 2023-12-01 | 2024-05-29
| NULL | NULL | NULL | NULL

SELECT d + INTERVAL '36' HOUR AS a, d - DATE '2024-01-01' AS b FROM days;
= a: timestamp | b: interval day
| 1900-03-02 12:00:00 | INTERVAL '-45231' DAY
| 1970-01-01 12:00:00 | INTERVAL '-19724' DAY
| 2021-01-04 12:00:00 | INTERVAL '-1093' DAY
| 2024-02-01 12:00:00 | INTERVAL '30' DAY
| 2024-03-01 12:00:00 | INTERVAL '59' DAY
| NULL | NULL

SELECT d FROM days WHERE d >= DATE '2024-01-01' AND d < DATE '2024-01-01' + INTERVAL '1' MONTH;
= d: date
| 2024-01-31

SELECT d FROM days WHERE d BETWEEN '1969-01-01' AND '2021-01-03';
= d: date
| 1969-12-31
| 2021-01-03

SELECT d, d < TIMESTAMP '2024-01-31 00:00:01' AS earlier, d IN (DATE '2024-02-29', '1969-12-31') AS listed FROM days;
= d: date | earlier: boolean | listed: boolean
| 1900-03-01 | true | false
| 1969-12-31 | true | true
| 2021-01-03 | true | false
| 2024-01-31 | true | false
| 2024-02-29 | false | true
| NULL | NULL | NULL

SELECT min(d), max(d) FROM days;
= min(d): date | max(d): date
| 1900-03-01 | 2024-02-29

SELECT hour(t), minute(t), second(t), year(t), to_date(t), EXTRACT(SECOND FROM t) FROM moments;
= hour(t): int | minute(t): int | second(t): int | year(t): int | to_date(t): date | extract(SECOND FROM t): decimal(8,6)
| 12 | 30 | 45 | 2024 | 2024-03-30 | 45.500000
| 23 | 59 | 59 | 1969 | 1969-12-31 | 59.999999
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT t + INTERVAL '1' DAY AS a, t - INTERVAL '1' MONTH AS b, t + INTERVAL '0.5' SECOND AS c, t - TIMESTAMP '2024-01-01 00:00:00' AS d FROM moments;
= a: timestamp | b: timestamp | c: timestamp | d: interval day to second
| 1970-01-01 23:59:59.999999 | 1969-11-30 23:59:59.999999 | 1970-01-01 00:00:00.499999 | INTERVAL '-19723 00:00:00.000001' DAY TO SECOND
| 2024-03-31 12:30:45.5 | 2024-02-29 12:30:45.5 | 2024-03-30 12:30:46 | INTERVAL '89 12:30:45.5' DAY TO SECOND
| NULL | NULL | NULL | NULL

SELECT INTERVAL '1' YEAR + INTERVAL '2' MONTH AS a, INTERVAL '1' DAY - INTERVAL '1' MINUTE AS b, -INTERVAL '3' DAY AS c,
  INTERVAL '1' DAY > INTERVAL '23' HOUR AS d;
= a: interval year to month | b: interval day to minute | c: interval day | d: boolean
| INTERVAL '1-2' YEAR TO MONTH | INTERVAL '0 23:59' DAY TO MINUTE | INTERVAL '-3' DAY | true

SELECT INTERVAL '1' YEAR * 1.5 AS a, INTERVAL '1' DAY / 4 AS b;
= a: interval year to month | b: interval day to second
| INTERVAL '1-6' YEAR TO MONTH | INTERVAL '0 06:00:00' DAY TO SECOND

SELECT sum(m), avg(m), max(m), sum(h), avg(h), min(h) FROM VALUES
  (INTERVAL '1' MONTH, INTERVAL '1' HOUR), (INTERVAL '2' MONTH, INTERVAL '-4' HOUR), (NULL, NULL) AS t(m, h);
= sum(m): interval month | avg(m): interval year to month | max(m): interval month | sum(h): interval hour | avg(h): interval day to second | min(h): interval hour
| INTERVAL '3' MONTH | INTERVAL '0-2' YEAR TO MONTH | INTERVAL '2' MONTH | INTERVAL '-03' HOUR | INTERVAL '-0 01:30:00' DAY TO SECOND | INTERVAL '-04' HOUR

SELECT sum(m) FROM VALUES (INTERVAL '2147483647' MONTH), (INTERVAL '1' MONTH) AS t(m);
! INTERVAL_ARITHMETIC_OVERFLOW.WITH_SUGGESTION

SELECT INTERVAL '1' YEAR + INTERVAL '1' DAY;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT d + d FROM days;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT EXTRACT(FORTNIGHT FROM d) FROM days;
! INVALID_EXTRACT_FIELD

SELECT sum(year(d) * 10000 + month(d) * 100 + day(d)) AS checksum, count(DISTINCT year(d)) AS years
FROM (SELECT date_add(DATE '1800-01-01', CAST(id AS INT)) AS d FROM range(110000));
= checksum: bigint | years: bigint
| 2145167572563 | 302

-- Clocks here went forward in the night before 31 March 2024.
SET spark.sql.session.timeZone = Europe/Amsterdam;
SELECT TIMESTAMP '2024-03-30 12:00:00' + INTERVAL '1' DAY AS a, TIMESTAMP '2024-03-31 01:30:00' + INTERVAL '1' HOUR AS b,
  TIMESTAMP '2024-03-31 02:30:00' AS c, TIMESTAMP '2024-06-01 00:00:00Z' AS d;
= a: timestamp | b: timestamp | c: timestamp | d: timestamp
| 2024-03-31 12:00:00 | 2024-03-31 03:30:00 | 2024-03-31 03:30:00 | 2024-06-01 02:00:00

SELECT CAST(TIMESTAMP '2024-06-01 23:00:00Z' AS DATE) AS a, CAST(CAST(DATE '2024-06-01' AS TIMESTAMP) AS BIGINT) AS b,
  CAST(TIMESTAMP '2024-06-01 00:00:00Z' AS TIMESTAMP_NTZ) AS c;
= a: date | b: bigint | c: timestamp_ntz
| 2024-06-02 | 1717192800 | 2024-06-01 02:00:00

-- A view keeps the time zone that it was defined with.
SELECT t FROM moments;
= t: timestamp
| 1970-01-01 00:59:59.999999
| 2024-03-30 13:30:45.5
| NULL
