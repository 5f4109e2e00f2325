-- Enough rows for several tasks, with the larger input on either side. Sums stand in for the rows.
CREATE TEMPORARY VIEW big AS SELECT id AS a, nullif(id * 7 % 5003, 13) AS k FROM range(100000);
CREATE TEMPORARY VIEW small AS SELECT id AS b, nullif(id % 1500 * 4, 8) AS k FROM range(2000);
SELECT count(*), sum(a), sum(b), sum(a * b) FROM big JOIN small USING (k);
= count(1): bigint | sum(a): bigint | sum(b): bigint | sum((a * b)): bigint
| 34965 | 1746309905 | 33084420 | 1652453943310

SELECT count(*), sum(a), sum(b) FROM big LEFT JOIN small USING (k);
= count(1): bigint | sum(a): bigint | sum(b): bigint
| 109980 | 5497051490 | 33084420

SELECT count(*), sum(a), sum(b) FROM small LEFT JOIN big USING (k);
= count(1): bigint | sum(a): bigint | sum(b): bigint
| 35216 | 1746309905 | 33428299

SELECT count(*), sum(a), sum(b), sum(k) FROM big FULL JOIN small USING (k);
= count(1): bigint | sum(a): bigint | sum(b): bigint | sum(k): bigint
| 110231 | 5497051490 | 33428299 | 261311770

SELECT count(*), sum(a), sum(b) FROM small FULL JOIN big ON big.k = small.k AND a % 3 < b % 3;
= count(1): bigint | sum(a): bigint | sum(b): bigint
| 104148 | 5165722330 | 11903374

SELECT count(*), sum(a), sum(b) FROM big RIGHT JOIN small ON big.k = small.k AND a < b;
= count(1): bigint | sum(a): bigint | sum(b): bigint
| 2000 | 247979 | 1999000

SELECT count(*), sum(a) FROM big SEMI JOIN small USING (k);
= count(1): bigint | sum(a): bigint
| 24985 | 1249208415

SELECT count(*), sum(b) FROM small SEMI JOIN big USING (k);
= count(1): bigint | sum(b): bigint
| 1749 | 1655121

SELECT count(*), sum(a) FROM big ANTI JOIN small USING (k);
= count(1): bigint | sum(a): bigint
| 75015 | 3750741585

SELECT count(*), sum(b) FROM small ANTI JOIN big USING (k);
= count(1): bigint | sum(b): bigint
| 251 | 343879

SELECT count(*), sum(b) FROM small SEMI JOIN big ON big.k = small.k AND a < b;
= count(1): bigint | sum(b): bigint
| 393 | 487552

SELECT count(*), sum(b) FROM small ANTI JOIN big ON big.k = small.k AND a < b;
= count(1): bigint | sum(b): bigint
| 1607 | 1511448

SELECT count(*), sum(b) FROM small WHERE k NOT IN (SELECT k FROM big WHERE k IS NOT NULL);
= count(1): bigint | sum(b): bigint
| 249 | 342375

SELECT count(*), sum(b) FROM small WHERE k NOT IN (SELECT k FROM big);
= count(1): bigint | sum(b): bigint
| 0 | NULL

-- Sparse, textual, decimal and compound keys.
SELECT count(*), sum(x.id) FROM range(100000) x JOIN range(0, 150000, 3) y ON x.id * 1000003 = y.id * 1000003;
= count(1): bigint | sum(id): bigint
| 33334 | 1666683333

SELECT count(*), sum(a), sum(b) FROM big JOIN small ON concat('key ', big.k) = concat('key ', small.k);
= count(1): bigint | sum(a): bigint | sum(b): bigint
| 34965 | 1746309905 | 33084420

SELECT count(*), sum(a), sum(b) FROM big JOIN small ON big.k * 10000000000000000000.5 = small.k * 10000000000000000000.5;
= count(1): bigint | sum(a): bigint | sum(b): bigint
| 34965 | 1746309905 | 33084420

SELECT count(*), sum(a), sum(b) FROM big JOIN small ON big.k <=> small.k AND a % 4 = b % 4;
= count(1): bigint | sum(a): bigint | sum(b): bigint
| 8751 | 437061737 | 8278353

-- One key with many partners, a chain, and no equality.
SELECT count(*), sum(x.id * y.id) FROM range(20) x JOIN range(10000) y ON x.id % 2 = y.id % 2;
= count(1): bigint | sum((id * id)): bigint
| 100000 | 4749550000

SELECT name, count(*), sum(a) FROM big, small, (SELECT id, concat('n', id % 3) AS name FROM range(50)) names
WHERE big.k = small.k AND b = names.id AND name <> 'n1' GROUP BY name;
= name: string | count(1): bigint | sum(a): bigint
| 'n0' | 340 | 16921950
| 'n2' | 300 | 14906250

SELECT count(*), sum(x.id), sum(y.id) FROM range(3000) x FULL JOIN range(-5, 20) y ON x.id BETWEEN y.id * 100 AND y.id * 100 + 50;
= count(1): bigint | sum(id): bigint | sum(id): bigint
| 3005 | 4498500 | 9675
