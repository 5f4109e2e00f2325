-- Queries that a careless rewrite gets wrong.
CREATE TEMPORARY VIEW l AS SELECT * FROM VALUES (1, 10), (2, 20), (2, 0), (3, NULL), (NULL, 50) AS t(k, a);
CREATE TEMPORARY VIEW r AS SELECT * FROM VALUES (2, 20), (2, 25), (3, 0), (4, 40), (NULL, NULL) AS t(k, b);
WRITE stored AS SELECT CAST(s AS DOUBLE) AS d, CAST(n AS TINYINT) AS y, CAST(n / 4 AS DECIMAL(5, 2)) AS m, CAST(n / 10 AS FLOAT) AS f,
  date_add(DATE '2024-01-01', n) AS day, s FROM VALUES ('NaN', 1), ('-0.0', 127), ('0.0', -128), ('1.5', 2), (NULL, NULL) AS t(s, n);

-- Taking a cast off a column.
SELECT y, y > 127 AS a, y >= 127 AS b, y <= 300 AS c, y = 1.5 AS d, y <=> 300 AS e, y < 1.5D AS f, y IN (1, 300) AS g, y NOT IN (300) AS h FROM stored;
= y: tinyint | a: boolean | b: boolean | c: boolean | d: boolean | e: boolean | f: boolean | g: boolean | h: boolean
| -128 | false | false | true | false | false | true | false | true
| 1 | false | false | true | false | false | true | true | true
| 127 | false | true | true | false | false | false | false | true
| 2 | false | false | true | false | false | false | false | true
| NULL | NULL | NULL | NULL | NULL | false | NULL | NULL | NULL

SELECT y FROM stored WHERE NOT (y = 300) AND y > -128.5;
= y: tinyint
| -128
| 1
| 127
| 2

SELECT m, m = 0.251 AS a, m < 0.251 AS b, m > -32.001 AS c, m < 1000 AS d, m = 0.25D AS e, m IN (0.5, 0.255) AS f FROM stored;
= m: decimal(5,2) | a: boolean | b: boolean | c: boolean | d: boolean | e: boolean | f: boolean
| -32.00 | false | true | true | true | false | false
| 0.25 | false | true | true | true | true | false
| 0.50 | false | false | true | true | false | true
| 31.75 | false | false | true | true | false | false
| NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT f, f = 0.1D AS a, f > 0.1D AS b, f = 0.1F AS c, f <= 0.2 AS d FROM stored;
= f: float | a: boolean | b: boolean | c: boolean | d: boolean
| -12.8 | false | false | false | true
| 0.1 | false | true | true | true
| 0.2 | false | true | false | false
| 12.7 | false | true | false | false
| NULL | NULL | NULL | NULL | NULL

SELECT day FROM stored WHERE day >= TIMESTAMP '2024-01-02 00:00:01';
= day: date
| 2024-01-03
| 2024-05-07

SELECT day FROM stored WHERE day = TIMESTAMP '2024-01-02 00:00:01' OR day = TIMESTAMP '2024-01-03 00:00:00';
= day: date
| 2024-01-03

SELECT id FROM range(9007199254740991, 9007199254740995) WHERE id = 9007199254740992D;
= id: bigint
| 9007199254740992
| 9007199254740993

SELECT m FROM stored WHERE CAST(m AS INT) = 0;
= m: decimal(5,2)
| 0.25
| 0.50

-- NaN and -0.0 under negation, statistics and equalities.
SELECT s FROM stored WHERE NOT (d < 1);
= s: string
| '1.5'
| 'NaN'

SELECT s FROM stored WHERE d <> 1.5 AND d >= 0;
= s: string
| '-0.0'
| '0.0'
| 'NaN'

SELECT s, d FROM stored WHERE d = 0;
= s: string | d: double
| '-0.0' | -0.0
| '0.0' | 0.0

SELECT x.d, y.d FROM stored x JOIN stored y ON x.d = y.d WHERE x.s = '0.0';
= d: double | d: double
| 0.0 | -0.0
| 0.0 | 0.0

SELECT s FROM stored ORDER BY d DESC, s LIMIT 2;
= s: string
> 'NaN'
> '1.5'

SELECT y FROM stored WHERE d IN (SELECT d FROM stored WHERE y IN (1, 127));
= y: tinyint
| -128
| 1
| 127

-- Moving filters.
SELECT * FROM (SELECT k, sum(a) AS total FROM l GROUP BY k) WHERE k IS NULL OR total > 10;
= k: int | total: bigint
| 2 | 20
| NULL | 50

SELECT * FROM (SELECT count(*) AS n FROM l) WHERE 1 = 0;
= n: bigint

