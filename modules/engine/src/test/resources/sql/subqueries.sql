CREATE TEMPORARY VIEW teams AS SELECT * FROM VALUES (1, 'red', 2), (2, 'blue', 1), (3, 'green', 0), (NULL, 'grey', 0) AS t(team, colour, seats);
CREATE TEMPORARY VIEW players AS SELECT * FROM VALUES
  ('ann', 1, 30), ('bo', 1, 10), ('cy', 2, 25), ('di', 2, NULL), ('ed', NULL, 40), ('flo', 9, 10) AS t(name, team, score);

-- Scalar.
SELECT (SELECT max(score) FROM players) AS best, (SELECT score FROM players WHERE name = 'zed') AS nobody, (SELECT 1) AS one;
= best: int | nobody: int | one: int
| 40 | NULL | 1

SELECT name FROM players WHERE score > (SELECT avg(score) FROM players);
= name: string
| 'ann'
| 'cy'
| 'ed'

SELECT team, sum(score) FROM players GROUP BY team HAVING sum(score) > (SELECT sum(score) * 0.25 FROM players);
= team: int | sum(score): bigint
| 1 | 40
| NULL | 40

SELECT sum(score - (SELECT min(score) FROM players)) AS above FROM players;
= above: bigint
| 65

SELECT (SELECT name FROM players ORDER BY score DESC LIMIT 1) AS winner;
= winner: string
| 'ed'

SELECT (SELECT score FROM players) AS many;
! SCALAR_SUBQUERY_TOO_MANY_ROWS

SELECT (SELECT score, team FROM players);
! INVALID_SUBQUERY_EXPRESSION.SCALAR_SUBQUERY_RETURN_MORE_THAN_ONE_OUTPUT_COLUMN

-- Correlated scalar. A count over no rows is 0, not null.
SELECT colour, (SELECT max(score) FROM players p WHERE p.team = t.team) AS best FROM teams t;
= colour: string | best: int
| 'blue' | 25
| 'green' | NULL
| 'grey' | NULL
| 'red' | 30

SELECT colour, (SELECT count(*) FROM players p WHERE p.team = t.team) AS size FROM teams t;
= colour: string | size: bigint
| 'blue' | 2
| 'green' | 0
| 'grey' | 0
| 'red' | 2

SELECT colour FROM teams t WHERE seats = (SELECT count(score) FROM players p WHERE p.team = t.team);
= colour: string
| 'blue'
| 'green'
| 'grey'
| 'red'

SELECT colour, (SELECT count(*) + 1 FROM players p WHERE p.team = t.team) AS a,
  (SELECT coalesce(sum(score), -1) FROM players p WHERE p.team = t.team) AS b FROM teams t;
= colour: string | a: bigint | b: bigint
| 'blue' | 3 | 25
| 'green' | 1 | -1
| 'grey' | 1 | -1
| 'red' | 3 | 40

SELECT colour, (SELECT count(*) FROM players p WHERE p.team = t.team GROUP BY p.team) AS size FROM teams t;
= colour: string | size: bigint
| 'blue' | 2
| 'green' | NULL
| 'grey' | NULL
| 'red' | 2

SELECT colour, (SELECT count(*) FROM players p WHERE p.team = t.team HAVING count(*) < 2) AS size FROM teams t;
= colour: string | size: bigint
| 'blue' | NULL
| 'green' | 0
| 'grey' | 0
| 'red' | NULL

SELECT colour, (SELECT nullif(count(*), 2) FROM players p WHERE p.team = t.team) AS size FROM teams t;
= colour: string | size: bigint
| 'blue' | NULL
| 'green' | 0
| 'grey' | 0
| 'red' | NULL

SELECT name FROM players p WHERE score = (SELECT min(score) FROM players q WHERE q.team = p.team);
= name: string
| 'bo'
| 'cy'
| 'flo'

SELECT name, (SELECT count(*) FROM players q WHERE q.score > p.score) AS ahead FROM players p;
= name: string | ahead: bigint
| 'ann' | 1
| 'bo' | 3
| 'cy' | 2
| 'di' | 0
| 'ed' | 0
| 'flo' | 3

SELECT colour, (SELECT sum(score) FROM players p WHERE p.team <=> t.team) AS total FROM teams t;
= colour: string | total: bigint
| 'blue' | 25
| 'green' | NULL
| 'grey' | 40
| 'red' | 40

