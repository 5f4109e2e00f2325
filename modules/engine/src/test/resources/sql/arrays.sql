-- Arrays from files, so that nothing is folded: empty, NULL, with NULLs, and longer than a few.
WRITE lists AS VALUES
  (1, array(3, 1, 2, 1), array(1, 9), array('b', 'a', 'b'), 1),
  (2, array(), array(NULL), array(), -1),
  (3, NULL, array(1), NULL, 2),
  (4, array(NULL, 5, NULL), array(6, NULL), array(NULL, 'é', ''), 5),
  (5, array(7), NULL, array('x'), NULL),
  (6, array(9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, NULL, 3, 2, 1, 0), array(2, 4, 6, 8), array('q', 'p'), -3)
  AS t(id, a, b, s, n);

SELECT id, try_element_at(a, n), get(a, n), array_size(a), array_contains(a, n), array_position(a, n), array_remove(a, n) FROM lists;
= id: int | try_element_at(a, n): int | get(a, n): int | array_size(a): int | array_contains(a, n): boolean | array_position(a, n): bigint | array_remove(a, n): array<int>
| 1 | 3 | 1 | 4 | true | 2 | [3, 2]
| 2 | NULL | NULL | 0 | false | 0 | []
| 3 | NULL | NULL | NULL | NULL | NULL | NULL
| 4 | NULL | NULL | 3 | true | 2 | [null, null]
| 5 | NULL | NULL | 1 | NULL | NULL | NULL
| 6 | 2 | NULL | 20 | NULL | 0 | [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, null, 3, 2, 1, 0]

SELECT id, array_min(a), array_max(a), array_min(s), array_max(s), array_contains(s, 'a'), array_position(s, '') FROM lists;
= id: int | array_min(a): int | array_max(a): int | array_min(s): string | array_max(s): string | array_contains(s, a): boolean | array_position(s, ): bigint
| 1 | 1 | 3 | 'a' | 'b' | true | 0
| 2 | NULL | NULL | NULL | NULL | false | 0
| 3 | NULL | NULL | NULL | NULL | NULL | NULL
| 4 | 5 | 5 | '' | 'é' | NULL | 3
| 5 | 7 | 7 | 'x' | 'x' | false | 0
| 6 | 0 | 9 | 'p' | 'q' | false | 0

SELECT id, reverse(a), slice(a, n, 2), array_compact(a), concat(a, b), flatten(array(a, b)), array_repeat(s, n) FROM lists;
= id: int | reverse(a): array<int> | slice(a, n, 2): array<int> | array_compact(a): array<int> | concat(a, b): array<int> | flatten(array(a, b)): array<int> | array_repeat(s, n): array<array<string>>
| 1 | [1, 2, 1, 3] | [3, 1] | [3, 1, 2, 1] | [3, 1, 2, 1, 1, 9] | [3, 1, 2, 1, 1, 9] | [[b, a, b]]
| 2 | [] | [] | [] | [null] | [null] | []
| 3 | NULL | NULL | NULL | NULL | NULL | [null, null]
| 4 | [null, 5, null] | [] | [5] | [null, 5, null, 6, null] | [null, 5, null, 6, null] | [[null, é, ], [null, é, ], [null, é, ], [null, é, ], [null, é, ]]
| 5 | [7] | NULL | [7] | NULL | NULL | NULL
| 6 | [0, 1, 2, 3, null, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9] | [2, 1] | [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, 3, 2, 1, 0] | [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, null, 3, 2, 1, 0, 2, 4, 6, 8] | [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, null, 3, 2, 1, 0, 2, 4, 6, 8] | []

