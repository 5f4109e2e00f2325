-- Paths.
CREATE TEMP VIEW docs AS VALUES (1, '{"a": {"b": [1, 2.50, {"c": "x\\ty"}], "n": null}, "k y": true, "l": [{"v": 1}, {"v": [2, 3]}, {"w": 3}], "m": [[1, 2], [3]]}'), (2, '{"a": 1, "l": [{"v": "one"}]}'), (3, '{"a": 1, "l": '), (4, '[{"a": 5}, {"a": 6}]'), (5, NULL), (6, ''), (7, "{'a': 'single'} trailing"), (8, '{"a": null, "a": 2, "a": 3}') AS t(id, j);
SELECT id, get_json_object(j, '$.a') a, get_json_object(j, '$.a.b[1]') b, get_json_object(j, '$.a.b[2].c') c, get_json_object(j, '$.a.n') n, get_json_object(j, "$['k y']") k FROM docs;
= id: int | a: string | b: string | c: string | n: string | k: string
| 1 | '{"b":[1,2.5,{"c":"x\\ty"}],"n":null}' | '2.5' | 'x\ty' | NULL | 'true'
| 2 | '1' | NULL | NULL | NULL | NULL
| 3 | NULL | NULL | NULL | NULL | NULL
| 4 | NULL | NULL | NULL | NULL | NULL
| 5 | NULL | NULL | NULL | NULL | NULL
| 6 | NULL | NULL | NULL | NULL | NULL
| 7 | 'single' | NULL | NULL | NULL | NULL
| 8 | '2' | NULL | NULL | NULL | NULL

SELECT id, get_json_object(j, '$.l[*].v') a, get_json_object(j, '$[*].a') b, get_json_object(j, '$.m[*][*]') c, get_json_object(j, '$.m[0][*]') d, get_json_object(j, '$.m[*][0]') e, get_json_object(j, '$.l[*]') f FROM docs;
= id: int | a: string | b: string | c: string | d: string | e: string | f: string
| 1 | '[1,[2,3]]' | NULL | '[1,2,3]' | '[1,2]' | '[1,3]' | '[{"v":1},{"v":[2,3]},{"w":3}]'
| 2 | '"one"' | NULL | NULL | NULL | NULL | '{"v":"one"}'
| 3 | NULL | NULL | NULL | NULL | NULL | NULL
| 4 | NULL | '[5,6]' | NULL | NULL | NULL | NULL
| 5 | NULL | NULL | NULL | NULL | NULL | NULL
| 6 | NULL | NULL | NULL | NULL | NULL | NULL
| 7 | NULL | NULL | NULL | NULL | NULL | NULL
| 8 | NULL | NULL | NULL | NULL | NULL | NULL

SELECT id, get_json_object(j, '$') a, get_json_object(j, 'a') b, get_json_object(j, '$.*') c, get_json_object(j, '$..a') d, get_json_object(j, '$[1].a') e, get_json_object(j, '$.l.v') f, get_json_object(j, '$. a') g FROM docs WHERE id > 1;
= id: int | a: string | b: string | c: string | d: string | e: string | f: string | g: string
| 2 | '{"a":1,"l":[{"v":"one"}]}' | NULL | NULL | NULL | NULL | NULL | '1'
| 3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 4 | '[{"a":5},{"a":6}]' | NULL | NULL | NULL | '6' | NULL | NULL
| 5 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 6 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 7 | '{"a":"single"}' | NULL | NULL | NULL | NULL | NULL | 'single'
| 8 | '{"a":null,"a":2,"a":3}' | NULL | NULL | NULL | NULL | NULL | '2'

SELECT get_json_object('[null, 1e2, 12345678901234567890, -0, "é😀"]', p) FROM VALUES ('$[0]'), ('$[1]'), ('$[2]'), ('$[3]'), ('$[4]'), ('$[5]'), ('$'), (NULL) AS t(p);
= get_json_object([null, 1e2, 12345678901234567890, -0, "é😀"], p): string
| '0'
| '100.0'
| '12345678901234567890'
| '[null,100.0,12345678901234567890,0,"é\\uD83D\\uDE00"]'
| 'null'
| 'é😀'
| NULL
| NULL

