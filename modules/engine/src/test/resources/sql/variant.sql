CREATE TEMP VIEW docs AS SELECT id, parse_json(j) v FROM VALUES (1, '{"b": [1, 2.50, "x", null], "a": {"c d": 1e2, "t": "2024-02-29"}, "n": null}'), (2, '[300, 70000, 5000000000, 12345678901234567890, 0.1234567890123456789012345678901234567890]'), (3, '"12"'), (4, 'null'), (5, NULL), (6, '1.5'), (7, 'true'), (8, '{}') AS t(id, j);
SELECT id, v, to_json(v), schema_of_variant(v), is_variant_null(v) FROM docs;
= id: int | v: variant | to_json(v): string | schema_of_variant(v): string | is_variant_null(v): boolean
| 1 | {"a":{"c d":100.0,"t":"2024-02-29"},"b":[1,2.5,"x",null],"n":null} | '{"a":{"c d":100.0,"t":"2024-02-29"},"b":[1,2.5,"x",null],"n":null}' | 'OBJECT<a: OBJECT<`c d`: DOUBLE, t: STRING>, b: ARRAY<VARIANT>, n: VOID>' | false
| 2 | [300,70000,5000000000,12345678901234567890,0.12345678901234568] | '[300,70000,5000000000,12345678901234567890,0.12345678901234568]' | 'ARRAY<DOUBLE>' | false
| 3 | 12 | '"12"' | 'STRING' | false
| 4 | NULL | 'null' | 'VOID' | true
| 5 | NULL | NULL | NULL | false
| 6 | 1.5 | '1.5' | 'DECIMAL(2,1)' | false
| 7 | true | 'true' | 'BOOLEAN' | false
| 8 | {} | '{}' | 'OBJECT<>' | false

SELECT id, variant_get(v, '$.b'), variant_get(v, '$.b[1]', 'decimal(3,1)'), variant_get(v, '$.a["c d"]', 'int'), variant_get(v, "$['a'].t", 'date'), variant_get(v, '$.n'), variant_get(v, '$[1]', 'string'), variant_get(v, '$.b[9]', 'int') FROM docs;
= id: int | variant_get(v, $.b): variant | variant_get(v, $.b[1]): decimal(3,1) | variant_get(v, $.a["c d"]): int | variant_get(v, $['a'].t): date | variant_get(v, $.n): variant | variant_get(v, $[1]): string | variant_get(v, $.b[9]): int
| 1 | [1,2.5,"x",null] | 2.5 | 100 | 2024-02-29 | NULL | NULL | NULL
| 2 | NULL | NULL | NULL | NULL | NULL | '70000' | NULL
| 3 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 4 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 5 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 6 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 7 | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 8 | NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT id, try_cast(v AS INT) i, try_cast(v AS BOOLEAN) b, try_cast(v AS STRING) s, try_cast(v AS ARRAY<SMALLINT>) a, try_cast(v AS MAP<STRING, STRING>) m, try_cast(v AS STRUCT<b: ARRAY<VARIANT>, n: INT, z: INT>) r, try_cast(v AS TIMESTAMP) t, try_cast(v AS BINARY) y, try_cast(v AS DATE) d FROM docs;
= id: int | i: int | b: boolean | s: string | a: array<smallint> | m: map<string,string> | r: struct<b:array<variant>,n:int,z:int> | t: timestamp | y: binary | d: date
| 1 | NULL | NULL | '{"a":{"c d":100.0,"t":"2024-02-29"},"b":[1,2.5,"x",null],"n":null}' | NULL | {a -> {"c d":100.0,"t":"2024-02-29"}, b -> [1,2.5,"x",null], n -> null} | {[1, 2.5, "x", null], null, null} | NULL | NULL | NULL
| 2 | NULL | NULL | '[300,70000,5000000000,12345678901234567890,0.12345678901234568]' | [300, null, null, null, 0] | NULL | NULL | NULL | NULL | NULL
| 3 | 12 | NULL | '12' | NULL | NULL | NULL | NULL | X'3132' | NULL
| 4 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 5 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| 6 | 1 | true | '1.5' | NULL | NULL | NULL | 1970-01-01 00:00:01.5 | NULL | NULL
| 7 | 1 | true | 'true' | NULL | NULL | NULL | NULL | NULL | NULL
| 8 | NULL | NULL | '{}' | NULL | {} | {null, null, null} | NULL | NULL | NULL