SELECT id, array_append(s, 'z'), array_prepend(b, n), array_insert(b, n, id), array_insert(s, n, NULL) FROM lists;
= id: int | array_append(s, z): array<string> | array_prepend(b, n): array<int> | array_insert(b, n, id): array<int> | array_insert(s, n, NULL): array<string>
| 1 | [b, a, b, z] | [1, 1, 9] | [1, 1, 9] | [null, b, a, b]
| 2 | [z] | [-1, null] | [null, 2] | [null]
| 3 | NULL | [2, 1] | [1, 3] | NULL
| 4 | [null, é, , z] | [5, 6, null] | [6, null, null, null, 4] | [null, é, , null, null]
| 5 | [x, z] | NULL | NULL | NULL
| 6 | [q, p, z] | [-3, 2, 4, 6, 8] | [2, 4, 6, 6, 8] | [null, q, p]

SELECT id, arrays_zip(b, s), array_join(s, '-'), array_join(b, '', '?') FROM lists;
= id: int | arrays_zip(b, s): array<struct<b:int,s:string>> | array_join(s, -): string | array_join(b, , ?): string
| 1 | [{1, b}, {9, a}, {null, b}] | 'b-a-b' | '19'
| 2 | [{null, null}] | '' | '?'
| 3 | NULL | NULL | '1'
| 4 | [{6, null}, {null, é}, {null, }] | 'é-' | '6?'
| 5 | NULL | 'x' | NULL
| 6 | [{2, q}, {4, p}, {6, null}, {8, null}] | 'q-p' | '2468'

SELECT id, array_distinct(a), array_union(a, b), array_intersect(a, b), array_except(a, b), arrays_overlap(a, b), array_distinct(s) FROM lists;
= id: int | array_distinct(a): array<int> | array_union(a, b): array<int> | array_intersect(a, b): array<int> | array_except(a, b): array<int> | arrays_overlap(a, b): boolean | array_distinct(s): array<string>
| 1 | [3, 1, 2] | [3, 1, 2, 9] | [1] | [3, 2] | true | [b, a]
| 2 | [] | [null] | [] | [] | false | []
| 3 | NULL | NULL | NULL | NULL | NULL | NULL
| 4 | [null, 5] | [null, 5, 6] | [null] | [5] | NULL | [null, é, ]
| 5 | [7] | NULL | NULL | NULL | NULL | [x]
| 6 | [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, null] | [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, null] | [8, 6, 4, 2] | [9, 7, 5, 3, 1, 0, null] | true | [q, p]

SELECT id, sort_array(a), sort_array(a, false), array_sort(a) AS nulls_last, sort_array(s), sort_array(array(b, a, NULL)) FROM lists;
= id: int | sort_array(a, true): array<int> | sort_array(a, false): array<int> | nulls_last: array<int> | sort_array(s, true): array<string> | sort_array(array(b, a, NULL), true): array<array<int>>
| 1 | [1, 1, 2, 3] | [3, 2, 1, 1] | [1, 1, 2, 3] | [a, b, b] | [null, [1, 9], [3, 1, 2, 1]]
| 2 | [] | [] | [] | [] | [null, [], [null]]
| 3 | NULL | NULL | NULL | NULL | [null, null, [1]]
| 4 | [null, null, 5] | [5, null, null] | [5, null, null] | [null, , é] | [null, [null, 5, null], [6, null]]
| 5 | [7] | [7] | [7] | [x] | [null, null, [7]]
| 6 | [null, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9] | [9, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 3, 3, 2, 2, 1, 1, 0, 0, null] | [0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, null] | [p, q] | [null, [2, 4, 6, 8], [9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 9, 8, 7, 6, 5, null, 3, 2, 1, 0]]

SELECT id, sort_array(shuffle(a)) <=> sort_array(a) AS same FROM lists;
= id: int | same: boolean
| 1 | true
| 2 | true
| 3 | true
| 4 | true
| 5 | true
| 6 | true

SELECT shuffle(sequence(1, 20), 42);
= shuffle(sequence(1, 20)): array<int>
| [20, 8, 2, 1, 4, 7, 9, 11, 5, 15, 12, 3, 6, 16, 10, 13, 14, 18, 19, 17]

SELECT element_at(a, 2) FROM lists;
! INVALID_ARRAY_INDEX_IN_ELEMENT_AT

SELECT try_element_at(a, id - 1) FROM lists;
! INVALID_INDEX_OF_ZERO

