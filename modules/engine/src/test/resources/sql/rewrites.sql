-- Queries that the optimizer reshapes: shared scans, early aggregation and top-K for each group.
WRITE sales AS SELECT CAST(id % 50 AS INT) AS shop, CAST(id % 7 AS INT) AS day, IF(id % 11 = 0, NULL, CAST(id * 37 % 1000 AS INT)) AS amount, id FROM range(60000);
WRITE shops AS SELECT CAST(id % 45 AS INT) AS shop, concat('town ', id % 6) AS town, IF(id % 9 = 0, NULL, concat('chain ', id % 4)) AS chain FROM range(55);

-- Scalar subqueries over one table.
SELECT (SELECT count(*) FROM sales WHERE day = 1) AS a, (SELECT sum(amount) FROM sales WHERE day = 2 AND shop < 5) AS b,
  (SELECT max(amount) + 1 FROM sales) AS c, (SELECT min(amount) FROM sales WHERE day = 9) AS d,
  (SELECT count(DISTINCT shop) FROM sales WHERE amount < 10) AS e;
= a: bigint | b: bigint | c: int | d: int | e: bigint
| 8572 | 390146 | 1000 | NULL | 10

SELECT (SELECT sum(100 div day) FROM sales WHERE day > 0) AS a, (SELECT count(*) FROM sales WHERE day = 0) AS b;
= a: bigint | b: bigint
| 2091474 | 8572

SELECT (SELECT sum(share) FROM (SELECT 100 div day AS share FROM sales WHERE day <> 0)) AS a,
  (SELECT count(*) FILTER (WHERE shop = 3) FROM sales WHERE day < 2) AS b;
= a: bigint | b: bigint
| 2091474 | 342

SELECT * FROM (SELECT count(*) AS a FROM sales JOIN shops USING (shop) WHERE town = 'town 1' AND day = 1),
  (SELECT sum(amount) AS b FROM sales JOIN shops USING (shop) WHERE town = 'town 2' AND day = 2),
  (SELECT count(*) AS c FROM sales JOIN shops USING (shop) WHERE chain = 'chain 2' AND day = 2);
= a: bigint | b: bigint | c: bigint
| 1543 | 699986 | 2058

-- A side with one row.
SELECT count(*), max(mean) FROM sales, (SELECT CAST(avg(amount) AS INT) AS mean FROM sales) WHERE amount > mean;
= count(1): bigint | max(mean): int
| 27273 | 499

SELECT count(*), max(top) FROM (SELECT max(amount) AS top FROM sales WHERE day = 9) CROSS JOIN shops;
= count(1): bigint | max(top): int
| 55 | NULL

-- Aggregation below a join, where some shops are listed twice and some not at all.
SELECT town, chain, count(*), count(amount), sum(amount), min(amount), max(id) FROM sales JOIN shops USING (shop) GROUP BY town, chain;
= town: string | chain: string | count(1): bigint | count(amount): bigint | sum(amount): bigint | min(amount): int | max(id): bigint
| 'town 0' | 'chain 0' | 3600 | 3273 | 1656363 | 11 | 59974
| 'town 0' | 'chain 2' | 3600 | 3273 | 1594326 | 4 | 59992
| 'town 0' | NULL | 4800 | 4363 | 2161521 | 0 | 59986
| 'town 1' | 'chain 1' | 6000 | 5455 | 2766310 | 19 | 59987
| 'town 1' | 'chain 3' | 4800 | 4364 | 2181300 | 3 | 59993
| 'town 2' | 'chain 0' | 4800 | 4363 | 2233190 | 28 | 59994
| 'town 2' | 'chain 2' | 6000 | 5455 | 2695645 | 6 | 59988
| 'town 3' | 'chain 1' | 2400 | 2181 | 1087947 | 21 | 59983
| 'town 3' | 'chain 3' | 4800 | 4364 | 2161521 | 5 | 59989
| 'town 3' | NULL | 3600 | 3272 | 1644512 | 0 | 59977
| 'town 4' | 'chain 0' | 6000 | 5455 | 2771865 | 9 | 59990
| 'town 4' | 'chain 2' | 4800 | 4363 | 2158225 | 8 | 59984
| 'town 5' | 'chain 1' | 6000 | 5455 | 2755050 | 17 | 59991
| 'town 5' | 'chain 3' | 4800 | 4363 | 2156150 | 1 | 59985

