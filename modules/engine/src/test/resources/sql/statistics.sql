-- Aggregates beyond sums and counts: collections, percentiles, regression and sketches.
WRITE sales AS VALUES
  ('north', 1, 10.50, 'pear', 2.0D), ('north', 2, 7.25, 'fig', 4.5D), ('north', 3, NULL, 'fig', 5.0D),
  ('north', 4, 30.00, NULL, 9.0D), ('south', 5, 4.00, 'plum', NULL), ('south', 6, 4.00, 'Plum', 1.0D),
  ('south', 7, 9.75, 'plum', 3.0D), ('west', 8, NULL, NULL, NULL) AS t(region, id, price, fruit, weight);
SELECT region, collect_list(fruit), array_agg(named_struct('id', id, 'price', price)) FROM sales GROUP BY region;
= region: string | collect_list(fruit): array<string> | collect_list(named_struct(id, id, price, price)): array<struct<id:int,price:decimal(4,2)>>
| 'north' | [pear, fig, fig] | [{1, 10.50}, {2, 7.25}, {3, null}, {4, 30.00}]
| 'south' | [plum, Plum, plum] | [{5, 4.00}, {6, 4.00}, {7, 9.75}]
| 'west' | [] | [{8, null}]

SELECT region, collect_set(id % 3), collect_list(DISTINCT fruit) FILTER (WHERE id < 4 AND id > 1) FROM sales GROUP BY region;
= region: string | collect_set((id % 3)): array<int> | collect_list(DISTINCT fruit) FILTER (WHERE ((id < 4) AND (id > 1))): array<string>
| 'north' | [0, 1, 2] | [fig]
| 'south' | [0, 1, 2] | []
| 'west' | [2] | []

SELECT collect_list(id), collect_set(id), median(id), mode(id), listagg(fruit), max_by(id, id), approx_count_distinct(id), percentile_approx(id, 0.5), histogram_numeric(id, 2), bit_or(id), regr_count(id, id) FROM sales WHERE id < 0;
= collect_list(id): array<int> | collect_set(id): array<int> | median(id): double | mode(id): int | listagg(fruit, NULL): string | max_by(id, id): int | approx_count_distinct(id): bigint | percentile_approx(id, 0.5, 10000): int | histogram_numeric(id, 2): array<struct<x:int,y:double>> | bit_or(id): int | regr_count(id, id): bigint
| [] | [] | NULL | NULL | NULL | NULL | 0 | NULL | NULL | NULL | 0

SELECT id, collect_list(id) OVER (PARTITION BY region ORDER BY id) AS so_far, percentile(id, 0.5) OVER (ORDER BY id ROWS 2 PRECEDING) AS middle, approx_count_distinct(fruit) OVER (ORDER BY id) AS kinds, percentile_approx(id, 0.5) OVER (ORDER BY id) AS near FROM sales;
= id: int | so_far: array<int> | middle: double | kinds: bigint | near: int
| 1 | [1] | 1.0 | 1 | 1
| 2 | [1, 2] | 1.5 | 2 | 1
| 3 | [1, 2, 3] | 2.0 | 2 | 2
| 4 | [1, 2, 3, 4] | 3.0 | 2 | 2
| 5 | [5] | 4.0 | 3 | 3
| 6 | [5, 6] | 5.0 | 3 | 3
| 7 | [5, 6, 7] | 6.0 | 3 | 4
| 8 | [8] | 7.0 | 3 | 4

SELECT region, median(price), percentile(price, array(0, 0.3, 1)), percentile(price, 0.5, id - 1), median(DISTINCT price) FROM sales GROUP BY region;
= region: string | median(price): double | percentile(price, array(0, 0.3, 1), 1): array<double> | percentile(price, 0.5, (id - 1)): double | median(DISTINCT price): double
| 'north' | 10.5 | [7.25, 9.2, 30.0] | 30.0 | 10.5
| 'south' | 4.0 | [4.0, 4.0, 9.75] | 4.0 | 6.875
| 'west' | NULL | NULL | NULL | NULL

