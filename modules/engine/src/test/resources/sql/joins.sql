-- Both sides have null keys, duplicates and rows with no partner.
CREATE TEMPORARY VIEW l AS SELECT * FROM VALUES (1, 10), (2, 20), (2, 21), (3, NULL), (NULL, 50), (6, 60) AS t(k, a);
CREATE TEMPORARY VIEW r AS SELECT * FROM VALUES (2, 20), (2, 25), (3, 30), (4, 40), (NULL, 50), (6, NULL) AS t(k, b);
CREATE TEMPORARY VIEW nothing AS SELECT * FROM r WHERE b > 1000;
SELECT * FROM l JOIN r ON l.k = r.k;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30
| 6 | 60 | 6 | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l RIGHT JOIN r ON l.k = r.k;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30
| 6 | 60 | 6 | NULL
| NULL | NULL | 4 | 40
| NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN r ON l.k = r.k;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | NULL
| NULL | NULL | 4 | 40
| NULL | NULL | NULL | 50

SELECT * FROM l LEFT SEMI JOIN r ON l.k = r.k;
= k: int | a: int
| 2 | 20
| 2 | 21
| 3 | NULL
| 6 | 60

SELECT * FROM l LEFT ANTI JOIN r ON l.k = r.k;
= k: int | a: int
| 1 | 10
| NULL | 50

SELECT count(*), sum(a * b) FROM l CROSS JOIN r;
= count(1): bigint | sum((a * b)): bigint
| 36 | 26565

-- A residual condition.
SELECT * FROM l JOIN r ON l.k = r.k AND a < b;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 25

SELECT * FROM l LEFT JOIN r ON l.k = r.k AND a < b;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 25
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l RIGHT JOIN r ON l.k = r.k AND a < b;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 25
| NULL | NULL | 2 | 20
| NULL | NULL | 3 | 30
| NULL | NULL | 4 | 40
| NULL | NULL | 6 | NULL
| NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN r ON l.k = r.k AND a < b;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 25
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL
| NULL | NULL | 2 | 20
| NULL | NULL | 3 | 30
| NULL | NULL | 4 | 40
| NULL | NULL | 6 | NULL
| NULL | NULL | NULL | 50

SELECT * FROM l SEMI JOIN r ON l.k = r.k AND a > b;
= k: int | a: int
| 2 | 21

SELECT * FROM l ANTI JOIN r ON l.k = r.k AND a > b;
= k: int | a: int
| 1 | 10
| 2 | 20
| 3 | NULL
| 6 | 60
| NULL | 50

-- No equality at all.
SELECT * FROM l JOIN r ON a > b + 20;
= k: int | a: int | k: int | b: int
| 6 | 60 | 2 | 20
| 6 | 60 | 2 | 25
| 6 | 60 | 3 | 30
| NULL | 50 | 2 | 20
| NULL | 50 | 2 | 25

SELECT * FROM l LEFT JOIN r ON a > b + 20;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | NULL | NULL
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | 2 | 20
| 6 | 60 | 2 | 25
| 6 | 60 | 3 | 30
| NULL | 50 | 2 | 20
| NULL | 50 | 2 | 25

SELECT * FROM l RIGHT JOIN r ON a > b + 20;
= k: int | a: int | k: int | b: int
| 6 | 60 | 2 | 20
| 6 | 60 | 2 | 25
| 6 | 60 | 3 | 30
| NULL | 50 | 2 | 20
| NULL | 50 | 2 | 25
| NULL | NULL | 4 | 40
| NULL | NULL | 6 | NULL
| NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN r ON a > b + 20;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | NULL | NULL
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | 2 | 20
| 6 | 60 | 2 | 25
| 6 | 60 | 3 | 30
| NULL | 50 | 2 | 20
| NULL | 50 | 2 | 25
| NULL | NULL | 4 | 40
| NULL | NULL | 6 | NULL
| NULL | NULL | NULL | 50

SELECT * FROM l SEMI JOIN r ON a > b;
= k: int | a: int
| 2 | 21
| 6 | 60
| NULL | 50

