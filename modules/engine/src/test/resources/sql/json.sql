-- Paths.
CREATE TEMP VIEW docs AS VALUES (1, '{"a": {"b": [1, 2.50, {"c": "x\\ty"}], "n": null}, "k y": true, "l": [{"v": 1}, {"v": [2, 3]}, {"w": 3}], "m": [[1, 2], [3]]}'), (2, '{"a": 1, "l": [{"v": "one"}]}'), (3, '{"a": 1, "l": '), (4, '[{"a": 5}, {"a": 6}]'), (5, NULL), (6, ''), (7, "{'a': 'single'} trailing"), (8, '{"a": null, "a": 2, "a": 3}') AS t(id, j);
SELECT id, get_json_object(j, '$.a') a, get_json_object(j, '$.a.b[1]') b, get_json_object(j, '$.a.b[2].c') c, get_json_object(j, '$.a.n') n, get_json_object(j, "$['k y']") k FROM docs;
SELECT id, get_json_object(j, '$.l[*].v') a, get_json_object(j, '$[*].a') b, get_json_object(j, '$.m[*][*]') c, get_json_object(j, '$.m[0][*]') d, get_json_object(j, '$.m[*][0]') e, get_json_object(j, '$.l[*]') f FROM docs;
SELECT id, get_json_object(j, '$') a, get_json_object(j, 'a') b, get_json_object(j, '$.*') c, get_json_object(j, '$..a') d, get_json_object(j, '$[1].a') e, get_json_object(j, '$.l.v') f, get_json_object(j, '$. a') g FROM docs WHERE id > 1;
SELECT get_json_object('[null, 1e2, 12345678901234567890, -0, "é😀"]', p) FROM VALUES ('$[0]'), ('$[1]'), ('$[2]'), ('$[3]'), ('$[4]'), ('$[5]'), ('$'), (NULL) AS t(p);
SELECT id, json_tuple(j, 'a', 'l', NULL, 'a') FROM docs;
SELECT id, x FROM docs LATERAL VIEW json_tuple(j, IF(id = 1, 'k y', 'a')) t AS x;
SELECT * FROM json_tuple('{"a": 1.0, "b": "x"}', 'a', 'b');
SELECT json_tuple('{}');
SELECT json_tuple('{}', 1);
SELECT id, json_array_length(j), json_object_keys(j) FROM docs;
SELECT json_array_length('[1, [2, 3], {"a": 1}]'), json_array_length('[1, 2'), json_array_length('[]'), json_object_keys('{}');
SELECT json_array_length(1);
SELECT json_object_keys(1);
SELECT get_json_object(1, '$');

-- Parsing.
SELECT id, from_json(j, 'a STRING, l ARRAY<STRUCT<v: INT>>, `k y` BOOLEAN') FROM docs;
SELECT id, from_json(j, 'a INT, _corrupt_record STRING'), from_json(j, 'ARRAY<STRUCT<a: INT>>') FROM docs WHERE id > 1;
SELECT id, from_json(j, 'MAP<STRING, STRING>'), from_json(j, 'MAP<STRING, INT>') FROM docs;
SELECT j, from_json(j, 'a INT, b STRUCT<x: INT, y: INT>, c ARRAY<INT>, d MAP<STRING, INT>, e INT, f ARRAY<STRUCT<x: INT, y: INT>>') FROM VALUES ('{"a": "1", "e": 1}'), ('{"a": 1, "b": {"x": "no", "y": 2}, "e": 1}'), ('{"c": [1, "no", 3], "e": 1}'), ('{"d": {"p": 1, "q": "no", "r": 3}, "e": 1}'), ('{"a": [1, {"e": 7}], "e": 1}'), ('{"f": [{"x": "no", "y": 1}, {"x": 2}], "e": 1}'), ('{"a": 1, "e": }'), ('{"a": 1.0, "e": 3000000000}'), ('{"a": "", "e": 1}'), ('{"A": 1}'), ('null'), ('1'), (' '), ('[]'), ('[{"a": 1}]'), ('{"a": 1} {"a": 2}'), ('{"b": 1, "c": 1, "d": 1, "e": 1}'), ('{"c": [[1], 2], "e": 1}'), ('{"a": 1, "e": 2') AS t(j);
SELECT j, from_json(j, 'ARRAY<INT>'), from_json(j, 'ARRAY<STRUCT<a: INT, b: INT>>'), from_json(j, 'MAP<STRING, STRUCT<a: INT, b: INT>>') FROM VALUES ('[1, null]'), ('[1, "x"]'), ('[]'), ('{"a": 1}'), ('[{"a": "x", "b": 1}, null]'), ('{"k": {"a": "x", "b": 1}}'), ('{"a": "x", "b": 1}'), ('null'), ('') AS t(j);
SELECT j, from_json(concat('{"v":', j, '}'), 'v TINYINT').v t, from_json(concat('{"v":', j, '}'), 'v BIGINT').v l, from_json(concat('{"v":', j, '}'), 'v FLOAT').v f, from_json(concat('{"v":', j, '}'), 'v DOUBLE').v d, from_json(concat('{"v":', j, '}'), 'v DECIMAL(6,2)').v m, from_json(concat('{"v":', j, '}'), 'v STRING').v s, from_json(concat('{"v":', j, '}'), 'v BOOLEAN').v b, from_json(concat('{"v":', j, '}'), 'v BINARY').v y FROM VALUES ('1'), ('200'), ('300'), ('1.255'), ('1e3'), ('"1,000.5"'), ('"NaN"'), ('NaN'), ('"-INF"'), ('"+Infinity"'), ('true'), ('"true"'), ('"YWJj"'), ('""'), ('99999999999999999999'), ('007'), ('[1.0, {"a" : 1}]') AS t(j);
SELECT j, from_json(concat('{"v":', j, '}'), 'v DATE').v d, from_json(concat('{"v":', j, '}'), 'v TIMESTAMP').v t, from_json(concat('{"v":', j, '}'), 'v TIMESTAMP_NTZ').v n, from_json(concat('{"v":', j, '}'), 'v DATE', map('dateFormat', 'dd/MM/yyyy')).v p, from_json(concat('{"v":', j, '}'), 'v TIMESTAMP', map('timestampFormat', 'dd/MM/yyyy', 'timeZone', '+02:00')).v q FROM VALUES ('"2024-02-29"'), ('"2024-2-9 1:2:3"'), ('"2024-02-29T10:00:00.123456+01:00"'), ('"29/02/2024"'), ('86400'), ('"2024"'), ('"soon"') AS t(j);
SELECT from_json('{"a": "INTERVAL \'1-2\' YEAR TO MONTH", "b": "1 02:03:04", "c": null}', 'a INTERVAL YEAR TO MONTH, b INTERVAL DAY TO SECOND, c VOID');
SELECT from_json('{a: 01, /* note */ "b": "\\q"}', 'a INT, b STRING', map('allowUnquotedFieldNames', 'true', 'allowNumericLeadingZeros', 'true', 'ALLOWCOMMENTS', 'true', 'allowBackslashEscapingAnyCharacter', 'true')), from_json("{'a': 1}", 'a INT', map('allowSingleQuotes', 'false'));
SELECT from_json('{"a": x}', 'a INT, bad STRING', map('columnNameOfCorruptRecord', 'bad')), from_json('{"a": 1}', '{"type": "struct", "fields": [{"name": "a", "type": "long", "nullable": false, "metadata": {}}]}'), from_json('{"a": [1]}', schema_of_json('{"a": [2]}'));
SELECT from_json('{"a": "x"}', 'a INT', map('mode', 'FAILFAST'));
SELECT from_json('{"a": 1}', 'a INT', map('mode', 'DROPMALFORMED'));
SELECT from_json('{"a": 1}', 'a INT', map('allowComments', 'perhaps'));
SELECT from_json('{"a": 1}', 'a INT, _corrupt_record INT');
SELECT from_json('1', 'INT');
SELECT from_json('{}', 'MAP<INT, INT>');
SELECT from_json('{}', 1);
SELECT from_json('{}', NULL);
SELECT from_json(j, j) FROM docs;
SELECT from_json('{}', 'a WHAT');
SELECT from_json('{}', 'a INT,');
SELECT from_json('{}', 'a INT', 'mode');
SELECT from_json('{}', 'a INT', map('a', 1));
SELECT from_json('{}', 'a INT', map()), from_json(NULL, 'a INT');
SELECT from_json(1, 'a INT');