SELECT region, percentile_cont(0.25) WITHIN GROUP (ORDER BY price DESC), percentile_disc(0.5) WITHIN GROUP (ORDER BY id), percentile_disc(0) WITHIN GROUP (ORDER BY id DESC) FROM sales GROUP BY region;
= region: string | percentile_cont(0.25) WITHIN GROUP (ORDER BY price DESC): double | percentile_disc(0.5) WITHIN GROUP (ORDER BY id): double | percentile_disc(0) WITHIN GROUP (ORDER BY id DESC): double
| 'north' | 20.25 | 2.0 | 4.0
| 'south' | 6.875 | 6.0 | 7.0
| 'west' | NULL | 8.0 | 8.0

SELECT median(id * INTERVAL 1 MONTH), percentile(id * INTERVAL 1 HOUR, 0.1), percentile_approx(DATE '2024-01-01' + id, array(0.5, 0.9)), approx_percentile(price, 0.5, 100) FROM sales;
= median((INTERVAL '1' MONTH * id)): interval year to month | percentile((INTERVAL '01' HOUR * id), 0.1, 1): interval day to second | percentile_approx(date_add(DATE '2024-01-01', id), array(0.5, 0.9), 10000): array<date> | approx_percentile(price, 0.5, 100): decimal(4,2)
| INTERVAL '0-4' YEAR TO MONTH | INTERVAL '0 01:42:00' DAY TO SECOND | [2024-01-05, 2024-01-09] | 7.25

SELECT median(x), percentile(x, 0), percentile(x, 1) FROM VALUES (double('NaN')), (-1.5D), (double('-inf')) AS t(x);
= median(x): double | percentile(x, 0, 1): double | percentile(x, 1, 1): double
| -1.5 | -Infinity | NaN

SELECT percentile_approx(id * 7919 % 100003, array(0.01, 0.5, 0.77), 50) AS coarse, percentile_approx(id * 7919 % 100003, 0.5) AS fine FROM range(0, 120000, 1, 1);
= coarse: array<bigint> | fine: bigint
| [0, 49116, 77654] | 49996

SELECT percentile(id, 1.5) FROM sales;
! DATATYPE_MISMATCH.VALUE_OUT_OF_RANGE

SELECT percentile(id, weight) FROM sales;
! DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SELECT percentile(id, 0.5, -id) FROM sales;
! NEGATIVE_VALUES_IN_FREQUENCY_EXPRESSION

SELECT percentile_cont(0.5) FROM sales;
! INVALID_WITHIN_GROUP_EXPRESSION.WITHIN_GROUP_MISSING

SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY id, price) FROM sales;
! INVALID_WITHIN_GROUP_EXPRESSION.WRONG_NUM_ORDERINGS

SELECT sum(id) WITHIN GROUP (ORDER BY id) FROM sales;
! INVALID_SQL_SYNTAX.FUNCTION_WITH_UNSUPPORTED_SYNTAX

SELECT region, mode(fruit), mode(id, true), mode() WITHIN GROUP (ORDER BY id DESC), max_by(fruit, weight), min_by(id, weight) FROM sales GROUP BY region;
= region: string | mode(fruit): string | mode() WITHIN GROUP (ORDER BY id DESC): int | mode() WITHIN GROUP (ORDER BY id): int | max_by(fruit, weight): string | min_by(id, weight): int
| 'north' | 'fig' | 1 | 4 | NULL | 1
| 'south' | 'plum' | 5 | 7 | 'plum' | 6
| 'west' | NULL | 8 | 8 | NULL | NULL

SELECT region, listagg(fruit, ', ') WITHIN GROUP (ORDER BY weight DESC NULLS FIRST, id), listagg(DISTINCT fruit, '/') WITHIN GROUP (ORDER BY fruit) FROM sales GROUP BY region;
= region: string | listagg(fruit, , ) WITHIN GROUP (ORDER BY weight DESC NULLS FIRST, id ASC NULLS FIRST): string | listagg(DISTINCT fruit, /) WITHIN GROUP (ORDER BY fruit ASC NULLS FIRST): string
| 'north' | 'fig, fig, pear' | 'fig/pear'
| 'south' | 'plum, plum, Plum' | 'Plum/plum'
| 'west' | NULL | NULL

SELECT listagg(x, X'00') FROM VALUES (X'AB'), (NULL), (X'CD') AS t(x);
= listagg(x, X'00'): binary
| X'AB00CD'

