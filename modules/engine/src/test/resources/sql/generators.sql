WRITE lists AS VALUES
  (1, array(3, NULL, 2, 8, 9), map('a', 1, 'b', NULL), array(named_struct('x', 1, 'y', 'p'), NULL)),
  (2, array(), map(), array()),
  (3, NULL, NULL, NULL),
  (4, array(7), map('c', 3), array(named_struct('x', NULL, 'y', 'q')))
  AS t(id, a, m, s);

SELECT id, explode(a) FROM lists;
= id: int | col: int
| 1 | 2
| 1 | 3
| 1 | 8
| 1 | 9
| 1 | NULL
| 4 | 7

SELECT posexplode_outer(a), id FROM lists;
= pos: int | col: int | id: int
| 0 | 3 | 1
| 0 | 7 | 4
| 1 | NULL | 1
| 2 | 2 | 1
| 3 | 8 | 1
| 4 | 9 | 1
| NULL | NULL | 2
| NULL | NULL | 3

SELECT id, explode_outer(m) AS (k, v), posexplode(a) AS (i, x) FROM lists;
= id: int | k: string | v: int | i: int | x: int
| 1 | 'a' | 1 | 0 | 3
| 1 | 'a' | 1 | 1 | NULL
| 1 | 'a' | 1 | 2 | 2
| 1 | 'a' | 1 | 3 | 8
| 1 | 'a' | 1 | 4 | 9
| 1 | 'b' | NULL | 0 | 3
| 1 | 'b' | NULL | 1 | NULL
| 1 | 'b' | NULL | 2 | 2
| 1 | 'b' | NULL | 3 | 8
| 1 | 'b' | NULL | 4 | 9
| 4 | 'c' | 3 | 0 | 7

SELECT id, inline(s) FROM lists;
= id: int | x: int | y: string
| 1 | 1 | 'p'
| 1 | NULL | NULL
| 4 | NULL | 'q'

SELECT id, inline_outer(s) FROM lists WHERE id IN (2, 3);
= id: int | x: int | y: string
| 2 | NULL | NULL
| 3 | NULL | NULL

SELECT id, stack(3, id, 'a', NULL, 'b', -id) FROM lists WHERE id < 3;
= id: int | col0: int | col1: string
| 1 | -1 | NULL
| 1 | 1 | 'a'
| 1 | NULL | 'b'
| 2 | -2 | NULL
| 2 | 2 | 'a'
| 2 | NULL | 'b'

SELECT stack(4, 1, 2);
= col0: int
| 1
| 2
| NULL
| NULL

SELECT explode(a) AS x, x + id AS y FROM lists ORDER BY y DESC NULLS LAST LIMIT 2;
= x: int | y: int
> 7 | 11
> 9 | 10

SELECT explode(a) AS x, count(*) OVER (PARTITION BY id) AS siblings FROM lists;
= x: int | siblings: bigint
| 2 | 5
| 3 | 5
| 7 | 1
| 8 | 5
| 9 | 5
| NULL | 5

SELECT id % 2 AS odd, explode(array(min(id), count(*))) AS x FROM lists GROUP BY id % 2 HAVING odd = 0;
= odd: int | x: bigint
| 0 | 2
| 0 | 2

SELECT DISTINCT explode(array(id % 2, 5)) FROM lists;
= col: int
| 0
| 1
| 5

SELECT id, explode(array(id,2)) AS x, count(*) FROM range(2) GROUP BY ALL;
= id: bigint | x: bigint | count(1): bigint
| 0 | 0 | 1
| 0 | 2 | 1
| 1 | 1 | 1
| 1 | 2 | 1

SELECT explode(array(1,2)) AS x, count(*) FROM range(3) GROUP BY ALL;
= x: int | count(1): bigint
| 1 | 3
| 2 | 3

SELECT explode(array(id, 5)) AS x FROM range(2) ORDER BY id DESC, 1;
= x: bigint
> 1
> 5
> 0
> 5

SELECT * FROM explode(array((SELECT 1), 2));
= col: int
| 1
| 2

SELECT id, e.x, k FROM lists LATERAL VIEW explode(a) e AS x LATERAL VIEW OUTER explode(m) f AS k, v WHERE x > 7 AND id < 4;
= id: int | x: int | k: string
| 1 | 8 | 'a'
| 1 | 8 | 'b'
| 1 | 9 | 'a'
| 1 | 9 | 'b'