SELECT id, v:b[0], v:a.t::date, v:['a']['c d']::int x, v:a.`c d`, v:[0], v:A, v:b[2]::string FROM docs WHERE id < 3;
= id: int | b: variant | t: date | x: int | c d: variant | variant_get(v, $[0]): variant | A: variant | b: string
| 1 | 1 | 2024-02-29 | 100 | 100.0 | NULL | NULL | 'x'
| 2 | NULL | NULL | NULL | NULL | 300 | NULL | NULL

SELECT try_variant_get(parse_json('{"a": 1, "b": "x"}'), p, 'int') FROM VALUES ('$.a'), ('$.b'), ('$'), (NULL) AS t(p);
= try_variant_get(parse_json({"a": 1, "b": "x"}), p): int
| 1
| NULL
| NULL
| NULL

SELECT CAST(v AS INT) FROM docs;
! INVALID_VARIANT_CAST

SELECT variant_get(parse_json('300'), '$', 'tinyint');
! INVALID_VARIANT_CAST

SELECT variant_get(parse_json('1'), 'a', 'int');
! INVALID_VARIANT_GET_PATH

SELECT try_variant_get(parse_json('1'), '$[-1]', 'int');
! INVALID_VARIANT_GET_PATH

SELECT variant_get(parse_json('1'), '$', 'map<int, int>');
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT variant_get(parse_json('1'), '$', 'interval day');
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT variant_get('1', '$', 'int');
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT parse_json('{"a": 1');
! MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION

SELECT parse_json('{"a": 1, "a": 2}');
! MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION

SELECT j, try_parse_json(j), schema_of_variant(try_parse_json(j)) FROM VALUES (''), ('1 2'), ("{'a': 1}"), ('{"a": 1, "a": 2}'), ('NaN'), ('-0.0'), ('100.00'), ('0.001'), ('{"é": 1, "z": 2, "😀": 3, "～": 4}'), ('[1, "x"]'), ('[1, 1.5]'), ('[{"a": 1}, {"b": null}]'), ('[1, 1e0]'), ('[]') AS t(j);
= j: string | try_parse_json(j): variant | schema_of_variant(try_parse_json(j)): string
| '' | NULL | NULL
| '-0.0' | 0 | 'DECIMAL(1,0)'
| '0.001' | 0.001 | 'DECIMAL(3,3)'
| '1 2' | 1 | 'BIGINT'
| '100.00' | 100 | 'DECIMAL(3,0)'
| 'NaN' | NULL | NULL
| '[1, "x"]' | [1,"x"] | 'ARRAY<VARIANT>'
| '[1, 1.5]' | [1,1.5] | 'ARRAY<DECIMAL(21,1)>'
| '[1, 1e0]' | [1,1.0] | 'ARRAY<DOUBLE>'
| '[]' | [] | 'ARRAY<VOID>'
| '[{"a": 1}, {"b": null}]' | [{"a":1},{"b":null}] | 'ARRAY<OBJECT<a: BIGINT, b: VOID>>'
| '{"a": 1, "a": 2}' | NULL | NULL
| '{"é": 1, "z": 2, "😀": 3, "～": 4}' | {"z":2,"é":1,"😀":3,"～":4} | 'OBJECT<z: BIGINT, `é`: BIGINT, `😀`: BIGINT, `～`: BIGINT>'
| '{'a': 1}' | NULL | NULL