SELECT listagg(DISTINCT fruit) WITHIN GROUP (ORDER BY id) FROM sales;
! INVALID_WITHIN_GROUP_EXPRESSION.MISMATCH_WITH_DISTINCT_INPUT

SELECT region, round(corr(id, weight), 9) AS r, round(covar_samp(id, weight), 9) AS s, round(covar_pop(id, weight), 9) AS p, round(skewness(price), 9) AS skew, round(kurtosis(price), 9) AS tails FROM sales GROUP BY region;
= region: string | r: double | s: double | p: double | skew: double | tails: double
| 'north' | 0.957923727 | 3.583333333 | 2.6875 | 0.652012117 | -1.5
| 'south' | 1.0 | 1.0 | 0.5 | 0.707106781 | -1.5
| 'west' | NULL | NULL | NULL | NULL | NULL

SELECT regr_count(weight, id), regr_avgx(weight, id), regr_avgy(price, weight), round(regr_slope(weight, id), 9) AS slope, round(regr_intercept(weight, id), 9) AS intercept, round(regr_r2(weight, id), 9) AS r2, round(regr_sxx(weight, id), 9) AS sxx, round(regr_syy(weight, id), 9) AS syy, round(regr_sxy(weight, id), 9) AS sxy FROM sales;
= regr_count(weight, id): bigint | regr_avgx(weight, id): double | regr_avgy(price, weight): decimal(8,6) | slope: double | intercept: double | r2: double | sxx: double | syy: double | sxy: double
| 6 | 3.8333333333333335 | 12.300000 | -0.183229814 | 4.785714286 | 0.022405304 | 26.833333333 | 40.208333333 | -4.916666667

SELECT regr_r2(1, id), regr_r2(id, 1), regr_slope(id, 1), skewness(1) FROM sales;
= regr_r2(1, id): double | regr_r2(id, 1): double | regr_slope(id, 1): double | skewness(1): double
| 1.0 | NULL | NULL | NULL

SELECT corr(id, 1) FROM sales;
! DIVIDE_BY_ZERO

SELECT region, bit_and(id), bit_or(tinyint(-id)), bit_xor(bigint(id)) FROM sales GROUP BY region;
= region: string | bit_and(id): int | bit_or((- id)): tinyint | bit_xor(id): bigint
| 'north' | 0 | -1 | 4
| 'south' | 4 | -5 | 4
| 'west' | 8 | -8 | 8

SELECT try_sum(x), try_sum(x * 0 + 1) FROM VALUES (9223372036854775807), (1) AS t(x);
= try_sum(x): bigint | try_sum(((x * 0) + 1)): bigint
| NULL | 2

SELECT try_sum(x), try_avg(x) FROM VALUES (INTERVAL 2147483647 MONTH), (INTERVAL 1 MONTH) AS t(x);
= try_sum(x): interval month | try_avg(x): interval year to month
| NULL | NULL

SELECT try_sum(x), try_avg(x) FROM VALUES (99999999999999999999999999999999999999), (1) AS t(x);
= try_sum(x): decimal(38,0) | try_avg(x): decimal(38,4)
| NULL | NULL

SELECT sum(x), avg(x) FROM VALUES (TIMESTAMP '1970-01-01 00:01:00'), (TIMESTAMP '1970-01-01 00:00:01.5') AS t(x);
= sum(x): double | avg(x): double
| 61.5 | 30.75

SELECT approx_count_distinct(id) FILTER (WHERE id < 300) AS few, approx_count_distinct(id) AS many, approx_count_distinct(string(id), 0.02) AS finer, approx_count_distinct(id * 0.5D) AS doubles FROM range(100000);
= few: bigint | many: bigint | finer: bigint | doubles: bigint
| 296 | 95546 | 96518 | 97707

-- In this range the raw estimate is corrected by its measured bias.
SELECT n, approx_count_distinct(id) AS estimate FROM VALUES (450), (700), (1000), (1800), (2500) AS t(n) JOIN range(2500) ON id < n GROUP BY n;
= n: int | estimate: bigint
| 450 | 437
| 700 | 698
| 1000 | 1026
| 1800 | 1703
| 2500 | 2378

SELECT sum(estimate) AS total FROM (SELECT approx_count_distinct(id * 1000 + n, 0.01) AS estimate FROM range(60) AS t(n) JOIN range(80000) ON id < pow(1.21, n) GROUP BY n);
= total: bigint
| 442148

