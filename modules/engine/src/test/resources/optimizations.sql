-- One query for each optimisation, under its name and any settings that it needs. See OptimizationsTest.
CREATE TABLE sales USING parquet AS SELECT id, CAST(id % 50 AS INT) AS shop, CAST(id % 7 AS SMALLINT) AS size,
  IF(id % 11 = 0, NULL, CAST(id * 37 % 1000 AS INT)) AS amount, date_add(DATE '2020-01-01', CAST(id / 100 AS INT)) AS day,
  concat('kind ', id % 5) AS kind, id % 3 = 0 AS paid FROM range(0, 90000, 1, 1);
CREATE TABLE shops USING parquet AS SELECT CAST(id AS INT) AS shop, concat('town ', id % 6) AS town, CAST(id * 20 AS INT) AS low,
  named_struct('owner', named_struct('name', concat('n', id), 'age', id), 'phone', 'none', 'floors', id % 3) AS facts,
  array(named_struct('item', 'a', 'price', id), named_struct('item', 'b', 'price', 2 * id)) AS offers FROM range(0, 100, 1, 1);
CREATE TABLE clicks USING parquet AS SELECT id FROM range(0, 270000, 1, 3);
CREATE TABLE visits USING parquet PARTITIONED BY (shop) AS SELECT id, CAST(id % 4 AS INT) AS shop FROM range(0, 400, 1, 1);

-- FoldConstants
SELECT shop + (2 * 3) FROM shops;
-- PropagateNulls
SELECT shop + CAST(NULL AS INT) FROM shops;
-- RemoveNullTests
SELECT id IS NULL FROM range(3);
-- SimplifyConnectives
SELECT shop > 3 AND true FROM shops;
-- PushDownNegations
SELECT NOT (shop > 3 OR low < 100) FROM shops;
-- SimplifyConditionals
SELECT CASE WHEN false THEN low ELSE shop END FROM shops;
-- UnwrapCasts
SELECT shop FROM shops WHERE CAST(shop AS BIGINT) IN (5L, 6L);
-- FactorDisjunctions
SELECT shop FROM shops WHERE (shop < 9 AND low = 20) OR (shop < 9 AND town = 'town 2');
-- MergeEqualitiesIntoLists
SELECT shop FROM shops WHERE shop = 1 OR shop = 7;
-- ShortenLists
SELECT shop IN (4, 4), low IN (20, NULL, 20) FROM shops;
-- DecideSelfComparisons
SELECT id = id, id < id FROM range(3);
-- UnwrapBooleanComparisons
SELECT count(*) FROM sales WHERE paid = false;
-- PushComparisonsIntoBranches
SELECT CASE WHEN shop < 3 THEN 'few' WHEN shop < 9 THEN NULL ELSE 'many' END = 'few' FROM shops;
-- ConditionalsToConditions
SELECT IF(id > 1, false, true) FROM range(4);
-- ExtractFromConstructors
SELECT struct(shop, town).town FROM shops;
-- YearsToDateRanges
SELECT count_if(year(day) = 2021), count_if(year(day) > 2020), count_if(year(day) <= 2021), count_if(2021 > year(day)) FROM sales;
-- RemoveRepeatedCalls
SELECT upper(upper(town)) FROM shops;
-- FlattenConcatenations
SELECT town || '/' || shop || town FROM shops;
-- CollapseCasts
SELECT sum(CAST(CAST(size AS INT) AS BIGINT)) FROM sales;

