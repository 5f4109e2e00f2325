CREATE TEMP VIEW docs AS VALUES ('<a><b k="1">2</b><b>3.5</b><c> x </c></a>'), ('<a/>'), (''), (NULL) AS t(x);
SELECT xpath(x, 'a/b/text()') a, xpath(x, 'a/b') b, xpath(x, '//@k') c, xpath_string(x, 'a/c') d, xpath_boolean(x, 'a/b') e, xpath_int(x, 'sum(a/b)') f, xpath_long(x, 'a/c') g, xpath_short(x, 'a/b') h, xpath_float(x, 'a/b[2]') i, xpath_double(x, 'a/c') j, xpath_number(x, 'count(//b)') k, xpath_string(x, '') l FROM docs;
= a: array<string> | b: array<string> | c: array<string> | d: string | e: boolean | f: int | g: bigint | h: smallint | i: float | j: double | k: double | l: string
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
| [2, 3.5] | [null, null] | [1] | ' x ' | true | 5 | 0 | 2 | 3.5 | NaN | 2.0 | NULL
| [] | [] | [] | '' | false | 0 | 0 | 0 | NaN | NaN | 0.0 | NULL

SELECT xpath(x, x) FROM docs;
! DATATYPE_MISMATCH.NON_FOLDABLE_INPUT

SELECT x, from_xml(x, 'a INT, b ARRAY<STRING>, c STRUCT<_k: INT, _VALUE: DOUBLE>, _id STRING, _corrupt_record STRING') FROM VALUES ('<r id="7"><a> 1 </a><b>x</b><c k="2">1.5</c><b>y &amp; <![CDATA[<z>]]></b></r>'), ('<r><a>no</a><b>x</b></r>'), ('<r><a/><b/><c/></r>'), ('<r><a>1</a><a>2</a><z><a>3</a></z></r>'), ('<r><a>1</a>'), (''), ('<r/>'), ('<r><b><i>x</i><i k="1">y</i></b><c>2</c></r>'), ('<r><a k="1">1</a><b k="1">x</b><c k="no">1</c></r>'), ('<r><a><i>1</i></a><b> </b></r>'), ('<?xml version="1.0"?><!-- c --><r><a>1<!-- c --></a></r>'), ('<r><c k="1"/><A>1</A></r>'), ('<r><b></b><b>  x</b><c></c></r>'), (NULL) AS t(x);
= x: string | from_xml(x): struct<a:int,b:array<string>,c:struct<_k:int,_value:double>,_id:string,_corrupt_record:string>
| '' | {null, null, null, null, }
| '<?xml version="1.0"?><!-- c --><r><a>1<!-- c --></a></r>' | {1, null, null, null, null}
| '<r id="7"><a> 1 </a><b>x</b><c k="2">1.5</c><b>y &amp; <![CDATA[<z>]]></b></r>' | {1, [x, y & <z>], {2, 1.5}, 7, null}
| '<r/>' | {null, null, null, null, null}
| '<r><a k="1">1</a><b k="1">x</b><c k="no">1</c></r>' | {1, [x], null, null, <r><a k="1">1</a><b k="1">x</b><c k="no">1</c></r>}
| '<r><a/><b/><c/></r>' | {null, [], {null, null}, null, null}
| '<r><a>1</a>' | {null, null, null, null, <r><a>1</a>}
| '<r><a>1</a><a>2</a><z><a>3</a></z></r>' | {2, null, null, null, null}
| '<r><a><i>1</i></a><b> </b></r>' | {null, null, null, null, <r><a><i>1</i></a><b> </b></r>}
| '<r><a>no</a><b>x</b></r>' | {null, null, null, null, <r><a>no</a><b>x</b></r>}
| '<r><b></b><b>  x</b><c></c></r>' | {null, [, x], {null, null}, null, null}
| '<r><b><i>x</i><i k="1">y</i></b><c>2</c></r>' | {null, [<i>x</i><i k="1">y</i>], {null, 2.0}, null, null}
| '<r><c k="1"/><A>1</A></r>' | {1, null, {1, null}, null, null}
| NULL | NULL

