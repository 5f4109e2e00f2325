-- Mathematical, bitwise, conditional and random functions.
CREATE TEMPORARY VIEW d AS VALUES (0D), (0.5D), (-1D), (2D), (double('NaN')), (double('-inf')), (NULL) AS t(x);
SELECT x, round(sin(x), 9), round(cot(x), 9), round(acos(x), 9), round(asinh(x), 9), round(acosh(x), 9), round(atanh(x), 9), round(tanh(x), 9) FROM d;
= x: double | round(SIN(x), 9): double | round(COT(x), 9): double | round(ACOS(x), 9): double | round(ASINH(x), 9): double | round(ACOSH(x), 9): double | round(ATANH(x), 9): double | round(TANH(x), 9): double
| -1.0 | -0.841470985 | -0.642092616 | 3.141592654 | -0.881373587 | NaN | -Infinity | -0.761594156
| -Infinity | NaN | NaN | NaN | -Infinity | NaN | NaN | -1.0
| 0.0 | 0.0 | Infinity | 1.570796327 | 0.0 | NaN | 0.0 | 0.0
| 0.5 | 0.479425539 | 1.830487722 | 1.047197551 | 0.481211825 | NaN | 0.549306144 | 0.462117157
| 2.0 | 0.909297427 | -0.457657554 | NaN | 1.443635475 | 1.316957897 | NaN | 0.96402758
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| NaN | NaN | NaN | NaN | NaN | NaN | NaN | NaN

SELECT x, log(x), log(2, x), log(x, 8), log2(x), log10(x), log1p(x), expm1(x), sign(x), rint(x), nanvl(x, 7) FROM d;
= x: double | LOG(E(), x): double | LOG(2, x): double | LOG(x, 8): double | LOG2(x): double | LOG10(x): double | LOG1P(x): double | EXPM1(x): double | sign(x): double | rint(x): double | nanvl(x, 7): double
| -1.0 | NULL | NULL | NULL | NULL | NULL | NULL | -0.6321205588285577 | -1.0 | -1.0 | -1.0
| -Infinity | NULL | NULL | NULL | NULL | NULL | NULL | -1.0 | -1.0 | -Infinity | -Infinity
| 0.0 | NULL | NULL | NULL | NULL | NULL | 0.0 | 0.0 | 0.0 | 0.0 | 0.0
| 0.5 | -0.6931471805599453 | -1.0 | -3.0 | -1.0 | -0.3010299956639812 | 0.4054651081081644 | 0.6487212707001282 | 1.0 | 0.0 | 0.5
| 2.0 | 0.6931471805599453 | 1.0 | 3.0 | 1.0 | 0.3010299956639812 | 1.0986122886681096 | 6.38905609893065 | 1.0 | 2.0 | 2.0
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| NaN | NaN | NaN | NaN | NaN | NaN | NaN | NaN | NaN | NaN | 7.0

SELECT asinh(1e300), acosh(1e300), asinh(-1e10), atan2(-0D, -1), hypot(3, '4'), factorial(20), factorial(21), factorial(-1), sign(INTERVAL '-2' MONTH);
= ASINH(1.0E300): double | ACOSH(1.0E300): double | ASINH(-1.0E10): double | ATAN2(-0.0, -1): double | HYPOT(3, 4): double | factorial(20): bigint | factorial(21): bigint | factorial(-1): bigint | sign(INTERVAL '-2' MONTH): double
| 691.4686750787736 | 691.4686750787736 | -Infinity | 3.141592653589793 | 5.0 | 2432902008176640000 | NULL | NULL | -1.0