-- PushFiltersBelowProjections
SELECT * FROM (SELECT upper(town) AS name, shop FROM shops) WHERE shop < 3;
-- PushFiltersBelowAggregates
SELECT * FROM (SELECT shop, count(*) FROM sales GROUP BY shop) WHERE shop < 3;
-- PushFiltersBelowWindows
SELECT * FROM (SELECT town, rank() OVER (PARTITION BY town ORDER BY shop) FROM shops) WHERE town = 'town 1';
-- PushFiltersBelowGenerators
SELECT offer FROM shops LATERAL VIEW explode(offers) AS offer WHERE shop < 3;
-- PushFiltersBelowExpansions
SELECT * FROM (SELECT town, shop, low FROM shops) UNPIVOT (value FOR name IN (shop, low)) WHERE town = 'town 1';
-- PushFiltersBelowShuffles
SELECT * FROM (SELECT /*+ REPARTITION(3) */ shop FROM shops) WHERE shop < 3;
-- PushFiltersIntoUnions
SELECT * FROM (SELECT shop FROM shops UNION ALL SELECT shop FROM visits) WHERE shop < 2;
-- PushFiltersIntoJoinSides
SELECT count(*) FROM visits LEFT JOIN shops USING (shop) WHERE id < 10;
-- FiltersToJoinConditions
SELECT count(*) FROM visits, shops WHERE visits.shop = shops.shop;
-- InferFiltersAcrossEqualities
SELECT count(*) FROM visits JOIN shops ON visits.shop = shops.shop WHERE shops.shop < 2;
-- DeriveFiltersFromDisjunctions
SELECT count(*) FROM visits JOIN shops USING (shop) WHERE (id < 9 AND town = 'town 1') OR (id > 390 AND town = 'town 2');
-- PropagateConstants
SELECT count(*) FROM sales WHERE shop = 4 AND amount > shop;
-- MergeBounds
SELECT shop FROM shops WHERE shop > 3 AND shop <= 9 AND shop >= 5 AND shop < 9 AND shop >= 3;
-- DetectContradictions
SELECT shop FROM shops WHERE shop > 5 AND shop <= 5;
-- OrderConjuncts
SELECT id FROM sales WHERE amount > 1 AND id = 77;

-- PruneColumns
SELECT town FROM (SELECT * FROM shops ORDER BY low LIMIT 3);
-- PruneNestedFields
SELECT facts.owner.age, facts.floors, offers.price FROM shops JOIN visits USING (shop) WHERE facts.owner.age < 2 AND id < 9;
-- MergeProjects
SELECT length(name) FROM (SELECT upper(town) AS name FROM shops);
-- RemoveUnusedWindows
SELECT shop FROM (SELECT shop, rank() OVER (ORDER BY low) FROM shops);
-- MergeWindows
SELECT *, sum(low) OVER (ORDER BY shop) FROM (SELECT shop, low, rank() OVER (ORDER BY shop) FROM shops);
-- FlattenUnions
SELECT shop FROM shops UNION SELECT shop FROM visits UNION SELECT low FROM shops;
-- PropagateEmptyRelations
SELECT town, count(*) FROM shops WHERE false GROUP BY town;
-- RemoveEmptyBranches
SELECT shop FROM shops UNION ALL SELECT shop FROM visits WHERE false;
-- RemoveEmptyJoinSides
SELECT town, id FROM shops LEFT JOIN (SELECT * FROM visits WHERE false) USING (shop);

-- CombineLimits
SELECT * FROM (SELECT shop FROM shops LIMIT 9) LIMIT 4;
-- PushLimitsBelowProjections
SELECT upper(town) FROM shops LIMIT 4;
-- PushLimitsIntoUnions
SELECT shop FROM shops UNION ALL SELECT shop FROM visits LIMIT 4;
-- PushLimitsBelowOuterJoins
SELECT count(*) FROM (SELECT * FROM shops LEFT JOIN visits USING (shop) LIMIT 4);
-- RemoveNeedlessLimits
SELECT sum(low) FROM shops LIMIT 4;
-- RemoveNeedlessSorts
SELECT sum(low) FROM (SELECT * FROM shops ORDER BY town);
-- RemoveSortsOfOneRow
SELECT sum(low) FROM shops ORDER BY 1;
-- RemoveNeedlessSortKeys
SELECT town, sum(low) FROM shops GROUP BY town ORDER BY 1, 2;
-- CollapseRepartitions
SELECT /*+ REPARTITION(2) */ * FROM (SELECT /*+ REPARTITION(5) */ shop FROM shops);

