-- Strings under collations.
WRITE t AS SELECT id, s AS b, s COLLATE UTF8_LCASE AS l, s COLLATE UNICODE_CI_AI AS u, s COLLATE UTF8_BINARY_RTRIM AS r FROM VALUES (1, 'apple'), (2, 'APPLE'), (3, 'Äpple'), (4, 'apple  '), (5, 'Zebra'), (6, 'İx'), (7, 'i̇X'), (8, NULL), (9, '') AS v(id, s);
SELECT * FROM t WHERE id = 1;
= id: int | b: string | l: string collate utf8_lcase | u: string collate unicode_ci_ai | r: string collate utf8_binary_rtrim
| 1 | 'apple' | 'apple' | 'apple' | 'apple'

SELECT id, l = 'Apple', u = 'Apple', r = 'apple ', l < 'B', u > 'b', l <=> NULL, l IN ('zebra', 'İX') FROM t;
= id: int | (l = 'Apple' collate UTF8_LCASE): boolean | (u = 'Apple' collate UNICODE_CI_AI): boolean | (r = 'apple ' collate UTF8_BINARY_RTRIM): boolean | (l < 'B' collate UTF8_LCASE): boolean | (u > 'b' collate UNICODE_CI_AI): boolean | (l <=> NULL): boolean | (l IN ('zebra' collate UTF8_LCASE, 'İX' collate UTF8_LCASE)): boolean
| 1 | true | true | true | true | false | false | false
| 2 | true | true | false | true | false | false | false
| 3 | false | true | false | false | false | false | false
| 4 | false | false | true | true | false | false | false
| 5 | false | false | false | false | true | false | true
| 6 | false | false | false | false | true | false | true
| 7 | false | false | false | false | true | false | true
| 8 | NULL | NULL | NULL | NULL | NULL | true | NULL
| 9 | false | false | false | true | false | false | false

SELECT id FROM t WHERE l = 'zEBRA' OR u IN ('APPLE', 'x');
= id: int
| 1
| 2
| 3
| 5

SELECT id FROM t WHERE l > 'zz' OR l = 'ZEBRA';
= id: int
| 3
| 5

SELECT id FROM t ORDER BY l, id;
= id: int
> 8
> 9
> 1
> 2
> 4
> 6
> 7
> 5
> 3

SELECT id FROM t ORDER BY u DESC, id LIMIT 4;
= id: int
> 5
> 6
> 7
> 4

SELECT id FROM t ORDER BY b COLLATE sv, id;
= id: int
> 8
> 9
> 1
> 2
> 4
> 7
> 6
> 5
> 3

SELECT lower(l) AS k, count(*), sum(id) FROM t GROUP BY l;
= k: string collate utf8_lcase | count(1): bigint | sum(id): bigint
| '' | 1 | 9
| 'apple  ' | 1 | 4
| 'apple' | 2 | 3
| 'i̇x' | 2 | 13
| 'zebra' | 1 | 5
| 'äpple' | 1 | 3
| NULL | 1 | 8

SELECT u, count(*) FROM t WHERE id IN (3, 5) GROUP BY u;
= u: string collate unicode_ci_ai | count(1): bigint
| 'Zebra' | 1
| 'Äpple' | 1

SELECT count(DISTINCT l), count(DISTINCT u), count(DISTINCT r), count(DISTINCT b), max(l), max(u), max(b) FROM t WHERE id < 6;
= count(DISTINCT l): bigint | count(DISTINCT u): bigint | count(DISTINCT r): bigint | count(DISTINCT b): bigint | max(l): string collate utf8_lcase | max(u): string collate unicode_ci_ai | max(b): string
| 4 | 3 | 4 | 5 | 'Äpple' | 'Zebra' | 'Äpple'

SELECT count(*) FROM t GROUP BY named_struct('a', array(l));
= count(1): bigint
| 1
| 1
| 1
| 1
| 1
| 2
| 2

SELECT x.id, y.id FROM t x JOIN t y ON x.u = y.u AND x.id < y.id;
= id: int | id: int
| 1 | 2
| 1 | 3
| 2 | 3
| 6 | 7

SELECT x.id, y.id FROM t x JOIN t y ON x.l = y.l WHERE x.b = 'APPLE';
= id: int | id: int
| 2 | 1
| 2 | 2