SELECT x, width_bucket(x, 0, 2, 4), width_bucket(x, 2, 0, 4), width_bucket(x, 1, 1, 4), width_bucket(x, 0, 2, 0) FROM d;
= x: double | width_bucket(x, 0, 2, 4): bigint | width_bucket(x, 2, 0, 4): bigint | width_bucket(x, 1, 1, 4): bigint | width_bucket(x, 0, 2, 0): bigint
| -1.0 | 0 | 5 | NULL | NULL
| -Infinity | 0 | 5 | NULL | NULL
| 0.0 | 1 | 5 | NULL | NULL
| 0.5 | 2 | 4 | NULL | NULL
| 2.0 | 5 | 1 | NULL | NULL
| NULL | NULL | NULL | NULL | NULL
| NaN | NULL | NULL | NULL | NULL

SELECT width_bucket(INTERVAL '3' DAY, INTERVAL '0' DAY, INTERVAL '10' DAY, 5), width_bucket(INTERVAL '1' YEAR, INTERVAL '0' MONTH, INTERVAL '2' YEAR, 4);
= width_bucket(INTERVAL '3' DAY, INTERVAL '0' DAY, INTERVAL '10' DAY, 5): bigint | width_bucket(INTERVAL '1' YEAR, INTERVAL '0' MONTH, INTERVAL '2' YEAR, 4): bigint
| 2 | 3

SELECT s, conv(s, 10, 16), conv(s, 16, -10), conv(s, 36, 2), conv(s, 1, 10) FROM VALUES ('255'), (' -17 '), ('12z'), (''), ('-'), ('-0'), ('é'), ('Ff') AS t(s);
= s: string | conv(s, 10, 16): string | conv(s, 16, -10): string | conv(s, 36, 2): string | conv(s, 1, 10): string
| ' -17 ' | 'FFFFFFFFFFFFFFEF' | '-23' | '1111111111111111111111111111111111111111111111111111111111010101' | NULL
| '' | NULL | NULL | NULL | NULL
| '-' | '0' | '-0' | '0' | NULL
| '-0' | '0' | '-0' | '0' | NULL
| '12z' | 'C' | '18' | '10101111011' | NULL
| '255' | 'FF' | '597' | '101011011001' | NULL
| 'Ff' | '0' | '255' | '1000101011' | NULL
| 'é' | '0' | '0' | '0' | NULL

SELECT conv('FFFFFFFFFFFFFFFF', 16, 10), conv('FFFFFFFFFFFFFFFF', 16, -10), conv('8000000000000000', 16, -10), conv('-8000000000000001', 16, 10), conv('-8000000000000001', 16, -10);
= conv(FFFFFFFFFFFFFFFF, 16, 10): string | conv(FFFFFFFFFFFFFFFF, 16, -10): string | conv(8000000000000000, 16, -10): string | conv(-8000000000000001, 16, 10): string | conv(-8000000000000001, 16, -10): string
| '18446744073709551615' | '-1' | '-9223372036854775808' | '18446744073709551615' | '-9223372036854775807'

SELECT conv('10000000000000000', 16, 10);
! ARITHMETIC_OVERFLOW

SELECT n, bin(n), hex(n), ~n, n & 6, n | 6Y, n ^ 6L, n << 33, n >> 1, n >>> 1, bit_count(n), getbit(n, 31) FROM VALUES (0), (5), (-2), (NULL) AS t(n);
= n: int | bin(n): string | hex(n): string | ~n: int | (n & 6): int | (n | 6): int | (n ^ 6): bigint | (n << 33): int | (n >> 1): int | (n >>> 1): int | bit_count(n): int | getbit(n, 31): tinyint
| -2 | '1111111111111111111111111111111111111111111111111111111111111110' | 'FFFFFFFFFFFFFFFE' | 1 | 6 | -2 | -8 | -4 | -1 | 2147483647 | 63 | 1
| 0 | '0' | '0' | -1 | 0 | 6 | 6 | 0 | 0 | 0 | 0 | 0
| 5 | '101' | '5' | -6 | 4 | 7 | 3 | 10 | 2 | 2 | 2 | 0
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT shiftleft(1L, 40), shiftright(-8L, 65), shiftrightunsigned(-1L, 60), shiftleft(1Y, 8), hex(2.9), bin('6'), bit_count(true);
= shiftleft(1, 40): bigint | shiftright(-8, 65): bigint | shiftrightunsigned(-1, 60): bigint | shiftleft(1, 8): int | hex(2.9): string | bin(6): string | bit_count(true): int
| 1099511627776 | -4 | 15 | 256 | '2' | '110' | 1

