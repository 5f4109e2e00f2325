SET TIME ZONE 'Europe/Amsterdam';
CREATE TEMPORARY VIEW moments AS SELECT * FROM VALUES
  (1, TIMESTAMP '2024-03-31 01:59:59.987654'), (2, TIMESTAMP '2024-10-27 02:30:00+01:00'), (3, TIMESTAMP '0987-09-05 12:00:00.05'),
  (4, TIMESTAMP '+12345-12-31 00:07:08'), (5, TIMESTAMP '-0044-03-15 23:00:00'), (6, NULL) AS t(id, at);
SELECT id, date_format(at, 'yyyy-MM-dd HH:mm:ss.SSSSSS XXX') AS full, date_format(at, 'EEEE d MMMM y G') AS words FROM moments;
= id: int | full: string | words: string
| 1 | '2024-03-31 01:59:59.987654 +01:00' | 'Sunday 31 March 2024 AD'
| 2 | '2024-10-27 02:30:00.000000 +01:00' | 'Sunday 27 October 2024 AD'
| 3 | '0987-09-05 12:00:00.050000 +00:17' | 'Wednesday 5 September 987 AD'
| 4 | '+12345-12-31 00:07:08.000000 +01:00' | 'Monday 31 December 12345 AD'
| 5 | '-0044-03-15 23:00:00.000000 +00:17' | 'Thursday 15 March 45 BC'
| 6 | NULL | NULL

SELECT id, date_format(at, 'yy/M/d h:m:s a K k') AS brief, date_format(at, 'QQQ q D F S SSSSSSSSS') AS rare FROM moments;
= id: int | brief: string | rare: string
| 1 | '24/3/31 1:59:59 AM 1 1' | 'Q1 1 91 3 9 987654000'
| 2 | '24/10/27 2:30:0 AM 2 2' | 'Q4 4 301 6 0 000000000'
| 3 | '87/9/5 12:0:0 PM 0 12' | 'Q3 3 248 5 0 050000000'
| 4 | '45/12/31 12:7:8 AM 0 24' | 'Q4 4 365 3 0 000000000'
| 5 | '44/3/15 11:0:0 PM 11 23' | 'Q1 1 75 1 0 000000000'
| 6 | NULL | NULL

SELECT id, date_format(at, "'at' H 'o''clock'[ Z] xx") AS quoted, date_format(at, 'VV z O') AS zone FROM moments WHERE id < 3;
= id: int | quoted: string | zone: string
| 1 | 'at 1 o'clock +0100 +0100' | 'Europe/Amsterdam CET GMT+1'
| 2 | 'at 2 o'clock +0100 +0100' | 'Europe/Amsterdam CET GMT+1'

SELECT date_format(DATE '2024-02-29', pattern) FROM VALUES ('MMM'), ('dd.LL'), ('MMM'), (''), (NULL) AS t(pattern);
= date_format(DATE '2024-02-29', pattern): string
| ''
| '29.02'
| 'Feb'
| 'Feb'
| NULL

SELECT from_unixtime(seconds), from_unixtime(seconds, 'yyyy-MM') FROM VALUES (0L), (-1L), (253402300800L), (NULL) AS t(seconds);
= from_unixtime(seconds, yyyy-MM-dd HH:mm:ss): string | from_unixtime(seconds, yyyy-MM): string
| '+10000-01-01 01:00:00' | '+10000-01'
| '1970-01-01 00:59:59' | '1970-01'
| '1970-01-01 01:00:00' | '1970-01'
| NULL | NULL

-- Patterns that are refused.
SELECT date_format(now(), 'YYYY-MM-dd');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION

SELECT date_format(now(), 'MMMMM');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION

SELECT date_format(now(), 'n');
! INVALID_DATETIME_PATTERN.ILLEGAL_CHARACTER

SELECT date_format(now(), "'open");
! INVALID_DATETIME_PATTERN.WITH_SUGGESTION

SELECT to_timestamp('Mon', 'EEE');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION

SELECT to_timestamp_ntz('Mon', 'EEE');
! INVALID_DATETIME_PATTERN.WITH_SUGGESTION

SELECT try_to_timestamp('1', 'ddd');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION

-- Parsing.
SELECT text, try_to_timestamp(text, 'dd/MM/yyyy HH:mm:ss') AS parsed FROM VALUES ('29/02/2024 13:14:15'), ('29/02/2023 13:14:15'),
  ('1/02/2024 13:14:15'), ('31/03/2024 02:30:00'), ('01/01/2024 24:00:00'), ('01/01/2024 00:00:00 '), ('01/01/+12345 00:00:00'), (''), (NULL) AS t(text);
