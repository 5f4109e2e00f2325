WRITE lists AS VALUES
  (1, array(3, NULL, 2, 8, 9), map('a', 1, 'b', NULL), array(named_struct('x', 1, 'y', 'p'), NULL)),
  (2, array(), map(), array()),
  (3, NULL, NULL, NULL),
  (4, array(7), map('c', 3), array(named_struct('x', NULL, 'y', 'q')))
  AS t(id, a, m, s);

SELECT id, explode(a) FROM lists;
SELECT posexplode_outer(a), id FROM lists;
SELECT id, explode_outer(m) AS (k, v), posexplode(a) AS (i, x) FROM lists;
SELECT id, inline(s) FROM lists;
SELECT id, inline_outer(s) FROM lists WHERE id IN (2, 3);
SELECT id, stack(3, id, 'a', NULL, 'b', -id) FROM lists WHERE id < 3;
SELECT stack(4, 1, 2);
SELECT explode(a) AS x, x + id AS y FROM lists ORDER BY y DESC NULLS LAST LIMIT 2;
SELECT explode(a) AS x, count(*) OVER (PARTITION BY id) AS siblings FROM lists;
SELECT id % 2 AS odd, explode(array(min(id), count(*))) AS x FROM lists GROUP BY id % 2 HAVING odd = 0;
SELECT DISTINCT explode(array(id % 2, 5)) FROM lists;

SELECT id, e.x, k FROM lists LATERAL VIEW explode(a) e AS x LATERAL VIEW OUTER explode(m) f AS k, v WHERE x > 7 AND id < 4;
SELECT id, e.* FROM lists LATERAL VIEW OUTER posexplode(a) e WHERE col IS NULL ORDER BY id;
SELECT count(*) FROM lists LATERAL VIEW explode(a) e AS x WHERE 6 / (id - 2) < 0;
SELECT * FROM explode(map(1, 'a')) t(k, v), posexplode(collection => array('x', 'y'));
SELECT id, t.* FROM lists, LATERAL explode(m) t;
SELECT id, x FROM lists LEFT JOIN LATERAL explode(m) t(x, y);
SELECT id, x FROM lists LEFT JOIN LATERAL explode(a) t(x) ON x > 7;
SELECT id, (SELECT sum(col) FROM explode(a)) AS total, EXISTS (SELECT 1 FROM explode(m) WHERE value = 3) AS three FROM lists;
SELECT * FROM sql_keywords() WHERE keyword IN ('SELECT', 'LATERAL');

-- Far more rows than a batch holds.
SELECT count(*), sum(pos), sum(col + id) FROM range(30) LATERAL VIEW posexplode(sequence(0, id * 100)) e;

SELECT explode(a) + 1 FROM lists;
SELECT explode(explode(array(a))) FROM lists;
SELECT id FROM lists WHERE explode(a) = 1;
SELECT explode(m) AS k FROM lists;
SELECT id AS (p, q) FROM lists;
SELECT explode(id) FROM lists;
SELECT explode(a), count(*) FROM lists;
SELECT explode(a) AS x FROM lists GROUP BY x;
SELECT explode(array(1)) FROM lists GROUP BY 1;
SELECT a AS b, explode(b) FROM lists;
SELECT explode(array(a)) AS b, explode(b) FROM lists WHERE id = 4;
SELECT stack(2, 1, 'a');
SELECT stack(0, 1);
SELECT * FROM lists LATERAL VIEW abs(id) e;
SELECT * FROM explode(array(1)) t(p, q);

-- Arguments by name.
SELECT mask('Ab1-', otherChar => '*', upperChar => 'U'), inline(input => array(struct(1)));
SELECT mask(upperChar => 'U');
SELECT mask(upperChar => 'U', 'a');
SELECT mask('a', str => 'b');
SELECT mask(str => 'a', str => 'b');
SELECT mask('a', upper => 'b');
SELECT abs(x => 1);