SELECT id, json_tuple(j, 'a', 'l', CAST(NULL AS STRING), 'a') FROM docs;
= id: int | c0: string | c1: string | c2: string | c3: string
| 1 | '{"b":[1,2.5,{"c":"x\\ty"}],"n":null}' | '[{"v":1},{"v":[2,3]},{"w":3}]' | NULL | '{"b":[1,2.5,{"c":"x\\ty"}],"n":null}'
| 2 | '1' | '[{"v":"one"}]' | NULL | '1'
| 3 | NULL | NULL | NULL | NULL
| 4 | NULL | NULL | NULL | NULL
| 5 | NULL | NULL | NULL | NULL
| 6 | NULL | NULL | NULL | NULL
| 7 | 'single' | NULL | NULL | 'single'
| 8 | '3' | NULL | NULL | '3'

SELECT id, x FROM docs LATERAL VIEW json_tuple(j, IF(id = 1, 'k y', 'a')) t AS x;
= id: int | x: string
| 1 | 'true'
| 2 | '1'
| 3 | NULL
| 4 | NULL
| 5 | NULL
| 6 | NULL
| 7 | 'single'
| 8 | '3'

SELECT * FROM json_tuple('{"a": 1.0, "b": "x"}', 'a', 'b');
= c0: string | c1: string
| '1.0' | 'x'

SELECT json_tuple('{}');
! WRONG_NUM_ARGS.WITHOUT_SUGGESTION

SELECT json_tuple('{}', 1);
! DATATYPE_MISMATCH.NON_STRING_TYPE

SELECT id, json_array_length(j), json_object_keys(j) FROM docs;
= id: int | json_array_length(j): int | json_object_keys(j): array<string>
| 1 | NULL | [a, k y, l, m]
| 2 | NULL | [a, l]
| 3 | NULL | NULL
| 4 | 2 | NULL
| 5 | NULL | NULL
| 6 | NULL | NULL
| 7 | NULL | [a]
| 8 | NULL | [a, a, a]

