-- Three-valued logic, and expressions that must not see the rows that their guard rules out.
CREATE TEMPORARY VIEW truths AS SELECT * FROM VALUES (true), (false), (NULL) AS t(p);
CREATE TEMPORARY VIEW numbers AS SELECT * FROM VALUES (10, 2, '5'), (7, 0, 'x'), (NULL, 0, NULL), (9, NULL, '8') AS t(a, b, s);
SELECT l.p, r.p, l.p AND r.p AS both, l.p OR r.p AS either, NOT (l.p AND r.p) AS nand, l.p = r.p AS eq, l.p <=> r.p AS same
FROM truths l, truths r;
= p: boolean | p: boolean | both: boolean | either: boolean | nand: boolean | eq: boolean | same: boolean
| NULL | NULL | NULL | NULL | NULL | NULL | true
| NULL | false | false | NULL | true | NULL | false
| NULL | true | NULL | true | NULL | NULL | false
| false | NULL | false | NULL | true | NULL | false
| false | false | false | false | true | true | true
| false | true | false | true | true | false | false
| true | NULL | NULL | true | NULL | NULL | false
| true | false | false | true | true | false | false
| true | true | true | true | false | true | true

SELECT l.p, r.p FROM truths l, truths r WHERE NOT (l.p OR r.p) OR NOT (l.p AND r.p);
= p: boolean | p: boolean
| NULL | false
| false | NULL
| false | false
| false | true
| true | false

SELECT p, p IS NULL, p IS NOT NULL, p IS TRUE AS t, p IS NOT FALSE AS nf, p IS UNKNOWN AS u, p IS DISTINCT FROM true AS d FROM truths;
= p: boolean | (p IS NULL): boolean | (p IS NOT NULL): boolean | t: boolean | nf: boolean | u: boolean | d: boolean
| NULL | true | false | false | true | true | true
| false | false | true | false | false | false | true
| true | false | true | true | true | false | false

SELECT p, p AND NULL AS a, p OR NULL AS b, p AND false AS c, p OR true AS d, p OR NOT p AS e, p = p AS f, p AND NOT p AS g FROM truths;
= p: boolean | a: boolean | b: boolean | c: boolean | d: boolean | e: boolean | f: boolean | g: boolean
| NULL | NULL | NULL | false | true | NULL | NULL | NULL
| false | false | NULL | false | true | true | true | false
| true | NULL | true | false | true | true | true | false

SELECT a, a IN (7, 10) AS x, a IN (7, NULL) AS y, a NOT IN (7, NULL) AS z, a IN (b + 8, 9) AS w, NULL IN (1) AS v FROM numbers;
= a: int | x: boolean | y: boolean | z: boolean | w: boolean | v: boolean
| 10 | true | NULL | NULL | true | NULL
| 7 | true | true | false | false | NULL
| 9 | false | NULL | NULL | true | NULL
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT a FROM numbers WHERE a NOT IN (7, NULL);
= a: int

SELECT a FROM numbers WHERE a NOT IN (1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 13, 14, 1000000);
= a: int
| 10
| 9

SELECT a FROM numbers WHERE NOT (a > 8);
= a: int
| 7

SELECT a FROM numbers WHERE a = NULL;
= a: int

SELECT a FROM numbers WHERE NULL;
! DATATYPE_MISMATCH.FILTER_NOT_BOOLEAN

SELECT a FROM numbers WHERE a = a;
= a: int
| 10
| 7
| 9

SELECT a, a BETWEEN b AND 8 AS x, a NOT BETWEEN 8 AND 9 AS y, a * 0 AS z, a - a AS w FROM numbers;
= a: int | x: boolean | y: boolean | z: int | w: int
| 10 | false | true | 0 | 0
| 7 | true | true | 0 | 0
| 9 | false | false | 0 | 0
| NULL | NULL | NULL | NULL | NULL