SELECT slice(a, id - 1, 1) FROM lists;
! INVALID_PARAMETER_VALUE.START

SELECT slice(a, 1, n) FROM lists;
! INVALID_PARAMETER_VALUE.LENGTH

SELECT array_insert(a, id - 1, 1) FROM lists;
! INVALID_INDEX_OF_ZERO

-- All NaNs are one. The set functions tell the zeros apart, and searching does not.
WRITE floats AS VALUES (array(0.0D, -0.0D, double('NaN'), 1.0D, double('NaN')), array(double('NaN'), -0.0D)) AS t(a, b);
SELECT array_distinct(a), array_union(b, a), array_intersect(a, b), array_except(a, b), array_max(a), array_remove(a, 0.0D), array_position(a, double('NaN')) FROM floats;
= array_distinct(a): array<double> | array_union(b, a): array<double> | array_intersect(a, b): array<double> | array_except(a, b): array<double> | array_max(a): double | array_remove(a, 0.0): array<double> | array_position(a, NaN): bigint
| [0.0, -0.0, NaN, 1.0] | [NaN, -0.0, 0.0, 1.0] | [-0.0, NaN] | [0.0, 1.0] | NaN | [NaN, 1.0, NaN] | 3

-- Elements of other kinds.
SELECT array_distinct(array((1, 'a'), (1, 'b'), (1, 'a'), NULL)) AS structs, array_except(array(X'01', X'02'), array(X'01')) = array(X'02') AS bytes,
  sort_array(array(99999999999999999999999.5, -1, 2)) AS wide, array_union(array(1Y), array(1000L)) AS widened;
= structs: array<struct<col1:int,col2:string>> | bytes: boolean | wide: array<decimal(24,1)> | widened: array<bigint>
| [{1, a}, {1, b}, null] | true | [-1.0, 2.0, 99999999999999999999999.5] | [1, 1000]

SELECT array_contains(array(1), '1');
! DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES

SELECT array_contains(array(1), NULL);
! DATATYPE_MISMATCH.NULL_TYPE

SELECT array_append(array(1), 2.5);
! DATATYPE_MISMATCH.ARRAY_FUNCTION_DIFF_TYPES

SELECT array_union(array(1), array('a'));
! DATATYPE_MISMATCH.BINARY_ARRAY_DIFF_TYPES

SELECT array_distinct(array(map(1, 2)));
! DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT element_at(array(1), 1L);
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT flatten(array(1));
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT array_distinct(NULL), array_max(NULL), slice(NULL, 1, 1), array_join(NULL, ','), arrays_zip();
= array_distinct(NULL): array<void> | array_max(NULL): void | slice(NULL, 1, 1): array<void> | array_join(NULL, ,): string | arrays_zip(): array<struct<>>
| NULL | NULL | NULL | NULL | []

SELECT sort_array(null);
= sort_array(NULL, true): array<void>
| NULL

SELECT arrays_zip(null, array(1));
= arrays_zip(NULL, array(1)): array<struct<0:void,1:int>>
| NULL

SELECT array_max(array(struct(1,'a'), struct(1,null))), sort_array(array(array(1,null),array(1),array(null)), false), array_min(array(double('nan'), 1));
= array_max(array(struct(1, a), struct(1, NULL))): struct<col1:int,col2:string> | sort_array(array(array(1, NULL), array(1), array(NULL)), false): array<array<int>> | array_min(array(nan, 1)): double
| {1, a} | [[1, null], [1], [null]] | 1.0

SELECT array_union(array(1.5), array(22.25));
! DATATYPE_MISMATCH.BINARY_ARRAY_DIFF_TYPES

SELECT sequence(date'2020-01-01', timestamp'2020-01-02 01:00:00');
= sequence(DATE '2020-01-01', TIMESTAMP '2020-01-02 01:00:00'): array<timestamp>
| [2020-01-01 00:00:00, 2020-01-02 00:00:00]