SELECT json_array_length('[1, [2, 3], {"a": 1}]'), json_array_length('[1, 2'), json_array_length('[]'), json_object_keys('{}');
= json_array_length([1, [2, 3], {"a": 1}]): int | json_array_length([1, 2): int | json_array_length([]): int | json_object_keys({}): array<string>
| 3 | NULL | 0 | []

SELECT json_array_length(1);
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT json_object_keys(1);
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT get_json_object(1, '$');
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

-- Parsing.
SELECT id, from_json(j, 'a STRING, l ARRAY<STRUCT<v: INT>>, `k y` BOOLEAN') FROM docs;
= id: int | from_json(j): struct<a:string,l:array<struct<v:int>>,k y:boolean>
| 1 | {{"b":[1,2.5,{"c":"x\\ty"}],"n":null}, [{1}, {null}, {null}], true}
| 2 | {1, [{null}], null}
| 3 | {null, null, null}
| 4 | {null, null, null}
| 5 | NULL
| 6 | NULL
| 7 | {single, null, null}
| 8 | {3, null, null}

SELECT id, from_json(j, 'a INT, _corrupt_record STRING'), from_json(j, 'ARRAY<STRUCT<a: INT>>') FROM docs WHERE id > 1;
= id: int | from_json(j): struct<a:int,_corrupt_record:string> | from_json(j): array<struct<a:int>>
| 2 | {1, null} | [{1}]
| 3 | {null, {"a": 1, "l": } | NULL
| 4 | {null, [{"a": 5}, {"a": 6}]} | [{5}, {6}]
| 5 | NULL | NULL
| 6 | NULL | NULL
| 7 | {null, {'a': 'single'} trailing} | [{null}]
| 8 | {3, null} | [{3}]

SELECT id, from_json(j, 'MAP<STRING, STRING>'), from_json(j, 'MAP<STRING, INT>') FROM docs;
= id: int | entries: map<string,string> | entries: map<string,int>
| 1 | {a -> {"b":[1,2.5,{"c":"x\\ty"}],"n":null}, k y -> true, l -> [{"v":1},{"v":[2,3]},{"w":3}], m -> [[1,2],[3]]} | NULL
| 2 | {a -> 1, l -> [{"v":"one"}]} | NULL
| 3 | NULL | NULL
| 4 | NULL | NULL
| 5 | NULL | NULL
| 6 | NULL | NULL
| 7 | {a -> single} | NULL
| 8 | {a -> null, a -> 2, a -> 3} | {a -> null, a -> 2, a -> 3}

SELECT j, from_json(j, 'a INT, b STRUCT<x: INT, y: INT>, c ARRAY<INT>, d MAP<STRING, INT>, e INT, f ARRAY<STRUCT<x: INT, y: INT>>') FROM VALUES ('{"a": "1", "e": 1}'), ('{"a": 1, "b": {"x": "no", "y": 2}, "e": 1}'), ('{"c": [1, "no", 3], "e": 1}'), ('{"d": {"p": 1, "q": "no", "r": 3}, "e": 1}'), ('{"a": [1, {"e": 7}], "e": 1}'), ('{"f": [{"x": "no", "y": 1}, {"x": 2}], "e": 1}'), ('{"a": 1, "e": }'), ('{"a": 1.0, "e": 3000000000}'), ('{"a": "", "e": 1}'), ('{"A": 1}'), ('null'), ('1'), (' '), ('[]'), ('[{"a": 1}]'), ('{"a": 1} {"a": 2}'), ('{"b": 1, "c": 1, "d": 1, "e": 1}'), ('{"c": [[1], 2], "e": 1}'), ('{"a": 1, "e": 2') AS t(j);
= j: string | from_json(j): struct<a:int,b:struct<x:int,y:int>,c:array<int>,d:map<string,int>,e:int,f:array<struct<x:int,y:int>>>
| ' ' | NULL
| '1' | {null, null, null, null, null, null}
| '[]' | {null, null, null, null, null, null}
| '[{"a": 1}]' | {null, null, null, null, null, null}
| 'null' | {null, null, null, null, null, null}
| '{"A": 1}' | {null, null, null, null, null, null}
| '{"a": "", "e": 1}' | {null, null, null, null, 1, null}
| '{"a": "1", "e": 1}' | {null, null, null, null, 1, null}
| '{"a": 1, "b": {"x": "no", "y": 2}, "e": 1}' | {1, {null, 2}, null, null, 1, null}
| '{"a": 1, "e": 2' | {null, null, null, null, null, null}
| '{"a": 1, "e": }' | {null, null, null, null, null, null}
| '{"a": 1.0, "e": 3000000000}' | {null, null, null, null, null, null}
| '{"a": 1} {"a": 2}' | {1, null, null, null, null, null}
| '{"a": [1, {"e": 7}], "e": 1}' | {null, null, null, null, 1, null}
| '{"b": 1, "c": 1, "d": 1, "e": 1}' | {null, null, null, null, 1, null}
| '{"c": [1, "no", 3], "e": 1}' | {null, null, null, null, 1, null}
| '{"c": [[1], 2], "e": 1}' | {null, null, null, null, 1, null}
| '{"d": {"p": 1, "q": "no", "r": 3}, "e": 1}' | {null, null, null, null, 1, null}
| '{"f": [{"x": "no", "y": 1}, {"x": 2}], "e": 1}' | {null, null, null, null, 1, [{null, 1}, {2, null}]}

SELECT j, from_json(j, 'ARRAY<INT>'), from_json(j, 'ARRAY<STRUCT<a: INT, b: INT>>'), from_json(j, 'MAP<STRING, STRUCT<a: INT, b: INT>>') FROM VALUES ('[1, null]'), ('[1, "x"]'), ('[]'), ('{"a": 1}'), ('[{"a": "x", "b": 1}, null]'), ('{"k": {"a": "x", "b": 1}}'), ('{"a": "x", "b": 1}'), ('null'), ('') AS t(j);
= j: string | from_json(j): array<int> | from_json(j): array<struct<a:int,b:int>> | entries: map<string,struct<a:int,b:int>>
| '' | NULL | NULL | NULL
| '[1, "x"]' | NULL | NULL | NULL
| '[1, null]' | [1, null] | NULL | NULL
| '[]' | [] | [] | NULL
| '[{"a": "x", "b": 1}, null]' | NULL | [{null, 1}, null] | NULL
| 'null' | NULL | NULL | NULL
| '{"a": "x", "b": 1}' | NULL | [{null, 1}] | NULL
| '{"a": 1}' | NULL | [{1, null}] | NULL
| '{"k": {"a": "x", "b": 1}}' | NULL | [{null, null}] | {k -> {null, 1}}

SELECT j, from_json(concat('{"v":', j, '}'), 'v TINYINT').v t, from_json(concat('{"v":', j, '}'), 'v BIGINT').v l, from_json(concat('{"v":', j, '}'), 'v FLOAT').v f, from_json(concat('{"v":', j, '}'), 'v DOUBLE').v d, from_json(concat('{"v":', j, '}'), 'v DECIMAL(6,2)').v m, from_json(concat('{"v":', j, '}'), 'v STRING').v s, from_json(concat('{"v":', j, '}'), 'v BOOLEAN').v b, from_json(concat('{"v":', j, '}'), 'v BINARY').v y FROM VALUES ('1'), ('200'), ('300'), ('1.255'), ('1e3'), ('"1,000.5"'), ('"NaN"'), ('NaN'), ('"-INF"'), ('"+Infinity"'), ('true'), ('"true"'), ('"YWJj"'), ('""'), ('99999999999999999999'), ('007'), ('[1.0, {"a" : 1}]') AS t(j);
= j: string | t: tinyint | l: bigint | f: float | d: double | m: decimal(6,2) | s: string | b: boolean | y: binary
| '""' | NULL | NULL | NULL | NULL | NULL | '' | NULL | X''
| '"+Infinity"' | NULL | NULL | Infinity | Infinity | NULL | '+Infinity' | NULL | NULL
| '"-INF"' | NULL | NULL | -Infinity | -Infinity | NULL | '-INF' | NULL | NULL
| '"1,000.5"' | NULL | NULL | NULL | NULL | 1000.50 | '1,000.5' | NULL | NULL
| '"NaN"' | NULL | NULL | NaN | NaN | NULL | 'NaN' | NULL | NULL
| '"YWJj"' | NULL | NULL | NULL | NULL | NULL | 'YWJj' | NULL | X'616263'
| '"true"' | NULL | NULL | NULL | NULL | NULL | 'true' | NULL | X'B6BB9E'
| '007' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| '1' | 1 | 1 | 1.0 | 1.0 | 1.00 | '1' | NULL | NULL
| '1.255' | NULL | NULL | 1.255 | 1.255 | 1.26 | '1.255' | NULL | NULL
| '1e3' | NULL | NULL | 1000.0 | 1000.0 | 1000.00 | '1000.0' | NULL | NULL
| '200' | -56 | 200 | 200.0 | 200.0 | 200.00 | '200' | NULL | NULL
| '300' | NULL | 300 | 300.0 | 300.0 | 300.00 | '300' | NULL | NULL
| '99999999999999999999' | NULL | NULL | 1.0E20 | 1.0E20 | NULL | '99999999999999999999' | NULL | NULL
| 'NaN' | NULL | NULL | NaN | NaN | NULL | '"NaN"' | NULL | NULL
| '[1.0, {"a" : 1}]' | NULL | NULL | NULL | NULL | NULL | '[1.0,{"a":1}]' | NULL | NULL
| 'true' | NULL | NULL | NULL | NULL | NULL | 'true' | true | NULL

SELECT j, from_json(concat('{"v":', j, '}'), 'v DATE').v d, from_json(concat('{"v":', j, '}'), 'v TIMESTAMP').v t, from_json(concat('{"v":', j, '}'), 'v TIMESTAMP_NTZ').v n, from_json(concat('{"v":', j, '}'), 'v DATE', map('dateFormat', 'dd/MM/yyyy')).v p, from_json(concat('{"v":', j, '}'), 'v TIMESTAMP', map('timestampFormat', 'dd/MM/yyyy', 'timeZone', '+02:00')).v q FROM VALUES ('"2024-02-29"'), ('"2024-2-9 1:2:3"'), ('"2024-02-29T10:00:00.123456+01:00"'), ('"29/02/2024"'), ('86400'), ('"2024"'), ('"soon"') AS t(j);
= j: string | d: date | t: timestamp | n: timestamp_ntz | p: date | q: timestamp
| '"2024"' | 2024-01-01 | 2024-01-01 00:00:00 | 2024-01-01 00:00:00 | NULL | NULL
| '"2024-02-29"' | 2024-02-29 | 2024-02-29 00:00:00 | 2024-02-29 00:00:00 | NULL | NULL
| '"2024-02-29T10:00:00.123456+01:00"' | 2024-02-29 | 2024-02-29 09:00:00.123456 | NULL | NULL | NULL
| '"2024-2-9 1:2:3"' | 2024-02-09 | 2024-02-09 01:02:03 | 2024-02-09 01:02:03 | NULL | NULL
| '"29/02/2024"' | NULL | NULL | NULL | 2024-02-29 | 2024-02-28 22:00:00
| '"soon"' | NULL | NULL | NULL | NULL | NULL
| '86400' | NULL | 1970-01-02 00:00:00 | NULL | NULL | 1970-01-02 00:00:00

SELECT from_json('{"a": "INTERVAL \'1-2\' YEAR TO MONTH", "b": "1 02:03:04", "c": null}', 'a INTERVAL YEAR TO MONTH, b INTERVAL DAY TO SECOND, c VOID');
= from_json({"a": "INTERVAL '1-2' YEAR TO MONTH", "b": "1 02:03:04", "c": null}): struct<a:interval year to month,b:interval day to second,c:void>
| {INTERVAL '1-2' YEAR TO MONTH, INTERVAL '1 02:03:04' DAY TO SECOND, null}

SELECT from_json('{a: 01, /* note */ "b": "\\q"}', 'a INT, b STRING', map('allowUnquotedFieldNames', 'true', 'allowNumericLeadingZeros', 'true', 'ALLOWCOMMENTS', 'true', 'allowBackslashEscapingAnyCharacter', 'true')), from_json("{'a': 1}", 'a INT', map('allowSingleQuotes', 'false'));
= from_json({a: 01, /* note */ "b": "\q"}): struct<a:int,b:string> | from_json({'a': 1}): struct<a:int>
| {1, q} | {null}

SELECT from_json('{"a": x}', 'a INT, bad STRING', map('columnNameOfCorruptRecord', 'bad')), from_json('{"a": 1}', '{"type": "struct", "fields": [{"name": "a", "type": "long", "nullable": false, "metadata": {}}]}'), from_json('{"a": [1]}', schema_of_json('{"a": [2]}'));
= from_json({"a": x}): struct<a:int,bad:string> | from_json({"a": 1}): struct<a:bigint> | from_json({"a": [1]}): struct<a:array<bigint>>
| {null, {"a": x}} | {1} | {[1]}

SELECT from_json('{"a": "x"}', 'a INT', map('mode', 'FAILFAST'));
! MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION

SELECT from_json('{"a": 1}', 'a INT', map('mode', 'DROPMALFORMED'));
! PARSE_MODE_UNSUPPORTED

SELECT from_json('{"a": 1}', 'a INT, _corrupt_record INT');
! INVALID_CORRUPT_RECORD_TYPE

SELECT from_json('1', 'INT');
! DATATYPE_MISMATCH.INVALID_JSON_SCHEMA

SELECT from_json('{}', 'MAP<INT, INT>');
! DATATYPE_MISMATCH.INVALID_JSON_MAP_KEY_TYPE

SELECT from_json('{}', 1);
! INVALID_SCHEMA.NON_STRING_LITERAL

SELECT from_json('{}', NULL);
! INVALID_SCHEMA.NON_STRING_LITERAL

SELECT from_json(j, j) FROM docs;
! INVALID_SCHEMA.NON_STRING_LITERAL

SELECT from_json('{}', 'a WHAT');
! PARSE_SYNTAX_ERROR

SELECT from_json('{}', 'a INT,');
! PARSE_SYNTAX_ERROR

SELECT from_json('{}', 'a INT', 'mode');
! INVALID_OPTIONS.NON_MAP_FUNCTION

SELECT from_json('{}', 'a INT', map('a', 1));
! INVALID_OPTIONS.NON_STRING_TYPE

SELECT from_json('{}', 'a INT', map());
! INVALID_OPTIONS.NON_STRING_TYPE

SELECT from_json(NULL, 'a INT');
= from_json(NULL): struct<a:int>
| NULL

SELECT from_json(1, 'a INT');
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

-- Printing.
SELECT to_json(named_struct('a', 1, 'b', NULL, 'c', array(1.50, NULL), 'd', map(1, 'x"\n\u0001é😀', 2, NULL), 'e', 1e10, 'f', float(0.1), 'g', double('nan'), 'h', X'616263', 'i', true, 'j', 0.00000001)) j;
= j: string
| '{"a":1,"c":[1.50,null],"d":{"1":"x\\"\\n\\u0001é😀","2":null},"e":1.0E10,"f":0.1,"g":"NaN","h":"YWJj","i":true,"j":1E-8}'

SELECT to_json(struct(DATE'2024-02-29' d, TIMESTAMP'2024-02-29 10:00:00.123456' t, TIMESTAMP_NTZ'2024-02-29 10:00:00' n, INTERVAL '1-2' YEAR TO MONTH y, INTERVAL '1 02' DAY TO HOUR h, make_interval(1, 2) c)) j;
= j: string
| '{"d":"2024-02-29","t":"2024-02-29T10:00:00.123Z","n":"2024-02-29T10:00:00.000","y":"INTERVAL '1-2' YEAR TO MONTH","h":"INTERVAL '1 02' DAY TO HOUR","c":"1 years 2 months"}'

SELECT to_json(struct(DATE'2024-02-29' d, TIMESTAMP'2024-02-29 10:00:00' t, NULL n), map('dateFormat', 'd MMMM', 'locale', 'nl', 'timestampFormat', 'HH:mm XXX', 'timeZone', 'Asia/Tokyo', 'ignoreNullFields', 'false')) j;
= j: string
| '{"d":"29 februari","t":"19:00 +09:00","n":null}'

SELECT to_json(map(DATE'1970-01-02', 1)) a, to_json(map(struct(1, 'x'), 1)) b, to_json(array(array(1), array())) c, to_json(map(1.5, 1)) d, to_json(map(array(1, 2), 1)) e, to_json(CAST(NULL AS ARRAY<INT>)) f;
= a: string | b: string | c: string | d: string | e: string | f: string
| '{"1":1}' | '{"[1,x]":1}' | '[[1],[]]' | '{"1.5":1}' | '{"[1,2]":1}' | NULL

SELECT replace(to_json(named_struct('a', array(1, 2), 'b', named_struct('c', array(named_struct('d', 1)), 'e', map(), 'f', array())), map('pretty', 'true')), '\n', '~') j, to_json(array('é'), map('writeNonAsciiCharacterAsCodePoint', 'true')) k;
= j: string | k: string
| '{~  "a" : [ 1, 2 ],~  "b" : {~    "c" : [ {~      "d" : 1~    } ],~    "e" : { },~    "f" : [ ]~  }~}' | '["\\u00E9"]'

SELECT to_json(1);
! DATATYPE_MISMATCH.INVALID_JSON_SCHEMA

-- Inference.
SELECT j, schema_of_json(j) FROM VALUES (1) AS t(j);
! DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SELECT schema_of_json('{"b": 1, "a": [1, 2.5], "c d": {"x": null, "y": [], "z": {}}, "e": 12345678901234567890, "f": [1, "x"], "g": [{"p": 1}, {"q": true}], "h": "", "i": [1, 12345678901234567890], "j": [[1], 1]}') s;
= s: string
| 'STRUCT<a: ARRAY<DOUBLE>, b: BIGINT, `c d`: STRUCT<x: STRING, y: ARRAY<STRING>>, e: DECIMAL(20,0), f: ARRAY<STRING>, g: ARRAY<STRUCT<p: BIGINT, q: BOOLEAN>>, h: STRING, i: ARRAY<DECIMAL(20,0)>, j: ARRAY<STRING>>'

SELECT schema_of_json('[]') a, schema_of_json('1') b, schema_of_json('{}') c, schema_of_json('[{}]') d, schema_of_json('') e, schema_of_json('{"a": 1, "a": "x"}') f, schema_of_json('["2024-01-01"]') g;
= a: string | b: string | c: string | d: string | e: string | f: string | g: string
| 'ARRAY<STRING>' | 'BIGINT' | 'STRUCT<>' | 'ARRAY<STRUCT<>>' | 'STRING' | 'STRUCT<a: BIGINT, a: STRING>' | 'ARRAY<STRING>'

SELECT schema_of_json('[1.50, 100]', map('prefersDecimal', 'true')) a, schema_of_json('[1, true]', map('primitivesAsString', 'true')) b, schema_of_json('{"a": null, "b": [], "c": 1}', map('dropFieldIfAllNull', 'true')) c, schema_of_json('["2024-01-01 10:00:00"]', map('inferTimestamp', 'true')) d, schema_of_json('["1.5"]', map('prefersDecimal', 'true')) e;
= a: string | b: string | c: string | d: string | e: string
| 'ARRAY<DECIMAL(22,2)>' | 'ARRAY<STRING>' | 'STRUCT<c: BIGINT>' | 'ARRAY<TIMESTAMP>' | 'ARRAY<DECIMAL(2,1)>'

SELECT schema_of_json(NULL);
! DATATYPE_MISMATCH.UNEXPECTED_NULL

SELECT schema_of_json(CAST(NULL AS STRING));
! DATATYPE_MISMATCH.UNEXPECTED_NULL

-- Many rows.
SELECT count(*) n, sum(r.a) a, sum(size(r.l)) l, sum(r.l[1].x) x, count(r.m['k']) m, sum(r.d) d FROM (SELECT from_json(to_json(named_struct('a', id, 'l', array_repeat(named_struct('x', id), CAST(id % 3 + 2 AS INT)), 'm', IF(id % 2 = 0, map('k', 'é' || id), NULL), 'd', id * 100000000000000000.5)), 'a BIGINT, l ARRAY<STRUCT<x: INT>>, m MAP<STRING, STRING>, d DECIMAL(30,1)') r FROM range(5000));
= n: bigint | a: bigint | l: bigint | x: bigint | m: bigint | d: decimal(38,1)
| 5000 | 12497500 | 14999 | 12497500 | 2500 | 1249750000000000006248750.0

SELECT from_json('{"a": "x", "b": {"c": 1}}', 'a INT, b STRUCT<c: INT>', map('mode', 'failfast')).b;
! MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION

SELECT get_json_object('{"a": [[{"b": 1}], [{"b": 2}, {"b": 3}], []], "s": ["x"]}', p) FROM VALUES ('$.a[*][*].b'), ('$.a[*][0].b'), ('$.a[2][*]'), ('$.a[1][*].b'), ('$.s[*]'), ('$.s[0]'), ('$.a[*][1]'), ('$.'), ('$.a[ 0]'), ('$.s ') AS t(p);
= get_json_object({"a": [[{"b": 1}], [{"b": 2}, {"b": 3}], []], "s": ["x"]}, p): string
| '"x"'
| '[1,2]'
| '[2,3]'
| '[{"b":1}]'
| 'x'
| '{"b":3}'
| NULL
| NULL
| NULL
| NULL

-- Bytes that are not UTF-8 are replaced.
SELECT from_json(j, 'a STRING') a, get_json_object(j, '$.a') b, to_json(NULL) c FROM VALUES (CAST(X'7B2261223A2278FF227D' AS STRING)) AS t(j);
= a: struct<a:string> | b: string | c: string
| {x�} | 'x�' | NULL

-- A schema in a string follows the session's timestamp type.
SET spark.sql.timestampType = TIMESTAMP_NTZ;
SELECT from_json('{"t":"2015-10-26T01:02:03"}', 't TIMESTAMP') AS j, from_csv('2015-10-26T01:02:03', 't TIMESTAMP') AS c;
= j: struct<t:timestamp_ntz> | c: struct<t:timestamp_ntz>
| {2015-10-26 01:02:03} | {2015-10-26 01:02:03}