SELECT histogram_numeric(id, 3), histogram_numeric(price, 2) FROM sales;
= histogram_numeric(id, 3): array<struct<x:int,y:double>> | histogram_numeric(price, 2): array<struct<x:decimal(4,2),y:double>>
| [{2, 3.0}, {4, 2.0}, {7, 3.0}] | [{7.10, 5.0}, {30.00, 1.0}]

SELECT count_min_sketch(id, 0.5D, 0.8D, 3) AS numbers, count_min_sketch(fruit, 0.5D, 0.8D, 3) AS words FROM sales;
= numbers: binary | words: binary
| X'0000000100000000000000080000000300000004000000005D9349A60000000047FD02CC0000000009164442000000000000000200000000000000010000000000000003000000000000000200000000000000030000000000000004000000000000000100000000000000000000000000000004000000000000000000000000000000040000000000000000' | X'0000000100000000000000060000000300000004000000005D9349A60000000047FD02CC0000000009164442000000000000000000000000000000020000000000000001000000000000000300000000000000020000000000000003000000000000000100000000000000000000000000000000000000000000000300000000000000010000000000000002'

SELECT hex(substring(bitmap_construct_agg(id), 1, 3)) AS bits, length(bitmap_construct_agg(id)) AS size FROM sales;
= bits: string | size: int
| 'FE0100' | 4096

SELECT hex(substring(bitmap_and_agg(x), 1, 3)) AS both, hex(substring(bitmap_or_agg(x), 1, 3)) AS either FROM VALUES (X'F1F0'), (NULL), (X'33') AS t(x);
= both: string | either: string
| '310000' | 'F3F000'

SELECT bitmap_construct_agg(-id) FROM sales;
! INVALID_BITMAP_POSITION

SELECT hll_sketch_agg(x) AS bytes FROM VALUES (1), (1), (2), (NULL), (3), (NULL), (NULL), (5) AS t(x);
= bytes: binary
| X'0201070C030004082BF2FB06862FF90D758166077B65E60800000000000000000000000000000000'

SELECT hll_sketch_estimate(hll_union_agg(s)) FROM (SELECT hll_sketch_agg(id % 5) AS s FROM sales GROUP BY region);
= hll_sketch_estimate(hll_union_agg(s, false)): bigint
| 5

SELECT hll_sketch_estimate(hll_union(hll_sketch_agg(id, 10), hll_sketch_agg(id + 3), true)) AS n FROM sales;
= n: bigint
| 11

SELECT hll_union(hll_sketch_agg(id, 10), hll_sketch_agg(id)) FROM sales;
! HLL_UNION_DIFFERENT_LG_K

SELECT hll_sketch_agg(id, 3) FROM sales;
! HLL_INVALID_LG_K

SELECT hll_sketch_estimate(X'0102');
! HLL_INVALID_INPUT_SKETCH_BUFFER

SELECT theta_sketch_agg(id), theta_sketch_agg(fruit), theta_sketch_agg(weight), theta_sketch_agg(array(id, 1)), theta_sketch_agg(id) FILTER (WHERE id < 0) AS nothing FROM sales;
= theta_sketch_agg(id, 12): binary | theta_sketch_agg(fruit, 12): binary | theta_sketch_agg(weight, 12): binary | theta_sketch_agg(array(id, 1), 12): binary | nothing: binary
| X'0104033E011ACC930816861AF72DF7E45429C550C15B0E52B006633BAC22AB4A4865304281678B95103FE12D7D486EFC9D0DF3AA0896506FB2E5966BADAA3DDF5A7CBF28D8B426' | X'0104033E011ACC93047D9EB94061F65ADC3F8BD22583135038B344A0E3DC7E5B2ED72F2FC161028A' | X'0104033F011ACC930636656CCAFA95448E07DBBB354694A00084B4D00FEB2BF94016EE14093E24416129084B073CF15D910B1D3F52EBEE8500' | X'0104033E011ACC9308417130EB72BC3F2E5702ECF4DC2D6B7007FA02F5827C00CB229EFC1D7B956227F1FA94FAA2A7369F9ED4DC1257EAC05DD0B235A4EF3EC4E92F0A1DA102C5' | X'01030300001E0000'