-- ConditionalsToFilters
SELECT sum(CASE WHEN paid THEN amount END) FROM sales;
-- CountRowsForNonNulls
SELECT count(id) FROM range(9);
-- RemoveDerivedGroupKeys
SELECT size, size + 1, count(*) FROM sales GROUP BY size, size + 1;
-- RemoveRedundantDistinct
SELECT DISTINCT town, n FROM (SELECT town, count(*) AS n FROM shops GROUP BY town);
-- RemoveInnerDistinct
SELECT shop FROM shops UNION SELECT shop FROM visits UNION SELECT low FROM shops;
-- SeparateDistinctAggregates
SELECT size, count(DISTINCT amount), sum(DISTINCT shop), count(DISTINCT amount, shop), avg(shop), max(amount) FROM sales WHERE shop > 1 GROUP BY size;
-- SplitDistinctAggregates
SELECT count(DISTINCT amount), sum(amount) FROM sales;
-- MergeScalarAggregates
SELECT (SELECT sum(amount) FROM sales WHERE size = 1), (SELECT max(amount) FROM sales WHERE size = 2);
-- PushAggregatesBelowJoins
SELECT town, sum(amount) FROM sales JOIN shops USING (shop) GROUP BY town;
-- CountFromMetadata
SELECT count(*), count(amount) FROM sales;
-- ExtremesFromMetadata
SELECT min(amount), max(amount), max(day), min(size) FROM sales;

-- PullUpCorrelation
SELECT shop FROM shops WHERE EXISTS (SELECT 1 FROM visits WHERE visits.shop = shops.shop);
-- RelaxSingleJoins
SELECT (SELECT n FROM (SELECT shop, count(*) AS n FROM visits GROUP BY shop) v WHERE v.shop = shops.shop) FROM shops;
-- SimplifyOuterJoins
SELECT count(*) FROM shops LEFT JOIN visits USING (shop) WHERE id > 5;
-- RemoveUnusedJoins
SELECT town FROM shops LEFT JOIN (SELECT shop, count(*) FROM visits GROUP BY shop) USING (shop);
-- ReorderJoins
SELECT count(*) FROM visits JOIN sales ON visits.id = sales.amount JOIN shops ON visits.shop = shops.shop WHERE low = 20;
-- PushSemiJoinsBelowJoins
SELECT count(*) FROM sales JOIN shops USING (shop) WHERE low IN (SELECT id FROM visits WHERE id < 30);
-- ReorderLeftJoins
SELECT count(visits.shop) FROM sales LEFT JOIN visits ON sales.amount = visits.id JOIN shops ON sales.shop = shops.shop WHERE low = 20;
-- PushSemiJoinsBelowAggregates
SELECT * FROM (SELECT amount, count(*) FROM sales GROUP BY amount) WHERE amount IN (SELECT shop FROM shops WHERE low < 90);
-- OneRowSidesToScalars
SELECT shop, low / total FROM shops CROSS JOIN (SELECT sum(id) AS total FROM visits);

-- PushFiltersIntoScans
SELECT kind FROM sales WHERE id = 5;
-- AggregatePartially
SELECT kind, sum(amount) FROM sales GROUP BY kind;
-- RollUpFinestGroups
SELECT kind, size, sum(amount) FROM sales GROUP BY ROLLUP (kind, size);
-- ShareAggregations
WITH t AS (SELECT amount, count(*) AS n FROM sales GROUP BY amount)
SELECT count(*) FROM t a JOIN (SELECT * FROM t WHERE n < 82) b ON a.amount = b.amount AND a.n <= b.n;
-- TopK
SELECT id FROM sales ORDER BY amount DESC, id LIMIT 3;
-- LimitEachPartition
SELECT id FROM range(0, 100, 1, 4) LIMIT 3;
-- WindowGroupLimit
SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY kind ORDER BY amount, id) AS n FROM sales) WHERE n <= 2;
-- ShareWindowShuffles
SELECT sum(a), sum(b) FROM (SELECT rank() OVER (PARTITION BY kind ORDER BY shop) AS a, rank() OVER (PARTITION BY kind ORDER BY size) AS b FROM sales);
-- KeepSmallInputsTogether
SELECT town, count(*) FROM shops GROUP BY town;
-- BuildSmallerSide
SELECT count(amount) FROM shops LEFT JOIN sales ON low = sales.id;
-- RuntimeFilters
SELECT count(*) FROM sales JOIN shops USING (shop) WHERE low < 50;
-- PassRuntimeFiltersBelowAggregates
SELECT n FROM (SELECT amount, count(*) AS n FROM sales GROUP BY amount) JOIN shops ON amount = shop WHERE low < 50;
-- PassRuntimeFiltersAcrossKeys
SELECT count(*), count(b.kind) FROM (SELECT /*+ BROADCAST(b) */ a.id, b.kind FROM sales a LEFT JOIN sales b ON a.id = b.id) b
JOIN visits ON visits.id = b.id WHERE visits.shop = 1;
-- DynamicPartitionPruning
SELECT count(*) FROM visits JOIN shops USING (shop) WHERE low < 30;

