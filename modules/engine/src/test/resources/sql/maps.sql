WRITE dictionaries AS VALUES
  (1, map('a', 1, 'b', NULL), map('c', 3), 'a'),
  (2, map(), map('a', 2), 'a'),
  (3, NULL, map(), 'b'),
  (4, map('z', 26, 'y', 25), map('y', 0), NULL)
  AS t(id, m, n, k);

SELECT id, map_keys(m), map_values(m), map_entries(m), map_contains_key(m, k), element_at(m, k), try_element_at(n, k) FROM dictionaries;
= id: int | map_keys(m): array<string> | map_values(m): array<int> | map_entries(m): array<struct<key:string,value:int>> | map_contains_key(m, k): boolean | element_at(m, k): int | try_element_at(n, k): int
| 1 | [a, b] | [1, null] | [{a, 1}, {b, null}] | true | 1 | NULL
| 2 | [] | [] | [] | false | NULL | 2
| 3 | NULL | NULL | NULL | NULL | NULL | NULL
| 4 | [z, y] | [26, 25] | [{z, 26}, {y, 25}] | NULL | NULL | NULL

SELECT id, map(id, k, -id, 'x'), map_from_entries(map_entries(m)), map_from_arrays(map_keys(m), map_keys(m)) FROM dictionaries;
= id: int | map(id, k, (- id), x): map<int,string> | map_from_entries(map_entries(m)): map<string,int> | map_from_arrays(map_keys(m), map_keys(m)): map<string,string>
| 1 | {1 -> a, -1 -> x} | {a -> 1, b -> null} | {a -> a, b -> b}
| 2 | {2 -> a, -2 -> x} | {} | {}
| 3 | {3 -> b, -3 -> x} | NULL | NULL
| 4 | {4 -> null, -4 -> x} | {z -> 26, y -> 25} | {z -> z, y -> y}

SELECT id, map_concat(m, n, map('w', 1L)) FROM dictionaries WHERE id < 4;
= id: int | map_concat(m, n, map(w, 1)): map<string,bigint>
| 1 | {a -> 1, b -> null, c -> 3, w -> 1}
| 2 | {a -> 2, w -> 1}
| 3 | NULL

SELECT map(), map_concat(), map(-0.0D, 1), map(array(1), 1, array(2), 2)[array(2)] AS found, map_from_entries(array((1, 2), NULL)) AS missing;
= map(): map<void,void> | map_concat(): map<string,string> | map(-0.0, 1): map<double,int> | found: int | missing: map<int,int>
| {} | {} | {0.0 -> 1} | 2 | NULL

SELECT str_to_map('a:1,b:2:3,c'), str_to_map('a=1; b=', '; *', '='), str_to_map(''), str_to_map('a', ',', NULL), str_to_map('a:1|b:2', '[|]');
= str_to_map(a:1,b:2:3,c, ,, :): map<string,string> | str_to_map(a=1; b=, ; *, =): map<string,string> | str_to_map(, ,, :): map<string,string> | str_to_map(a, ,, NULL): map<string,string> | str_to_map(a:1|b:2, [|], :): map<string,string>
| {a -> 1, b -> 2:3, c -> null} | {a -> 1, b -> } | { -> null} | NULL | {a -> 1, b -> 2}

SELECT map_concat(m, n) FROM dictionaries;
! DUPLICATED_MAP_KEY

SELECT map(k, 1) FROM dictionaries;
! NULL_MAP_KEY

SELECT map(0.0D, 1, -0.0D, 2);
! DUPLICATED_MAP_KEY

SELECT str_to_map('a:1,a:2');
! DUPLICATED_MAP_KEY

SELECT map(1);
! WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT map(map(1, 2), 3);
! DATATYPE_MISMATCH.INVALID_MAP_KEY_TYPE

SELECT map(1, 2, 3, array(4));
! DATATYPE_MISMATCH.CREATE_MAP_VALUE_DIFF_TYPES

SELECT map_concat(m, 1) FROM dictionaries;
! DATATYPE_MISMATCH.MAP_CONCAT_DIFF_TYPES

SELECT element_at(m, 1) FROM dictionaries;
! DATATYPE_MISMATCH.MAP_FUNCTION_DIFF_TYPES

-- Maps group together whatever the order of their entries, and a subquery can read one.
SELECT m, count(*) FROM VALUES (map(2, 'b', 1, 'a')), (map(1, 'a', 2, 'b')), (map(1, 'a')), (NULL) AS t(m) GROUP BY m;
= m: map<int,string> | count(1): bigint
| NULL | 1
| {1 -> a, 2 -> b} | 2
| {1 -> a} | 1

SELECT count(*) FROM VALUES (map(2, 'b', 1, 'a')), (map(1, 'a', 2, 'b')), (map()) AS t(m) GROUP BY array(struct(m));
= count(1): bigint
| 1
| 2

SELECT id, (SELECT count(*) FROM range(30) r WHERE r.id < m['a'] OR r.id < m['z']) AS below FROM dictionaries;
= id: int | below: bigint
| 1 | 1
| 2 | 0
| 3 | 0
| 4 | 26

SET spark.sql.mapKeyDedupPolicy=LAST_WIN;
SELECT id, map_concat(m, n), map(1, 'a', id, 'b', 1, 'c'), transform_keys(m, (k, v) -> 0) AS one FROM dictionaries;
= id: int | map_concat(m, n): map<string,int> | map(1, a, id, b, 1, c): map<int,string> | one: map<int,int>
| 1 | {a -> 1, b -> null, c -> 3} | {1 -> c} | {0 -> null}
| 2 | {a -> 2} | {1 -> c, 2 -> b} | {}
| 3 | NULL | {1 -> c, 3 -> b} | NULL
| 4 | {z -> 26, y -> 0} | {1 -> c, 4 -> b} | {0 -> 25}

SELECT map_from_arrays(transform(sequence(1, 40), i -> i % 3), sequence(1, 40)) AS many, str_to_map('a:1,b:2,a:3');
= many: map<int,int> | str_to_map(a:1,b:2,a:3, ,, :): map<string,string>
| {1 -> 40, 2 -> 38, 0 -> 39} | {a -> 3, b -> 2}