SELECT * FROM l JOIN r ON l.k <=> r.k WHERE l.k IS NULL;
= k: int | a: int | k: int | b: int
| NULL | 50 | NULL | NULL

SELECT * FROM l JOIN r ON l.k <=> r.k WHERE coalesce(l.k, 3) = 3;
= k: int | a: int | k: int | b: int
| 3 | NULL | 3 | 0
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE NOT (b <=> 20);
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 0 | 2 | 25
| 2 | 20 | 2 | 25
| 3 | NULL | 3 | 0
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE (b > 20) IS NULL;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE NOT (b > 20 AND a > 10);
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 0 | 2 | 20
| 2 | 0 | 2 | 25
| 2 | 20 | 2 | 20
| 3 | NULL | 3 | 0

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE a IN (b, 10);
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 20 | 2 | 20

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE CASE WHEN b > 0 THEN false ELSE true END;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 3 | NULL | 3 | 0
| NULL | 50 | NULL | NULL

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE a NOT BETWEEN b AND 15;
= k: int | a: int | k: int | b: int
| 2 | 0 | 2 | 20
| 2 | 0 | 2 | 25
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| NULL | 50 | NULL | NULL

SELECT * FROM l FULL JOIN r ON l.k = r.k WHERE l.k = 1 OR r.k = 4;
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| NULL | NULL | 4 | 40

SELECT * FROM l FULL JOIN r USING (k) WHERE k > 2;
= k: int | a: int | b: int
| 3 | NULL | 0
| 4 | NULL | 40

SELECT * FROM l LEFT JOIN r ON l.k = r.k WHERE b NOT IN (SELECT id FROM range(0));
= k: int | a: int | k: int | b: int
| 1 | 10 | NULL | NULL
| 2 | 0 | 2 | 20
| 2 | 0 | 2 | 25
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25
| 3 | NULL | 3 | 0
| NULL | 50 | NULL | NULL

SELECT * FROM l, r WHERE (a = 10 AND b = 40) OR (a = 20 AND b = 0) OR b IS NULL;
= k: int | a: int | k: int | b: int
| 1 | 10 | 4 | 40
| 1 | 10 | NULL | NULL
| 2 | 0 | NULL | NULL
| 2 | 20 | 3 | 0
| 2 | 20 | NULL | NULL
| 3 | NULL | NULL | NULL
| NULL | 50 | NULL | NULL

SELECT * FROM l JOIN r ON l.k = r.k AND CASE WHEN b <> 0 THEN a / b > 0.9 END;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 20

SELECT * FROM (SELECT k FROM l EXCEPT SELECT k FROM r WHERE b > 0) WHERE k > 1 OR k IS NULL;
= k: int
| 3
| NULL

SELECT * FROM (SELECT * FROM l ORDER BY a DESC LIMIT 2) x JOIN r ON x.k = r.k WHERE r.k < 3;
= k: int | a: int | k: int | b: int
| 2 | 20 | 2 | 20
| 2 | 20 | 2 | 25

SELECT NOT (a = 10 OR a = 20 OR a = NULL) AS x, (a > 5 AND k = 1) OR (a > 5 AND k = 2) AS y, if(a > 5, true, false) AS z FROM l;
= x: boolean | y: boolean | z: boolean
| NULL | NULL | true
| NULL | false | false
| NULL | false | false
| false | true | true
| false | true | true

-- Pruning columns and moving limits.
SELECT count(*) FROM (SELECT DISTINCT k, a FROM l);
= count(1): bigint
| 5

SELECT count(*) FROM (SELECT k FROM l GROUP BY k);
= count(1): bigint
| 4

SELECT count(*) FROM (SELECT max(a) FROM l UNION ALL SELECT max(b) FROM r WHERE false);
= count(1): bigint
| 2

SELECT count(*) FROM (SELECT * FROM l LEFT JOIN r ON l.k = r.k LIMIT 6);
= count(1): bigint
| 6

SELECT count(*) FROM (SELECT * FROM l UNION ALL SELECT * FROM r LIMIT 4 OFFSET 7);
= count(1): bigint
| 3

SELECT count(*) FROM l LEFT JOIN r ON l.k = r.k;
= count(1): bigint
| 7

SELECT first(a), last(a) FROM (SELECT * FROM l ORDER BY a DESC);
= first(a): int | last(a): int
| 50 | NULL

SELECT x.k, n, total FROM l x LEFT JOIN (SELECT k, count(*) AS n, sum(b) AS total FROM r GROUP BY k) y ON x.k = y.k;
= k: int | n: bigint | total: bigint
| 1 | NULL | NULL
| 2 | 2 | 45
| 2 | 2 | 45
| 3 | 1 | 0
| NULL | NULL | NULL