SELECT * FROM l ANTI JOIN r ON a > b;
= k: int | a: int
| 1 | 10
| 2 | 20
| 3 | NULL

SELECT * FROM l JOIN r ON l.k = r.k OR a = b;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | 50

SELECT * FROM l FULL JOIN r ON false;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | NULL | NULL
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL
| NULL | NULL | 2 | 20
| NULL | NULL | 2 | 25
| NULL | NULL | 3 | 30
| NULL | NULL | 4 | 40
| NULL | NULL | 6 | NULL
| NULL | NULL | NULL | 50

-- An empty side.
SELECT * FROM l JOIN nothing n ON l.k = n.k;
= k: int | a: int | k: int | b: int

SELECT * FROM l LEFT JOIN nothing n ON l.k = n.k;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | NULL | NULL
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM nothing n LEFT JOIN l ON l.k = n.k;
= k: int | b: int | k: int | a: int

SELECT * FROM nothing n RIGHT JOIN l ON l.k = n.k;
= k: int | b: int | k: int | a: int
| NULL | NULL | 1 | 10
| NULL | NULL | 2 | 20
| NULL | NULL | 2 | 21
| NULL | NULL | 3 | NULL
| NULL | NULL | 6 | 60
| NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN nothing n ON l.k = n.k;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | NULL | NULL
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM nothing n FULL JOIN l ON a < b;
= k: int | b: int | k: int | a: int
| NULL | NULL | 1 | 10
| NULL | NULL | 2 | 20
| NULL | NULL | 2 | 21
| NULL | NULL | 3 | NULL
| NULL | NULL | 6 | 60
| NULL | NULL | NULL | 50

SELECT * FROM l SEMI JOIN nothing n ON l.k = n.k;
= k: int | a: int

SELECT * FROM l ANTI JOIN nothing n ON l.k = n.k;
= k: int | a: int
| 1 | 10
| 2 | 20
| 2 | 21
| 3 | NULL
| 6 | 60
| NULL | 50

SELECT * FROM l SEMI JOIN nothing ON true;
= k: int | a: int

SELECT * FROM l ANTI JOIN nothing ON true;
= k: int | a: int
| 1 | 10
| 2 | 20
| 2 | 21
| 3 | NULL
| 6 | 60
| NULL | 50

SELECT * FROM l LEFT JOIN nothing ON true;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | NULL | NULL
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT count(*) FROM l, nothing;
= count(1): bigint
| 0

-- A condition on one side means one thing in ON and another in WHERE.
SELECT * FROM l LEFT JOIN r ON l.k = r.k AND a > 20;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | NULL | NULL
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | NULL | NULL
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k AND b > 20;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE b > 20;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE b IS NULL;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE coalesce(b, 0) < 25;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 20
| 2 | 21 | 2 | 20
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE b > 20 OR a = 10;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30

SELECT * FROM l FULL JOIN r ON l.k = r.k AND l.k = 2;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL
| NULL | NULL | 3 | 30
| NULL | NULL | 4 | 40
| NULL | NULL | 6 | NULL
| NULL | NULL | NULL | 50

SELECT * FROM l FULL JOIN r ON l.k = r.k WHERE a > 20;
= k: int | a: int | k: int | b: int
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l ANTI JOIN r ON l.k = r.k AND a > 20;
= k: int | a: int
| 1 | 10
| 2 | 20
| 3 | NULL
| NULL | 50

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE l.k = 1;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL

SELECT l.k, one, filled FROM l LEFT JOIN (SELECT k, 1 AS one, coalesce(b, 0) AS filled FROM r) s ON l.k = s.k;
= k: int | one: int | filled: int
| 1 | NULL | NULL
| 2 | 1 | 20
| 2 | 1 | 20
| 2 | 1 | 25
| 2 | 1 | 25
| 3 | 1 | 30
| 6 | 1 | 0
| NULL | NULL | NULL

