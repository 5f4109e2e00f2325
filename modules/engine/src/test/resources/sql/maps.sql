WRITE dictionaries AS VALUES
  (1, map('a', 1, 'b', NULL), map('c', 3), 'a'),
  (2, map(), map('a', 2), 'a'),
  (3, NULL, map(), 'b'),
  (4, map('z', 26, 'y', 25), map('y', 0), NULL)
  AS t(id, m, n, k);

SELECT id, map_keys(m), map_values(m), map_entries(m), map_contains_key(m, k), element_at(m, k), try_element_at(n, k) FROM dictionaries;
SELECT id, map(id, k, -id, 'x'), map_from_entries(map_entries(m)), map_from_arrays(map_keys(m), map_keys(m)) FROM dictionaries;
SELECT id, map_concat(m, n, map('w', 1L)) FROM dictionaries WHERE id < 4;
SELECT map(), map_concat(), map(-0.0D, 1), map(array(1), 1, array(2), 2)[array(2)] AS found, map_from_entries(array((1, 2), NULL)) AS missing;
SELECT str_to_map('a:1,b:2:3,c'), str_to_map('a=1; b=', '; *', '='), str_to_map(''), str_to_map('a', ',', NULL), str_to_map('a:1|b:2', '[|]');
SELECT map_concat(m, n) FROM dictionaries;
SELECT map(k, 1) FROM dictionaries;
SELECT map(0.0D, 1, -0.0D, 2);
SELECT str_to_map('a:1,a:2');
SELECT map(1);
SELECT map(map(1, 2), 3);
SELECT map(1, 2, 3, array(4));
SELECT map_concat(m, 1) FROM dictionaries;
SELECT element_at(m, 1) FROM dictionaries;

SET spark.sql.mapKeyDedupPolicy=LAST_WIN;
SELECT id, map_concat(m, n), map(1, 'a', id, 'b', 1, 'c'), transform_keys(m, (k, v) -> 0) AS one FROM dictionaries;
SELECT map_from_arrays(transform(sequence(1, 40), i -> i % 3), sequence(1, 40)) AS many, str_to_map('a:1,b:2,a:3');