SELECT v, schema_of_variant(v), CAST(v AS STRING) s, to_json(v) FROM (SELECT explode(array(1Y::variant, 1.50::variant, float(0.1)::variant, double('inf')::variant, 'x'::variant, X'61'::variant, DATE'2024-02-29'::variant, TIMESTAMP'2024-02-29 10:00:00.12'::variant, TIMESTAMP_NTZ'2024-02-29 10:00:00'::variant, array(1, NULL)::variant, NULL::variant, repeat('ab', 40)::variant)) v);
= v: variant | schema_of_variant(v): string | s: string | to_json(v): string
| 0.1 | 'FLOAT' | '0.1' | '0.1'
| 1 | 'BIGINT' | '1' | '1'
| 1.5 | 'DECIMAL(2,1)' | '1.5' | '1.5'
| 2024-02-29 10:00:00 | 'TIMESTAMP_NTZ' | '2024-02-29 10:00:00' | '"2024-02-29 10:00:00"'
| 2024-02-29 10:00:00.12 | 'TIMESTAMP' | '2024-02-29 10:00:00.12' | '"2024-02-29 10:00:00.12+00:00"'
| 2024-02-29 | 'DATE' | '2024-02-29' | '"2024-02-29"'
| Infinity | 'DOUBLE' | 'Infinity' | '"Infinity"'
| NULL | NULL | NULL | NULL
| [1,null] | 'ARRAY<BIGINT>' | '[1,null]' | '[1,null]'
| a | 'BINARY' | 'a' | '"YQ=="'
| abababababababababababababababababababababababababababababababababababababababab | 'STRING' | 'abababababababababababababababababababababababababababababababababababababababab' | '"abababababababababababababababababababababababababababababababababababababababab"'
| x | 'STRING' | 'x' | '"x"'

SELECT to_variant_object(named_struct('b', map('k', array(1)), 'a', CAST(NULL AS INT), 'v', parse_json('{"z": [1]}'))) v, to_json(named_struct('v', parse_json('{"z": 1}'))) j, array(parse_json('"x"'), parse_json('null')) a;
= v: variant | j: string | a: array<variant>
| {"a":null,"b":{"k":[1]},"v":{"z":[1]}} | '{"v":{"z":1}}' | ["x", null]

SELECT CAST(named_struct('a', 1) AS VARIANT);
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT to_variant_object(1);
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT to_variant_object(map(1, 1));
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT CAST(INTERVAL '1' DAY AS VARIANT);
! DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION

SELECT from_json('{"a": [1], "b": null}', 'a VARIANT, b VARIANT') a, from_json('{"a": 1}', 'VARIANT') b, from_json('{"a": 1}', 'MAP<STRING, VARIANT>') c, from_json('{', 'VARIANT') d;
= a: struct<a:variant,b:variant> | b: variant | c: map<string,variant> | d: variant
| {[1], null} | {"a":1} | {a -> 1} | NULL

SELECT id, e.* FROM docs, LATERAL variant_explode(v) e WHERE id <> 2;
= id: int | pos: int | key: string | value: variant
| 1 | 0 | 'a' | {"c d":100.0,"t":"2024-02-29"}
| 1 | 1 | 'b' | [1,2.5,"x",null]
| 1 | 2 | 'n' | NULL

SELECT id, e.* FROM docs, LATERAL variant_explode_outer(v) e WHERE id > 5;
= id: int | pos: int | key: string | value: variant
| 6 | NULL | NULL | NULL
| 7 | NULL | NULL | NULL
| 8 | NULL | NULL | NULL

SELECT * FROM variant_explode(input => parse_json('["a"]'));
= pos: int | key: string | value: variant
| 0 | NULL | a

SELECT schema_of_variant_agg(v) FROM docs;
= schema_of_variant_agg(v): string
| 'VARIANT'

SELECT id % 2, schema_of_variant_agg(parse_json(IF(id < 5, '{"a": 1, "c": [null]}', IF(id % 2 = 0, '{"a": 1.25, "b": {}}', '{"a": "x", "c": [true]}')))) s FROM range(10) GROUP BY 1;
= (id % 2): bigint | s: string
| 0 | 'OBJECT<a: DECIMAL(22,2), b: OBJECT<>, c: ARRAY<VOID>>'
| 1 | 'OBJECT<a: VARIANT, c: ARRAY<BOOLEAN>>'

SELECT schema_of_variant_agg(v) FROM docs WHERE id = 5;
= schema_of_variant_agg(v): string
| 'VOID'

SELECT count(v), first(id) FROM docs WHERE id = 1;
= count(v): bigint | first(id): int
| 1 | 1