SELECT l.k, id, id IS NULL AS missing, coalesce(id, -1) AS filled FROM l LEFT JOIN range(3) ON k = id;
= k: int | id: bigint | missing: boolean | filled: bigint
| 1 | 1 | false | 1
| 2 | 2 | false | 2
| 2 | 2 | false | 2
| 3 | NULL | true | -1
| 6 | NULL | true | -1
| NULL | NULL | true | -1

SELECT count(*), count(id) FROM l LEFT JOIN range(3) ON k = id;
= count(1): bigint | count(id): bigint
| 6 | 3

SELECT * FROM l, r WHERE (l.k = r.k AND a = 20 AND b = 25) OR (l.k = r.k AND a = 60);
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 25
| 6 | 60 | 6 | NULL

-- USING and NATURAL.
SELECT * FROM l JOIN r USING (k);
= k: int | a: int | b: int
| 2 | 20 | 20
| 2 | 20 | 25
| 2 | 21 | 20
| 2 | 21 | 25
| 3 | NULL | 30
| 6 | 60 | NULL

SELECT * FROM l RIGHT JOIN r USING (k);
= k: int | a: int | b: int
| 2 | 20 | 20
| 2 | 20 | 25
| 2 | 21 | 20
| 2 | 21 | 25
| 3 | NULL | 30
| 4 | NULL | 40
| 6 | 60 | NULL
| NULL | NULL | 50

SELECT k, l.k, r.k FROM l FULL JOIN r USING (k);
= k: int | k: int | k: int
| 1 | 1 | NULL
| 2 | 2 | 2
| 2 | 2 | 2
| 2 | 2 | 2
| 2 | 2 | 2
| 3 | 3 | 3
| 4 | NULL | 4
| 6 | 6 | 6
| NULL | NULL | NULL
| NULL | NULL | NULL

SELECT * FROM l NATURAL LEFT JOIN r;
= k: int | a: int | b: int
| 1 | 10 | NULL
| 2 | 20 | 20
| 2 | 20 | 25
| 2 | 21 | 20
| 2 | 21 | 25
| 3 | NULL | 30
| 6 | 60 | NULL
| NULL | 50 | NULL

SELECT * FROM l JOIN r USING (a);
! UNRESOLVED_USING_COLUMN_FOR_JOIN

-- Kinds of key.
SELECT * FROM l JOIN r ON l.k <=> r.k;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 2 | 21 | 2 | 20
| 2 | 21 | 2 | 25
| 3 | NULL | 3 | 30
| 6 | 60 | 6 | NULL
| NULL | 50 | NULL | 50

SELECT * FROM l FULL JOIN r ON l.k <=> r.k AND a <=> b;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 20
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | 50
| NULL | NULL | 2 | 25
| NULL | NULL | 3 | 30
| NULL | NULL | 4 | 40
| NULL | NULL | 6 | NULL

SELECT * FROM l ANTI JOIN r ON l.k <=> r.k;
= k: int | a: int
| 1 | 10

SELECT * FROM l LEFT JOIN r ON l.k = r.k AND a = b;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 20
| 2 | 21 | NULL | NULL
| 3 | NULL | NULL | NULL
| 6 | 60 | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l JOIN r ON l.k + 1 = r.k * 1L;
= k: int | a: int | k: int | b: int
| 1 | 10 | 2 | 20
| 1 | 10 | 2 | 25
| 2 | 20 | 3 | 30
| 2 | 21 | 3 | 30
| 3 | NULL | 4 | 40

SELECT * FROM VALUES (''), ('a'), ('a '), ('a long key that differs late 1'), (NULL) AS x(s)
FULL JOIN VALUES (''), ('A'), ('a'), ('a long key that differs late 2'), (NULL) AS y(s) ON x.s = y.s;
= s: string | s: string
| '' | ''
| 'a ' | NULL
| 'a long key that differs late 1' | NULL
| 'a' | 'a'
| NULL | 'A'
| NULL | 'a long key that differs late 2'
| NULL | NULL
| NULL | NULL

