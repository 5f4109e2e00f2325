SET TIME ZONE 'Europe/Amsterdam';
SET spark.sql.legacy.timeParserPolicy = LEGACY;
SELECT date_format(at, 'YYYY-ww u EEEEE yyyy-MM-dd HH:mm:ss.SSS G') FROM VALUES (TIMESTAMP '2024-12-30 01:02:03.456789'), (TIMESTAMP '1850-01-01 00:00:00'),
  (TIMESTAMP '1000-03-01 12:00:00'), (TIMESTAMP '-0044-03-15 23:00:00'), (NULL) AS t(at);
= date_format(at, YYYY-ww u EEEEE yyyy-MM-dd HH:mm:ss.SSS G): string
| '-0044-12 2 Tuesday 0045-03-15 23:00:00.000 BC'
| '1000-09 5 Friday 1000-03-01 12:00:00.000 AD'
| '1850-01 2 Tuesday 1850-01-01 00:00:00.000 AD'
| '2025-01 1 Monday 2024-12-30 01:02:03.456 AD'
| NULL

SELECT text, try_to_timestamp(text, 'MM/dd/yyyy HH:mm') AS parsed FROM VALUES ('1/2/2024 3:04'), ('01/02/2024 03:04:05 and more'), ('02/30/2024 00:00'),
  ('03/31/2024 02:30'), ('10/27/2024 02:30'), ('01/01/0001 00:00'), ('01/01/1850 10:00'), ('x'), (NULL) AS t(text);
= text: string | parsed: timestamp
| '01/01/0001 00:00' | 0001-01-01 00:00:00
| '01/01/1850 10:00' | 1850-01-01 10:00:00
| '01/02/2024 03:04:05 and more' | 2024-01-02 03:04:00
| '02/30/2024 00:00' | NULL
| '03/31/2024 02:30' | NULL
| '1/2/2024 3:04' | 2024-01-02 03:04:00
| '10/27/2024 02:30' | 2024-10-27 02:30:00
| 'x' | NULL
| NULL | NULL

SELECT to_timestamp(text, 'EEE MMM dd HH:mm:ss z yyyy') FROM VALUES ('Thu Feb 29 13:14:15 PST 2024'), ('Thu Feb 29 13:14:15 +0000 2024') AS t(text);
= to_timestamp(text, EEE MMM dd HH:mm:ss z yyyy): timestamp
| 2024-02-29 14:14:15
| 2024-02-29 22:14:15

SELECT to_date('2024-02-29 13:14', 'yyyy-MM-dd'), unix_timestamp('2024-10-27 02:30:00.5'), from_unixtime(0, 'YYYY');
= to_date(2024-02-29 13:14, yyyy-MM-dd): date | unix_timestamp(2024-10-27 02:30:00.5, yyyy-MM-dd HH:mm:ss): bigint | from_unixtime(0, YYYY): string
| 2024-02-29 | 1729992600 | '1970'

SELECT to_timestamp('x', 'yyyy');
! CANNOT_PARSE_TIMESTAMP

SELECT to_timestamp_ntz('2024 and more', 'yyyy');
! CANNOT_PARSE_TIMESTAMP