SELECT colour, (SELECT sum(score) FROM players p WHERE p.team = t.team OR t.team IS NULL) AS total FROM teams t;
= colour: string | total: bigint
| 'blue' | 25
| 'green' | NULL
| 'grey' | 115
| 'red' | 40

SELECT name, (SELECT colour FROM teams t WHERE t.team = p.team) AS colour FROM players p;
= name: string | colour: string
| 'ann' | 'red'
| 'bo' | 'red'
| 'cy' | 'blue'
| 'di' | 'blue'
| 'ed' | NULL
| 'flo' | NULL

SELECT colour, (SELECT name FROM players p WHERE p.team = t.team) AS name FROM teams t;
! SCALAR_SUBQUERY_TOO_MANY_ROWS

SELECT colour, (SELECT name FROM players p WHERE p.team = t.team AND score = 10) AS name FROM teams t;
= colour: string | name: string
| 'blue' | NULL
| 'green' | NULL
| 'grey' | NULL
| 'red' | 'bo'

SELECT colour, (SELECT seats + 1) AS more FROM teams;
= colour: string | more: int
| 'blue' | 2
| 'green' | 1
| 'grey' | 1
| 'red' | 3

-- EXISTS.
SELECT colour FROM teams t WHERE EXISTS (SELECT * FROM players p WHERE p.team = t.team);
= colour: string
| 'blue'
| 'red'

SELECT colour FROM teams t WHERE NOT EXISTS (SELECT 1 FROM players p WHERE p.team = t.team);
= colour: string
| 'green'
| 'grey'

SELECT name FROM players p WHERE EXISTS (SELECT 1 FROM players q WHERE q.team = p.team AND q.name <> p.name)
  AND NOT EXISTS (SELECT 1 FROM players q WHERE q.team = p.team AND q.score > p.score);
= name: string
| 'ann'
| 'cy'
| 'di'

SELECT colour FROM teams t WHERE seats = 2 OR NOT EXISTS (SELECT 1 FROM players p WHERE p.team = t.team);
= colour: string
| 'green'
| 'grey'
| 'red'

SELECT colour, EXISTS (SELECT 1 FROM players p WHERE p.team > t.team AND score > 20) AS outranked FROM teams t;
= colour: string | outranked: boolean
| 'blue' | false
| 'green' | false
| 'grey' | false
| 'red' | true

SELECT EXISTS (SELECT 1 FROM players) AS a, EXISTS (SELECT 1 FROM players WHERE score < 0) AS b;
= a: boolean | b: boolean
| true | false

SELECT colour FROM teams t WHERE EXISTS (SELECT max(score) FROM players p WHERE p.team = t.team);
= colour: string
| 'blue'
| 'green'
| 'grey'
| 'red'

SELECT colour FROM teams t WHERE EXISTS (SELECT 1 FROM players p WHERE p.team = t.team GROUP BY p.team HAVING sum(score) > 30);
= colour: string
| 'red'

SELECT colour FROM teams t WHERE EXISTS (SELECT 1 FROM players p WHERE p.team = t.team LIMIT 1);
= colour: string
| 'blue'
| 'red'

-- IN and NOT IN. A null on either side makes the answer unknown, unless there is a match or nothing to match.
SELECT colour FROM teams WHERE team IN (SELECT team FROM players);
= colour: string
| 'blue'
| 'red'

SELECT colour FROM teams WHERE team NOT IN (SELECT team FROM players);
= colour: string

SELECT colour FROM teams WHERE team NOT IN (SELECT team FROM players WHERE team IS NOT NULL);
= colour: string
| 'green'

SELECT colour FROM teams WHERE team NOT IN (SELECT team FROM players WHERE score < 0);
= colour: string
| 'blue'
| 'green'
| 'grey'
| 'red'

SELECT colour FROM teams t WHERE team NOT IN (SELECT team FROM players WHERE score > 45 - t.seats * 12);
= colour: string
| 'green'
| 'grey'

SELECT name FROM players p WHERE 30 NOT IN (SELECT score FROM players q WHERE q.team = p.team);
= name: string
| 'ed'
| 'flo'

SELECT colour FROM teams WHERE (team, seats * 15) IN (SELECT team, score FROM players);
= colour: string
| 'red'