SELECT * FROM VALUES ('ab', 'c'), ('a', 'bc') AS x(p, q) JOIN VALUES ('a', 'bc'), ('abc', '') AS y(p, q) ON x.p = y.p AND x.q = y.q;
= p: string | q: string | p: string | q: string
| 'a' | 'bc' | 'a' | 'bc'

SELECT * FROM VALUES (0D), (CAST('NaN' AS DOUBLE)), (1.5D), (-2D) AS x(d)
LEFT JOIN VALUES (CAST('-0.0' AS DOUBLE)), (CAST('NaN' AS DOUBLE)), (-2D) AS y(d) ON x.d = y.d;
= d: double | d: double
| -2.0 | -2.0
| 0.0 | -0.0
| 1.5 | NULL
| NaN | NaN

SELECT * FROM VALUES (1.5), (2.0) AS x(n) JOIN VALUES (1.500), (2.001) AS y(n) ON x.n = y.n;
= n: decimal(2,1) | n: decimal(4,3)
| 1.5 | 1.500

SELECT * FROM VALUES (1.5), (2.0) AS x(n) JOIN VALUES (1.5), (12345678901234567890123.5) AS y(n) ON x.n = y.n;
= n: decimal(2,1) | n: decimal(24,1)
| 1.5 | 1.5

SELECT * FROM VALUES (1), (18446744073709551617) AS x(n) JOIN VALUES (18446744073709551617), (36893488147419103233) AS y(n) ON x.n = y.n;
= n: decimal(20,0) | n: decimal(20,0)
| 18446744073709551617 | 18446744073709551617

SELECT * FROM VALUES (-9223372036854775808), (0), (9223372036854775807) AS x(n)
JOIN VALUES (9223372036854775807), (-9223372036854775808), (1) AS y(n) ON x.n = y.n;
= n: bigint | n: bigint
| -9223372036854775808 | -9223372036854775808
| 9223372036854775807 | 9223372036854775807

SELECT * FROM VALUES (DATE '2024-01-01', true), (DATE '2024-01-01', false) AS x(d, p) JOIN VALUES (DATE '2024-01-01', true) AS y(d, p) USING (d, p);
= d: date | p: boolean
| 2024-01-01 | true

-- Several joins.
SELECT x.a, y.a FROM l x JOIN l y ON x.k = y.k AND x.a <> y.a;
= a: int | a: int
| 20 | 21
| 21 | 20

SELECT l.a, r.b, z.a FROM l LEFT JOIN r ON l.k = r.k JOIN l z ON z.k = r.k + 3;
= a: int | b: int | a: int
| NULL | 30 | 60

SELECT l.a, r.b, z.a FROM l LEFT JOIN (r JOIN l z ON z.a = r.b) ON l.k = r.k;
= a: int | b: int | a: int
| 10 | NULL | NULL
| 20 | 20 | 20
| 21 | 20 | 20
| 50 | NULL | NULL
| 60 | NULL | NULL
| NULL | NULL | NULL

SELECT l.a, r.b, z.a FROM l LEFT JOIN r ON l.k = r.k AND a = b FULL JOIN l z ON z.k = r.k;
= a: int | b: int | a: int
| 10 | NULL | NULL
| 20 | 20 | 20
| 20 | 20 | 21
| 21 | NULL | NULL
| 50 | NULL | NULL
| 60 | NULL | NULL
| NULL | NULL | 10
| NULL | NULL | 50
| NULL | NULL | 60
| NULL | NULL | NULL
| NULL | NULL | NULL

SELECT count(*) FROM l, r, l x, r y WHERE l.k = y.k AND x.k = r.k AND r.b = y.b;
= count(1): bigint
| 9

SELECT l.k, count(*), sum(b) FROM l LEFT JOIN r ON l.k = r.k GROUP BY l.k;
= k: int | count(1): bigint | sum(b): bigint
| 1 | 1 | NULL
| 2 | 4 | 90
| 3 | 1 | 30
| 6 | 1 | NULL
| NULL | 1 | NULL