SELECT 1.5 & 1;
! DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

SELECT getbit(1S, 16);
! INVALID_PARAMETER_VALUE.BIT_POSITION_RANGE

SELECT n, bitmap_bucket_number(n), bitmap_bit_position(n) FROM VALUES (0), (1), (32768), (32769), (-1), (-32768) AS t(n);
= n: int | bitmap_bucket_number(n): bigint | bitmap_bit_position(n): bigint
| -1 | 0 | 1
| -32768 | -1 | 0
| 0 | 0 | 0
| 1 | 1 | 0
| 32768 | 1 | 32767
| 32769 | 2 | 0

SELECT a, b, try_add(a, b), try_subtract(a, b), try_multiply(a, b), try_divide(a, b), try_mod(a, b) FROM VALUES (2147483647, 1), (-2147483648, 1), (7, 0), (65536, 65536), (NULL, 1) AS t(a, b);
= a: int | b: int | try_add(a, b): int | try_subtract(a, b): int | try_multiply(a, b): int | try_divide(a, b): double | try_mod(a, b): int
| -2147483648 | 1 | -2147483647 | NULL | -2147483648 | -2.147483648E9 | 0
| 2147483647 | 1 | NULL | 2147483646 | 2147483647 | 2.147483647E9 | 0
| 65536 | 65536 | 131072 | 0 | NULL | 1.0 | 0
| 7 | 0 | 7 | 7 | 0 | NULL | NULL
| NULL | 1 | NULL | NULL | NULL | NULL | NULL

SELECT try_add(a, a), try_multiply(a, a), try_divide(a, a - a) FROM VALUES (99999999999999999999999999999999999999BD), (1) AS t(a);
= try_add(a, a): decimal(38,0) | try_multiply(a, a): decimal(38,0) | try_divide(a, (a - a)): decimal(38,6)
| 2 | 1 | NULL
| NULL | NULL | NULL

SELECT try_add(i, INTERVAL '1' MONTH), try_multiply(i, 2), try_divide(i, 0) FROM VALUES (INTERVAL '2147483647' MONTH), (INTERVAL '1' MONTH) AS t(i);
= try_add(i, INTERVAL '1' MONTH): interval month | try_multiply(i, 2): interval year to month | try_divide(i, 0): interval year to month
| INTERVAL '2' MONTH | INTERVAL '0-2' YEAR TO MONTH | NULL
| NULL | NULL | NULL

SELECT try_add(1, s), try_divide(s, 2) FROM VALUES ('2'), ('x') AS t(s);
= try_add(1, s): bigint | try_divide(s, 2): double
| 3 | 1.0
| NULL | NULL

SELECT try_add(1, 2147483647 + n) FROM VALUES (1) AS t(n);
! ARITHMETIC_OVERFLOW

SELECT n, nvl2(n, 'a', 'b'), nullifzero(n), zeroifnull(n), equal_null(n, NULL), decode(n, 0, 'zero', NULL, 'none'), decode(n, 1, 1.5, 9) FROM VALUES (0), (1), (NULL) AS t(n);
= n: int | nvl2(n, a, b): string | nullifzero(n): int | zeroifnull(n): int | equal_null(n, NULL): boolean | decode(n, 0, zero, NULL, none): string | decode(n, 1, 1.5, 9): decimal(11,1)
| 0 | 'a' | NULL | 0 | false | 'zero' | 9.0
| 1 | 'a' | 1 | 1 | false | NULL | 1.5
| NULL | 'b' | NULL | 0 | true | 'none' | 9.0

SELECT decode(1, 1, 2);
= decode(1, 1, 2): bigint
| 2

SELECT int('7'), tinyint(3.9), decimal(2.5), boolean('t'), string(1.50), binary('a'), date('2024-02-29'), typeof(array(1Y)), typeof(NULL), ceil(1.21, 1), floor(-15, -1);
= 7: int | 3.9: tinyint | 2.5: decimal(10,0) | t: boolean | 1.50: string | a: binary | 2024-02-29: date | typeof(array(1)): string | typeof(NULL): string | ceil(1.21, 1): decimal(3,1) | floor(-15, -1): decimal(11,0)
| 7 | 3 | 3 | true | '1.50' | X'61' | 2024-02-29 | 'array<tinyint>' | 'void' | 1.3 | -20

SELECT ceil(1.5, 'a');
! NON_FOLDABLE_ARGUMENT

SELECT assert_true(n > 0), assert_true(n > 0, 'no') FROM VALUES (1) AS t(n);
= assert_true((n > 0), '(n > 0)' is not true!): void | assert_true((n > 0), no): void
| NULL | NULL

SELECT assert_true(n > 0) FROM VALUES (1), (NULL) AS t(n);
! USER_RAISED_EXCEPTION

SELECT if(n > 1, raise_error('large'), n) FROM VALUES (1), (0) AS t(n);
= (IF((n > 1), raise_error(USER_RAISED_EXCEPTION, map(errorMessage, large)), n)): int
| 0
| 1

SELECT id, randn(3), uniform(-5, 5, 3), uniform(0.5, 9.25, 3), uniform(0F, 1, 3), randstr(6, 3), uuid(3) FROM range(0, 5, 1, 2);
= id: bigint | randn(3): double | uniform(-5, 5, 3): int | uniform(0.5, 9.25, 3): decimal(3,2) | uniform(0.0, 1, 3): float | randstr(6, 3): string | uuid(): string
| 0 | -1.1854930781734352 | -2 | 2.75 | 0.25738144 | 'nurJIp' | '46531ce3-3cad-4022-abcd-83550a3bfb79'
| 1 | 0.8301167121353836 | 1 | 6.36 | 0.66988856 | 'H4cmmM' | '5ed41d1a-9ea6-4102-93f8-a556596cd456'
| 2 | -1.1081822375859998 | 4 | 8.84 | 0.9531453 | '5H0AsI' | 'd56540aa-6146-4667-9ccc-4ed6a3afae89'
| 3 | -0.22945432308935576 | -4 | 1.08 | 0.06613556 | 'R86WxF' | 'd9a95fca-5d2e-4019-bfe3-9f9d2961725c'
| 4 | -0.20525069815326377 | -3 | 1.76 | 0.14453039 | 'WLIfhQ' | '79f86404-0655-452b-b370-60b95a05c419'

SELECT n, rand(1), monotonically_increasing_id(), spark_partition_id() FROM VALUES (1), (2), (3), (4) AS t(n);
= n: int | rand(1): double | monotonically_increasing_id(): bigint | SPARK_PARTITION_ID(): int
| 1 | 0.6363787615254752 | 0 | 0
| 2 | 0.5993846534021868 | 1 | 0
| 3 | 0.134842710012538 | 2 | 0
| 4 | 0.07684163905460906 | 3 | 0

SELECT count(DISTINCT u), max(u) FROM (SELECT uuid(-5000000000) AS u FROM range(0, 1000, 1, 1));
= count(DISTINCT u): bigint | max(u): string
| 1000 | 'ffedd230-2545-4923-8899-722f84bf6577'

SELECT uniform(0, id) FROM range(1);
! DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SET spark.sql.ansi.enabled=false;
SELECT conv('10000000000000000', 16, 10), try_add(2147483647, 1), try_add(1, '1'), try_add(127Y, 1Y), try_divide(1, 0), elt(3, 'a', 'b');
= conv(10000000000000000, 16, 10): string | try_add(2147483647, 1): int | try_add(1, 1): double | try_add(127, 1): tinyint | try_divide(1, 0): double | elt(3, a, b): string
| '18446744073709551615' | NULL | 2.0 | NULL | NULL | NULL