SELECT id FROM t WHERE l IN (SELECT l FROM t WHERE id = 2);
= id: int
| 1
| 2

SELECT id FROM t WHERE l NOT IN (SELECT l FROM t WHERE id IN (2, 6));
= id: int
| 3
| 4
| 5
| 9

SELECT id, 'ZEBRA' IN (SELECT l FROM t) AS found FROM t WHERE id = 1;
= id: int | found: boolean
| 1 | true

SELECT id, (SELECT count(*) FROM t y WHERE y.l < x.l AND y.id > 0) AS before, (SELECT count(*) FROM t y WHERE y.id < ascii(x.l) - 60) AS by_code FROM t x;
= id: int | before: bigint | by_code: bigint
| 1 | 1 | 9
| 2 | 1 | 9
| 3 | 7 | 9
| 4 | 3 | 9
| 5 | 6 | 9
| 6 | 4 | 9
| 7 | 4 | 9
| 8 | 0 | 0
| 9 | 0 | 0

SELECT count(*) FROM (SELECT l FROM t EXCEPT SELECT l FROM t WHERE id = 1);
= count(1): bigint
| 6

SELECT id, count(*) OVER (PARTITION BY u) AS alike, rank() OVER (ORDER BY l) AS place FROM t;
= id: int | alike: bigint | place: int
| 1 | 3 | 3
| 2 | 3 | 3
| 3 | 3 | 9
| 4 | 1 | 5
| 5 | 1 | 8
| 6 | 2 | 6
| 7 | 2 | 6
| 8 | 1 | 1
| 9 | 1 | 2

SELECT * FROM (SELECT l, count(*) AS n FROM t WHERE id <> 2 GROUP BY l) WHERE ascii(l) = 90;
= l: string collate utf8_lcase | n: bigint
| 'Zebra' | 1

SELECT array(l) = array('APPLE'), struct(l) IN (named_struct('l', 'Apple' COLLATE UTF8_LCASE)) AS among, greatest(l, 'B'), hash(l) = hash(b), max_by(id, l) OVER () AS last FROM t WHERE id = 1;
= (array(l) = array(APPLE)): boolean | among: boolean | greatest(l, 'B' collate UTF8_LCASE): string collate utf8_lcase | (hash(l) = hash(b)): boolean | last: int
| true | true | 'B' | true | 1

-- Which collation wins.
SELECT collation(l || 'x'), collation(l || b COLLATE de), collation(l || b), collation(coalesce('x', u)), collation(cast(l AS STRING)), collation(cast(id AS STRING COLLATE UNICODE)), collation(substr(r, 1)), collation(md5(l)), collation(l || id) FROM t WHERE id = 1;
= collation(concat(l, 'x' collate UTF8_LCASE)): string | collation(concat(l, collate(b, de))): string | collation(concat(l, b)): string | collation(coalesce('x' collate UNICODE_CI_AI, u)): string | collation(CAST(l AS STRING)): string | collation(CAST(id AS STRING COLLATE UNICODE)): string | collation(substr(r, 1, 2147483647)): string | collation(md5(l)): string | collation(concat(l, id)): string
| 'SYSTEM.BUILTIN.UTF8_LCASE' | 'SYSTEM.BUILTIN.de' | 'null' | 'SYSTEM.BUILTIN.UNICODE_CI_AI' | 'SYSTEM.BUILTIN.UTF8_BINARY' | 'SYSTEM.BUILTIN.UNICODE' | 'SYSTEM.BUILTIN.UTF8_BINARY_RTRIM' | 'SYSTEM.BUILTIN.UTF8_BINARY' | 'SYSTEM.BUILTIN.UTF8_LCASE'

SELECT collation('a' COLLATE system.builtin.sr_cyrl_srb_ai_ci), collation(collate('a', 'en_cs_rtrim')), CASE WHEN true THEN 'a' ELSE 'b' COLLATE UNICODE END;
= collation(collate(a, sr_cyrl_srb_ai_ci)): string | collation(collate(a, en_cs_rtrim)): string | CASE WHEN true THEN 'a' collate UNICODE ELSE collate(b, UNICODE) END: string collate unicode
| 'SYSTEM.BUILTIN.sr_Cyrl_SRB_CI_AI' | 'SYSTEM.BUILTIN.en_RTRIM' | 'a'

SELECT l = b FROM t;
! INDETERMINATE_COLLATION_IN_EXPRESSION

SELECT l COLLATE UTF8_LCASE = b COLLATE UNICODE FROM t;
! COLLATION_MISMATCH.EXPLICIT

SELECT l FROM t UNION SELECT b FROM t;
! INCOMPATIBLE_COLUMN_TYPE

SELECT 'a' COLLATE klingon;
! COLLATION_INVALID_NAME

SELECT 1 COLLATE UNICODE;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT 'ä' COLLATE de < 'z', 'ä' COLLATE sv < 'z', 'a' COLLATE UNICODE_AI = 'á', 'a' COLLATE UNICODE_AI = 'A', 'ς' COLLATE UTF8_LCASE = 'Σ', 'a' COLLATE zh_Hant_TWN < '中';
= (collate(ä, de) < 'z' collate de): boolean | (collate(ä, sv) < 'z' collate sv): boolean | (collate(a, UNICODE_AI) = 'á' collate UNICODE_AI): boolean | (collate(a, UNICODE_AI) = 'A' collate UNICODE_AI): boolean | (collate(ς, UTF8_LCASE) = 'Σ' collate UTF8_LCASE): boolean | (collate(a, zh_Hant_TWN) < '中' collate zh_Hant_TWN): boolean
| true | false | true | false | true | false

SELECT count(*), count(DISTINCT language), count(country) FROM collations();
= count(1): bigint | count(DISTINCT language): bigint | count(country): bigint
| 1148 | 116 | 152

SELECT * FROM collations() WHERE name IN ('UTF8_LCASE', 'de_AUT_CI', 'UNICODE');
= CATALOG: string | SCHEMA: string | NAME: string | LANGUAGE: string | COUNTRY: string | ACCENT_SENSITIVITY: string | CASE_SENSITIVITY: string | PAD_ATTRIBUTE: string | ICU_VERSION: string
| 'SYSTEM' | 'BUILTIN' | 'UNICODE' | NULL | NULL | 'ACCENT_SENSITIVE' | 'CASE_SENSITIVE' | 'NO_PAD' | '77.1.0.0'
| 'SYSTEM' | 'BUILTIN' | 'UTF8_LCASE' | NULL | NULL | 'ACCENT_SENSITIVE' | 'CASE_INSENSITIVE' | 'NO_PAD' | NULL
| 'SYSTEM' | 'BUILTIN' | 'de_AUT_CI' | 'German' | 'Austria' | 'ACCENT_SENSITIVE' | 'CASE_INSENSITIVE' | 'NO_PAD' | '77.1.0.0'

-- Functions.
SELECT id, contains(l, 'PL'), contains(u, 'AP'), startswith(l, 'i'), startswith(u, 'a'), endswith(l, 'x'), endswith(u, 'É'), endswith(r, 'e'), instr(l, 'X'), locate('P', u, 3), find_in_set(u, 'x,APPLE') FROM t;
= id: int | contains(l, 'PL' collate UTF8_LCASE): boolean | contains(u, 'AP' collate UNICODE_CI_AI): boolean | startswith(l, 'i' collate UTF8_LCASE): boolean | startswith(u, 'a' collate UNICODE_CI_AI): boolean | endswith(l, 'x' collate UTF8_LCASE): boolean | endswith(u, 'É' collate UNICODE_CI_AI): boolean | endswith(r, 'e' collate UTF8_BINARY_RTRIM): boolean | instr(l, 'X' collate UTF8_LCASE): int | locate('P' collate UNICODE_CI_AI, u, 3): int | find_in_set(u, 'x,APPLE' collate UNICODE_CI_AI): int
| 1 | true | true | false | true | false | true | true | 0 | 3 | 2
| 2 | true | true | false | true | false | true | false | 0 | 3 | 2
| 3 | true | true | false | true | false | true | true | 0 | 3 | 2
| 4 | true | true | false | true | false | false | true | 0 | 3 | 0
| 5 | false | false | false | false | false | false | false | 0 | 0 | 0
| 6 | false | false | false | false | true | false | false | 2 | 0 | 0
| 7 | false | false | true | false | true | false | false | 3 | 0 | 0
| 8 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 9 | false | false | false | false | false | false | false | 0 | 0 | 0