SELECT count(*), sum(amount) FROM sales JOIN shops ON sales.shop = shops.shop AND day < length(town);
= count(1): bigint | sum(amount): bigint
| 56574 | 25738154

SELECT DISTINCT town, day < 3 AS early FROM sales JOIN shops USING (shop);
= town: string | early: boolean
| 'town 0' | false
| 'town 0' | true
| 'town 1' | false
| 'town 1' | true
| 'town 2' | false
| 'town 2' | true
| 'town 3' | false
| 'town 3' | true
| 'town 4' | false
| 'town 4' | true
| 'town 5' | false
| 'town 5' | true

-- One aggregation, read three times.
WITH totals AS (SELECT shop, sum(amount) AS total FROM sales GROUP BY shop)
SELECT a.shop, a.total - b.total AS rise FROM totals a JOIN totals b ON a.shop = b.shop + 1
WHERE a.total > (SELECT avg(total) * 1.04 FROM totals);
= shop: int | rise: bigint
| 27 | 40667
| 31 | 39667
| 35 | 40667
| 4 | 40667
| 8 | 40667

-- The first rows of each group, with ties and nulls.
SELECT day, id FROM (SELECT *, row_number() OVER (PARTITION BY day ORDER BY amount DESC, id) AS n FROM sales) WHERE n <= 2;
= day: int | id: bigint
| 0 | 13027
| 0 | 6027
| 1 | 12027
| 1 | 19027
| 2 | 11027
| 2 | 4027
| 3 | 10027
| 3 | 3027
| 4 | 2027
| 4 | 9027
| 5 | 1027
| 5 | 8027
| 6 | 27
| 6 | 7027

SELECT day, n, count(*) FROM (SELECT *, rank() OVER (PARTITION BY day ORDER BY amount DESC) AS n FROM sales) WHERE n < 12 GROUP BY ALL;
= day: int | n: int | count(1): bigint
| 0 | 1 | 7
| 0 | 8 | 7
| 1 | 1 | 7
| 1 | 8 | 7
| 2 | 1 | 8
| 2 | 9 | 8
| 3 | 1 | 8
| 3 | 9 | 9
| 4 | 1 | 8
| 4 | 9 | 8
| 5 | 1 | 9
| 5 | 10 | 8
| 6 | 1 | 8
| 6 | 9 | 8

SELECT n, count(*), min(amount) FROM (SELECT *, dense_rank() OVER (PARTITION BY day ORDER BY amount) AS n FROM sales) WHERE n <= 3 GROUP BY n;
= n: int | count(1): bigint | min(amount): int
| 1 | 5455 | NULL
| 2 | 54 | 0
| 3 | 55 | 1

SELECT count(*), sum(r) FROM (SELECT rank() OVER w AS r, row_number() OVER w AS n FROM sales WINDOW w AS (ORDER BY amount DESC)) WHERE n <= 100;
= count(1): bigint | sum(r): bigint
| 100 | 2575

SELECT count(*), sum(id) FROM (SELECT *, row_number() OVER (PARTITION BY id div 2 ORDER BY id DESC) AS n FROM sales) WHERE n = 1;
= count(1): bigint | sum(id): bigint
| 30000 | 900000000

-- Conditions inside aggregates, on either side of a join.
SELECT chain, sum(CASE WHEN town = 'town 1' THEN amount END), count(CASE WHEN day = 1 THEN amount END),
  max(IF(shop > 40, amount, NULL)), count(CASE WHEN town = 'none' THEN 1 END) FROM sales JOIN shops USING (shop) GROUP BY chain;
= chain: string | sum(CASE WHEN (town = town 1) THEN amount END): bigint | count(CASE WHEN (day = 1) THEN amount END): bigint | max((IF((shop > 40), amount, NULL))): int | count(CASE WHEN (town = none) THEN 1 END): bigint
| 'chain 0' | NULL | 1867 | 978 | 0
| 'chain 1' | 2766310 | 1875 | 967 | 0
| 'chain 2' | NULL | 1871 | 954 | 0
| 'chain 3' | 2181300 | 1867 | 991 | 0
| NULL | NULL | 1093 | NULL | 0

SELECT sum(CASE WHEN day <> 0 THEN 100 div day END), min(CASE WHEN amount > 990 THEN id END) FROM sales;
= sum(CASE WHEN (NOT (day = 0)) THEN (100 div day) END): bigint | min(CASE WHEN (amount > 990) THEN id END): bigint
| 2091474 | 27
