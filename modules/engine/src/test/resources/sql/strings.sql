CREATE TEMPORARY VIEW words AS SELECT * FROM VALUES
  ('apple'), ('Apple pie'), (''), ('  padded '), ('Straße'), ('日本語'), ('a🔥b'), ('50%_off'), (NULL) AS t(s);
SELECT s, length(s), upper(s), lower(s) FROM words;
= s: string | length(s): int | upper(s): string | lower(s): string
| '  padded ' | 9 | '  PADDED ' | '  padded '
| '' | 0 | '' | ''
| '50%_off' | 7 | '50%_OFF' | '50%_off'
| 'Apple pie' | 9 | 'APPLE PIE' | 'apple pie'
| 'Straße' | 6 | 'STRASSE' | 'straße'
| 'apple' | 5 | 'APPLE' | 'apple'
| 'a🔥b' | 3 | 'A🔥B' | 'a🔥b'
| '日本語' | 3 | '日本語' | '日本語'
| NULL | NULL | NULL | NULL

SELECT s, trim(s), ltrim(s), rtrim(s) FROM words;
= s: string | trim(s): string | ltrim(s): string | rtrim(s): string
| '  padded ' | 'padded' | 'padded ' | '  padded'
| '' | '' | '' | ''
| '50%_off' | '50%_off' | '50%_off' | '50%_off'
| 'Apple pie' | 'Apple pie' | 'Apple pie' | 'Apple pie'
| 'Straße' | 'Straße' | 'Straße' | 'Straße'
| 'apple' | 'apple' | 'apple' | 'apple'
| 'a🔥b' | 'a🔥b' | 'a🔥b' | 'a🔥b'
| '日本語' | '日本語' | '日本語' | '日本語'
| NULL | NULL | NULL | NULL

SELECT substring(s, 2, 2), substr(s, -2), substring(s, 0, 1), substring(s, 50), substring(s, 2, -1), substring(s, -50, 47) FROM words;
= substring(s, 2, 2): string | substr(s, -2, 2147483647): string | substring(s, 0, 1): string | substring(s, 50, 2147483647): string | substring(s, 2, -1): string | substring(s, -50, 47): string
| ' p' | 'd ' | ' ' | '' | '' | '  padd'
| '' | '' | '' | '' | '' | ''
| '0%' | 'ff' | '5' | '' | '' | '50%_'
| 'pp' | 'ie' | 'A' | '' | '' | 'Apple '
| 'pp' | 'le' | 'a' | '' | '' | 'ap'
| 'tr' | 'ße' | 'S' | '' | '' | 'Str'
| '本語' | '本語' | '日' | '' | '' | ''
| '🔥b' | '🔥b' | 'a' | '' | '' | ''
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT substring(s FROM 1 FOR 2) AS head, substring(s FROM 3) AS tail FROM words;
= head: string | tail: string
| '  ' | 'padded '
| '' | ''
| '50' | '%_off'
| 'Ap' | 'ple pie'
| 'St' | 'raße'
| 'ap' | 'ple'
| 'a🔥' | 'b'
| '日本' | '語'
| NULL | NULL

SELECT s || '!', concat(s, '-', s), concat('n', 1, 2.50, DATE '2024-01-01') AS mixed FROM words;
= concat(s, !): string | concat(s, -, s): string | mixed: string
| '  padded !' | '  padded -  padded ' | 'n12.502024-01-01'
| '!' | '-' | 'n12.502024-01-01'
| '50%_off!' | '50%_off-50%_off' | 'n12.502024-01-01'
| 'Apple pie!' | 'Apple pie-Apple pie' | 'n12.502024-01-01'
| 'Straße!' | 'Straße-Straße' | 'n12.502024-01-01'
| 'apple!' | 'apple-apple' | 'n12.502024-01-01'
| 'a🔥b!' | 'a🔥b-a🔥b' | 'n12.502024-01-01'
| '日本語!' | '日本語-日本語' | 'n12.502024-01-01'
| NULL | NULL | 'n12.502024-01-01'