SELECT from_xml('<r><m k="v"><x>1</x><y>2</y></m><s><t>1</t></s><s><t>2</t></s></r>', 'm MAP<STRING, STRING>, s ARRAY<STRUCT<t: INT>>') a, from_xml('<r>one<a>1</a>two</r>', 'a INT, _VALUE ARRAY<STRING>') b, from_xml('<r k="1">5</r>', '`@k` INT, v INT', map('attributePrefix', '@', 'valueTag', 'v')) c, from_xml('<r k="1"><a> x </a><b>NA</b></r>', '_k INT, a STRING, b STRING', map('excludeAttribute', 'true', 'ignoreSurroundingSpaces', 'false', 'nullValue', 'NA')) d, from_xml('<r xmlns:n="u"><n:a>1</n:a></r>', '`n:a` INT, a INT, `_xmlns:n` STRING') e, from_xml('<r><n:a>1</n:a></r>', 'a INT', map('ignoreNamespace', 'true')) f;
= a: struct<m:map<string,string>,s:array<struct<t:int>>> | b: struct<a:int,_value:array<string>> | c: struct<@k:int,v:int> | d: struct<_k:int,a:string,b:string> | e: struct<n:a:int,a:int,_xmlns:n:string> | f: struct<a:int>
| {{_k -> v, x -> 1, y -> 2}, [{1}, {2}]} | {1, [one, two]} | {1, 5} | {null,  x , null} | {1, null, u} | {1}

SELECT v, from_xml(concat('<r><v>', v, '</v></r>'), 'v BOOLEAN').v b, from_xml(concat('<r><v>', v, '</v></r>'), 'v INT').v i, from_xml(concat('<r><v>', v, '</v></r>'), 'v DOUBLE').v f, from_xml(concat('<r><v>', v, '</v></r>'), 'v DECIMAL(6,2)').v m, from_xml(concat('<r><v>', v, '</v></r>'), 'v DATE').v d, from_xml(concat('<r><v>', v, '</v></r>'), 'v TIMESTAMP').v t FROM VALUES ('True'), ('1'), ('+2'), ('1,000.5'), ('2024-02-29'), ('2024-02-29T10:00:00Z'), ('NaN'), ('1d') AS t(v);
= v: string | b: boolean | i: int | f: double | m: decimal(6,2) | d: date | t: timestamp
| '+2' | NULL | 2 | 2.0 | 2.00 | NULL | NULL
| '1' | true | 1 | 1.0 | 1.00 | NULL | NULL
| '1,000.5' | NULL | NULL | 1000.5 | 1000.50 | NULL | NULL
| '1d' | NULL | NULL | 1.0 | NULL | NULL | NULL
| '2024-02-29' | NULL | NULL | 2024.0 | NULL | 2024-02-29 | 2024-02-29 00:00:00
| '2024-02-29T10:00:00Z' | NULL | NULL | 2024.0 | NULL | NULL | 2024-02-29 10:00:00
| 'NaN' | NULL | NULL | NaN | NULL | NULL | NULL
| 'True' | true | NULL | NULL | NULL | NULL | NULL

SELECT from_xml('<r><a>x</a></r>', 'a INT', map('mode', 'FAILFAST'));
! MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION

SELECT from_xml('<r/>', 'ARRAY<INT>');
! DATATYPE_MISMATCH.INVALID_XML_SCHEMA

SELECT from_xml('<r/>', 'm MAP<INT, INT>');
! DATATYPE_MISMATCH.INVALID_XML_MAP_KEY_TYPE

SELECT from_xml('<!DOCTYPE r [<!ENTITY e "inner">]><r><a>&e;</a></r>', 'a STRING') x;
= x: struct<a:string>
| {null}

SELECT replace(to_xml(named_struct('_id', 7, 'a', 'x<&>"', 'n', NULL, 'l', array(1, NULL, 2), 's', named_struct('_k', 'q"<', '_VALUE', 1.50), 'm', map('k', 1, '_j', 2), 'll', array(array(1, 2)), 'e', '', 'z', named_struct('n', NULL), 'd', DATE'2024-02-29', 't', TIMESTAMP'2024-02-29 10:00:00', 'b', X'61')), '\n', '~') x;
= x: string
| '<ROW id="7">~    <a>x&lt;&amp;>"</a>~    <l>1</l>~    <l>2</l>~    <s k="q&quot;&lt;">1.50</s>~    <m j="2">~        <k>1</k>~    </m>~    <ll>~        <item>1</item>~        <item>2</item>~    </ll>~    <e></e>~    <z/>~    <d>2024-02-29</d>~    <t>2024-02-29T10:00:00.000Z</t>~    <b>[61]</b>~</ROW>'

SELECT replace(to_xml(named_struct('a', NULL, '_b', NULL, 'c', array(array(1))), map('rowTag', 'r', 'nullValue', 'NA', 'indent', '', 'arrayElementName', 'i')), '\n', '~') x, replace(to_xml(named_struct('_VALUE', 'v', 'a', 1)), '\n', '~') y, to_xml(named_struct('a', NULL)) z;
= x: string | y: string | z: string
| '<r b="NA"><a>NA</a><c><i>1</i></c></r>~' | '<ROW>v~    <a>1</a>~</ROW>' | '<ROW/>'

SELECT to_xml(1);
! DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE

SELECT schema_of_xml('<r id="1"><b>1</b><b>2.5</b><a k="x">true</a><c/><d>2024-02-29</d><e>2024-02-29 10:00:00</e><f><g>1</g>text</f><h>99999999999999999999</h><i k="1"/><j><k>1</k></j><j>x</j></r>') a, schema_of_xml('<r>1</r>') b, schema_of_xml('<r/>') c, schema_of_xml('<r k="1"><a k="1">1</a></r>', map('excludeAttribute', 'true')) d, schema_of_xml('<r><a>1</a></r>', map('inferSchema', 'false')) e, schema_of_xml('<r><a>1.50</a>x<b/>y</r>', map('prefersDecimal', 'true')) f;
= a: string | b: string | c: string | d: string | e: string | f: string
| 'STRUCT<_id: BIGINT, a: STRUCT<_VALUE: BOOLEAN, _k: STRING>, b: ARRAY<DOUBLE>, c: STRING, d: DATE, e: TIMESTAMP, f: STRUCT<_VALUE: STRING, g: BIGINT>, h: DOUBLE, i: STRUCT<_k: BIGINT>, j: ARRAY<STRING>>' | 'STRUCT<_VALUE: BIGINT>' | 'STRUCT<>' | 'STRUCT<a: BIGINT>' | 'STRUCT<a: STRING>' | 'STRUCT<_VALUE: ARRAY<STRING>, a: DECIMAL(3,2), b: STRING>'

SELECT schema_of_xml(NULL);
! DATATYPE_MISMATCH.UNEXPECTED_NULL

SELECT schema_of_xml('<a') s;
= s: string
| 'STRUCT<_corrupt_record: STRING>'

-- Text that a comment or an instruction splits.
SELECT x, from_xml(x, 'a STRING, b INT') AS s, from_xml(x, 'a INT, b INT') AS i, from_xml(x, 'a VARIANT, b INT') AS v
FROM VALUES ('<r><a>1<!--c-->2</a><b>3</b></r>'), ('<r><a>1<?p q?>2</a></r>'), ('<r><a><!--c-->2</a></r>'),
  ('<r><a> <!--c--> 2 </a></r>'), ('<r><a>1<![CDATA[2]]>3</a></r>') AS t(x);
= x: string | s: struct<a:string,b:int> | i: struct<a:int,b:int> | v: struct<a:variant,b:int>
| '<r><a> <!--c--> 2 </a></r>' | {2, null} | {2, null} | {2, null}
| '<r><a>1<!--c-->2</a><b>3</b></r>' | {12, 3} | {null, null} | {1, 3}
| '<r><a>1<![CDATA[2]]>3</a></r>' | {123, null} | {123, null} | {123, null}
| '<r><a>1<?p q?>2</a></r>' | {12, null} | {null, null} | {1, null}
| '<r><a><!--c-->2</a></r>' | {2, null} | {2, null} | {2, null}

SELECT schema_of_xml('<r><a>1<!--c-->2</a></r>') AS split, schema_of_xml('<r><a>1<!--c--> </a></r>') AS whole;
= split: string | whole: string
| 'STRUCT<a: STRUCT<_VALUE: ARRAY<BIGINT>>>' | 'STRUCT<a: BIGINT>'
