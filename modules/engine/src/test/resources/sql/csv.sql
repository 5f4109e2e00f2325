SELECT c, from_csv(c, 'a INT, b STRING, c DOUBLE, _corrupt_record STRING') FROM VALUES ('1,x,2.5'), ('1,"x,y",2'), ('1,"x\\"y",2'), ('1,"x""y",2'), ('1,"x"y,2'), ('1,x"y,2'), ('1,"",'), ('1,,NaN'), (' 1, x , 2'), ('1'), ('1,x,2,3'), ('no,x,Inf'), (''), (NULL), ('1,"open'), ('1,a\nb,2'), ('1,"a\\\\b\\c",2'), ('1,"x" ,2'), ('1, "x",2'), ('+1,a\\b,1e2'), ('#1,x,2'), ('1,"x"",y",2'), ('1,"""x""",2') AS t(c);
= c: string | from_csv(c): struct<a:int,b:string,c:double,_corrupt_record:string>
| ' 1, x , 2' | {null,  x , 2.0,  1, x , 2}
| '#1,x,2' | {null, x, 2.0, #1,x,2}
| '' | {null, null, null, null}
| '+1,a\\b,1e2' | {1, a\\b, 100.0, null}
| '1' | {1, null, null, 1}
| '1, "x",2' | {1,  "x", 2.0, null}
| '1,"""x""",2' | {1, """x""", 2.0, null}
| '1,"",' | {1, null, null, null}
| '1,"a\\\\b\\c",2' | {1, a\\b\\c, 2.0, null}
| '1,"open' | {1, open, null, 1,"open}
| '1,"x" ,2' | {1, x, 2.0, null}
| '1,"x"",y",2' | {1, x", null, 1,"x"",y",2}
| '1,"x""y",2' | {1, "x""y", 2.0, null}
| '1,"x"y,2' | {1, "x"y, 2.0, null}
| '1,"x,y",2' | {1, x,y, 2.0, null}
| '1,"x\\"y",2' | {1, x"y, 2.0, null}
| '1,,NaN' | {1, null, NaN, null}
| '1,a\nb,2' | {1, a\nb, 2.0, null}
| '1,x"y,2' | {1, x"y, 2.0, null}
| '1,x,2,3' | {1, x, 2.0, 1,x,2,3}
| '1,x,2.5' | {1, x, 2.5, null}
| 'no,x,Inf' | {null, x, Infinity, no,x,Inf}
| NULL | NULL

SELECT from_csv('1||\'a||\'\'b\'|| NA ||x', 'a INT, b STRING, c STRING, d STRING', map('sep', '||', 'quote', '\'', 'escape', '\'', 'nullValue', 'NA', 'ignoreLeadingWhiteSpace', 'true', 'ignoreTrailingWhiteSpace', 'true')) a, from_csv('1\t"x"', 'a INT, b STRING', map('delimiter', '\\t', 'quote', '')) b, from_csv('"",', 'a STRING, b STRING', map('emptyValue', 'none')) c;
= a: struct<a:int,b:string,c:string,d:string> | b: struct<a:int,b:string> | c: struct<a:string,b:string>
| {1, a||'b, null, x} | {1, "x"} | {none, null}

SELECT c, from_csv(c, 'v BOOLEAN').v b, from_csv(c, 'v TINYINT').v y, from_csv(c, 'v DECIMAL(6,2)').v m, from_csv(c, 'v DATE').v d, from_csv(c, 'v TIMESTAMP').v t, from_csv(c, 'v TIMESTAMP_NTZ').v n, from_csv(c, 'v DATE', map('dateFormat', 'dd/MM/yyyy')).v p, from_csv(c, 'v BINARY').v x, from_csv(c, 'v FLOAT').v f FROM VALUES ('TRUE'), ('t'), ('200'), ('"1,000.555"'), ('2024-02-29'), ('2024-2-9T1:2:3Z'), ('29/02/2024'), ('-Inf'), ('1.0'), (' 1') AS t(c);
= c: string | b: boolean | y: tinyint | m: decimal(6,2) | d: date | t: timestamp | n: timestamp_ntz | p: date | x: binary | f: float
| ' 1' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | X'2031' | 1.0
| '"1,000.555"' | NULL | NULL | 1000.56 | NULL | NULL | NULL | NULL | X'312C3030302E353535' | NULL
| '-Inf' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | X'2D496E66' | -Infinity
| '1.0' | NULL | NULL | 1.00 | NULL | NULL | NULL | NULL | X'312E30' | 1.0
| '200' | NULL | NULL | 200.00 | NULL | NULL | NULL | NULL | X'323030' | 200.0
| '2024-02-29' | NULL | NULL | NULL | 2024-02-29 | 2024-02-29 00:00:00 | 2024-02-29 00:00:00 | NULL | X'323032342D30322D3239' | NULL
| '2024-2-9T1:2:3Z' | NULL | NULL | NULL | 2024-02-09 | 2024-02-09 01:02:03 | NULL | NULL | X'323032342D322D3954313A323A335A' | NULL
| '29/02/2024' | NULL | NULL | NULL | NULL | NULL | NULL | 2024-02-29 | X'32392F30322F32303234' | NULL
| 'TRUE' | true | NULL | NULL | NULL | NULL | NULL | NULL | X'54525545' | NULL
| 't' | NULL | NULL | NULL | NULL | NULL | NULL | NULL | X'74' | NULL

SELECT from_csv('x', 'a INT', map('mode', 'FAILFAST'));
! MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION

SELECT from_csv('1', 'a INT', map('mode', 'DROPMALFORMED'));
! PARSE_MODE_UNSUPPORTED

SELECT from_csv('1', 'a ARRAY<INT>');
! UNSUPPORTED_DATATYPE

SELECT from_csv('1', 'ARRAY<INT>');
! INVALID_SCHEMA.NON_STRUCT_TYPE

SELECT from_csv('1', 1);
! INVALID_SCHEMA.NON_STRING_LITERAL

SELECT to_csv(struct(1, NULL, '', 'a,b', 'q"q', ' pad ', 'b\\s', 'b\\,s', 1.50, 1e10, true, X'6162', '#x', 0.00000001, 'l\nb')) c;
= c: string
| '1,,"","a,b","q\\"q",pad,b\\s,"b\\\\,s",1.50,1.0E10,true,[61 62],#x,1E-8,"l\nb"'

SELECT to_csv(struct(DATE'2024-02-29', TIMESTAMP'2024-02-29 10:00:00.123456', TIMESTAMP_NTZ'2024-02-29 10:00:00', INTERVAL '1-2' YEAR TO MONTH, array(1, NULL), map('k', DATE'2024-01-01', 'n', NULL), struct(NULL, 'x', NULL))) c;
= c: string
| '2024-02-29,2024-02-29T10:00:00.123Z,2024-02-29T10:00:00.000,INTERVAL '1-2' YEAR TO MONTH,"[1,]","{k -> 2024-01-01, n ->}","{, x,}"'

SELECT to_csv(struct(1, NULL, '', 'a;"b', ' pad '), map('sep', ';', 'nullValue', 'NA', 'emptyValue', '-', 'escape', '"', 'ignoreLeadingWhiteSpace', 'false')) a, to_csv(struct(1, NULL, '', 'x'), map('quoteAll', 'true')) b, to_csv(struct('a"b', '"c'), map('escapeQuotes', 'false')) c, to_csv(struct('#a', ' ')) d, to_csv(struct(NULL)) e, to_csv(struct('a]', 'é,')) f, to_csv(struct(array(NULL, 1)), map('nullValue', '-')) g;
= a: string | b: string | c: string | d: string | e: string | f: string | g: string
| '1;NA;-;"a;""b"; pad' | '"1","","","x"' | 'a"b,"\\"c"' | '"#a",""' | NULL | 'a],"é,"' | '"[ -, 1]"'

SELECT to_csv(1);
! DATATYPE_MISMATCH.UNSUPPORTED_INPUT_TYPE

SELECT to_csv(struct(parse_json('1')));
! DATATYPE_MISMATCH.UNSUPPORTED_INPUT_TYPE

SELECT schema_of_csv('1,3000000000,1.5,99999999999999999999,true,2024-02-29,2024-02-29 10:00:00,x,,NaN,1e3, 1,2024-2-9,10:00:00') a, schema_of_csv('1|29/02/2024', map('sep', '|', 'dateFormat', 'dd/MM/yyyy')) b, schema_of_csv('2024-02-29', map('preferDate', 'false')) c;
= a: string | b: string | c: string
| 'STRUCT<_c0: INT, _c1: BIGINT, _c2: DOUBLE, _c3: DECIMAL(20,0), _c4: BOOLEAN, _c5: DATE, _c6: TIMESTAMP, _c7: STRING, _c8: STRING, _c9: DOUBLE, _c10: DOUBLE, _c11: DOUBLE, _c12: TIMESTAMP, _c13: TIMESTAMP>' | 'STRUCT<_c0: INT, _c1: DATE>' | 'STRUCT<_c0: TIMESTAMP>'

SELECT schema_of_csv(NULL);
! DATATYPE_MISMATCH.UNEXPECTED_NULL

SELECT schema_of_csv(c) FROM VALUES ('1') AS t(c);
! DATATYPE_MISMATCH.NON_FOLDABLE_INPUT