SELECT * FROM VALUES (1, 1), (1, 2), (2, NULL), (3, NULL), (NULL, 5), (NULL, NULL) AS t(a, b)
WHERE (a, b) NOT IN (SELECT * FROM VALUES (1, 1), (2, 7));
= a: int | b: int
| 1 | 2
| 3 | NULL
| NULL | 5

SELECT colour FROM teams WHERE seats = 1 OR team IN (SELECT team FROM players WHERE score = 30);
= colour: string
| 'blue'
| 'red'

SELECT colour FROM teams WHERE seats = 1 OR team NOT IN (SELECT team FROM players WHERE score = 30);
= colour: string
| 'blue'
| 'green'

SELECT colour FROM teams WHERE seats IN (SELECT count(*) FROM players p WHERE p.team = teams.team);
= colour: string
| 'green'
| 'grey'
| 'red'

SELECT name FROM players WHERE team IN (SELECT id * 1.0 FROM range(2));
= name: string
| 'ann'
| 'bo'

SELECT colour FROM teams WHERE team IN (SELECT team FROM players GROUP BY team HAVING count(score) > 1);
= colour: string
| 'red'

SELECT colour FROM teams WHERE team IN (SELECT team, score FROM players);
! DATATYPE_MISMATCH.IN_SUBQUERY_LENGTH_MISMATCH

-- Nested, and over many rows.
SELECT colour FROM teams WHERE team IN (
  SELECT team FROM players p WHERE score > (SELECT 0.5 * sum(score) FROM players q WHERE q.team = p.team) AND score IN (SELECT id FROM range(28)));
= colour: string
| 'blue'

SELECT colour FROM teams t WHERE EXISTS (
  SELECT 1 FROM players p WHERE p.team = t.team AND EXISTS (SELECT 1 FROM players q WHERE q.score = p.score AND q.name <> p.name));
= colour: string
| 'red'

SELECT name, colour FROM players p JOIN teams t ON p.team = t.team AND score IN (SELECT max(score) FROM players GROUP BY team);
= name: string | colour: string
| 'ann' | 'red'
| 'bo' | 'red'
| 'cy' | 'blue'

SELECT count(*), sum(id) FROM range(100000) x WHERE id > (SELECT avg(y.id) FROM range(100000) y WHERE y.id % 1000 = x.id % 1000);
= count(1): bigint | sum(id): bigint
| 50000 | 3749975000

-- With no correlation and no rows, nothing matches.
SELECT count(*) FROM range(3) WHERE NOT EXISTS (SELECT 1 FROM range(5) WHERE id % 7 = 6);
= count(1): bigint
| 3

-- A subquery that is written again is the same grouping key.
CREATE TEMP VIEW duos AS VALUES (1, 2), (2, 1), (3, 0), (NULL, 5) AS t(a, b);
SELECT CAST(a IN (SELECT b FROM duos) AS INT) + 1 + CAST(EXISTS (SELECT 1 FROM duos) AS INT) AS x, count(*) AS n
FROM duos GROUP BY CAST(a IN (SELECT b FROM duos) AS INT) + 1;
= x: int | n: bigint
| 2 | 2
| 3 | 2

SELECT (SELECT max(e.b) FROM duos e WHERE e.a = d.a) + 1 AS x, count(*) AS n
FROM duos d GROUP BY (SELECT max(e.b) FROM duos e WHERE e.a = d.a);
= x: int | n: bigint
| 1 | 1
| 2 | 1
| 3 | 1
| NULL | 1

SELECT a FROM duos GROUP BY a IN (SELECT b FROM duos), a ORDER BY a IN (SELECT b FROM duos), a;
= a: int
> NULL
> 3
> 1
> 2

SELECT count(*) AS n FROM duos GROUP BY a IN (SELECT b FROM duos) HAVING a IN (SELECT b FROM duos);
= n: bigint
| 2

SELECT a IN (SELECT b FROM duos WHERE b > 1) AS x FROM duos GROUP BY a IN (SELECT b FROM duos WHERE b > 0);
! MISSING_AGGREGATION

SELECT a IN (SELECT a FROM duos) AS x FROM duos GROUP BY a IN (SELECT b FROM duos);
! MISSING_AGGREGATION