SELECT coalesce(b, a, -1), nvl(a, 0.5), nullif(b, 0), if(a > 8, 'big', 'small') AS size, ifnull(s, '') FROM numbers;
= coalesce(b, a, -1): int | nvl(a, 0.5): decimal(11,1) | nullif(b, 0): int | size: string | ifnull(s, ): string
| 0 | 0.5 | NULL | 'small' | ''
| 0 | 7.0 | NULL | 'small' | 'x'
| 2 | 10.0 | 2 | 'big' | '5'
| 9 | 9.0 | NULL | 'big' | '8'

SELECT CASE b WHEN 0 THEN 'zero' WHEN NULL THEN 'never' WHEN 2 THEN s END AS name FROM numbers;
= name: string
| '5'
| 'zero'
| 'zero'
| NULL

SELECT CASE WHEN a > 9 THEN 1 WHEN a > 8 THEN 2.5 WHEN a > 0 THEN NULL ELSE 4L END AS mixed FROM numbers;
= mixed: decimal(21,1)
| 1.0
| 2.5
| 4.0
| NULL

SELECT CASE WHEN a > 8 THEN CASE WHEN b IS NULL THEN 'a' ELSE 'b' END ELSE CASE WHEN a IS NULL THEN 'c' END END AS nested FROM numbers;
= nested: string
| 'a'
| 'b'
| 'c'
| NULL

SELECT CASE WHEN b <> 0 THEN a / b END AS ratio FROM numbers;
= ratio: double
| 5.0
| NULL
| NULL
| NULL

SELECT CASE WHEN b = 0 THEN -1 WHEN a / b > 1 THEN 1 ELSE a % b END AS ratio FROM numbers;
= ratio: int
| -1
| -1
| 1
| NULL

SELECT if(s = 'x', 0, CAST(s AS INT)) AS parsed, a / nullif(b, 0) AS ratio FROM numbers;
= parsed: int | ratio: double
| 0 | NULL
| 5 | 5.0
| 8 | NULL
| NULL | NULL

SELECT coalesce(a, 1 DIV (b + 1), 1 DIV b) AS first_known FROM numbers;
= first_known: bigint
| 1
| 10
| 7
| 9

SELECT a FROM numbers WHERE b <> 0 AND a / b > 1;
= a: int
| 10

SELECT b = 0 OR a / b > 1 AS guarded FROM numbers;
= guarded: boolean
| NULL
| true
| true
| true

SELECT CASE WHEN a > 100 THEN 1 / 0 ELSE 0 END AS unreached FROM numbers;
= unreached: double
| 0.0
| 0.0
| 0.0
| 0.0

SELECT CASE WHEN a > 9 THEN 1 / 0 ELSE 0 END AS reached FROM numbers;
! DIVIDE_BY_ZERO

-- What two branches have in common is not worked out ahead of their guards.
SELECT if(b <> 0, a / b + 1, 0) AS x, if(b > 0, a / b + 1, 1) AS y FROM numbers;
= x: double | y: double
| 0.0 | 1.0
| 0.0 | 1.0
| 0.0 | 1.0
| 6.0 | 6.0

SELECT sum(CASE WHEN b <> 0 THEN a / b END) AS total FROM numbers;
= total: double
| 5.0

SELECT n FROM (SELECT CAST(s AS INT) AS n FROM numbers WHERE s <> 'x') WHERE n > 6;
= n: int
| 8

SELECT sum(CASE WHEN id % 7 = 0 THEN 0 WHEN id % 5 = 0 THEN NULL ELSE id DIV (id % 7) END) AS checksum FROM range(100000);
= checksum: bigint
| 1400007142

SELECT CASE WHEN a THEN 1 END FROM numbers;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT CASE WHEN a > 1 THEN 1 ELSE DATE '2024-01-01' END FROM numbers;
! DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT a IN (DATE '2024-01-01') FROM numbers;
! DATATYPE_MISMATCH.DATA_DIFF_TYPES

SELECT a AND true FROM numbers;
! DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES
