-- Literals, their types, and the names that columns get without an alias.
SELECT 1, -1, 2147483647, 2147483648, -2147483648, 9223372036854775807, -9223372036854775808, 9223372036854775808;
= 1: int | -1: int | 2147483647: int | 2147483648: bigint | -2147483648: int | 9223372036854775807: bigint | -9223372036854775808: bigint | 9223372036854775808: decimal(19,0)
| 1 | -1 | 2147483647 | 2147483648 | -2147483648 | 9223372036854775807 | -9223372036854775808 | 9223372036854775808

SELECT 7Y, 7S, 7L, 7F, 7D, 7BD, -128Y;
= 7: tinyint | 7: smallint | 7: bigint | 7.0: float | 7.0: double | 7: decimal(1,0) | -128: tinyint
| 7 | 7 | 7 | 7.0 | 7.0 | 7 | -128

SELECT 1.50, 0.05, .5, 5., 100.001, -0.0, 1e3, 1.5E-3, 1e2BD;
= 1.50: decimal(3,2) | 0.05: decimal(2,2) | 0.5: decimal(1,1) | 5: decimal(1,0) | 100.001: decimal(6,3) | 0.0: decimal(1,1) | 1000.0: double | 0.0015: double | 100: decimal(3,0)
| 1.50 | 0.05 | 0.5 | 5 | 100.001 | 0.0 | 1000.0 | 0.0015 | 100

SELECT 1e7, 9999999.0D, 0.001D, 0.0001D, 1.7976931348623157E308, 0.1F;
= 1.0E7: double | 9999999.0: double | 0.001: double | 1.0E-4: double | 1.7976931348623157E308: double | 0.1: float
| 1.0E7 | 9999999.0 | 0.001 | 1.0E-4 | 1.7976931348623157E308 | 0.1

SELECT 128Y;
! INVALID_NUMERIC_LITERAL_RANGE

SELECT 1e400;
! INVALID_NUMERIC_LITERAL_RANGE

SELECT 123456789012345678901234567890123456789;
! DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION

SELECT true, FALSE, NULL;
= true: boolean | false: boolean | NULL: void
| true | false | NULL

SELECT 'plain' AS a, "double" AS b, 'it\'s' AS c, 'one' ' two' AS d, '' AS e, 'tab\there' AS f, r'raw\n' AS g;
= a: string | b: string | c: string | d: string | e: string | f: string | g: string
| 'plain' | 'double' | 'it's' | 'one two' | '' | 'tab\there' | 'raw\\n'

SELECT 'caf\u00e9' AS a, '日本語' AS b, '🔥' AS c, 'back\\slash' AS d, '100\%' AS e;
= a: string | b: string | c: string | d: string | e: string
| 'café' | '日本語' | '🔥' | 'back\\slash' | '100\\%'

SELECT X'00FF10', X'' AS empty;
= X'00FF10': binary | empty: binary
| X'00FF10' | X''

SELECT DATE '2024-02-29', DATE '1969-12-31', DATE '2024-3-5', DATE '2024';
= DATE '2024-02-29': date | DATE '1969-12-31': date | DATE '2024-03-05': date | DATE '2024-01-01': date
| 2024-02-29 | 1969-12-31 | 2024-03-05 | 2024-01-01

SELECT DATE '2023-02-29';
! INVALID_TYPED_LITERAL

SELECT TIMESTAMP '2024-02-29 13:14:15.120', TIMESTAMP_NTZ '2024-02-29 00:00:00', TIMESTAMP '2024-01-01 00:00:00+02:00';
= TIMESTAMP '2024-02-29 13:14:15.12': timestamp | TIMESTAMP_NTZ '2024-02-29 00:00:00': timestamp_ntz | TIMESTAMP '2023-12-31 22:00:00': timestamp
| 2024-02-29 13:14:15.12 | 2024-02-29 00:00:00 | 2023-12-31 22:00:00

SELECT INTERVAL '3' DAY, INTERVAL '1' YEAR, INTERVAL '14' MONTH, INTERVAL '1-2' YEAR TO MONTH;
= INTERVAL '3' DAY: interval day | INTERVAL '1' YEAR: interval year | INTERVAL '14' MONTH: interval month | INTERVAL '1-2' YEAR TO MONTH: interval year to month
| INTERVAL '3' DAY | INTERVAL '1' YEAR | INTERVAL '14' MONTH | INTERVAL '1-2' YEAR TO MONTH

