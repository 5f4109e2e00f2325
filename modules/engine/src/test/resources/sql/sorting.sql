-- ORDER BY, top-K, LIMIT and OFFSET.
CREATE TEMPORARY VIEW items AS SELECT * FROM VALUES (1, 3, 'b'), (2, NULL, 'a'), (3, -1, NULL), (4, 3, 'ab'), (5, 0, ''), (6, NULL, 'B') AS t(id, n, s);
SELECT * FROM items ORDER BY n, id;
= id: int | n: int | s: string
> 2 | NULL | 'a'
> 6 | NULL | 'B'
> 3 | -1 | NULL
> 5 | 0 | ''
> 1 | 3 | 'b'
> 4 | 3 | 'ab'

SELECT * FROM items ORDER BY n DESC, id DESC;
= id: int | n: int | s: string
> 4 | 3 | 'ab'
> 1 | 3 | 'b'
> 5 | 0 | ''
> 3 | -1 | NULL
> 6 | NULL | 'B'
> 2 | NULL | 'a'

SELECT * FROM items ORDER BY n NULLS LAST, s DESC NULLS FIRST;
= id: int | n: int | s: string
> 3 | -1 | NULL
> 5 | 0 | ''
> 1 | 3 | 'b'
> 4 | 3 | 'ab'
> 2 | NULL | 'a'
> 6 | NULL | 'B'

SELECT s FROM items ORDER BY s DESC;
= s: string
> 'b'
> 'ab'
> 'a'
> 'B'
> ''
> NULL

SELECT id FROM items ORDER BY length(s), -id;
= id: int
> 3
> 5
> 6
> 2
> 1
> 4

SELECT s, id FROM items ORDER BY 2 DESC;
= s: string | id: int
> 'B' | 6
> '' | 5
> 'ab' | 4
> NULL | 3
> 'a' | 2
> 'b' | 1

SELECT -id AS id FROM items ORDER BY id;
= id: int
> -6
> -5
> -4
> -3
> -2
> -1

SELECT -id AS id FROM items ORDER BY items.id;
= id: int
> -1
> -2
> -3
> -4
> -5
> -6

SELECT n FROM items GROUP BY n ORDER BY count(*) DESC, max(id);
= n: int
> 3
> NULL
> -1
> 0

SELECT n, sum(id) AS total FROM items GROUP BY n ORDER BY sum(id) DESC, n DESC;
= n: int | total: bigint
> NULL | 8
> 3 | 5
> 0 | 5
> -1 | 3

SELECT DISTINCT n FROM items ORDER BY n DESC;
= n: int
> 3
> 0
> -1
> NULL

SELECT d FROM (SELECT CAST(s AS DOUBLE) AS d FROM VALUES ('NaN'), ('1e-300'), ('-Infinity'), ('Infinity'), ('-2'), ('-1'), (NULL) AS t(s)) ORDER BY d;
= d: double
> NULL
> -Infinity
> -2.0
> -1.0
> 1.0E-300
> Infinity
> NaN

SELECT * FROM VALUES (0D, 1), (CAST('-0.0' AS DOUBLE), 2), (0D, 3) AS t(d, n) ORDER BY d, n;
= d: double | n: int
> 0.0 | 1
> -0.0 | 2
> 0.0 | 3

SELECT * FROM VALUES (9223372036854775807), (NULL), (-9223372036854775808), (0) AS t(n) ORDER BY n DESC NULLS FIRST;
= n: bigint
> NULL
> 9223372036854775807
> 0
> -9223372036854775808

SELECT * FROM VALUES (-18446744073709551617), (18446744073709551616), (-1), (9223372036854775808), (2) AS t(n) ORDER BY n;
= n: decimal(20,0)
> -18446744073709551617
> -1
> 2
> 9223372036854775808
> 18446744073709551616

SELECT * FROM VALUES (X'6100', 1), (X'61', 2), (X'FF', 3), (X'', 4), (X'610000', 0) AS t(b, n) ORDER BY b, n;
= b: binary | n: int
> X'' | 4
> X'61' | 2
> X'6100' | 1
> X'610000' | 0
> X'FF' | 3

SELECT * FROM VALUES ('a shared prefix of some length, b', 1), ('a shared prefix of some length, a', 2), ('a shared prefix', 3) AS t(s, n) ORDER BY s, n;
= s: string | n: int
> 'a shared prefix' | 3
> 'a shared prefix of some length, a' | 2
> 'a shared prefix of some length, b' | 1

