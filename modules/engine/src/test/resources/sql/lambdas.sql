WRITE lists AS VALUES
  (1, array(3, 1, 2), array(10, 20), map('a', 1, 'b', 2), map('b', 5, 'c', NULL)),
  (2, array(), array(1), map(), map('x', 1)),
  (3, NULL, array(), NULL, map()),
  (4, array(NULL, 5, 0), NULL, map('n', NULL), NULL),
  (5, array(4), array(NULL, 7), map('q', 9), map('q', 1))
  AS t(id, a, b, m, n);

SELECT id, transform(a, x -> x + id), transform(a, (x, i) -> i), transform(a, 0), filter(a, x -> x > 1), filter(a, (x, i) -> i < id - 2) FROM lists;
SELECT id, exists(a, x -> x > 3) AS any, forall(a, x -> x < 9) AS every, exists(a, x -> x > 9) AS none, filter(a, x -> NULL) AS nothing FROM lists;
SELECT id, aggregate(a, id, (s, x) -> s * 10 + x), reduce(b, '', (s, x) -> s || nvl(x, 0), s -> s || id) AS text FROM lists;
SELECT id, aggregate(a, CAST(array() AS ARRAY<INT>), (s, x) -> array_prepend(s, x)) AS reversed,
  aggregate(a, named_struct('n', 0, 'sum', 0), (s, x) -> named_struct('n', s.n + 1, 'sum', s.sum + nvl(x, 0)), s -> s.sum - s.n) AS rest FROM lists;
SELECT id, zip_with(a, b, (x, y) -> (x, y, id)) AS pairs, array_sort(a), array_sort(a, (l, r) -> nvl(r, id) - nvl(l, id)) AS falling FROM lists;
SELECT id, map_filter(m, (k, v) -> v > id) AS kept, transform_keys(m, (k, v) -> k || id) AS keys, transform_values(m, (k, v) -> array(v, id)) AS vals,
  map_zip_with(m, n, (k, x, y) -> concat_ws('', k, x, y, id)) AS zipped FROM lists;

-- Nested lambdas see all the parameters around them, which hide columns.
SELECT id, transform(a, x -> transform(b, y -> x * y + id)) AS products, transform(a, id -> filter(a, x -> x < id)) AS less,
  transform(array(a), x -> transform(x, x -> -x)) AS hidden FROM lists;
SELECT sum(aggregate(a, 0, (id, b) -> id + nvl(b, 0))) AS total, transform(array(1, 2), x -> x + count(*)) AS counted FROM lists;
SELECT transform(a, x -> x > 0) AS signs, count(*) FROM lists GROUP BY transform(a, y -> y > 0);
SELECT id FROM lists WHERE exists(a, x -> array_contains(b, x * 10));
SELECT l.id, r.id FROM lists l JOIN lists r ON exists(l.a, x -> x = r.id);
SELECT * FROM VALUES (transform(array(1), x -> x + 1));

-- What would fail is not reached.
SELECT id, exists(a, x -> 10 / x > 1) AS early, transform(a, x -> if(x = 0, NULL, 10 DIV x)) AS guarded FROM lists;
SELECT transform(a, x -> 10 / x) FROM lists;
SELECT forall(a, x -> 10 / x > 1) FROM lists;

-- Long arrays. Ties keep their order.
SELECT sum(aggregate(sequence(1, id * 500), 0L, (s, x) -> (s * 3 + x) % 1000003)) AS folded,
  sum(size(filter(sequence(1, id * 5000), (x, i) -> (x + i) % id = 1))) AS kept FROM range(1, 8);
SELECT array_sort(sequence(1, 45), (l, r) -> l % 4 - r % 4) AS sorted;
SELECT size(array_distinct(transform(sequence(1, 50), x -> rand()))) AS different;

SELECT transform(a, (x, y, z) -> x) FROM lists;
SELECT zip_with(a, b, (x, X) -> x) FROM lists;
SELECT abs(x -> x);
SELECT transform(m, x -> x) FROM lists;
SELECT filter(a, x -> x) FROM lists;
SELECT aggregate(a, 0, (s, x) -> s + 0.5) FROM lists;
SELECT array_sort(a, (l, r) -> l - r) FROM lists;
SELECT array_sort(a, (l, r) -> l < r) FROM lists;
SELECT transform(a, x -> (SELECT 1)) FROM lists;
SELECT transform_keys(m, (k, v) -> v) FROM lists;
SELECT map_zip_with(m, map(true, 1), (k, x, y) -> x) FROM lists;