SELECT v FROM docs ORDER BY v;
! DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT count(*) FROM docs GROUP BY v;
! GROUP_EXPRESSION_TYPE_IS_NOT_ORDERABLE

SELECT DISTINCT v FROM docs;
! UNSUPPORTED_FEATURE.SET_OPERATION_ON_VARIANT_TYPE

SELECT v FROM docs INTERSECT SELECT v FROM docs;
! UNSUPPORTED_FEATURE.SET_OPERATION_ON_VARIANT_TYPE

SELECT * FROM docs a JOIN docs b ON a.v = b.v;
! DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT hash(v) FROM docs;
! DATATYPE_MISMATCH.HASH_VARIANT_TYPE

SELECT map(v, 1) FROM docs;
! DATATYPE_MISMATCH.INVALID_MAP_KEY_TYPE

SELECT max(v) FROM docs;
! DATATYPE_MISMATCH.INVALID_ORDERING_TYPE

SELECT rank() OVER (PARTITION BY v ORDER BY id) FROM docs;
! EXPRESSION_TYPE_IS_NOT_ORDERABLE

SELECT v FROM docs DISTRIBUTE BY v;
! UNSUPPORTED_FEATURE.PARTITION_BY_VARIANT

SELECT upper(v) FROM docs WHERE id = 7;
= upper(v): string
| 'TRUE'

SELECT coalesce(v, 'x') FROM docs WHERE id = 5;
= coalesce(v, x): variant
| x

SELECT v + 1 FROM docs;
! DATATYPE_MISMATCH.BINARY_OP_DIFF_TYPES

-- Many rows, and containers past the small encodings.
SELECT sum(v:n::bigint) n, sum(v:d::decimal(20,2)) d, sum(length(v:s::string)) s, sum(v:l[1]::double) l FROM (SELECT parse_json(to_json(named_struct('n', id * id * id, 'd', id * 0.25, 's', repeat('é', CAST(id % 70 AS INT)), 'l', array(0, id * 0.5)))) v FROM range(5000));
= n: bigint | d: decimal(30,2) | s: bigint | l: double
| 156187506250000 | 3124375.00 | 171900 | 6248750.0

SELECT v:k299::int a, v:k7::int b, length(to_json(v)) n FROM (SELECT to_variant_object(map_from_entries(transform(sequence(0, 299), i -> struct('k' || i, i)))) v);
= a: int | b: int | n: int
| 299 | 7 | 3081

SELECT CAST(parse_json('{"a": "x"}') AS STRUCT<a: INT>);
! INVALID_VARIANT_CAST

SELECT try_cast(parse_json('[1, 0.5, "1", true]') AS ARRAY<DECIMAL(3,1)>) a, try_cast(parse_json('[1, 1e300, "x", 0.1]') AS ARRAY<FLOAT>) b, CAST(array(parse_json('1')) AS ARRAY<INT>) c, CAST(parse_json('[1, 2.0]') AS ARRAY<STRING>) d;
= a: array<decimal(3,1)> | b: array<float> | c: array<int> | d: array<string>
| [1.0, 0.5, 1.0, 1.0] | [1.0, Infinity, null, 0.1] | [1] | [1, 2]

-- In files.
WRITE stored AS SELECT id, v, array(v, NULL) l, IF(id % 2 = 0, named_struct('v', v), NULL) s FROM docs;
SELECT id, to_json(v) v, l, s FROM stored WHERE id > 1;
= id: int | v: string | l: array<variant> | s: struct<v:variant>
| 2 | '[300,70000,5000000000,12345678901234567890,0.12345678901234568]' | [[300,70000,5000000000,12345678901234567890,0.12345678901234568], null] | {[300,70000,5000000000,12345678901234567890,0.12345678901234568]}
| 3 | '"12"' | ["12", null] | NULL
| 4 | 'null' | [null, null] | {null}
| 5 | NULL | [null, null] | NULL
| 6 | '1.5' | [1.5, null] | {1.5}
| 7 | 'true' | [true, null] | NULL
| 8 | '{}' | [{}, null] | {{}}
