-- Functions of strings and of bytes.
CREATE TEMPORARY VIEW w AS VALUES (''), ('a'), ('banana'), (' twee  Woorden '), ('één.café.😀'), ('a..b...c'), (NULL) AS t(s);
SELECT s, ascii(s), octet_length(s), bit_length(s), initcap(s), left(s, 2), right(s, 2), right(s, 0), repeat(s, 2), quote(s), soundex(s) FROM w;
= s: string | ascii(s): int | octet_length(s): int | bit_length(s): int | initcap(s): string | left(s, 2): string | right(s, 2): string | right(s, 0): string | repeat(s, 2): string | quote(s): string | soundex(s): string
| ' twee  Woorden ' | 32 | 15 | 120 | ' Twee  Woorden ' | ' t' | 'n ' | '' | ' twee  Woorden  twee  Woorden ' | '' twee  Woorden '' | ' twee  Woorden '
| '' | 0 | 0 | 0 | '' | '' | '' | '' | '' | '''' | ''
| 'a' | 97 | 1 | 8 | 'A' | 'a' | 'a' | '' | 'aa' | ''a'' | 'A000'
| 'a..b...c' | 97 | 8 | 64 | 'A..b...c' | 'a.' | '.c' | '' | 'a..b...ca..b...c' | ''a..b...c'' | 'A120'
| 'banana' | 98 | 6 | 48 | 'Banana' | 'ba' | 'na' | '' | 'bananabanana' | ''banana'' | 'B550'
| 'één.café.😀' | 233 | 16 | 128 | 'Één.café.😀' | 'éé' | '.😀' | '' | 'één.café.😀één.café.😀' | ''één.café.😀'' | 'één.café.😀'
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT s, instr(s, 'a'), instr(s, ''), locate('a', s, 3), locate('', s, 9), locate('a', s, 0), locate('a', s, NULL), position('é' IN s), locate('a', s, 99) FROM w;
= s: string | instr(s, a): int | instr(s, ): int | locate(a, s, 3): int | locate(, s, 9): int | locate(a, s, 0): int | locate(a, s, NULL): int | locate(é, s, 1): int | locate(a, s, 99): int
| ' twee  Woorden ' | 0 | 1 | 0 | 1 | 0 | 0 | 0 | 0
| '' | 0 | 1 | 0 | 1 | 0 | 0 | 0 | 0
| 'a' | 1 | 1 | 0 | 1 | 0 | 0 | 0 | 0
| 'a..b...c' | 1 | 1 | 0 | 1 | 0 | 0 | 0 | 0
| 'banana' | 2 | 1 | 4 | 1 | 0 | 0 | 0 | 0
| 'één.café.😀' | 6 | 1 | 6 | 1 | 0 | 0 | 1 | 0
| NULL | NULL | NULL | NULL | NULL | NULL | 0 | NULL | NULL

SELECT s, replace(s, 'an', 'é'), replace(s, '.'), replace(s, '', 'x'), translate(s, 'aéan😀', 'Ä1x'), overlay(s PLACING 'é' FROM 2), overlay(s, '__', 3, 0), overlay(s, 'x', 0, 2) FROM w;
= s: string | replace(s, an, é): string | replace(s, ., ): string | replace(s, , x): string | translate(s, aéan😀, Ä1x): string | overlay(s, é, 2, -1): string | overlay(s, __, 3, 0): string | overlay(s, x, 0, 2): string
| ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorde ' | ' éwee  Woorden ' | ' t__wee  Woorden ' | 'xtwee  Woorden '
| '' | '' | '' | '' | '' | 'é' | '__' | 'x'
| 'a' | 'a' | 'a' | 'a' | 'Ä' | 'aé' | 'a__' | 'x'
| 'a..b...c' | 'a..b...c' | 'abc' | 'a..b...c' | 'Ä..b...c' | 'aé.b...c' | 'a.__.b...c' | 'x..b...c'
| 'banana' | 'bééa' | 'banana' | 'banana' | 'bÄÄÄ' | 'bénana' | 'ba__nana' | 'xanana'
| 'één.café.😀' | 'één.café.😀' | 'ééncafé😀' | 'één.café.😀' | '11.cÄf1.' | 'één.café.😀' | 'éé__n.café.😀' | 'xén.café.😀'
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT s, n, substring_index(s, '..', n), substring_index(s, 'a', n), split_part(s, '.', n), split_part(s, '..', n), split_part(s, '', n) FROM w, VALUES (1), (2), (-1), (-2), (-9) AS t(n) WHERE length(s) > 5;
= s: string | n: int | substring_index(s, .., n): string | substring_index(s, a, n): string | split_part(s, ., n): string | split_part(s, .., n): string | split_part(s, , n): string
| ' twee  Woorden ' | -1 | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden '
| ' twee  Woorden ' | -2 | ' twee  Woorden ' | ' twee  Woorden ' | '' | '' | ''
| ' twee  Woorden ' | -9 | ' twee  Woorden ' | ' twee  Woorden ' | '' | '' | ''
| ' twee  Woorden ' | 1 | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden ' | ' twee  Woorden '
| ' twee  Woorden ' | 2 | ' twee  Woorden ' | ' twee  Woorden ' | '' | '' | ''
| 'a..b...c' | -1 | 'c' | '..b...c' | 'c' | '.c' | 'a..b...c'
| 'a..b...c' | -2 | '.c' | 'a..b...c' | '' | 'b' | ''
| 'a..b...c' | -9 | 'a..b...c' | 'a..b...c' | '' | '' | ''
| 'a..b...c' | 1 | 'a' | '' | 'a' | 'a' | 'a..b...c'
| 'a..b...c' | 2 | 'a..b' | 'a..b...c' | '' | 'b' | ''
| 'banana' | -1 | 'banana' | '' | 'banana' | 'banana' | 'banana'
| 'banana' | -2 | 'banana' | 'na' | '' | '' | ''
| 'banana' | -9 | 'banana' | 'banana' | '' | '' | ''
| 'banana' | 1 | 'banana' | 'b' | 'banana' | 'banana' | 'banana'
| 'banana' | 2 | 'banana' | 'ban' | '' | '' | ''
| 'één.café.😀' | -1 | 'één.café.😀' | 'fé.😀' | '😀' | 'één.café.😀' | 'één.café.😀'
| 'één.café.😀' | -2 | 'één.café.😀' | 'één.café.😀' | 'café' | '' | ''
| 'één.café.😀' | -9 | 'één.café.😀' | 'één.café.😀' | '' | '' | ''
| 'één.café.😀' | 1 | 'één.café.😀' | 'één.c' | 'één' | 'één.café.😀' | 'één.café.😀'
| 'één.café.😀' | 2 | 'één.café.😀' | 'één.café.😀' | 'café' | '' | ''

SELECT split_part('a', ',', 0);
! INVALID_INDEX_OF_ZERO

SELECT find_in_set('b', 'a,b'), find_in_set('', 'a,,b'), find_in_set('a,b', 'a,b'), find_in_set('', ''), find_in_set('c', 'a,b'), elt(2, 1, 2.5), elt(NULL, 'a'), elt(1, X'01', X'02');
= find_in_set(b, a,b): int | find_in_set(, a,,b): int | find_in_set(a,b, a,b): int | find_in_set(, ): int | find_in_set(c, a,b): int | elt(2, 1, 2.5): string | elt(NULL, a): string | elt(1, X'01', X'02'): binary
| 2 | 2 | 0 | 1 | 0 | '2.5' | NULL | X'01'

SELECT elt(0, 'a');
! INVALID_ARRAY_INDEX

SELECT s, levenshtein(s, 'bananen'), levenshtein('één', s, 4), levenshtein(s, s, -1), mask(s), mask(s, NULL, '*', NULL, '_') FROM w;
= s: string | levenshtein(s, bananen): int | levenshtein(één, s, 4): int | levenshtein(s, s, -1): int | mask(s, X, x, n, NULL): string | mask(s, NULL, *, NULL, _): string
| ' twee  Woorden ' | 13 | -1 | -1 | ' xxxx  Xxxxxxx ' | '_****__W******_'
| '' | 7 | 3 | -1 | '' | ''
| 'a' | 6 | 3 | -1 | 'x' | '*'
| 'a..b...c' | 8 | -1 | -1 | 'x..x...x' | '*__*___*'
| 'banana' | 2 | -1 | -1 | 'xxxxxx' | '******'
| 'één.café.😀' | 8 | -1 | -1 | 'xxx.xxxx.😀' | '***_****___'
| NULL | NULL | NULL | NULL | NULL | NULL

SELECT mask('a😀B'), mask('a😀B', 'X', 'x', 'n', '*');
= mask(a😀B, X, x, n, NULL): string | mask(a😀B, X, x, n, *): string
| 'x😀X' | 'x**X'

SELECT mask('a', 'XX');
! DATATYPE_MISMATCH.INPUT_SIZE_NOT_ONE

SELECT soundex('Ashcraft'), soundex('Tymczak'), soundex('Pfister'), soundex('h1b'), soundex('1a'), luhn_check('79927398713'), luhn_check('79927398714'), luhn_check(''), luhn_check('1 8');
= soundex(Ashcraft): string | soundex(Tymczak): string | soundex(Pfister): string | soundex(h1b): string | soundex(1a): string | luhn_check(79927398713): boolean | luhn_check(79927398714): boolean | luhn_check(): boolean | luhn_check(1 8): boolean
| 'A261' | 'T522' | 'P236' | 'H100' | '1a' | true | false | false | false

SELECT initcap('İo ßa ǆb ΟΔΟΣ ﬁn x-y'), chr(321), chr(233), chr(-1), space(2), space(-1), quote('it\'s'), sentences('One, two! Three?'), sentences(NULL), sentences('Ja. Nee', 'nl', NULL);
= initcap(İo ßa ǆb ΟΔΟΣ ﬁn x-y): string | chr(321): string | chr(233): string | chr(-1): string | space(2): string | space(-1): string | quote(it's): string | sentences(One, two! Three?, , ): array<array<string>> | sentences(NULL, , ): array<array<string>> | sentences(Ja. Nee, nl, NULL): array<array<string>>
| 'İo Ssa ǅb Οδος Fin X-y' | 'A' | 'é' | '' | '  ' | '' | ''it\\'s'' | [[One, two], [Three]] | NULL | [[Ja], [Nee]]

SELECT 'ab' LIKE ANY ('x%', 'a%'), 'ab' LIKE ALL ('a%', '%b'), 'ab' NOT LIKE ANY ('a%', 'x'), 'ab' NOT LIKE ALL ('a%', 'x'), 'ab' ILIKE ANY ('A%', NULL);
= likeany(ab): boolean | likeall(ab): boolean | notlikeany(ab): boolean | notlikeall(ab): boolean | (ilike(ab, A%) OR ilike(ab, NULL)): boolean
| true | true | true | false | true

-- Regular expressions.
SELECT s, regexp_count(s, 'a'), regexp_count(s, ''), regexp_instr(s, '[.n]'), regexp_substr(s, 'a.'), regexp_extract(s, '(x)?(\\p{L})\\W', 2), regexp_extract(s, '(x)?a'), regexp_extract_all(s, '(\\p{L})\\p{L}') FROM w;
= s: string | regexp_count(s, a): int | regexp_count(s, ): int | regexp_instr(s, [.n], 0): int | regexp_substr(s, a.): string | regexp_extract(s, (x)?(\p{L})\W, 2): string | regexp_extract(s, (x)?a, 1): string | regexp_extract_all(s, (\p{L})\p{L}, 1): array<string>
| ' twee  Woorden ' | 0 | 16 | 14 | NULL | 'e' | '' | [t, e, W, o, d]
| '' | 0 | 1 | 0 | NULL | '' | '' | []
| 'a' | 1 | 2 | 0 | NULL | '' | '' | []
| 'a..b...c' | 1 | 9 | 2 | 'a.' | 'a' | '' | []
| 'banana' | 3 | 7 | 3 | 'an' | '' | '' | [b, n, n]
| 'één.café.😀' | 1 | 12 | 3 | 'af' | 'é' | '' | [é, c, f]
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT s, regexp_replace(s, '[aeo]+', '_'), regexp_replace(s, '\\s', ''), regexp_replace(s, '(?<v>[aé])(.)', '$2$10\\$'), regexp_replace(s, '^.', '#', 3), regexp_replace(s, '[^a]', '?'), reverse(s) FROM w;
= s: string | regexp_replace(s, [aeo]+, _, 1): string | regexp_replace(s, \s, , 1): string | regexp_replace(s, (?<v>[aé])(.), $2$10\$, 1): string | regexp_replace(s, ^., #, 3): string | regexp_replace(s, [^a], ?, 1): string | reverse(s): string
| ' twee  Woorden ' | ' tw_  W_rd_n ' | 'tweeWoorden' | ' twee  Woorden ' | ' t#ee  Woorden ' | '???????????????' | ' nedrooW  eewt '
| '' | '' | '' | '' | '' | '' | ''
| 'a' | '_' | 'a' | 'a' | 'a' | 'a' | 'a'
| 'a..b...c' | '_..b...c' | 'a..b...c' | '.a0$.b...c' | 'a.#b...c' | 'a???????' | 'c...b..a'
| 'banana' | 'b_n_n_' | 'banana' | 'bna0$na0$a' | 'ba#ana' | '?a?a?a' | 'ananab'
| 'één.café.😀' | 'één.c_fé.😀' | 'één.café.😀' | 'éé0$n.cfa0$.é0$😀' | 'éé#.café.😀' | '?????a????' | '😀.éfac.néé'
| NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT s, split(s, '\\.'), split(s, '\\.+', 2), split(s, ''), split(s, '', 3), split(s, '(?=a)'), split(s, 'a', 0), split(s, '\\s+') FROM w;
= s: string | split(s, \., -1): array<string> | split(s, \.+, 2): array<string> | split(s, , -1): array<string> | split(s, , 3): array<string> | split(s, (?=a), -1): array<string> | split(s, a, 0): array<string> | split(s, \s+, -1): array<string>
| ' twee  Woorden ' | [ twee  Woorden ] | [ twee  Woorden ] | [ , t, w, e, e,  ,  , W, o, o, r, d, e, n,  ] | [ , t, wee  Woorden ] | [ twee  Woorden ] | [ twee  Woorden ] | [, twee, Woorden, ]
| '' | [] | [] | [] | [] | [] | [] | []
| 'a' | [a] | [a] | [a] | [a] | [a] | [, ] | [a]
| 'a..b...c' | [a, , b, , , c] | [a, b...c] | [a, ., ., b, ., ., ., c] | [a, ., .b...c] | [a..b...c] | [, ..b...c] | [a..b...c]
| 'banana' | [banana] | [banana] | [b, a, n, a, n, a] | [b, a, nana] | [b, an, an, a] | [b, n, n, ] | [banana]
| 'één.café.😀' | [één, café, 😀] | [één, café.😀] | [é, é, n, ., c, a, f, é, ., 😀] | [é, é, n.café.😀] | [één.c, afé.😀] | [één.c, fé.😀] | [één.café.😀]
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT p, 'a-b]c d' RLIKE p, regexp_replace('a-b]c d', p, '_') FROM VALUES ('-'), ('[a-]'), ('[\\]]+'), ('\\w+'), (' +'), ('[b-d]'), ('\\S') AS t(p);
= p: string | RLIKE(a-b]c d, p): boolean | regexp_replace(a-b]c d, p, _, 1): string
| ' +' | true | 'a-b]c_d'
| '-' | true | 'a_b]c d'
| '[\\]]+' | true | 'a-b_c d'
| '[a-]' | true | '__b]c d'
| '[b-d]' | true | 'a-_]_ _'
| '\\S' | true | '_____ _'
| '\\w+' | true | '_-_]_ _'

SELECT regexp_extract('a', 'a', 1);
! INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX

SELECT regexp_extract('b', 'a', 1), regexp_replace('b', 'a', '$9');
= regexp_extract(b, a, 1): string | regexp_replace(b, a, $9, 1): string
| '' | 'b'

SELECT regexp_replace('a', 'a', '$9');
! INVALID_REGEXP_REPLACE

SELECT regexp_count('a', '(');
! INVALID_PARAMETER_VALUE.PATTERN

-- Bytes.
SELECT s, hex(s), unhex(hex(s)), base64(s), unbase64(base64(s)), md5(s), sha1(s), crc32(s), left(sha2(s, 224), 8), left(sha2(s, 384), 8), left(sha2(s, 512), 8), sha2(s, 1) FROM w;
= s: string | hex(s): string | unhex(hex(s)): binary | base64(s): string | unbase64(base64(s)): binary | md5(s): string | sha1(s): string | crc32(s): bigint | left(sha2(s, 224), 8): string | left(sha2(s, 384), 8): string | left(sha2(s, 512), 8): string | sha2(s, 1): string
| ' twee  Woorden ' | '20747765652020576F6F7264656E20' | X'20747765652020576F6F7264656E20' | 'IHR3ZWUgIFdvb3JkZW4g' | X'20747765652020576F6F7264656E20' | 'afde9a957dc6ec5bb0c3d26812dd1621' | '657825dee3b36b91ddbde3b1404b3155c56ed37a' | 1432951911 | '70ab683f' | '5f382dd0' | 'a1632bef' | NULL
| '' | '' | X'' | '' | X'' | 'd41d8cd98f00b204e9800998ecf8427e' | 'da39a3ee5e6b4b0d3255bfef95601890afd80709' | 0 | 'd14a028c' | '38b060a7' | 'cf83e135' | NULL
| 'a' | '61' | X'61' | 'YQ==' | X'61' | '0cc175b9c0f1b6a831c399e269772661' | '86f7e437faa5a7fce15d1ddcb9eaeaea377667b8' | 3904355907 | 'abd37534' | '54a59b9f' | '1f40fc92' | NULL
| 'a..b...c' | '612E2E622E2E2E63' | X'612E2E622E2E2E63' | 'YS4uYi4uLmM=' | X'612E2E622E2E2E63' | 'c4dba909d58a7c17533b8c95ce6c1be8' | 'b67977239f6407cf34f5744307a9b1d4d6e4d5fd' | 2503473103 | '8eb738a2' | '24deacfa' | '1232d3c4' | NULL
| 'banana' | '62616E616E61' | X'62616E616E61' | 'YmFuYW5h' | X'62616E616E61' | '72b302bf297a228a75730123efef7c41' | '250e77f12a5ab6972a0895d290c4792f0a326ea8' | 59467727 | '8f5901a4' | '92f7818b' | 'f8e3183d' | NULL
| 'één.café.😀' | 'C3A9C3A96E2E636166C3A92EF09F9880' | X'C3A9C3A96E2E636166C3A92EF09F9880' | 'w6nDqW4uY2Fmw6ku8J+YgA==' | X'C3A9C3A96E2E636166C3A92EF09F9880' | '8fffea8a54375c043f5cd8d09717ddc7' | 'a72e17fe2626341f4b4ed677c85bee2752cdff29' | 3325149763 | '190075a7' | 'a14cd051' | '879b4ffb' | NULL
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT s, unhex(s), try_to_binary(s), try_to_binary(s, 'base64'), to_binary(s, 'UTF8') FROM VALUES ('abc'), ('YQ=='), ('YQ='), (' Y Q '), ('a'), ('YQ==a'), ('') AS t(s);
= s: string | unhex(s): binary | try_to_binary(s): binary | try_to_binary(s, base64): binary | to_binary(s, UTF8): binary
| ' Y Q ' | NULL | NULL | X'61' | X'2059205120'
| '' | X'' | X'' | X'' | X''
| 'YQ=' | NULL | NULL | NULL | X'59513D'
| 'YQ==' | NULL | NULL | X'61' | X'59513D3D'
| 'YQ==a' | NULL | NULL | NULL | X'59513D3D61'
| 'a' | X'0A' | X'0A' | NULL | X'61'
| 'abc' | X'0ABC' | X'0ABC' | X'69B7' | X'616263'

SELECT to_binary('x');
! CONVERSION_INVALID_INPUT

SELECT c, encode('é', c), decode(encode('é', c), c) FROM VALUES ('utf-8'), ('UTF-16'), ('UTF-16LE'), ('iso-8859-1'), ('UTF-32') AS t(c);
= c: string | encode(é, c): binary | decode(encode(é, c), c): string
| 'UTF-16' | X'FEFF00E9' | 'é'
| 'UTF-16LE' | X'E900' | 'é'
| 'UTF-32' | X'000000E9' | 'é'
| 'iso-8859-1' | X'E9' | 'é'
| 'utf-8' | X'C3A9' | 'é'

SELECT encode('é', 'US-ASCII');
! MALFORMED_CHARACTER_CODING

SELECT decode(X'C3', 'UTF-8');
! MALFORMED_CHARACTER_CODING

SELECT encode('a', 'windows-1252');
! INVALID_PARAMETER_VALUE.CHARSET

SELECT hex(b), is_valid_utf8(b), hex(make_valid_utf8(b)), hex(try_validate_utf8(b)) FROM VALUES (X'C3A9'), (X'61C3'), (X'C080'), (X'EDA080'), (X'EFBFBD'), (X'F4908080'), (X'E28261'), (X'F09F98') AS t(b);
= hex(b): string | is_valid_utf8(b): boolean | hex(make_valid_utf8(b)): string | hex(try_validate_utf8(b)): string
| '61C3' | false | '61EFBFBD' | NULL
| 'C080' | false | 'EFBFBDEFBFBD' | NULL
| 'C3A9' | true | 'C3A9' | 'C3A9'
| 'E28261' | false | 'EFBFBD61' | NULL
| 'EDA080' | false | 'EFBFBDEFBFBDEFBFBD' | NULL
| 'EFBFBD' | true | 'EFBFBD' | 'EFBFBD'
| 'F09F98' | false | 'EFBFBD' | NULL
| 'F4908080' | false | 'EFBFBDEFBFBDEFBFBDEFBFBD' | NULL

SELECT validate_utf8(X'FF');
! INVALID_UTF8_STRING

SELECT overlay(X'010203' PLACING X'FF' FROM 2), left(X'0102', 1), lpad(X'01', 2), to_char(X'41', 'hex') AS hexadecimal;
= overlay(X'010203', X'FF', 2, -1): binary | left(X'0102', 1): binary | lpad(X'01', 2, X'00'): binary | hexadecimal: string
| X'01FF03' | X'01' | X'0001' | '41'

SELECT aes_encrypt('Vonk', '0123456789abcdef', 'ECB') AS ecb, aes_encrypt('Vonk', '0123456789abcdef', 'cbc', 'PKCS', 'fedcba9876543210') AS cbc;
= ecb: binary | cbc: binary
| X'624FC18AECE17BC81D3BE80F909E5CE0' | X'666564636261393837363534333231302DC208B87038CE16D5AE7E461D5A047E'

SELECT aes_encrypt(s, '0123456789abcdef', 'GCM', 'NONE', 'twelve bytes', 'extra') FROM w;
= aes_encrypt(s, 0123456789abcdef, GCM, NONE, twelve bytes, extra): binary
| NULL
| X'7477656C766520627974657309A1A8076DA0BA3177CD8F445877690C'
| X'7477656C76652062797465731C831329D066BC4DF73941A577B67439EAC299A0BE26'
| X'7477656C76652062797465731F67C62EE2D7710FE61654E71E9E4415CC'
| X'7477656C76652062797465731FCC532A90297A565C2F0DECC8E8C8901CC0CE660D1EDD2C'
| X'7477656C76652062797465735E960A2DDB277462217F4FA7D017ECEA73EB88E9A15703236F3FD9D54D0633'
| X'7477656C7665206279746573BD4BBEE1D029375428D394ED45E654084EF5D0D3B2C66CC515ACC9729BDF6D3E'

SELECT m, string(aes_decrypt(aes_encrypt('é', repeat('k', 32), m), repeat('k', 32), m)) AS back FROM VALUES ('ECB'), ('CBC'), ('GCM') AS t(m);
= m: string | back: string
| 'CBC' | 'é'
| 'ECB' | 'é'
| 'GCM' | 'é'

SELECT count(DISTINCT e) FROM (SELECT aes_encrypt(left(string(id), 0), '0123456789abcdef') AS e FROM range(50));
= count(DISTINCT e): bigint
| 50

SELECT try_aes_decrypt(X'00', '0123456789abcdef') AS short, try_aes_decrypt(aes_encrypt('a', repeat('k', 16)), repeat('j', 16)) AS wrong;
= short: binary | wrong: binary
| NULL | NULL

SELECT aes_encrypt('a', 'short');
! INVALID_PARAMETER_VALUE.AES_KEY_LENGTH

-- URLs.
SELECT p, parse_url('https://u:p@example.org:8/a%20b?x=1&y=#top', p), try_parse_url('a b', p) FROM VALUES ('HOST'), ('PATH'), ('QUERY'), ('REF'), ('PROTOCOL'), ('FILE'), ('AUTHORITY'), ('USERINFO'), ('host') AS t(p);
= p: string | parse_url(https://u:p@example.org:8/a%20b?x=1&y=#top, p): string | try_parse_url(a b, p): string
| 'AUTHORITY' | 'u:p@example.org:8' | NULL
| 'FILE' | '/a%20b?x=1&y=' | NULL
| 'HOST' | 'example.org' | NULL
| 'PATH' | '/a%20b' | NULL
| 'PROTOCOL' | 'https' | NULL
| 'QUERY' | 'x=1&y=' | NULL
| 'REF' | 'top' | NULL
| 'USERINFO' | 'u:p' | NULL
| 'host' | NULL | NULL

SELECT parse_url('/?x=1&y=', 'QUERY', 'y'), parse_url('/?x=1', 'QUERY', 'z'), parse_url('/?x=1', 'PATH', 'x'), url_encode('é ~*/'), url_decode('%C3%A9+%2b'), try_url_decode('%z');
= parse_url(/?x=1&y=, QUERY, y): string | parse_url(/?x=1, QUERY, z): string | parse_url(/?x=1, PATH, x): string | url_encode(é ~*/): string | url_decode(%C3%A9+%2b): string | try_url_decode(%z): string
| '' | NULL | NULL | '%C3%A9+%7E*%2F' | 'é +' | NULL

SELECT parse_url('a b', 'HOST');
! INVALID_URL

-- Formats.
CREATE TEMPORARY VIEW n AS VALUES (0.00), (0.05), (-0.50), (7.00), (-42.10), (1234.50), (-99999.99) AS t(x);
SELECT x, to_char(x, '9999.99'), to_char(x, 'S9G999D9'), to_char(x, '$0,000.00MI'), to_char(x, '99,999.999PR'), to_char(x, 'MI99'), to_char(x, '99.S'), to_char(x, '.99'), to_char(x, '99.PR'), to_char(x, '9,099.MI'), to_char(x, 'S9') FROM n;
= x: decimal(7,2) | to_char(x, 9999.99): string | to_char(x, S9G999D9): string | to_char(x, $0,000.00MI): string | to_char(x, 99,999.999PR): string | to_char(x, MI99): string | to_char(x, 99.S): string | to_char(x, .99): string | to_char(x, 99.PR): string | to_char(x, 9,099.MI): string | to_char(x, S9): string
| -0.50 | '   0.50' | '     -.5' | '$0,000.50-' | '      <.500>' | '-##' | '##- ' | '.50' | '<##> ' | '# ###- ' | '-#'
| -42.10 | '  42.10' | '   -42.1' | '$0,042.10-' | '    <42.100>' | '-##' | '##- ' | '.##' | '<##> ' | '# ###- ' | '-#'
| -99999.99 | '####.##' | '-# ###.#' | '$# ###.##-' | '<99,999.990>' | '-##' | '##- ' | '.##' | '<##> ' | '# ###- ' | '-#'
| 0.00 | '   0.00' | '     +.0' | '$0,000.00 ' | '     0.000  ' | '   ' | ' 0+ ' | '.00' | ' 0   ' | '  000  ' | ' +'
| 0.05 | '   0.05' | '+# ###.#' | '$0,000.05 ' | '     0.050  ' | ' ##' | '##+ ' | '.05' | '##   ' | '# ###  ' | '+#'
| 1234.50 | '1234.50' | '+1,234.5' | '$1,234.50 ' | ' 1,234.500  ' | ' ##' | '##+ ' | '.##' | '##   ' | '# ###  ' | '+#'
| 7.00 | '   7.00' | '    +7.0' | '$0,007.00 ' | '     7.000  ' | '  7' | ' 7+ ' | '.##' | ' 7   ' | '  007  ' | '+7'

SELECT s, try_to_number(s, '9,999.99'), try_to_number(s, 'S0999'), try_to_number(s, '$99.9MI'), try_to_number(s, '999PR'), try_to_number(s, '9,000'), try_to_number(s, '.9') FROM VALUES ('1,234.5'), ('1234'), ('12'), ('-0012'), ('+ 1 234'), ('$1.5-'), ('$.5'), ('<12>'), ('<12'), ('.5'), ('1.234'), (',123'), ('1,2'), (''), ('123 '), ('1,2,3'), ('12>') AS t(s);
= s: string | try_to_number(s, 9,999.99): decimal(6,2) | try_to_number(s, S0999): decimal(4,0) | try_to_number(s, $99.9MI): decimal(3,1) | try_to_number(s, 999PR): decimal(3,0) | try_to_number(s, 9,000): decimal(4,0) | try_to_number(s, .9): decimal(1,1)
| '$.5' | NULL | NULL | 0.5 | NULL | NULL | NULL
| '$1.5-' | NULL | NULL | -1.5 | NULL | NULL | NULL
| '' | NULL | NULL | NULL | NULL | NULL | NULL
| '+ 1 234' | NULL | 1234 | NULL | NULL | NULL | NULL
| ',123' | 123.00 | NULL | NULL | NULL | 123 | NULL
| '-0012' | NULL | -12 | NULL | NULL | NULL | NULL
| '.5' | 0.50 | NULL | NULL | NULL | NULL | 0.5
| '1,2' | 12.00 | NULL | NULL | NULL | NULL | NULL
| '1,2,3' | NULL | NULL | NULL | NULL | NULL | NULL
| '1,234.5' | 1234.50 | NULL | NULL | NULL | NULL | NULL
| '1.234' | NULL | NULL | NULL | NULL | NULL | NULL
| '12' | 12.00 | NULL | NULL | 12 | NULL | NULL
| '123 ' | 123.00 | NULL | NULL | 123 | 123 | NULL
| '1234' | NULL | 1234 | NULL | NULL | NULL | NULL
| '12>' | NULL | NULL | NULL | NULL | NULL | NULL
| '<12' | NULL | NULL | NULL | NULL | NULL | NULL
| '<12>' | NULL | NULL | NULL | -12 | NULL | NULL

SELECT to_number('x', '9');
! INVALID_FORMAT.MISMATCH_INPUT

SELECT to_number('1', '9,,9');
! INVALID_FORMAT.CONT_THOUSANDS_SEPS

SELECT to_char(1, '9$');
! INVALID_FORMAT.CUR_MUST_BEFORE_DIGIT

SELECT x, format_number(x, 1), format_number(double(x), 0), format_number(x, -1), format_number(x, '#.#%'), format_number(int(x), '') FROM n;
= x: decimal(7,2) | format_number(x, 1): string | format_number(x, 0): string | format_number(x, -1): string | format_number(x, #.#%): string | format_number(x, ): string
| -0.50 | '-0.5' | '-0' | NULL | '-50%' | '0'
| -42.10 | '-42.1' | '-42' | NULL | '-4210%' | '-42'
| -99999.99 | '-100,000.0' | '-100,000' | NULL | '-9999999%' | '-99,999'
| 0.00 | '0.0' | '0' | NULL | '0%' | '0'
| 0.05 | '0.0' | '0' | NULL | '5%' | '0'
| 1234.50 | '1,234.5' | '1,234' | NULL | '123450%' | '1,234'
| 7.00 | '7.0' | '7' | NULL | '700%' | '7'

SELECT format_string('%s|%5d|%-4s|%.2f|%x|%b|%2$03d', 'é', 7, NULL, 1.005D, -1Y, true), printf('%s %s', 1.50, 2F), format_string(NULL, 1);
= format_string(%s|%5d|%-4s|%.2f|%x|%b|%2$03d, é, 7, NULL, 1.005, -1, true): string | printf(%s %s, 1.50, 2.0): string | format_string(NULL, 1): string
| 'é|    7|null|1.01|ff|true|007' | '1.50 2.0' | NULL

-- Settings.
SET spark.sql.function.concatBinaryAsString=true;
SET spark.sql.function.eltOutputAsString=true;
SET spark.sql.legacy.javaCharsets=true;
SET spark.sql.legacy.codingErrorAction=true;
SELECT concat(X'61', X'62'), elt(1, X'61'), encode('€', 'windows-1252'), encode('é', 'US-ASCII'), decode(X'FF', 'UTF-8');
= concat(X'61', X'62'): string | elt(1, X'61'): string | encode(€, windows-1252): binary | encode(é, US-ASCII): binary | decode(X'FF', UTF-8): string
| 'ab' | 'a' | X'80' | X'3F' | '�'
