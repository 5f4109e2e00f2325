-- Lateral joins, and the correlated subqueries that are refused.
CREATE TEMPORARY VIEW sales AS SELECT * FROM VALUES ('north', 'tea', 2023, 10), ('north', 'tea', 2024, 20), ('north', 'jam', 2024, 5), ('south', 'tea', 2023, 7), ('south', NULL, 2024, 1), ('south', 'tea', 2023, NULL) AS t(region, item, year, amount);
CREATE TEMPORARY VIEW shops AS SELECT * FROM VALUES ('north', 2), ('south', 1), ('west', 3) AS t(area, staff);
SELECT * FROM shops, LATERAL (SELECT staff * 2 AS hands), LATERAL (SELECT hands + 1 AS more WHERE staff > 1);
= area: string | staff: int | hands: int | more: int
| 'north' | 2 | 4 | 5
| 'west' | 3 | 6 | 7

SELECT * FROM shops LEFT JOIN LATERAL (SELECT staff + 1 AS more WHERE staff > 1) ON more < 4;
= area: string | staff: int | more: int
| 'north' | 2 | 3
| 'south' | 1 | NULL
| 'west' | 3 | NULL

SELECT * FROM shops, LATERAL (SELECT count(*) AS n, sum(amount) AS total FROM sales WHERE region = area);
= area: string | staff: int | n: bigint | total: bigint
| 'north' | 2 | 3 | 35
| 'south' | 1 | 3 | 8
| 'west' | 3 | 0 | NULL

SELECT area, amount FROM shops LEFT JOIN LATERAL (SELECT amount FROM sales WHERE region = area ORDER BY amount DESC LIMIT 2);
= area: string | amount: int
| 'north' | 10
| 'north' | 20
| 'south' | 1
| 'south' | 7
| 'west' | NULL

SELECT t.* FROM shops s, LATERAL (SELECT s.*, year FROM sales WHERE amount > staff * 5) t;
= area: string | staff: int | year: int
| 'north' | 2 | 2024
| 'south' | 1 | 2023
| 'south' | 1 | 2023
| 'south' | 1 | 2024
| 'west' | 3 | 2024

SELECT * FROM shops, LATERAL explode(array(staff, 0)) t(n) WHERE n > 1;
= area: string | staff: int | n: int
| 'north' | 2 | 2
| 'west' | 3 | 3

SELECT n FROM shops, LATERAL (SELECT staff AS n UNION SELECT 1);
= n: int
| 1
| 1
| 1
| 2
| 3

SELECT area FROM shops WHERE EXISTS (SELECT 1 FROM sales, LATERAL (SELECT amount + 1 AS n) WHERE region = area AND n > 9);
= area: string
| 'north'

SELECT n FROM VALUES (map(1, 2)), (map(1, 3)) AS t(m), LATERAL (SELECT m[1] + staff AS n FROM shops);
= n: int
| 3
| 4
| 4
| 5
| 5
| 6

SELECT * FROM shops RIGHT JOIN LATERAL (SELECT staff) ON true;
! INVALID_LATERAL_JOIN_TYPE

SELECT * FROM shops, (SELECT staff);
! UNRESOLVED_COLUMN.WITHOUT_SUGGESTION

SELECT * FROM shops, LATERAL (SELECT rand(1));
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.NON_DETERMINISTIC_LATERAL_SUBQUERIES

SELECT * FROM shops, LATERAL (SELECT count(*) FROM sales GROUP BY staff);
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

SELECT * FROM shops, LATERAL (SELECT count(*) + staff AS n FROM sales);
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.CORRELATED_REFERENCE

SELECT * FROM shops, LATERAL (SELECT a.year FROM sales a LEFT JOIN (SELECT * FROM sales WHERE amount = staff) b ON a.year = b.year);
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED

SELECT area FROM shops ORDER BY (SELECT max(amount) FROM sales WHERE region = area), area;
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY

SELECT area FROM shops ORDER BY area IN (SELECT region FROM sales), area;
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_IN_EXISTS_SUBQUERY