SELECT id, replace(l, 'P', '-'), replace(u, 'A', 'é'), split_part(l, 'p', -1), substring_index(u, 'P', 2), substring_index(l, 'P', -1), translate(l, 'Aİ', '12'), translate(u, 'aE', '1'), initcap(l || '-b'), upper(u) FROM t;
= id: int | replace(l, 'P' collate UTF8_LCASE, '-' collate UTF8_LCASE): string collate utf8_lcase | replace(u, 'A' collate UNICODE_CI_AI, 'é' collate UNICODE_CI_AI): string collate unicode_ci_ai | split_part(l, 'p' collate UTF8_LCASE, -1): string collate utf8_lcase | substring_index(u, 'P' collate UNICODE_CI_AI, 2): string collate unicode_ci_ai | substring_index(l, 'P' collate UTF8_LCASE, -1): string collate utf8_lcase | translate(l, 'Aİ' collate UTF8_LCASE, '12' collate UTF8_LCASE): string collate utf8_lcase | translate(u, 'aE' collate UNICODE_CI_AI, '1' collate UNICODE_CI_AI): string collate unicode_ci_ai | initcap(concat(l, '-b' collate UTF8_LCASE)): string collate utf8_lcase | upper(u): string collate unicode_ci_ai
| 1 | 'a--le' | 'épple' | 'le' | 'ap' | 'le' | '1pple' | '1ppl' | 'Apple-B' | 'APPLE'
| 2 | 'A--LE' | 'éPPLE' | 'LE' | 'AP' | 'LE' | '1PPLE' | '1PPL' | 'Apple-B' | 'APPLE'
| 3 | 'Ä--le' | 'épple' | 'le' | 'Äp' | 'le' | 'Äpple' | '1ppl' | 'Äpple-B' | 'ÄPPLE'
| 4 | 'a--le  ' | 'épple  ' | 'le  ' | 'ap' | 'le  ' | '1pple  ' | '1ppl  ' | 'Apple  -B' | 'APPLE  '
| 5 | 'Zebra' | 'Zebré' | 'Zebra' | 'Zebra' | 'Zebra' | 'Zebr1' | 'Zbr1' | 'Zebra-B' | 'ZEBRA'
| 6 | 'İx' | 'İx' | 'İx' | 'İx' | 'İx' | '2x' | 'İx' | 'İx-B' | 'İX'
| 7 | 'i̇X' | 'i̇X' | 'i̇X' | 'i̇X' | 'i̇X' | '2X' | 'i̇X' | 'İx-B' | 'İX'
| 8 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 9 | '' | '' | '' | '' | '' | '' | '' | '-B' | ''

SELECT id, trim('AEİ' FROM l), ltrim('a', u), rtrim('E', u), btrim(r, 'ae'), rtrim('xİ', l), trim(r) FROM t;
= id: int | TRIM(BOTH 'AEİ' collate UTF8_LCASE FROM l): string collate utf8_lcase | TRIM(LEADING 'a' collate UNICODE_CI_AI FROM u): string collate unicode_ci_ai | TRIM(TRAILING 'E' collate UNICODE_CI_AI FROM u): string collate unicode_ci_ai | btrim(r, ae): string collate utf8_binary_rtrim | TRIM(TRAILING 'xİ' collate UTF8_LCASE FROM l): string collate utf8_lcase | trim(r): string collate utf8_binary_rtrim
| 1 | 'ppl' | 'pple' | 'appl' | 'ppl' | 'apple' | 'apple'
| 2 | 'PPL' | 'PPLE' | 'APPL' | 'APPLE' | 'APPLE' | 'APPLE'
| 3 | 'Äppl' | 'pple' | 'Äppl' | 'Äppl' | 'Äpple' | 'Äpple'
| 4 | 'pple  ' | 'pple  ' | 'apple  ' | 'ppl  ' | 'apple  ' | 'apple'
| 5 | 'Zebr' | 'Zebra' | 'Zebra' | 'Zebr' | 'Zebra' | 'Zebra'
| 6 | 'x' | 'İx' | 'İx' | 'İx' | '' | 'İx'
| 7 | 'X' | 'i̇X' | 'i̇X' | 'i̇X' | '' | 'i̇X'
| 8 | NULL | NULL | NULL | NULL | NULL | NULL
| 9 | '' | '' | '' | '' | '' | ''