SELECT count(DISTINCT l.k), sum(a), count(b), avg(b) FROM l JOIN r ON l.k = r.k;
= count(DISTINCT k): bigint | sum(a): bigint | count(b): bigint | avg(b): double
| 2 | 40 | 5 | 18.0

-- Correlation under other operators.
SELECT k, a, a IN (SELECT b FROM r) AS x, a NOT IN (SELECT b FROM r WHERE r.k = l.k) AS y FROM l WHERE a = 20;
= k: int | a: int | x: boolean | y: boolean
| 2 | 20 | true | false

SELECT k, a, (SELECT count(DISTINCT b) FROM r WHERE r.k >= l.k) AS n FROM l;
= k: int | a: int | n: bigint
| 1 | 10 | 4
| 2 | 0 | 4
| 2 | 20 | 4
| 3 | NULL | 2
| NULL | 50 | 0

SELECT k, a, a + (SELECT sum(b) FROM r WHERE r.k = l.k GROUP BY r.k) AS n FROM l;
= k: int | a: int | n: bigint
| 1 | 10 | NULL
| 2 | 0 | 45
| 2 | 20 | 65
| 3 | NULL | NULL
| NULL | 50 | NULL

SELECT k, a, (SELECT count(*) FROM r WHERE l.a IS NULL) AS n FROM l;
= k: int | a: int | n: bigint
| 1 | 10 | 0
| 2 | 0 | 0
| 2 | 20 | 0
| 3 | NULL | 5
| NULL | 50 | 0

SELECT k, a, (SELECT max(n) FROM (SELECT count(*) AS n FROM r WHERE r.k = l.k)) AS n FROM l;
= k: int | a: int | n: bigint
| 1 | 10 | 0
| 2 | 0 | 2
| 2 | 20 | 2
| 3 | NULL | 1
| NULL | 50 | 0

SELECT k, a, (SELECT sum(b) FROM (SELECT b FROM r WHERE r.k = l.k UNION ALL SELECT b FROM r WHERE b = l.a)) AS n FROM l;
= k: int | a: int | n: bigint
| 1 | 10 | NULL
| 2 | 0 | 45
| 2 | 20 | 65
| 3 | NULL | 0
| NULL | 50 | NULL

SELECT k, a, (SELECT count(*) FROM (SELECT * FROM r WHERE r.k = l.k) x LEFT JOIN range(21) ON id = b) AS n FROM l;
= k: int | a: int | n: bigint
| 1 | 10 | 0
| 2 | 0 | 2
| 2 | 20 | 2
| 3 | NULL | 1
| NULL | 50 | 0

SELECT k, a, (SELECT b FROM r WHERE r.k = l.k ORDER BY b DESC LIMIT 1) AS best FROM l;
= k: int | a: int | best: int
| 1 | 10 | NULL
| 2 | 0 | 25
| 2 | 20 | 25
| 3 | NULL | 0
| NULL | 50 | NULL

SELECT k, a FROM l WHERE NOT EXISTS (SELECT count(*) FROM r WHERE r.k = l.k HAVING count(*) = 0);
= k: int | a: int
| 2 | 0
| 2 | 20
| 3 | NULL

SELECT k, a FROM l WHERE EXISTS (SELECT 1 FROM r WHERE l.a > 10);
= k: int | a: int
| 2 | 20
| NULL | 50

SELECT k, a FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.k = l.k AND l.a > 10);
= k: int | a: int
| 1 | 10
| 2 | 0
| 3 | NULL
| NULL | 50

SELECT k, a FROM l WHERE NOT (a IN (SELECT b FROM r WHERE b > 0) AND k = 2);
= k: int | a: int
| 1 | 10
| 2 | 0
| 3 | NULL
| NULL | 50

SELECT k FROM l GROUP BY k HAVING EXISTS (SELECT 1 FROM r WHERE r.k = l.k);
= k: int
| 2
| 3

SELECT k, (SELECT max(b) FROM r WHERE r.k = l.k) AS best, sum(a) FROM l GROUP BY k, 2;
= k: int | best: int | sum(a): bigint
| 1 | NULL | 10
| 2 | 25 | 20
| 3 | 0 | NULL
| NULL | NULL | 50

SELECT l.k, b FROM l JOIN r ON l.k = r.k WHERE b = (SELECT max(b) FROM r z WHERE z.k = r.k);
= k: int | b: int
| 2 | 25
| 2 | 25
| 3 | 0

SELECT a FROM l ORDER BY (SELECT max(b) FROM r) - a;
= a: int
> NULL
> 50
> 20
> 10
> 0
