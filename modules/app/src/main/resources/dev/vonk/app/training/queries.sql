-- Everyday queries, one of each kind. What they make the JVM load is what the start-up cache holds.
SELECT 1;

SELECT kind, count(*) AS events, sum(amount * (1 - 0.25)) AS total, avg(amount), min(day), max(weight)
FROM events WHERE day BETWEEN DATE '2024-02-01' AND DATE '2024-02-01' + INTERVAL '90' DAY AND amount < 700.5
GROUP BY kind HAVING count(*) > 1 ORDER BY total DESC, kind;

SELECT sum(amount * amount), count(DISTINCT kind), avg(weight / 2) FROM events WHERE id >= 10 AND weight <= 900;

WITH busy AS (SELECT place, sum(amount) AS total FROM events WHERE kind IN ('kind 1', 'kind 2') GROUP BY place)
SELECT p.name, year(e.day) AS year, CASE WHEN b.total > 10 THEN e.amount ELSE 0 END AS amount
FROM events e JOIN places p ON e.place = p.id LEFT JOIN busy b ON b.place = p.id
WHERE p.name LIKE '%1%' OR e.weight IS NULL ORDER BY amount DESC, e.id LIMIT 10;

SELECT substring(name, 1, 7) AS prefix, coalesce(CAST(id AS INT), 0) FROM places p
WHERE EXISTS (SELECT * FROM events e WHERE e.place = p.id AND e.kind <> 'kind 3')
  AND id NOT IN (SELECT place FROM events WHERE amount > (SELECT avg(amount) * 4 FROM events))
UNION SELECT DISTINCT kind, 1 FROM events;

SELECT * FROM events LIMIT 5;
DESCRIBE events;
EXPLAIN SELECT count(*) FROM events;