SELECT id, l LIKE 'a%E', l RLIKE '^AP', regexp_replace(l, 'P+', '_'), split(l, 'L'), regexp_count(l, 'p') FROM t WHERE id < 6;
= id: int | l LIKE a%E: boolean | RLIKE(l, ^AP): boolean | regexp_replace(l, 'P+' collate UTF8_LCASE, '_' collate UTF8_LCASE, 1): string collate utf8_lcase | split(l, L, -1): array<string collate utf8_lcase> | regexp_count(l, p): int
| 1 | true | true | 'a_le' | [app, e] | 2
| 2 | true | true | 'A_LE' | [APP, E] | 2
| 3 | false | false | 'Ä_le' | [Äpp, e] | 2
| 4 | false | true | 'a_le  ' | [app, e  ] | 2
| 5 | false | false | 'Zebra' | [Zebra] | 0

SELECT u LIKE 'a%' FROM t;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT contains(b COLLATE UNICODE_AI, 'a') FROM t;
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT str_to_map('a:1Xb.2' COLLATE UTF8_LCASE, 'x', '.'), str_to_map('a=1éb=2' COLLATE UNICODE_CI_AI, 'E', '=');
= str_to_map(collate(a:1Xb.2, UTF8_LCASE), 'x' collate UTF8_LCASE, '.' collate UTF8_LCASE): map<string collate utf8_lcase,string collate utf8_lcase> | str_to_map(collate(a=1éb=2, UNICODE_CI_AI), 'E' collate UNICODE_CI_AI, '=' collate UNICODE_CI_AI): map<string collate unicode_ci_ai,string collate unicode_ci_ai>
| {a:1 -> null, b -> 2} | {a -> 1, b -> 2}

SELECT size(array_distinct(array(l, 'APPLE'))) AS kinds, array_contains(array(l), 'Apple') AS has, array_max(array(l, 'B')) AS most, map(l, 1)['APPLE'] AS found, sort_array(array('b', l, 'C')) AS sorted, array_join(array(l), '-') AS joined FROM t WHERE id = 1;
= kinds: int | has: boolean | most: string collate utf8_lcase | found: int | sorted: array<string collate utf8_lcase> | joined: string collate utf8_lcase
| 1 | true | 'B' | 1 | [apple, b, C] | 'apple'

SELECT approx_count_distinct(l), lower(mode(l)) AS usual, min_by(id, l) > 2 AS least FROM t WHERE id IN (1, 2, 5, 9);
= approx_count_distinct(l): bigint | usual: string collate utf8_lcase | least: boolean
| 3 | 'apple' | true

SELECT id, lag(l, 1, 'none') OVER (ORDER BY id) AS before FROM t WHERE id < 3;
= id: int | before: string collate utf8_lcase
| 1 | 'none'
| 2 | 'apple'

CREATE TABLE stored (k STRING COLLATE UTF8_LCASE, a ARRAY<STRING COLLATE UNICODE_CI>) USING parquet;
INSERT INTO stored VALUES ('a', array('x')), ('A', array('X')), ('b', NULL);
SELECT * FROM stored WHERE k = 'A' AND array_contains(a, 'x');
= k: string collate utf8_lcase | a: array<string collate unicode_ci>
| 'A' | [X]
| 'a' | [x]

DROP TABLE stored;

-- The default collation of a view.
CREATE TEMPORARY VIEW lenient DEFAULT COLLATION UTF8_LCASE AS SELECT 'a' AS k, b, cast(id AS STRING) AS c, md5(b) AS m, upper(b) AS u, hex(id) AS h, named_struct('f', 'x').f AS f, 'x' = 'X' AS same, b = 'APPLE' AS exact, cast('7' AS INT) + '1' AS n, date_format(DATE '2024-01-01', 'MMM') AS d, 'ab' LIKE 'A%' AS alike FROM t WHERE id = 1;
SELECT * FROM lenient WHERE k = 'A';
= k: string collate utf8_lcase | b: string | c: string collate utf8_lcase | m: string collate utf8_lcase | u: string | h: string collate utf8_lcase | f: string collate utf8_lcase | same: boolean | exact: boolean | n: bigint | d: string collate utf8_lcase | alike: boolean
| 'a' | 'apple' | '1' | '1f3870be274f6c49b3e31a0c6728957f' | 'APPLE' | '1' | 'x' | true | false | 8 | 'Jan' | true

ALTER VIEW lenient AS SELECT 'b' AS k;
SELECT * FROM lenient WHERE k = 'B';
= k: string collate utf8_lcase
| 'b'
