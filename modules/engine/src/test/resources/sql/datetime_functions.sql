SET TIME ZONE 'America/New_York';
CREATE TEMPORARY VIEW days AS SELECT * FROM VALUES (DATE '2024-02-29'), (DATE '1969-12-31'), (DATE '1900-02-01'), (NULL) AS t(d);
SELECT d, last_day(d), next_day(d, 'th'), next_day(d, 'Sunday'), dayname(d), monthname(d), unix_date(d), date_from_unix_date(unix_date(d) + 1) AS next FROM days;
= d: date | last_day(d): date | next_day(d, th): date | next_day(d, Sunday): date | dayname(d): string | monthname(d): string | unix_date(d): int | next: date
| 1900-02-01 | 1900-02-28 | 1900-02-08 | 1900-02-04 | 'Thu' | 'Feb' | -25536 | 1900-02-02
| 1969-12-31 | 1969-12-31 | 1970-01-01 | 1970-01-04 | 'Wed' | 'Dec' | -1 | 1970-01-01
| 2024-02-29 | 2024-02-29 | 2024-03-07 | 2024-03-03 | 'Thu' | 'Feb' | 19782 | 2024-03-01
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT next_day(DATE '2024-01-01', 'Thurs');
! ILLEGAL_DAY_OF_WEEK

SELECT unix_date('2024-01-01');
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

-- The clocks went forward on 10 March 2024, and back on 3 November.
CREATE TEMPORARY VIEW moments AS SELECT * FROM VALUES (TIMESTAMP '2024-03-09 02:30:00'), (TIMESTAMP '2024-11-02 01:30:00'), (TIMESTAMP '2024-01-31 23:59:59.5'), (NULL) AS t(at);
SELECT at, timestampadd(DAY, 1, at) AS a, timestampadd(HOUR, 24, at) AS b, timestampadd(MINUTE, 1500, at) AS c, dateadd(MONTH, 1, at) AS d, timestampadd(WEEK, -1, at) AS e FROM moments;
= at: timestamp | a: timestamp | b: timestamp | c: timestamp | d: timestamp | e: timestamp
| 2024-01-31 23:59:59.5 | 2024-02-01 23:59:59.5 | 2024-02-01 23:59:59.5 | 2024-02-02 00:59:59.5 | 2024-02-29 23:59:59.5 | 2024-01-24 23:59:59.5
| 2024-03-09 02:30:00 | 2024-03-10 03:30:00 | 2024-03-10 03:30:00 | 2024-03-10 04:30:00 | 2024-04-09 02:30:00 | 2024-03-02 02:30:00
| 2024-11-02 01:30:00 | 2024-11-03 01:30:00 | 2024-11-03 01:30:00 | 2024-11-03 01:30:00 | 2024-12-02 01:30:00 | 2024-10-26 01:30:00
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT at, timestampdiff(HOUR, at, '2024-03-10 12:00') AS a, datediff(MONTH, at, '2024-12-02 01:29:59') AS b, timestampdiff(QUARTER, at, '2023-11-02 01:30:01') AS c FROM moments;
= at: timestamp | a: bigint | b: bigint | c: bigint
| 2024-01-31 23:59:59.5 | 924 | 10 | 0
| 2024-03-09 02:30:00 | 33 | 8 | -1
| 2024-11-02 01:30:00 | -5677 | 0 | -3
| NULL | NULL | NULL | NULL

SELECT at, months_between(at, '2023-02-28'), months_between('2024-03-10 12:00', at, false) FROM moments;
= at: timestamp | months_between(at, 2023-02-28, true): double | months_between(2024-03-10 12:00, at, false): double
| 2024-01-31 23:59:59.5 | 11.0 | 1.3051079002389487
| 2024-03-09 02:30:00 | 12.39045699 | 0.043682795698924734
| 2024-11-02 01:30:00 | 20.16330645 | -7.729166666666667
| NULL | NULL | NULL

SELECT timestampadd(YEAR, 300000, TIMESTAMP '2024-01-01');
! DATETIME_OVERFLOW

SELECT timestampadd('DAY', 1, now());
! INVALID_PARAMETER_VALUE.DATETIME_UNIT

SELECT timestampadd(DAYOFYEAR, 1, TIMESTAMP_NTZ '2024-03-09 02:30:00');
= timestampadd(DAYOFYEAR, 1, TIMESTAMP_NTZ '2024-03-09 02:30:00'): timestamp_ntz
| 2024-03-10 02:30:00

SELECT zone, from_utc_timestamp('2024-03-31 01:30', zone) AS a, to_utc_timestamp('2024-03-31 02:30', zone) AS b, to_utc_timestamp('2224-10-31 02:30', zone) AS c,
  convert_timezone(zone, 'Asia/Kolkata', '1890-10-27 02:30') AS d FROM VALUES ('Europe/Paris'), ('-3:30'), ('PST'), (NULL) AS t(zone);
= zone: string | a: timestamp | b: timestamp | c: timestamp | d: timestamp_ntz
| '-3:30' | 2024-03-30 22:00:00 | 2024-03-31 06:00:00 | 2224-10-31 06:00:00 | 1890-10-27 11:21:10
| 'Europe/Paris' | 2024-03-31 03:30:00 | 2024-03-31 00:30:00 | 2224-10-31 01:30:00 | 1890-10-27 07:41:49
| 'PST' | 2024-03-30 18:30:00 | 2024-03-31 09:30:00 | 2224-10-31 09:30:00 | 1890-10-27 15:51:10
| NULL | NULL | NULL | NULL | NULL

SELECT convert_timezone('UTC', TIMESTAMP_NTZ '2024-11-03 01:30:00'), current_timezone();
= convert_timezone(current_timezone(), UTC, TIMESTAMP_NTZ '2024-11-03 01:30:00'): timestamp_ntz | current_timezone(): string
| 2024-11-03 05:30:00 | 'America/New_York'

SELECT from_utc_timestamp('2024-01-01', 'Mars/Olympus');
! INVALID_TIMEZONE

SELECT timestamp_seconds(-1), timestamp_seconds(1.000001), timestamp_seconds(double('nan')), timestamp_millis(-1), timestamp_micros(1);
= timestamp_seconds(-1): timestamp | timestamp_seconds(1.000001): timestamp | timestamp_seconds(nan): timestamp | timestamp_millis(-1): timestamp | timestamp_micros(1): timestamp
| 1969-12-31 18:59:59 | 1969-12-31 19:00:01.000001 | NULL | 1969-12-31 18:59:59.999 | 1969-12-31 19:00:00.000001

SELECT unix_seconds(at), unix_millis(at), unix_micros(at) FROM VALUES (TIMESTAMP '1969-12-31 23:59:59.9995Z'), (NULL) AS t(at);
= unix_seconds(at): bigint | unix_millis(at): bigint | unix_micros(at): bigint
| -1 | -1 | -500
| NULL | NULL | NULL

SELECT timestamp_seconds('1');
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT s, try_make_timestamp(2024, 3, 10, 2, 59, s) AS a, try_make_timestamp_ntz(2024, 3, 10, 2, 59, s) AS b, try_make_timestamp_ltz(2024, 3, 10, 2, 59, s, 'UTC') AS c
FROM VALUES (0.5), (60), (60.5), (61), (-1), (NULL) AS t(s);
= s: decimal(11,1) | a: timestamp | b: timestamp_ntz | c: timestamp
| -1.0 | NULL | NULL | NULL
| 0.5 | 2024-03-10 03:59:00.5 | 2024-03-10 02:59:00.5 | 2024-03-09 21:59:00.5
| 60.0 | 2024-03-10 03:00:00 | 2024-03-10 03:00:00 | 2024-03-09 22:00:00
| 60.5 | NULL | NULL | NULL
| 61.0 | NULL | NULL | NULL
| NULL | NULL | NULL | NULL

SELECT make_timestamp(2023, 2, 29, 0, 0, 0);
! DATETIME_FIELD_OUT_OF_BOUNDS.WITH_SUGGESTION

SELECT make_timestamp(2024, 1, 1, 0, 0, 60.5);
! INVALID_FRACTION_OF_SECOND

SELECT make_timestamp(DATE '2024-01-01');
= make_timestamp(DATE '2024-01-01'): timestamp
| 2024-01-01 00:00:00

SELECT CAST('epoch' AS TIMESTAMP), to_date('Epoch UTC'), CAST('tomorrow' AS DATE) - DATE 'yesterday' AS two, CAST(concat('to', 'day') AS DATE) = current_date AS same;
= CAST(epoch AS TIMESTAMP): timestamp | to_date(Epoch UTC): date | two: interval day | same: boolean
| 1969-12-31 19:00:00 | 1970-01-01 | INTERVAL '2' DAY | true

SELECT date_part(field, now()) FROM VALUES ('year') AS t(field);
! NON_FOLDABLE_ARGUMENT

SELECT timestampadd(HOUR, 24, TIMESTAMP '2024-03-09 12:00:00') AS hours, timestampadd(DAY, 1, TIMESTAMP '2024-03-09 12:00:00') AS day;
= hours: timestamp | day: timestamp
| 2024-03-10 13:00:00 | 2024-03-10 12:00:00

SELECT try_make_timestamp(2024, 1, 1, 0, 0, 0, concat('+', id * 10)) AS moment FROM range(1, 3);
= moment: timestamp
| 2023-12-31 09:00:00
| NULL

SET spark.sql.timestampType = TIMESTAMP_NTZ;
SELECT TIMESTAMP '2024-03-10 02:30:00', TIMESTAMP '2024-03-10 02:30:00Z', CAST('2024-03-10' AS TIMESTAMP), to_timestamp('2024', 'y'), make_timestamp(2024, 3, 10, 2, 30, 0, 'UTC');
= TIMESTAMP_NTZ '2024-03-10 02:30:00': timestamp_ntz | TIMESTAMP '2024-03-09 21:30:00': timestamp | CAST(2024-03-10 AS TIMESTAMP_NTZ): timestamp_ntz | to_timestamp(2024, y): timestamp_ntz | make_timestamp(2024, 3, 10, 2, 30, 0, UTC): timestamp_ntz
| 2024-03-10 02:30:00 | 2024-03-09 21:30:00 | 2024-03-10 00:00:00 | 2024-01-01 00:00:00 | 2024-03-10 02:30:00

RESET spark.sql.timestampType;
SET spark.sql.ansi.enabled = false;
SELECT make_timestamp(2023, 2, 29, 0, 0, 0), next_day('2024-01-01', 'x'), date_add('2024-01-01', '2');
= make_timestamp(2023, 2, 29, 0, 0, 0): timestamp | next_day(2024-01-01, x): date | date_add(2024-01-01, 2): date
| NULL | NULL | 2024-01-03

SELECT date_add('2024-01-01', '2.5');
! SECOND_FUNCTION_ARGUMENT_NOT_INTEGER

SET TIME ZONE '+8:00';
SELECT current_timezone(), from_unixtime(0);
= current_timezone(): string | from_unixtime(0, yyyy-MM-dd HH:mm:ss): string
| '+8:00' | '1970-01-01 08:00:00'