SELECT INTERVAL 90 MINUTES, INTERVAL '1 02:03:04.5' DAY TO SECOND, INTERVAL '-2' HOUR, INTERVAL 1 DAY 6 HOURS;
= INTERVAL '90' MINUTE: interval minute | INTERVAL '1 02:03:04.5' DAY TO SECOND: interval day to second | INTERVAL '-02' HOUR: interval hour | INTERVAL '1 06' DAY TO HOUR: interval day to hour
| INTERVAL '90' MINUTE | INTERVAL '1 02:03:04.5' DAY TO SECOND | INTERVAL '-02' HOUR | INTERVAL '1 06' DAY TO HOUR

SELECT 1 + 2 * 3, (1 + 2) * 3, - 4 - -4, 7 % 4, 1 = 1, 1 <> 2, 1 != 1, 1 <=> NULL, NOT true, 2 >= 1 AND 1 < 0;
= (1 + (2 * 3)): int | ((1 + 2) * 3): int | (-4 - -4): int | (7 % 4): int | (1 = 1): boolean | (NOT (1 = 2)): boolean | (NOT (1 = 1)): boolean | (1 <=> NULL): boolean | (NOT true): boolean | ((2 >= 1) AND (1 < 0)): boolean
| 7 | 9 | 0 | 3 | true | true | false | false | false | false

SELECT x, X, t.x, (x), x + 1, CAST(x AS STRING), x IS NULL, x IN (1, 2), x BETWEEN 0 AND 2 FROM VALUES (1) AS t(x);
= x: int | X: int | x: int | x: int | (x + 1): int | x: string | (x IS NULL): boolean | (x IN (1, 2)): boolean | between(x, 0, 2): boolean
| 1 | 1 | 1 | 1 | 2 | '1' | false | true | true

SELECT CASE WHEN x > 0 THEN 'up' ELSE 'down' END, CASE x WHEN 1 THEN 2 END, coalesce(x, 0) FROM VALUES (1) AS t(x);
= CASE WHEN (x > 0) THEN up ELSE down END: string | CASE WHEN (x = 1) THEN 2 END: int | coalesce(x, 0): int
| 'up' | 2 | 1

SELECT 1 AS `two words`, 2 `back``tick`, 3 AS select, 4 date /* a comment */;
= two words: int | back`tick: int | select: int | date: int
| 1 | 2 | 3 | 4

-- The rows of VALUES widen to one type.
VALUES (1, 'a'), (2L, NULL);
= col1: bigint | col2: string
| 1 | 'a'
| 2 | NULL

VALUES (1), (2.5), (NULL);
= col1: decimal(11,1)
| 1.0
| 2.5
| NULL

VALUES (1.5), (2e0);
= col1: double
| 1.5
| 2.0

VALUES (DATE '2024-01-01'), (TIMESTAMP '2024-01-01 06:00:00');
= col1: timestamp
| 2024-01-01 00:00:00
| 2024-01-01 06:00:00

SELECT * FROM VALUES (1 + 1, upper('a')), (3, 'b') AS t(n, s);
= n: int | s: string
| 2 | 'A'
| 3 | 'b'

VALUES (1), (true);
! INVALID_INLINE_TABLE.INCOMPATIBLE_TYPES_IN_INLINE_TABLE

VALUES (1, 2), (3);
! INVALID_INLINE_TABLE.NUM_COLUMNS_MISMATCH

VALUES (1, (SELECT 2));
! UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.SCALAR_SUBQUERY_IN_VALUES

SELECT * FROM range(3);
= id: bigint
| 0
| 1
| 2

SELECT * FROM range(10, 0, -4);
= id: bigint
| 10
| 2
| 6

SELECT * FROM range(5, 5);
= id: bigint

SELECT * FROM range(0, 7, 2, 3) AS r(n);
= n: bigint
| 0
| 2
| 4
| 6

SELECT * FROM range(9223372036854775804, 9223372036854775807, 2);
= id: bigint
| 9223372036854775804
| 9223372036854775806

SET spark.sql.legacy.consecutiveStringLiterals.enabled = true;
SELECT 'it''s' AS joined, "it''s" AS kept;
= joined: string | kept: string
| 'its' | 'it''s'
