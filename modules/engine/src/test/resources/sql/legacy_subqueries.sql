-- What subqueries give under the settings that bring back older behaviour.
WRITE keys AS VALUES (1), (NULL), (3) AS t(k);
WRITE others AS VALUES (1), (NULL) AS t(o);
SET spark.sql.ansi.enabled=false;
SELECT NULL IN (SELECT o FROM others WHERE o > 5) AS a, NULL NOT IN (SELECT o FROM others) AS b;
= a: boolean | b: boolean
| NULL | NULL

SELECT k, k IN (SELECT o FROM others WHERE o > 5) AS found FROM keys;
= k: int | found: boolean
| 1 | false
| 3 | false
| NULL | false

SET spark.sql.optimizer.optimizeUncorrelatedInSubqueriesInJoinCondition.enabled=false;
SELECT k, one FROM keys LEFT JOIN VALUES (1) AS t(one) ON (k IN (SELECT o FROM others WHERE o > 5)) IS NULL;
= k: int | one: int
| 1 | NULL
| 3 | NULL
| NULL | 1

SET spark.sql.legacy.nullInEmptyListBehavior=false;
SELECT k, one FROM keys LEFT JOIN VALUES (1) AS t(one) ON (k IN (SELECT o FROM others WHERE o > 5)) IS NULL;
= k: int | one: int
| 1 | NULL
| 3 | NULL
| NULL | NULL

SELECT k, one FROM keys LEFT JOIN VALUES (1) AS t(one) ON (k IN (SELECT o FROM others)) IS NULL;
= k: int | one: int
| 1 | NULL
| 3 | 1
| NULL | 1

SELECT k, (SELECT count(*) FROM others WHERE o = k GROUP BY 'all') AS n FROM keys;
= k: int | n: bigint
| 1 | 1
| 3 | NULL
| NULL | NULL

SET spark.sql.optimizer.decorrelateSubqueryLegacyIncorrectCountHandling.enabled=true;
SELECT k, (SELECT count(*) FROM others WHERE o = k GROUP BY 'all') AS n FROM keys;
= k: int | n: bigint
| 1 | 1
| 3 | 0
| NULL | 0
