-- Pipe syntax, filtered stars, samples, hints, and the settings that change how a query is read.
CREATE TEMPORARY VIEW sales AS SELECT * FROM VALUES ('north', 'tea', 2023, 10), ('north', 'tea', 2024, 20), ('north', 'jam', 2024, 5), ('south', 'tea', 2023, 7), ('south', NULL, 2024, 1), ('south', 'tea', 2023, NULL) AS t(region, item, year, amount);
CREATE TEMPORARY VIEW shops AS SELECT * FROM VALUES ('north', 2), ('south', 1), ('west', 3) AS t(area, staff);
FROM shops;
= area: string | staff: int
| 'north' | 2
| 'south' | 1
| 'west' | 3

FROM shops SELECT area WHERE staff > 1;
= area: string
| 'north'
| 'west'

FROM sales |> WHERE amount > 1 |> EXTEND amount * 2 AS twice |> SET year = year - 2000 |> DROP item |> AS s |> AGGREGATE sum(s.twice) AS total GROUP BY region, 2 |> ORDER BY total DESC |> LIMIT 2;
= region: string | year: int | total: bigint
> 'north' | 24 | 50
> 'north' | 23 | 20

FROM shops s |> SET staff = staff + 10 |> SELECT s.staff, staff;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

FROM shops s |> DROP area |> SELECT s.area;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

FROM shops |> LEFT JOIN sales ON area = region |> SELECT DISTINCT area |> EXCEPT (SELECT 'north') |> UNION ALL VALUES ('east');
= area: string
| 'east'
| 'south'
| 'west'

FROM sales |> SELECT year, amount |> PIVOT (sum(amount) FOR year IN (2023, 2024)) |> UNPIVOT (v FOR k IN (`2023`, `2024`));
= k: string | v: bigint
| '2023' | 17
| '2024' | 26

FROM shops |> SELECT sum(staff);
! PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION

FROM shops |> AGGREGATE staff;
! PIPE_OPERATOR_AGGREGATE_EXPRESSION_CONTAINS_NO_AGGREGATE_FUNCTION

FROM shops |> SELECT area |> WHERE staff > 1;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT * EXCEPT (item, sales.year) FROM sales WHERE amount = 20;
= region: string | amount: int
| 'north' | 20

SELECT * EXCEPT (s.b.c), s.* EXCEPT (b) FROM (SELECT named_struct('a', 1, 'b', named_struct('c', 2, 'd', 3)) AS s);
= s: struct<a:int,b:struct<d:int>> | a: int
| {1, {3}} | 1

SELECT * EXCEPT (area, area) FROM shops;
! EXCEPT_OVERLAPPING_COLUMNS

SELECT * EXCEPT (nothing) FROM shops;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT year, item FROM sales INTERSECT ALL VALUES (2023, 'tea'), (2023, 'tea'), (2024, NULL), (2024, NULL);
= year: int | item: string
| 2023 | 'tea'
| 2023 | 'tea'
| 2024 | NULL

SELECT year, item FROM sales EXCEPT ALL VALUES (2023, 'tea'), (2024, NULL), (2024, NULL);
= year: int | item: string
| 2023 | 'tea'
| 2023 | 'tea'
| 2024 | 'jam'
| 2024 | 'tea'

SELECT count(*), sum(id) FROM range(0, 1000, 1, 3) r |> UNION ALL SELECT count(*), sum(id) FROM (SELECT * FROM range(0, 1000, 1, 3)) TABLESAMPLE (30 PERCENT) REPEATABLE (7);
= count(1): bigint | sum(id): bigint
| 1000 | 499500
| 310 | 153043

SELECT count(*), sum(id) FROM (SELECT * FROM range(0, 1000, 1, 2)) TABLESAMPLE (BUCKET 1 OUT OF 4) REPEATABLE (1);
= count(1): bigint | sum(id): bigint
| 253 | 115018

SELECT count(*) FROM sales TABLESAMPLE (2 ROWS);
= count(1): bigint
| 2

SELECT * FROM sales TABLESAMPLE (120 PERCENT);
! _LEGACY_ERROR_TEMP_0064

SELECT spark_partition_id() AS p FROM range(0, 2, 1, 2) UNION ALL SELECT spark_partition_id() FROM range(0, 2, 1, 2);
= p: int
| 0
| 0
| 1
| 1

SELECT id, spark_partition_id() AS p FROM (SELECT /*+ REPARTITION(3, id) */ * FROM range(5));
= id: bigint | p: int
| 0 | 1
| 1 | 2
| 2 | 2
| 3 | 0
| 4 | 2

SELECT max(spark_partition_id) FROM (SELECT spark_partition_id() AS spark_partition_id FROM (SELECT /*+ COALESCE(2) */ * FROM range(0, 8, 1, 8)));
= max(spark_partition_id): int
| 1

SELECT /*+ BROADCAST(shops), made_up(1) REPARTITION(2) */ area FROM shops JOIN sales ON area = region GROUP BY area ORDER BY area;
= area: string
> 'north'
> 'south'

SET spark.sql.parser.quotedRegexColumnNames=true;
SELECT `.*A.*`, s.`(item)?+.+` FROM sales s WHERE amount = 20;
= year: int | amount: int | region: string | year: int | amount: int
| 2024 | 20 | 'north' | 2024 | 20

SET spark.sql.ansi.doubleQuotedIdentifiers=true;
SELECT "area" AS "a""b" FROM "shops";
= a"b: string
| 'north'
| 'south'
| 'west'

SET spark.sql.legacy.setopsPrecedence.enabled=true;
SELECT 1 UNION SELECT 2 INTERSECT SELECT 2;
= 1: int
| 2

SET spark.sql.legacy.parser.havingWithoutGroupByAsWhere=true;
SELECT staff AS n FROM shops HAVING n > 1;
= n: int
| 2
| 3

SET spark.sql.groupByOrdinal=false;
SELECT count(*) FROM shops GROUP BY 5;
= count(1): bigint
| 3

SET spark.sql.orderByOrdinal=false;
SELECT area FROM shops ORDER BY 7, staff;
= area: string
> 'south'
> 'north'
> 'west'

SELECT area FROM shops WHERE (area, staff) NOT IN (('north', 2), ('south', 5));
= area: string
| 'south'
| 'west'

SELECT 'a' AS pair FROM VALUES (array(1, 2)) AS t(pair) GROUP BY pair ORDER BY pair[0];
= pair: string
> 'a'