-- Printing.
SELECT to_json(named_struct('a', 1, 'b', NULL, 'c', array(1.50, NULL), 'd', map(1, 'x"\n\u0001é😀', 2, NULL), 'e', 1e10, 'f', float(0.1), 'g', double('nan'), 'h', X'616263', 'i', true, 'j', 0.00000001)) j;
SELECT to_json(struct(DATE'2024-02-29' d, TIMESTAMP'2024-02-29 10:00:00.123456' t, TIMESTAMP_NTZ'2024-02-29 10:00:00' n, INTERVAL '1-2' YEAR TO MONTH y, INTERVAL '1 02' DAY TO HOUR h, make_interval(1, 2) c)) j;
SELECT to_json(struct(DATE'2024-02-29' d, TIMESTAMP'2024-02-29 10:00:00' t, NULL n), map('dateFormat', 'd MMMM', 'locale', 'nl', 'timestampFormat', 'HH:mm XXX', 'timeZone', 'Asia/Tokyo', 'ignoreNullFields', 'false')) j;
SELECT to_json(map(DATE'1970-01-02', 1)) a, to_json(map(struct(1, 'x'), 1)) b, to_json(array(array(1), array())) c, to_json(map(1.5, 1)) d, to_json(map(array(1, 2), 1)) e, to_json(CAST(NULL AS ARRAY<INT>)) f;
SELECT replace(to_json(named_struct('a', array(1, 2), 'b', named_struct('c', array(named_struct('d', 1)), 'e', map(), 'f', array())), map('pretty', 'true')), '\n', '~') j, to_json(array('é'), map('writeNonAsciiCharacterAsCodePoint', 'true')) k;
SELECT to_json(1);

-- Inference.
SELECT j, schema_of_json(j) FROM VALUES (1) AS t(j);
SELECT schema_of_json('{"b": 1, "a": [1, 2.5], "c d": {"x": null, "y": [], "z": {}}, "e": 12345678901234567890, "f": [1, "x"], "g": [{"p": 1}, {"q": true}], "h": "", "i": [1, 12345678901234567890], "j": [[1], 1]}') s;
SELECT schema_of_json('[]') a, schema_of_json('1') b, schema_of_json('{}') c, schema_of_json('[{}]') d, schema_of_json('') e, schema_of_json('{"a": 1, "a": "x"}') f, schema_of_json('["2024-01-01"]') g;
SELECT schema_of_json('[1.50, 100]', map('prefersDecimal', 'true')) a, schema_of_json('[1, true]', map('primitivesAsString', 'true')) b, schema_of_json('{"a": null, "b": [], "c": 1}', map('dropFieldIfAllNull', 'true')) c, schema_of_json('["2024-01-01 10:00:00"]', map('inferTimestamp', 'true')) d, schema_of_json('["1.5"]', map('prefersDecimal', 'true')) e;
SELECT schema_of_json(NULL);
SELECT schema_of_json(CAST(NULL AS STRING));
SELECT schema_of_json(1);