= text: string | parsed: timestamp
| '' | NULL
| '01/01/+12345 00:00:00' | +12345-01-01 00:00:00
| '01/01/2024 00:00:00 ' | NULL
| '01/01/2024 24:00:00' | NULL
| '1/02/2024 13:14:15' | NULL
| '29/02/2023 13:14:15' | NULL
| '29/02/2024 13:14:15' | 2024-02-29 13:14:15
| '31/03/2024 02:30:00' | 2024-03-31 03:30:00
| NULL | NULL

SELECT text, try_to_timestamp(text, 'yyyy-M-d[ H:mm[:ss.SSS]]') AS parsed FROM VALUES ('2024-2-9'), ('2024-02-09 7:05'), ('2024-12-09 17:05:01.5'),
  ('2024-12-09 17:05:01.1234'), ('2024-012-009 017:05:01.5'), ('2024-2-9 7') AS t(text);
= text: string | parsed: timestamp
| '2024-012-009 017:05:01.5' | 2024-12-09 17:05:01.5
| '2024-02-09 7:05' | 2024-02-09 07:05:00
| '2024-12-09 17:05:01.1234' | NULL
| '2024-12-09 17:05:01.5' | 2024-12-09 17:05:01.5
| '2024-2-9 7' | NULL
| '2024-2-9' | 2024-02-09 00:00:00

SELECT to_timestamp('20240229131415123', 'yyyyMMddHHmmssSSS') AS a, to_timestamp('29 FEB 24 1 pm', 'd MMM yy h a') AS b, to_timestamp('60', 'D') AS c,
  to_timestamp('2024 +05:30', 'yyyy XXX') AS d, to_timestamp('2024 Asia/Tokyo', 'yyyy VV') AS e, to_timestamp('PM', 'a') AS f;
! CANNOT_PARSE_TIMESTAMP

SELECT to_date('2024-02-29 23:00 -05', 'yyyy-MM-dd HH:mm X'), to_timestamp_ntz('2024-03-31 02:30', 'yyyy-MM-dd HH:mm'), to_timestamp(1.5);
= to_date(2024-02-29 23:00 -05, yyyy-MM-dd HH:mm X): date | to_timestamp_ntz(2024-03-31 02:30, yyyy-MM-dd HH:mm): timestamp_ntz | to_timestamp(1.5): timestamp
| 2024-03-01 | 2024-03-31 02:30:00 | 1970-01-01 01:00:01.5

SELECT to_timestamp(DATE '2024-01-01', 'y') AS a, to_timestamp(TIMESTAMP_NTZ '2024-01-01', 'y') AS b, to_timestamp_ntz(TIMESTAMP '2024-01-01', 'y') AS c,
  to_timestamp_ntz(DATE '2024-01-01', 'y') AS d, to_date(TIMESTAMP '2024-01-01 00:30:00', 'y') AS e;
= a: timestamp | b: timestamp | c: timestamp_ntz | d: timestamp_ntz | e: date
| 2024-01-01 00:00:00 | 2024-01-01 01:00:00 | 2023-12-31 23:00:00 | 2023-12-31 23:00:00 | 2024-01-01

SELECT unix_timestamp('2024-10-27 02:30:00'), unix_timestamp(DATE '2024-01-01'), to_unix_timestamp(TIMESTAMP '1969-12-31 23:59:59.5Z'), unix_timestamp() > 0 AS now;
= unix_timestamp(2024-10-27 02:30:00, yyyy-MM-dd HH:mm:ss): bigint | unix_timestamp(DATE '2024-01-01', yyyy-MM-dd HH:mm:ss): bigint | to_unix_timestamp(TIMESTAMP '1970-01-01 00:59:59.5', yyyy-MM-dd HH:mm:ss): bigint | now: boolean
| 1729989000 | 1704063600 | 0 | true

SELECT to_timestamp('2024-02-30', 'yyyy-MM-dd');
! CANNOT_PARSE_TIMESTAMP

SELECT to_date('soon');
! CAST_INVALID_INPUT

SELECT unix_timestamp(1);
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT try_to_date('soon'), try_to_date('soon', 'y'), try_to_timestamp('soon');
= try_to_date(soon): date | try_to_date(soon, y): date | try_to_timestamp(soon): timestamp
| NULL | NULL | NULL

SET spark.sql.ansi.enabled = false;
SELECT to_timestamp('2024-02-30', 'yyyy-MM-dd'), to_date('x', 'y'), unix_timestamp('x'), to_timestamp('x');
= to_timestamp(2024-02-30, yyyy-MM-dd): timestamp | to_date(x, y): date | unix_timestamp(x, yyyy-MM-dd HH:mm:ss): bigint | to_timestamp(x): timestamp
| NULL | NULL | NULL | NULL

SELECT to_date('2024', 'YYYY');
! INCONSISTENT_BEHAVIOR_CROSS_VERSION.DATETIME_PATTERN_RECOGNITION
