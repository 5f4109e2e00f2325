WRITE lists AS VALUES
  (1, array(3, 1, 2), array(10, 20), map('a', 1, 'b', 2), map('b', 5, 'c', NULL)),
  (2, array(), array(1), map(), map('x', 1)),
  (3, NULL, array(), NULL, map()),
  (4, array(NULL, 5, 0), NULL, map('n', NULL), NULL),
  (5, array(4), array(NULL, 7), map('q', 9), map('q', 1))
  AS t(id, a, b, m, n);

SELECT id, transform(a, x -> x + id), transform(a, (x, i) -> i), transform(a, 0), filter(a, x -> x > 1), filter(a, (x, i) -> i < id - 2) FROM lists;
= id: int | transform(a, lambdafunction((namedlambdavariable() + id), namedlambdavariable())): array<int> | transform(a, lambdafunction(namedlambdavariable(), namedlambdavariable(), namedlambdavariable())): array<int> | transform(a, lambdafunction(0, namedlambdavariable())): array<int> | filter(a, lambdafunction((namedlambdavariable() > 1), namedlambdavariable())): array<int> | filter(a, lambdafunction((namedlambdavariable() < (id - 2)), namedlambdavariable(), namedlambdavariable())): array<int>
| 1 | [4, 2, 3] | [0, 1, 2] | [0, 0, 0] | [3, 2] | []
| 2 | [] | [] | [] | [] | []
| 3 | NULL | NULL | NULL | NULL | NULL
| 4 | [null, 9, 4] | [0, 1, 2] | [0, 0, 0] | [5] | [null, 5]
| 5 | [9] | [0] | [0] | [4] | [4]

SELECT id, exists(a, x -> x > 3) AS any, forall(a, x -> x < 9) AS every, exists(a, x -> x > 9) AS none, filter(a, x -> NULL) AS nothing FROM lists;
= id: int | any: boolean | every: boolean | none: boolean | nothing: array<int>
| 1 | false | true | false | []
| 2 | false | true | false | []
| 3 | NULL | NULL | NULL | NULL
| 4 | true | NULL | NULL | []
| 5 | true | true | false | []

SELECT id, aggregate(a, id, (s, x) -> s * 10 + x), reduce(b, '', (s, x) -> s || nvl(x, 0), s -> s || id) AS text FROM lists;
= id: int | aggregate(a, id, lambdafunction(((namedlambdavariable() * 10) + namedlambdavariable()), namedlambdavariable(), namedlambdavariable()), lambdafunction(namedlambdavariable(), namedlambdavariable())): int | text: string
| 1 | 1312 | '10201'
| 2 | 2 | '12'
| 3 | NULL | '3'
| 4 | NULL | NULL
| 5 | 54 | '075'

SELECT id, aggregate(a, CAST(array() AS ARRAY<INT>), (s, x) -> array_prepend(s, x)) AS reversed,
  aggregate(a, named_struct('n', 0, 'sum', 0), (s, x) -> named_struct('n', s.n + 1, 'sum', s.sum + nvl(x, 0)), s -> s.sum - s.n) AS rest FROM lists;
= id: int | reversed: array<int> | rest: int
| 1 | [2, 1, 3] | 3
| 2 | [] | 0
| 3 | NULL | NULL
| 4 | [0, 5, null] | 2
| 5 | [4] | 3

SELECT id, zip_with(a, b, (x, y) -> (x, y, id)) AS pairs, array_sort(a), array_sort(a, (l, r) -> nvl(r, id) - nvl(l, id)) AS falling FROM lists;
= id: int | pairs: array<struct<x:int,y:int,id:int>> | array_sort(a, lambdafunction((IF(((namedlambdavariable() IS NULL) AND (namedlambdavariable() IS NULL)), 0, (IF((namedlambdavariable() IS NULL), 1, (IF((namedlambdavariable() IS NULL), -1, (IF((namedlambdavariable() < namedlambdavariable()), -1, (IF((namedlambdavariable() > namedlambdavariable()), 1, 0)))))))))), namedlambdavariable(), namedlambdavariable())): array<int> | falling: array<int>
| 1 | [{3, 10, 1}, {1, 20, 1}, {2, null, 1}] | [1, 2, 3] | [3, 2, 1]
| 2 | [{null, 1, 2}] | [] | []
| 3 | NULL | NULL | NULL
| 4 | NULL | [0, 5, null] | [5, null, 0]
| 5 | [{4, null, 5}, {null, 7, 5}] | [4] | [4]

SELECT id, map_filter(m, (k, v) -> v > id) AS kept, transform_keys(m, (k, v) -> k || id) AS keys, transform_values(m, (k, v) -> array(v, id)) AS vals,
  map_zip_with(m, n, (k, x, y) -> concat_ws('', k, x, y, id)) AS zipped FROM lists;