SELECT id, e.* FROM lists LATERAL VIEW OUTER posexplode(a) e WHERE col IS NULL ORDER BY id;
= id: int | pos: int | col: int
> 1 | 1 | NULL
> 2 | NULL | NULL
> 3 | NULL | NULL

SELECT * FROM explode(map(1, 'a')) t(k, v), posexplode(collection => array('x', 'y'));
= k: int | v: string | pos: int | col: string
| 1 | 'a' | 0 | 'x'
| 1 | 'a' | 1 | 'y'

SELECT id, t.* FROM lists, LATERAL explode(m) t;
= id: int | key: string | value: int
| 1 | 'a' | 1
| 1 | 'b' | NULL
| 4 | 'c' | 3

SELECT id, x FROM lists LEFT JOIN LATERAL explode(a) t(x) ON true;
= id: int | x: int
| 1 | 2
| 1 | 3
| 1 | 8
| 1 | 9
| 1 | NULL
| 2 | NULL
| 3 | NULL
| 4 | 7

SELECT id, x FROM lists LEFT JOIN LATERAL explode(a) t(x) ON x > 7;
= id: int | x: int
| 1 | 8
| 1 | 9
| 2 | NULL
| 3 | NULL
| 4 | NULL

SELECT id, (SELECT sum(col) FROM explode(a)) AS total, EXISTS (SELECT 1 FROM explode(a) WHERE col = 7) AS seven FROM lists;
= id: int | total: bigint | seven: boolean
| 1 | 22 | false
| 2 | NULL | false
| 3 | NULL | false
| 4 | 7 | true

SELECT * FROM sql_keywords() WHERE keyword IN ('SELECT', 'LATERAL');
= keyword: string | reserved: boolean
| 'LATERAL' | false
| 'SELECT' | false

-- Far more rows than a batch holds.
SELECT count(*), sum(pos), sum(col + id) FROM range(30) LATERAL VIEW posexplode(sequence(0, id * 100)) e;
= count(1): bigint | sum(pos): bigint | sum((col + id)): bigint
| 43530 | 42796750 | 43652685

SELECT explode(a) + 1 FROM lists;
! UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS

SELECT explode(explode(array(a))) FROM lists;
! UNSUPPORTED_GENERATOR.NESTED_IN_EXPRESSIONS

SELECT id FROM lists WHERE explode(a) = 1;
! UNSUPPORTED_GENERATOR.OUTSIDE_SELECT

SELECT explode(m) AS k FROM lists;
! UDTF_ALIAS_NUMBER_MISMATCH

SELECT id AS (p, q) FROM lists;
! MULTI_ALIAS_WITHOUT_GENERATOR

SELECT explode(id) FROM lists;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT explode(a), count(*) FROM lists;
! MISSING_GROUP_BY

SELECT explode(array(a)) AS b, explode(b) FROM lists WHERE id = 4;
= b: array<int> | col: int
| [7] | 7

SELECT stack(2, 1, 'a');
! DATATYPE_MISMATCH.STACK_COLUMN_DIFF_TYPES

SELECT stack(0, 1);
! DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE

SELECT * FROM lists LATERAL VIEW abs(id) e;
! UNSUPPORTED_GENERATOR.NOT_GENERATOR

SELECT * FROM explode(array(1)) t(p, q);
! NUM_TABLE_VALUE_ALIASES_MISMATCH

-- Arguments by name.
SELECT mask('Ab1-', otherChar => '*', upperChar => 'U'), inline(input => array(struct(1)));
= mask(Ab1-, U, x, n, *): string | col1: int
| 'Uxn*' | 1

SELECT mask(STR => 'a');
= mask(a, X, x, n, NULL): string
| 'x'

SELECT mask(upperChar => 'U');
! REQUIRED_PARAMETER_NOT_FOUND

SELECT mask(upperChar => 'U', 'a');
! UNEXPECTED_POSITIONAL_ARGUMENT

SELECT mask('a', str => 'b');
! DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.BOTH_POSITIONAL_AND_NAMED

SELECT mask(str => 'a', str => 'b');
! DUPLICATE_ROUTINE_PARAMETER_ASSIGNMENT.DOUBLE_NAMED_ARGUMENT_REFERENCE

SELECT mask('a', upper => 'b');
! UNRECOGNIZED_PARAMETER_NAME

SELECT abs(x => 1);
! NAMED_PARAMETERS_NOT_SUPPORTED
