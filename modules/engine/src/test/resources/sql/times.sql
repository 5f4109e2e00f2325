SET spark.sql.timeType.enabled = true;
CREATE TEMPORARY VIEW times AS SELECT * FROM VALUES (TIME '00:00'), (TIME '1:02:03.456789 pm'), (TIME '23:59:59.5'), (NULL) AS t(t);
SELECT t, hour(t), minute(t), second(t), extract(SECOND FROM t), CAST(t AS INT) AS seconds, CAST(t AS DECIMAL(8, 2)) AS exact, CAST(t AS TIME(2)) AS coarse, hash(t) FROM times ORDER BY t;
= t: time(6) | hour(t): int | minute(t): int | second(t): int | extract(SECOND FROM t): decimal(8,6) | seconds: int | exact: decimal(8,2) | coarse: time(2) | hash(t): int
> NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | 42
> 00:00:00 | 0 | 0 | 0 | 0.000000 | 0 | 0.00 | 00:00:00 | -1670924195
> 13:02:03.456789 | 13 | 2 | 3 | 3.456789 | 46923 | 46923.46 | 13:02:03.45 | -866766298
> 23:59:59.5 | 23 | 59 | 59 | 59.500000 | 86399 | 86399.50 | 23:59:59.5 | 1898803665

SELECT time_trunc('minute', t), time_diff('SECOND', TIME '12:00', t), t - TIME '12:00' AS since, make_timestamp_ntz(DATE '2024-02-29', t) AS moment FROM times;
= time_trunc(minute, t): time(6) | time_diff(SECOND, TIME '12:00:00', t): bigint | since: interval hour to second | moment: timestamp_ntz
| 00:00:00 | -43200 | INTERVAL '-12:00:00' HOUR TO SECOND | 2024-02-29 00:00:00
| 13:02:00 | 3723 | INTERVAL '01:02:03.456789' HOUR TO SECOND | 2024-02-29 13:02:03.456789
| 23:59:00 | 43199 | INTERVAL '11:59:59.5' HOUR TO SECOND | 2024-02-29 23:59:59.5
| NULL | NULL | NULL | NULL

SELECT min(t), max(t), count(DISTINCT t) FROM times WHERE t > '00:00:01';
= min(t): time(6) | max(t): time(6) | count(DISTINCT t): bigint
| 13:02:03.456789 | 23:59:59.5 | 2

SELECT TIME '12:00' + INTERVAL '1:30' HOUR TO MINUTE, TIME '12:00' - INTERVAL 0.5 SECONDS, make_time(1, 2, 3.5), to_time('7.08', 'H.mm');
= TIME '12:00:00' + INTERVAL '01:30' HOUR TO MINUTE: time(6) | TIME '12:00:00' - INTERVAL '00.5' SECOND: time(6) | make_time(1, 2, 3.5): time(6) | to_time(7.08, H.mm): time(6)
| 13:30:00 | 11:59:59.5 | 01:02:03.5 | 07:08:00

SELECT text, try_to_time(text), try_cast(text AS TIME) AS cast FROM VALUES ('T7'), ('7'), (' 7:8 '), ('12:00:00 AM'), ('24:00'), ('7:08:09Z'), ('2024-01-01 07:08:09') AS t(text);
= text: string | try_to_time(to_time(text)): time(6) | cast: time(6)
| ' 7:8 ' | 07:08:00 | 07:08:00
| '12:00:00 AM' | 00:00:00 | 00:00:00
| '2024-01-01 07:08:09' | NULL | NULL
| '24:00' | NULL | NULL
| '7' | NULL | NULL
| '7:08:09Z' | NULL | NULL
| 'T7' | 07:00:00 | 07:00:00

SELECT TIME '23:00' + INTERVAL 1 HOUR;
! DATETIME_OVERFLOW

SELECT make_time(1, 2, 60);
! DATETIME_FIELD_OUT_OF_BOUNDS.WITHOUT_SUGGESTION

SELECT to_time('noon');
! CANNOT_PARSE_TIME

SELECT CAST('noon' AS TIME);
! CAST_INVALID_INPUT

SELECT CAST('12:00' AS TIME(7));
! UNSUPPORTED_TIME_PRECISION

SELECT CAST(TIME '12:00' AS TINYINT);
! CAST_OVERFLOW

SELECT time_trunc('day', TIME '12:00');
! INVALID_PARAMETER_VALUE.TIME_UNIT

SELECT extract(DAY FROM TIME '12:00');
! INVALID_EXTRACT_FIELD