SELECT s, s LIKE 'a%', s LIKE '%e', s LIKE '%pp%', s LIKE '___', s LIKE '', s LIKE '%', s NOT LIKE 'a%' FROM words;
= s: string | s LIKE a%: boolean | s LIKE %e: boolean | s LIKE %pp%: boolean | s LIKE ___: boolean | s LIKE : boolean | s LIKE %: boolean | (NOT s LIKE a%): boolean
| '  padded ' | false | false | false | false | false | true | true
| '' | false | false | false | false | true | true | true
| '50%_off' | false | false | false | false | false | true | true
| 'Apple pie' | false | true | true | false | false | true | true
| 'Straße' | false | true | false | false | false | true | true
| 'apple' | true | true | true | false | false | true | false
| 'a🔥b' | true | false | false | true | false | true | false
| '日本語' | false | false | false | true | false | true | true
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT s, s LIKE '%p%e%' AS a, s LIKE 'a_b' AS b, s LIKE '%\%\_%' AS c, s LIKE '50!%%' ESCAPE '!' AS d, s ILIKE 'APPLE%' AS e FROM words;
= s: string | a: boolean | b: boolean | c: boolean | d: boolean | e: boolean
| '  padded ' | true | false | false | false | false
| '' | false | false | false | false | false
| '50%_off' | false | false | true | true | false
| 'Apple pie' | true | false | false | false | true
| 'Straße' | false | false | false | false | false
| 'apple' | true | false | false | false | true
| 'a🔥b' | false | true | false | false | false
| '日本語' | false | false | false | false | false
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT s, p, s LIKE p AS matches FROM VALUES
  ('aba', 'ab%ba'), ('abba', 'ab%ba'), ('a.c', 'a.c'), ('abc', 'a.c'), ('a\nb', 'a_b'), ('aab', '%ab'), ('x', NULL) AS t(s, p);
= s: string | p: string | matches: boolean
| 'a.c' | 'a.c' | true
| 'a\nb' | 'a_b' | true
| 'aab' | '%ab' | true
| 'aba' | 'ab%ba' | false
| 'abba' | 'ab%ba' | true
| 'abc' | 'a.c' | false
| 'x' | NULL | NULL

SELECT 'a' LIKE 'a\\';
! INVALID_FORMAT.ESC_AT_THE_END

SELECT 'a' LIKE '\\a';
! INVALID_FORMAT.ESC_IN_THE_MIDDLE

SELECT s, s RLIKE '^[Aa]p+' AS a, startswith(s, 'a') AS b, endswith(s, 'e') AS c, contains(s, 'p') AS d FROM words;
= s: string | a: boolean | b: boolean | c: boolean | d: boolean
| '  padded ' | false | false | false | true
| '' | false | false | false | false
| '50%_off' | false | false | false | false
| 'Apple pie' | true | false | true | true
| 'Straße' | false | false | true | false
| 'apple' | true | true | true | true
| 'a🔥b' | false | true | false | false
| '日本語' | false | false | false | false
| NULL | NULL | NULL | NULL | NULL

SELECT s, s = 'apple' AS a, s < 'apple' AS b, s >= 'Z' AS c, s IN ('', 'apple', '日本語') AS d, s BETWEEN 'A' AND 'b' AS e FROM words;
= s: string | a: boolean | b: boolean | c: boolean | d: boolean | e: boolean
| '  padded ' | false | true | false | false | false
| '' | false | true | false | true | false
| '50%_off' | false | true | false | false | false
| 'Apple pie' | false | true | false | false | true
| 'Straße' | false | true | false | false | true
| 'apple' | true | false | true | true | true
| 'a🔥b' | false | false | true | false | true
| '日本語' | false | false | true | true | false
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT 'a' = 'a ' AS a, 'é' > 'z' AS b, '🔥' > '\uFFFD' AS c, X'80' > X'7F' AS d;
= a: boolean | b: boolean | c: boolean | d: boolean
| false | true | true | true

SELECT s FROM words ORDER BY s;
= s: string
> NULL
> ''
> '  padded '
> '50%_off'
> 'Apple pie'
> 'Straße'
> 'apple'
> 'a🔥b'
> '日本語'

SELECT min(s), max(s), count(DISTINCT lower(substring(s, 1, 1))) AS initials FROM words;
= min(s): string | max(s): string | initials: bigint
| '' | '日本語' | 6

SELECT count(*) AS matches, sum(length(s)) AS letters, min(s), max(s)
FROM (SELECT concat('item-', id * 7919 % 100003) AS s FROM range(100000)) WHERE s LIKE '%1%23%' OR s LIKE '%99';
= matches: bigint | letters: bigint | min(s): string | max(s): string
| 1559 | 15449 | 'item-10023' | 'item-99999'