= id: int | kept: map<string,int> | keys: map<string,int> | vals: map<string,array<int>> | zipped: map<string,string>
| 1 | {b -> 2} | {a1 -> 1, b1 -> 2} | {a -> [1, 1], b -> [2, 1]} | {a -> a11, b -> b251, c -> c1}
| 2 | {} | {} | {} | {x -> x12}
| 3 | NULL | NULL | NULL | NULL
| 4 | {} | {n4 -> null} | {n -> [null, 4]} | NULL
| 5 | {q -> 9} | {q5 -> 9} | {q -> [9, 5]} | {q -> q915}

-- Nested lambdas see all the parameters around them, which hide columns.
SELECT id, transform(a, x -> transform(b, y -> x * y + id)) AS products, transform(a, id -> filter(a, x -> x < id)) AS less,
  transform(array(a), x -> transform(x, x -> -x)) AS hidden FROM lists;
= id: int | products: array<array<int>> | less: array<array<int>> | hidden: array<array<int>>
| 1 | [[31, 61], [11, 21], [21, 41]] | [[1, 2], [], [1]] | [[-3, -1, -2]]
| 2 | [] | [] | [[]]
| 3 | NULL | NULL | [null]
| 4 | [null, null, null] | [[], [0], []] | [[null, -5, 0]]
| 5 | [[null, 33]] | [[]] | [[-4]]

SELECT sum(aggregate(a, 0, (id, b) -> id + nvl(b, 0))) AS total, transform(array(1, 2), x -> x + count(*)) AS counted FROM lists;
= total: bigint | counted: array<bigint>
| 15 | [6, 7]

SELECT transform(a, x -> x > 0) AS signs, count(*) FROM lists GROUP BY transform(a, y -> y > 0);
= signs: array<boolean> | count(1): bigint
| NULL | 1
| [] | 1
| [null, true, false] | 1
| [true, true, true] | 1
| [true] | 1

SELECT id FROM lists WHERE exists(a, x -> array_contains(b, x * 10));
= id: int
| 1

SELECT l.id, r.id FROM lists l JOIN lists r ON exists(l.a, x -> x = r.id);
= id: int | id: int
| 1 | 1
| 1 | 2
| 1 | 3
| 4 | 5
| 5 | 4

-- What would fail is not reached.
SELECT id, exists(a, x -> 10 / x > 1) AS early, transform(a, x -> if(x = 0, NULL, 10 DIV x)) AS guarded FROM lists;
= id: int | early: boolean | guarded: array<bigint>
| 1 | true | [3, 10, 5]
| 2 | false | []
| 3 | NULL | NULL
| 4 | true | [null, 2, null]
| 5 | true | [2]

SELECT transform(a, x -> 10 / x) FROM lists;
! DIVIDE_BY_ZERO

SELECT forall(a, x -> 10 / x > 1) FROM lists;
! DIVIDE_BY_ZERO

-- Long arrays. Ties keep their order.
SELECT sum(aggregate(sequence(1, id * 500), 0L, (s, x) -> (s * 3 + x) % 1000003)) AS folded,
  sum(size(filter(sequence(1, id * 5000), (x, i) -> (x + i) % id = 1))) AS kept FROM range(1, 8);
= folded: bigint | kept: bigint
| 3431639 | 45000

SELECT array_sort(sequence(1, 45), (l, r) -> l % 4 - r % 4) AS sorted;
= sorted: array<int>
| [4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 44, 1, 5, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45, 2, 6, 10, 14, 18, 22, 26, 30, 34, 38, 42, 3, 7, 11, 15, 19, 23, 27, 31, 35, 39, 43]

SELECT size(array_distinct(transform(sequence(1, 50), x -> rand()))) AS different;
= different: int
| 50

SELECT transform(a, (x, y, z) -> x) FROM lists;
! INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH

SELECT zip_with(a, b, (x, X) -> x) FROM lists;
! INVALID_LAMBDA_FUNCTION_CALL.DUPLICATE_ARG_NAMES

SELECT abs(x -> x);
! INVALID_LAMBDA_FUNCTION_CALL.NON_HIGHER_ORDER_FUNCTION

SELECT transform(m, x -> x) FROM lists;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT filter(a, x -> x) FROM lists;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT aggregate(a, 0, (s, x) -> s + 0.5) FROM lists;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT array_sort(a, (l, r) -> l - r) FROM lists;
! COMPARATOR_RETURNS_NULL

SELECT array_sort(a, (l, r) -> l < r) FROM lists;
! DATATYPE_MISMATCH.UNEXPECTED_RETURN_TYPE

SELECT transform(a, x -> (SELECT 1)) FROM lists;
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.HIGHER_ORDER_FUNCTION

SELECT transform_keys(m, (k, v) -> v) FROM lists;
! NULL_MAP_KEY

SELECT map_zip_with(m, map(true, 1), (k, x, y) -> x) FROM lists;
! DATATYPE_MISMATCH.MAP_ZIP_WITH_DIFF_TYPES