-- CoalescePartitions
SELECT count(*) FROM (SELECT amount FROM sales GROUP BY amount, shop);
-- SplitSkewedPartitions spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes=1k spark.sql.adaptive.advisoryPartitionSizeInBytes=16k
SELECT /*+ SHUFFLE_HASH(shops) */ count(*), sum(id) FROM (SELECT id, IF(id % 10 = 0, amount, 1) AS shop FROM sales) JOIN shops USING (shop);
-- PruneEmptyStages
SELECT count(*) FROM sales JOIN shops USING (shop) WHERE length(town) = 1;
-- ChangeJoinStrategy spark.sql.autoBroadcastJoinThreshold=8k
SELECT count(*) FROM sales a JOIN (SELECT id FROM sales WHERE hash(id) % 5000 = 0) b USING (id);
-- ChangeBuildSide
SELECT count(*) FROM (SELECT explode(sequence(0, 4000)) AS low FROM shops) JOIN (SELECT CAST(id AS INT) AS low FROM range(3000)) USING (low);
-- ReorderRemainingJoins
SELECT count(*) FROM sales JOIN (SELECT explode(sequence(0, 40000)) AS n FROM range(2)) ON amount = n % 1000
JOIN (SELECT id FROM range(0, 60000) WHERE id % 20 = 0) USING (id);

-- PruneByStatistics
SELECT kind FROM sales WHERE id > 100000;
-- PruneByValues
SELECT id FROM visits WHERE shop % 4 = 3;
-- ReorderScanFilters
SELECT id FROM sales WHERE kind LIKE '%1' AND amount < 3;
-- RestIdleRuntimeFilters
SELECT avg(amount) FROM sales JOIN shops USING (shop);
-- DivideRowGroups
SELECT /*+ COALESCE(2) */ id FROM clicks WHERE id % 9000 = 0;
-- EvaluateOnDictionaries
SELECT max(upper(kind)) FROM sales;
-- ShareCommonSubexpressions
SELECT low * shop + 1, low * shop - 1 FROM shops;
-- HashConstantLists
SELECT shop FROM shops WHERE low IN (0, 20, 60, 100, 140, 180, 220, 260, 300, 340, 380, 420, 421);
-- RankDenseKeys
SELECT count(*) FROM visits JOIN shops USING (shop);
-- FullKeyRanges
SELECT town, sum(id) FROM sales JOIN shops USING (shop) WHERE low BETWEEN 200 AND 400 GROUP BY town;
-- SearchRanges
SELECT town, count(*), sum(id) FROM sales JOIN shops ON amount >= low AND amount < low + 25 WHERE id < 5000 GROUP BY town;
-- LookUpWholeDictionaries
SELECT avg(amount), max(town) FROM sales JOIN shops USING (shop);
-- RememberDictionaryKeys
SELECT kind, count(*) FROM sales GROUP BY kind;
-- CodeGroupKeys
SELECT kind, id % 3, count(*) FROM sales GROUP BY ALL;
-- PackGroupKeys
SELECT id % 9, nullif(id % 5, 2), id DIV 3000, count(*) FROM sales GROUP BY ALL;
-- IndexDenseGroups
SELECT id % 9, count(*) FROM sales GROUP BY ALL;
-- BypassPartialAggregation
SELECT max(n) FROM (SELECT id, count(*) AS n FROM sales GROUP BY id);
-- RankPartitionKeys
SELECT kind, sum(place * id) FROM (SELECT kind, id, row_number() OVER (PARTITION BY nullif(kind, 'kind 2'), paid ORDER BY id DESC) AS place
  FROM sales) GROUP BY kind;
-- TopKInScan
SELECT id, kind FROM sales WHERE paid ORDER BY amount NULLS LAST, id LIMIT 300;
-- TopKKeysFirst
SELECT id, kind, day FROM sales WHERE paid ORDER BY amount DESC, id LIMIT 5;
-- TopKThreshold
SELECT id FROM sales ORDER BY amount DESC, id LIMIT 3;