SELECT id, sequence(id, n), sequence(id, 10, 4L) FROM lists;
= id: int | sequence(id, n): array<int> | sequence(id, 10, 4): array<bigint>
| 1 | [1] | [1, 5, 9]
| 2 | [2, 1, 0, -1] | [2, 6, 10]
| 3 | [3, 2] | [3, 7]
| 4 | [4, 5] | [4, 8]
| 5 | NULL | [5, 9]
| 6 | [6, 5, 4, 3, 2, 1, 0, -1, -2, -3] | [6, 10]

SELECT sequence(1, 1, 0), sequence(127Y, 126Y);
= sequence(1, 1, 0): array<int> | sequence(127, 126): array<tinyint>
| [1] | [127, 126]

SELECT sequence(1, 3000000000);
! COLLECTION_SIZE_LIMIT_EXCEEDED.PARAMETER

SELECT sequence(1.0, 2.0);
! DATATYPE_MISMATCH.SEQUENCE_WRONG_INPUT_TYPES

SELECT sequence(DATE'2024-01-31', DATE'2024-05-01', INTERVAL 1 MONTH), sequence(DATE'2024-03-01', DATE'2024-02-28'),
  sequence(DATE'2024-01-01', DATE'2024-01-06', INTERVAL 36 HOURS), sequence(DATE'2024-01-01', DATE'2024-04-01', make_interval(0, 1, 0, 1)) AS mixed;
= sequence(DATE '2024-01-31', DATE '2024-05-01', INTERVAL '1' MONTH): array<date> | sequence(DATE '2024-03-01', DATE '2024-02-28'): array<date> | sequence(DATE '2024-01-01', DATE '2024-01-06', INTERVAL '36' HOUR): array<date> | mixed: array<date>
| [2024-01-31, 2024-02-29, 2024-03-31, 2024-04-30] | [2024-03-01, 2024-02-29, 2024-02-28] | [2024-01-01, 2024-01-02, 2024-01-04, 2024-01-05] | [2024-01-01, 2024-02-02, 2024-03-03]

SET spark.sql.session.timeZone=Europe/Amsterdam;
SELECT sequence(TIMESTAMP'2024-03-30 02:30:00', TIMESTAMP'2024-04-01 03:00:00') AS days,
  sequence(TIMESTAMP'2024-03-31 01:00:00', TIMESTAMP'2024-03-31 04:00:00', INTERVAL 1 HOUR) AS hours,
  sequence(TIMESTAMP_NTZ'2024-03-31 03:00:00', TIMESTAMP_NTZ'2024-03-31 01:00:00', INTERVAL -1 HOUR) AS local;
= days: array<timestamp> | hours: array<timestamp> | local: array<timestamp_ntz>
| [2024-03-30 02:30:00, 2024-03-31 03:30:00, 2024-04-01 02:30:00] | [2024-03-31 01:00:00, 2024-03-31 03:00:00, 2024-03-31 04:00:00] | [2024-03-31 03:00:00, 2024-03-31 02:00:00, 2024-03-31 01:00:00]

SET spark.sql.legacy.negativeIndexInArrayInsert=true;
SELECT id, array_insert(b, n, id), array_append(b, id) FROM lists;
= id: int | array_insert(b, n, id): array<int> | array_append(b, id): array<int>
| 1 | [1, 1, 9] | [1, 1, 9]
| 2 | [2, null] | [2, null]
| 3 | [1, 3] | [3, 1]
| 4 | [6, null, null, null, 4] | [6, 4, null]
| 5 | NULL | NULL
| 6 | [2, 6, 4, 6, 8] | [2, 4, 6, 6, 8]

SET spark.sql.ansi.enabled=false;
SELECT id, element_at(a, n), size(a), array_size(a) FROM lists;
= id: int | element_at(a, n): int | size(a): int | array_size(a): int
| 1 | 3 | 4 | 4
| 2 | NULL | 0 | 0
| 3 | NULL | -1 | NULL
| 4 | NULL | 3 | 3
| 5 | NULL | 1 | 1
| 6 | 2 | 20 | 20