SELECT theta_union(a, b), theta_intersection(a, b), theta_difference(a, b) FROM (SELECT theta_sketch_agg(id) AS a, theta_sketch_agg(id * 2) AS b FROM sales);
= theta_union(a, b, 12): binary | theta_intersection(a, b): binary | theta_difference(a, b): binary
| X'0104033E011ACC930C16861AF72DF7E45429C550C15B0E52B006633BAC22AB4A4865304281678B95103FE12D7D486EFC9D0DF3AA0896506035E3264957C358014172556B81151B9E52687614F6A1E551DFD4D9898DE037D69F2FCA362D09817235B18C9738F8' | X'0104033C011ACC930483DDBC9E12EDE400198CEEB08AAD29865304281678B95DE0D785FFDB80C5' | X'0104033F011ACC93040B430D7B96FBF22A3CAC2A229BD4E6A244E3ACA27A006FE9F5A7CBF28D8B4260'

SELECT theta_sketch_estimate(theta_union_agg(s)), theta_sketch_estimate(theta_intersection_agg(s)) FROM (SELECT theta_sketch_agg(id % 4) AS s FROM sales GROUP BY region);
= theta_sketch_estimate(theta_union_agg(s, 12)): bigint | theta_sketch_estimate(theta_intersection_agg(s)): bigint
| 4 | 0

SELECT theta_sketch_estimate(theta_sketch_agg(id)) FROM range(100000);
= theta_sketch_estimate(theta_sketch_agg(id, 12)): bigint
| 98046

SELECT theta_sketch_estimate(X'00');
! THETA_INVALID_INPUT_SKETCH_BUFFER

SELECT kll_sketch_get_n_double(s), kll_sketch_get_quantile_double(s, array(0, 0.5, 1)), kll_sketch_get_rank_double(s, 4.5) FROM (SELECT kll_sketch_agg_double(weight) AS s FROM sales);
= kll_sketch_get_n_double(s): bigint | kll_sketch_get_quantile_double(s, array(0, 0.5, 1)): array<double> | kll_sketch_get_rank_double(s, 4.5): double
| 6 | [1.0, 3.0, 9.0] | 0.6666666666666666

SELECT kll_sketch_get_quantile_bigint(kll_merge_agg_bigint(s), 0.5) FROM (SELECT kll_sketch_agg_bigint(id, 50) AS s FROM sales GROUP BY region);
= kll_sketch_get_quantile_bigint(kll_merge_agg_bigint(s), 0.5): bigint
| 4

SELECT kll_sketch_agg_float(float(weight)) FROM sales WHERE id = 2;
= kll_sketch_agg_float(weight): binary
| X'02020F04C800080000009040'

SELECT kll_sketch_get_quantile_bigint(kll_sketch_agg_bigint(id), 2) FROM sales;
! KLL_SKETCH_INVALID_QUANTILE_RANGE

SELECT approx_top_k(x, 3) FROM VALUES ('a'), ('b'), ('a'), (NULL), ('a'), (NULL), ('c'), ('b'), ('b'), ('b') AS t(x);
= approx_top_k(x, 3, 10000): array<struct<item:string,count:bigint>>
| [{b, 4}, {a, 3}, {null, 2}]

SELECT approx_top_k_accumulate(id, 10).sketch AS bytes FROM sales WHERE id = 2;
= bytes: binary
| X'04010A0403000000010000000000000001000000000000000000000000000000010000000000000009020000000000000000000000'

SELECT approx_top_k_estimate(approx_top_k_combine(s), 1) FROM (SELECT approx_top_k_accumulate(price) AS s FROM sales WHERE price > 0 GROUP BY region);
= approx_top_k_estimate(approx_top_k_combine(s, -1), 1): array<struct<item:decimal(4,2),count:bigint>>
| [{4.00, 2}]

SELECT approx_top_k(id, 20, 10) FROM sales;
! APPROX_TOP_K_MAX_ITEMS_TRACKED_LESS_THAN_K

SELECT mode(fruit COLLATE UTF8_LCASE) = 'plum' AS folded, approx_count_distinct(fruit COLLATE UTF8_LCASE) AS kinds, hll_sketch_estimate(hll_sketch_agg(fruit COLLATE UTF8_LCASE)) AS sketched FROM sales;
= folded: boolean | kinds: bigint | sketched: bigint
| true | 3 | 3
