CREATE TEMPORARY VIEW a AS SELECT * FROM VALUES (1, 'x'), (1, 'x'), (1, 'x'), (2, 'y'), (NULL, 'z'), (NULL, 'z'), (3, NULL) AS t(n, s);
CREATE TEMPORARY VIEW b AS SELECT * FROM VALUES (1, 'x'), (1, 'x'), (2, 'other'), (NULL, 'z'), (4, NULL) AS t(m, t);
SELECT * FROM a UNION ALL SELECT * FROM b;
= n: int | s: string
| 1 | 'x'
| 1 | 'x'
| 1 | 'x'
| 1 | 'x'
| 1 | 'x'
| 2 | 'other'
| 2 | 'y'
| 3 | NULL
| 4 | NULL
| NULL | 'z'
| NULL | 'z'
| NULL | 'z'

SELECT * FROM a UNION SELECT * FROM b;
= n: int | s: string
| 1 | 'x'
| 2 | 'other'
| 2 | 'y'
| 3 | NULL
| 4 | NULL
| NULL | 'z'

SELECT * FROM a INTERSECT SELECT * FROM b;
= n: int | s: string
| 1 | 'x'
| NULL | 'z'

SELECT * FROM a EXCEPT SELECT * FROM b;
= n: int | s: string
| 2 | 'y'
| 3 | NULL

SELECT * FROM b MINUS SELECT * FROM a;
= m: int | t: string
| 2 | 'other'
| 4 | NULL

SELECT * FROM a EXCEPT SELECT * FROM b WHERE false;
= n: int | s: string
| 1 | 'x'
| 2 | 'y'
| 3 | NULL
| NULL | 'z'

SELECT * FROM a WHERE false UNION ALL SELECT * FROM b;
= n: int | s: string
| 1 | 'x'
| 1 | 'x'
| 2 | 'other'
| 4 | NULL
| NULL | 'z'

SELECT 1 AS n UNION SELECT 2 INTERSECT SELECT 3;
= n: int
| 1

SELECT 1 AS n UNION SELECT 1 UNION ALL SELECT 1;
= n: int
| 1
| 1

SELECT 1 AS n UNION ALL SELECT 2 EXCEPT SELECT 1;
= n: int
| 2

SELECT 1 AS n, NULL AS s UNION ALL SELECT 2.5, 'x' UNION ALL SELECT 3L, NULL;
= n: decimal(21,1) | s: string
| 1.0 | NULL
| 2.5 | 'x'
| 3.0 | NULL

SELECT 1 AS n UNION SELECT 1D;
= n: double
| 1.0

SELECT 1 AS n UNION ALL SELECT '2';
= n: bigint
| 1
| 2

SELECT n FROM a UNION SELECT m FROM b ORDER BY n DESC LIMIT 3;
= n: int
> 4
> 3
> 2

(SELECT n FROM a ORDER BY n DESC LIMIT 1) UNION ALL (SELECT m FROM b ORDER BY m DESC LIMIT 1);
= n: int
| 3
| 4

SELECT s FROM (SELECT * FROM a UNION ALL SELECT * FROM b) WHERE n = 2;
= s: string
| 'other'
| 'y'

SELECT s FROM (SELECT * FROM a UNION SELECT * FROM b);
= s: string
| 'other'
| 'x'
| 'y'
| 'z'
| NULL
| NULL

SELECT x, y FROM (SELECT n AS x, n AS y FROM a WHERE n = 2 UNION ALL SELECT m, m + 1 FROM b WHERE m = 4) WHERE y > 1;
= x: int | y: int
| 2 | 2
| 4 | 5

SELECT count(*) FROM (SELECT * FROM a UNION ALL SELECT * FROM a UNION ALL SELECT 1, 'x');
= count(1): bigint
| 15

SELECT side, count(*) FROM (SELECT 'a' AS side, n FROM a UNION ALL SELECT 'b', m FROM b) u JOIN range(3) ON n = id GROUP BY side;
= side: string | count(1): bigint
| 'a' | 4
| 'b' | 3

SELECT count(*), sum(id) FROM (SELECT * FROM range(0, 120000, 2) UNION SELECT * FROM range(0, 120000, 3));
= count(1): bigint | sum(id): bigint
| 80000 | 4799940000

SELECT count(*), sum(id) FROM (SELECT * FROM range(0, 120000, 2) EXCEPT SELECT * FROM range(0, 120000, 3));
= count(1): bigint | sum(id): bigint
| 40000 | 2400000000

SELECT n FROM a UNION SELECT * FROM b;
! NUM_COLUMNS_MISMATCH

SELECT n FROM a UNION SELECT DATE '2024-01-01';
! INCOMPATIBLE_COLUMN_TYPE

-- A name that the left side has twice for one column means the first.
CREATE TEMP VIEW duos AS VALUES (1, 2), (2, 1), (3, 0), (NULL, 5) AS t(a, b);
SELECT a FROM (SELECT a, a FROM duos UNION ALL SELECT a, b FROM duos);
= a: int
| 1
| 1
| 2
| 2
| 3
| 3
| NULL
| NULL

SELECT a FROM (SELECT a, a FROM duos UNION SELECT a, b FROM duos);
= a: int
| 1
| 1
| 2
| 2
| 3
| 3
| NULL
| NULL

SELECT * FROM (SELECT a, a FROM duos UNION ALL SELECT a, b FROM duos);
= a: int | a: int
| 1 | 1
| 1 | 2
| 2 | 1
| 2 | 2
| 3 | 0
| 3 | 3
| NULL | 5
| NULL | NULL

SELECT a FROM (SELECT a, b AS a FROM duos UNION ALL SELECT a, b FROM duos);
! AMBIGUOUS_REFERENCE

SELECT a FROM (SELECT a, a FROM duos UNION ALL SELECT 1.5, 7L);
! AMBIGUOUS_REFERENCE

WITH twice AS (SELECT a, a FROM duos UNION SELECT a, a FROM duos) SELECT a FROM twice;
= a: int
| 1
| 2
| 3
| NULL
