CREATE TEMPORARY VIEW clicks AS SELECT who, CAST(at AS TIMESTAMP) AS at FROM VALUES ('a', '2024-01-01 00:04'), ('a', '2024-01-01 00:09'), ('a', '2024-01-01 00:09'),
  ('a', '2024-01-01 00:14'), ('a', '2024-01-01 00:20'), ('b', '2024-01-01 00:10'), ('b', '1969-12-31 23:59:59'), (NULL, '2024-01-01 00:17'), ('b', NULL) AS t(who, at);
SELECT who, window.start, window.end, count(*) FROM clicks GROUP BY who, window(at, '10 minutes');
= who: string | start: timestamp | end: timestamp | count(1): bigint
| 'a' | 2024-01-01 00:00:00 | 2024-01-01 00:10:00 | 3
| 'a' | 2024-01-01 00:10:00 | 2024-01-01 00:20:00 | 1
| 'a' | 2024-01-01 00:20:00 | 2024-01-01 00:30:00 | 1
| 'b' | 1969-12-31 23:50:00 | 1970-01-01 00:00:00 | 1
| 'b' | 2024-01-01 00:10:00 | 2024-01-01 00:20:00 | 1
| NULL | 2024-01-01 00:10:00 | 2024-01-01 00:20:00 | 1

SELECT window, count(*) FROM clicks GROUP BY window(at, '10 minutes', '4 minutes', '-1 minute') ORDER BY window.start;
= window: struct<start:timestamp,end:timestamp> | count(1): bigint
> {1969-12-31 23:51:00, 1970-01-01 00:01:00} | 1
> {1969-12-31 23:55:00, 1970-01-01 00:05:00} | 1
> {1969-12-31 23:59:00, 1970-01-01 00:09:00} | 1
> {2023-12-31 23:55:00, 2024-01-01 00:05:00} | 1
> {2023-12-31 23:59:00, 2024-01-01 00:09:00} | 1
> {2024-01-01 00:03:00, 2024-01-01 00:13:00} | 4
> {2024-01-01 00:07:00, 2024-01-01 00:17:00} | 4
> {2024-01-01 00:11:00, 2024-01-01 00:21:00} | 3
> {2024-01-01 00:15:00, 2024-01-01 00:25:00} | 2
> {2024-01-01 00:19:00, 2024-01-01 00:29:00} | 1

SELECT *, window(at, '1 day') FROM clicks WHERE who = 'b';
= who: string | at: timestamp | window: struct<start:timestamp,end:timestamp>
| 'b' | 1969-12-31 23:59:59 | {1969-12-31 00:00:00, 1970-01-01 00:00:00}
| 'b' | 2024-01-01 00:10:00 | {2024-01-01 00:00:00, 2024-01-02 00:00:00}

SELECT window(CAST(at AS TIMESTAMP_NTZ), '1 hour', '30 minutes').start AS start FROM clicks WHERE who = 'b';
= start: timestamp_ntz
| 1969-12-31 23:00:00
| 1969-12-31 23:30:00
| 2023-12-31 23:30:00
| 2024-01-01 00:00:00

SELECT window_time(window), n FROM (SELECT window, count(*) AS n FROM clicks GROUP BY window(at, '10 minutes'));
= window_time(window): timestamp | n: bigint
| 1969-12-31 23:59:59.999999 | 1
| 2024-01-01 00:09:59.999999 | 3
| 2024-01-01 00:19:59.999999 | 3
| 2024-01-01 00:29:59.999999 | 1

SELECT window(window, '20 minutes') AS longer, sum(n) FROM (SELECT window, count(*) AS n FROM clicks GROUP BY window(at, '5 minutes')) GROUP BY window(window, '20 minutes');
= longer: struct<start:timestamp,end:timestamp> | sum(n): bigint
| {1969-12-31 23:40:00, 1970-01-01 00:00:00} | 1
| {2024-01-01 00:00:00, 2024-01-01 00:20:00} | 6
| {2024-01-01 00:20:00, 2024-01-01 00:40:00} | 1

SELECT who, session_window.start, session_window.end, count(*) FROM clicks GROUP BY who, session_window(at, '5 minutes');
= who: string | start: timestamp | end: timestamp | count(1): bigint
| 'a' | 2024-01-01 00:04:00 | 2024-01-01 00:19:00 | 4
| 'a' | 2024-01-01 00:20:00 | 2024-01-01 00:25:00 | 1
| 'b' | 1969-12-31 23:59:59 | 1970-01-01 00:04:59 | 1
| 'b' | 2024-01-01 00:10:00 | 2024-01-01 00:15:00 | 1
| NULL | 2024-01-01 00:17:00 | 2024-01-01 00:22:00 | 1

SELECT session_window, count(*) FROM clicks GROUP BY session_window(at, CASE who WHEN 'a' THEN '1 minute' WHEN 'b' THEN '9 minutes' ELSE '-1 minute' END);
= session_window: struct<start:timestamp,end:timestamp> | count(1): bigint
| {1969-12-31 23:59:59, 1970-01-01 00:08:59} | 1
| {2024-01-01 00:04:00, 2024-01-01 00:05:00} | 1
| {2024-01-01 00:09:00, 2024-01-01 00:19:00} | 4
| {2024-01-01 00:20:00, 2024-01-01 00:21:00} | 1

SELECT session_window(at, '5 minutes') FROM clicks WHERE who = 'b';
= session_window: struct<start:timestamp,end:timestamp>
| {1969-12-31 23:59:59, 1970-01-01 00:04:59}
| {2024-01-01 00:10:00, 2024-01-01 00:15:00}

SELECT window(at, '1 hour'), count(*) FROM clicks;
! MISSING_GROUP_BY

SELECT window(at, '1 hour', '2 hours') FROM clicks;
! DATATYPE_MISMATCH.PARAMETER_CONSTRAINT_VIOLATION

SELECT window(at, 'a while') FROM clicks;
! CANNOT_PARSE_INTERVAL