SELECT * FROM VALUES (true, DATE '1960-01-01'), (false, DATE '2024-01-01'), (true, DATE '2024-01-01') AS t(p, d) ORDER BY p DESC, d;
= p: boolean | d: date
> true | 1960-01-01
> true | 2024-01-01
> false | 2024-01-01

SELECT * FROM items WHERE id > 9 ORDER BY n;
= id: int | n: int | s: string

SELECT * FROM items ORDER BY n DESC, id LIMIT 3;
= id: int | n: int | s: string
> 1 | 3 | 'b'
> 4 | 3 | 'ab'
> 5 | 0 | ''

SELECT * FROM items ORDER BY n, s LIMIT 1;
= id: int | n: int | s: string
> 6 | NULL | 'B'

SELECT id FROM items ORDER BY s LIMIT 100;
= id: int
> 3
> 5
> 6
> 2
> 4
> 1

SELECT id FROM items ORDER BY id LIMIT 0;
= id: int

SELECT id FROM items ORDER BY id LIMIT 1 + 1 OFFSET 3;
= id: int
> 4
> 5

SELECT id FROM items ORDER BY id LIMIT ALL OFFSET 4;
= id: int
> 5
> 6

SELECT id FROM items ORDER BY id OFFSET 10;
= id: int

SELECT id FROM items LIMIT 2 OFFSET 1;
= id: int
| 2
| 3

SELECT id FROM (SELECT * FROM items ORDER BY id LIMIT 3) WHERE id > 1;
= id: int
| 2
| 3

SELECT id FROM (SELECT * FROM items ORDER BY id DESC LIMIT 4) ORDER BY id LIMIT 2;
= id: int
> 3
> 4

SELECT count(*) FROM (SELECT * FROM (SELECT * FROM items LIMIT 4) LIMIT 5 OFFSET 1);
= count(1): bigint
| 3

SELECT id FROM items ORDER BY 3;
! ORDER_BY_POS_OUT_OF_RANGE

SELECT DISTINCT n FROM items ORDER BY id;
! UNRESOLVED_COLUMN.WITH_SUGGESTION

SELECT id FROM items LIMIT -1;
! INVALID_LIMIT_LIKE_EXPRESSION.IS_NEGATIVE

SELECT id FROM items LIMIT id;
! INVALID_LIMIT_LIKE_EXPRESSION.IS_UNFOLDABLE

SELECT id FROM items LIMIT 'one';
! INVALID_LIMIT_LIKE_EXPRESSION.DATA_TYPE

CREATE TEMPORARY VIEW shuffled AS SELECT id, nullif(id * 7919 % 100003, 5) AS n FROM range(100000);
SELECT * FROM shuffled ORDER BY n LIMIT 3;
= id: bigint | n: bigint
> 36584 | NULL
> 0 | 0
> 47318 | 1

SELECT * FROM shuffled ORDER BY n DESC LIMIT 3;
= id: bigint | n: bigint
> 52685 | 100002
> 5367 | 100001
> 58052 | 100000

SELECT * FROM shuffled ORDER BY n % 10 DESC, id DESC LIMIT 3;
= id: bigint | n: bigint
> 99997 | 52489
> 99990 | 97059
> 99980 | 17869

SELECT * FROM shuffled ORDER BY CAST(n AS STRING) LIMIT 3 OFFSET 54321;
= id: bigint | n: bigint
> 36844 | 58885
> 84162 | 58886
> 31477 | 58887

SELECT * FROM shuffled ORDER BY n DESC OFFSET 99997;
= id: bigint | n: bigint
> 47318 | 1
> 0 | 0
> 36584 | NULL

SELECT sum(id), max(n) FROM (SELECT * FROM shuffled ORDER BY n LIMIT 30000);
= sum(id): bigint | max(n): bigint
| 1499922452 | 29999

-- A limit keeps the input's order, and stops reading once it has its rows.
SELECT * FROM range(100000) WHERE id % 20000 = 19999 LIMIT 3;
= id: bigint
| 19999
| 39999
| 59999

SELECT sum(id) FROM (SELECT * FROM range(100000) LIMIT 100 OFFSET 70000);
= sum(id): bigint
| 7004950

SELECT * FROM range(1000000000000) LIMIT 2;
= id: bigint
| 0
| 1
