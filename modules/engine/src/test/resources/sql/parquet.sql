-- Files that the engine writes and reads back: every type, filters that statistics can answer, and partitions.
WRITE typed AS SELECT * FROM VALUES
  (true, -128Y, 32767S, -1, 9223372036854775807, 1.5F, -2.5D, 1.25, 1234567890123.45, -12345678901234567890.123456, 'é', X'00FF',
   DATE '1969-12-31', TIMESTAMP '2024-02-29 01:02:03.456789', TIMESTAMP_NTZ '1960-01-01 00:00:00.5'),
  (false, 1Y, -1S, 2147483647, -5L, CAST('NaN' AS FLOAT), CAST('-0.0' AS DOUBLE), -9.99, 0, 1, '', X'',
   DATE '2024-01-01', TIMESTAMP '1969-12-31 23:59:59.999999', TIMESTAMP_NTZ '2024-01-01 00:00:00'),
  (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
  AS t(p, y, s, i, l, f, d, small, medium, wide, text, bytes, day, moment, clock);
SELECT * FROM typed;
= p: boolean | y: tinyint | s: smallint | i: int | l: bigint | f: float | d: double | small: decimal(3,2) | medium: decimal(15,2) | wide: decimal(26,6) | text: string | bytes: binary | day: date | moment: timestamp | clock: timestamp_ntz
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| false | 1 | -1 | 2147483647 | -5 | NaN | -0.0 | -9.99 | 0.00 | 1.000000 | '' | X'' | 2024-01-01 | 1969-12-31 23:59:59.999999 | 2024-01-01 00:00:00
| true | -128 | 32767 | -1 | 9223372036854775807 | 1.5 | -2.5 | 1.25 | 1234567890123.45 | -12345678901234567890.123456 | 'é' | X'00FF' | 1969-12-31 | 2024-02-29 01:02:03.456789 | 1960-01-01 00:00:00.5

SELECT y FROM typed WHERE f > 100;
= y: tinyint
| 1

SELECT y FROM typed WHERE d = 0;
= y: tinyint
| 1

SELECT y FROM typed WHERE wide < 0 AND small > 1.2 AND medium >= 1234567890123.45;
= y: tinyint
| -128

SELECT y FROM typed WHERE text > 'z' AND bytes > X'00';
= y: tinyint
| -128

SELECT y FROM typed WHERE moment < TIMESTAMP '1970-01-01 00:00:00' AND day > '2000-01-01' AND NOT p;
= y: tinyint
| 1

SELECT y FROM typed WHERE y < 1000 AND i > -3000000000;
= y: tinyint
| -128
| 1

SELECT count(*) FROM typed WHERE text IS NULL;
= count(1): bigint
| 1

SELECT y FROM typed WHERE i <=> NULL OR i = -1;
= y: tinyint
| -128
| NULL

SELECT count(*) FROM parquet.`${folder}/typed`;
= count(1): bigint
| 3

SELECT * FROM parquet.`${folder}/missing`;
! PATH_NOT_FOUND

WRITE typed AS SELECT 1 AS n;
! PATH_ALREADY_EXISTS

WRITE no_rows AS SELECT id, 'x' AS s FROM range(0);
SELECT * FROM no_rows;
= id: bigint | s: string

WRITE orders AS SELECT id, id * 7919 % 1009 AS customer, concat('status-', nullif(id % 5, 4)) AS status, concat('note ', id * 31 % 99991) AS note,
  CAST(id % 10007 * 0.01 AS DECIMAL(15, 2)) AS price, date_add(DATE '2020-01-01', CAST(id DIV 100 AS INT)) AS day,
  if(id BETWEEN 30000 AND 90000, NULL, id % 3) AS gappy FROM range(120000);
WRITE customers AS SELECT id AS customer, concat('name-', id) AS name, CAST(id % 7 AS STRING) AS segment FROM range(1000);
SELECT count(*), sum(id), sum(customer), count(status), sum(length(note)) AS letters, sum(price), max(day), sum(gappy) FROM orders;
= count(1): bigint | sum(id): bigint | sum(customer): bigint | count(status): bigint | letters: bigint | sum(price): decimal(25,2) | max(day): date | sum(gappy): bigint
| 120000 | 7199940000 | 60480893 | 96000 | 1186384 | 5999432.34 | 2023-04-14 | 60000

SELECT * FROM orders WHERE id IN (0, 65536, 119999, 120000);
= id: bigint | customer: bigint | status: string | note: string | price: decimal(15,2) | day: date | gappy: bigint
| 0 | 0 | 'status-0' | 'note 0' | 0.00 | 2020-01-01 | 0
| 119999 | 926 | NULL | 'note 20302' | 99.22 | 2023-04-14 | 2
| 65536 | 434 | 'status-1' | 'note 31796' | 54.94 | 2021-10-17 | NULL

SELECT count(*), sum(price), min(note) FROM orders WHERE day BETWEEN DATE '2021-01-01' AND DATE '2021-01-31' AND price < 50;
= count(1): bigint | sum(price): decimal(25,2) | min(note): string
| 0 | NULL | NULL

SELECT count(*) FROM orders WHERE id < 0 OR id > 500000;
= count(1): bigint
| 0

SELECT count(*), sum(id) FROM orders WHERE gappy IS NULL;
= count(1): bigint | sum(id): bigint
| 60001 | 3600060000

SELECT count(*), sum(id) FROM orders WHERE gappy <> 1 AND status NOT IN ('status-0', 'status-2');
= count(1): bigint | sum(id): bigint
| 16000 | 959992000

SELECT count(*) FROM orders WHERE status = 'status-11';
= count(1): bigint
| 0

SELECT count(*), sum(id) FROM orders WHERE coalesce(status, 'none') = 'none' AND note LIKE 'note 99%';
= count(1): bigint | sum(id): bigint
| 263 | 16177112

SELECT status, gappy, count(*), sum(price), avg(price) FROM orders GROUP BY status, gappy;
= status: string | gappy: bigint | count(1): bigint | sum(price): decimal(25,2) | avg(price): decimal(19,6)
| 'status-0' | 0 | 3999 | 199961.89 | 50.002973
| 'status-0' | 1 | 4000 | 199960.98 | 49.990245
| 'status-0' | 2 | 4000 | 199861.05 | 49.965263
| 'status-0' | NULL | 12001 | 600082.87 | 50.002739
| 'status-1' | 0 | 4000 | 199901.05 | 49.975263
| 'status-1' | 1 | 4000 | 200101.33 | 50.025333
| 'status-1' | 2 | 4000 | 200000.98 | 50.000245
| 'status-1' | NULL | 12000 | 599903.29 | 49.991941
| 'status-2' | 0 | 4000 | 200040.98 | 50.010245
| 'status-2' | 1 | 4000 | 199840.98 | 49.960245
| 'status-2' | 2 | 4000 | 200041.26 | 50.010315
| 'status-2' | NULL | 12000 | 599923.22 | 49.993602
| 'status-3' | 0 | 4000 | 199981.19 | 49.995298
| 'status-3' | 1 | 4000 | 200080.98 | 50.020245
| 'status-3' | 2 | 4000 | 199880.98 | 49.970245
| 'status-3' | NULL | 12000 | 599943.15 | 49.995263
| NULL | 0 | 4000 | 199920.98 | 49.980245
| NULL | 1 | 4000 | 199921.12 | 49.980280
| NULL | 2 | 4000 | 200120.98 | 50.030245
| NULL | NULL | 12000 | 599963.08 | 49.996923

SELECT id, note FROM orders ORDER BY price DESC, id LIMIT 3;
= id: bigint | note: string
> 10006 | 'note 10213'
> 20013 | 'note 20457'
> 30020 | 'note 30701'

SELECT id FROM orders ORDER BY gappy NULLS FIRST, id DESC LIMIT 2;
= id: bigint
> 90000
> 89999

-- A dictionary holds values that the selected rows do not, and a function that can fail must not see them.
SELECT sum(1000 DIV customer) AS total FROM orders WHERE customer <> 0;
= total: bigint
| 840595

SELECT sum(CASE WHEN gappy > 0 THEN 10 DIV gappy END) AS total FROM orders;
= total: bigint
| 300000

-- Joins hand filters to the scan, which must not drop rows that an outer or anti join keeps.
SELECT status, count(*), sum(price) FROM orders JOIN customers USING (customer) WHERE segment = '3' AND name LIKE '%7' GROUP BY status;
= status: string | count(1): bigint | sum(price): decimal(25,2)
| 'status-0' | 356 | 18270.08
| 'status-1' | 357 | 17865.68
| 'status-2' | 357 | 17462.61
| 'status-3' | 356 | 17966.95
| NULL | 358 | 17663.74

SELECT count(*), count(name) FROM orders o LEFT JOIN customers c ON o.customer = c.customer AND segment = '3';
= count(1): bigint | count(name): bigint
| 120000 | 17007

SELECT count(*), sum(id) FROM orders o ANTI JOIN customers c ON o.customer = c.customer;
= count(1): bigint | sum(id): bigint
| 1071 | 64252146

SELECT count(*), sum(id) FROM orders JOIN VALUES ('status-1'), (NULL) AS t(wanted) ON status <=> wanted;
= count(1): bigint | sum(id): bigint
| 48000 | 2880000000

SELECT count(*) FROM orders JOIN customers USING (customer) WHERE name = 'nobody';
= count(1): bigint
| 0

SELECT count(*) FROM (SELECT * FROM orders ORDER BY id LIMIT 10) JOIN customers USING (customer) WHERE segment = '0';
= count(1): bigint
| 2

SELECT name, sum(price) AS total FROM orders JOIN customers USING (customer) GROUP BY name ORDER BY total DESC, name LIMIT 3;
= name: string | total: decimal(25,2)
> 'name-600' | 6009.51
> 'name-753' | 6008.32
> 'name-9' | 6008.21

-- Partition columns come last, with the type that their folder names suggest.
WRITE parted PARTITIONED BY (year, place) AS SELECT 2022L + id % 3 AS year,
  CASE id % 4 WHEN 0 THEN 'a b' WHEN 1 THEN 'x/y=z%' WHEN 2 THEN 'plain' END AS place, id FROM range(1200);
SELECT * FROM parted WHERE id < 5;
= id: bigint | year: int | place: string
| 0 | 2022 | 'a b'
| 1 | 2023 | 'x/y=z%'
| 2 | 2024 | 'plain'
| 3 | 2022 | NULL
| 4 | 2023 | 'a b'

SELECT year, place, count(*), sum(id) FROM parted WHERE year > 2022 GROUP BY year, place;
= year: int | place: string | count(1): bigint | sum(id): bigint
| 2023 | 'a b' | 100 | 59800
| 2023 | 'plain' | 100 | 60400
| 2023 | 'x/y=z%' | 100 | 59500
| 2023 | NULL | 100 | 60100
| 2024 | 'a b' | 100 | 60200
| 2024 | 'plain' | 100 | 59600
| 2024 | 'x/y=z%' | 100 | 59900
| 2024 | NULL | 100 | 60500

SELECT count(*) FROM parted WHERE place IS NULL AND year % 2 = 0;
= count(1): bigint
| 200

SELECT count(*) FROM parted WHERE year = 2023 OR id < 10;
= count(1): bigint
| 407

SELECT count(*) FROM parted WHERE year = 1999;
= count(1): bigint
| 0

SELECT DISTINCT year FROM parted;
= year: int
| 2022
| 2023
| 2024

SELECT count(*), sum(id) FROM parted JOIN VALUES (2024), (2030) AS t(year) USING (year);
= count(1): bigint | sum(id): bigint
| 400 | 240200

SELECT * FROM parquet.`${folder}/parted/year=2023` WHERE id < 5;
= id: bigint | place: string
| 1 | 'x/y=z%'
| 4 | 'a b'

WRITE daily PARTITIONED BY (day) AS SELECT id, date_add(DATE '2024-02-28', CAST(id AS INT)) AS day FROM range(3);
SELECT * FROM daily WHERE day >= '2024-02-29';
= id: bigint | day: date
| 1 | 2024-02-29
| 2 | 2024-03-01

SET spark.sql.parquet.compression.codec = zstd;
WRITE with_zstd AS SELECT * FROM customers;
SET spark.sql.parquet.compression.codec = gzip;
WRITE with_gzip AS SELECT * FROM with_zstd;
SET spark.sql.parquet.compression.codec = lz4;
WRITE with_lz4 AS SELECT * FROM with_gzip;
SET spark.sql.parquet.compression.codec = none;
WRITE with_none AS SELECT * FROM with_lz4;
SELECT count(*), sum(customer), max(name) FROM with_none;
= count(1): bigint | sum(customer): bigint | max(name): string
| 1000 | 499500 | 'name-999'
