"""Small CSV, JSON, XML and text files, and how each is read or written.

`text_cases.json` holds what Apache Spark 4.1 makes of them. To record it anew, run this file with the full `pyspark`.
"""

import bz2
import gzip
import json
import re
import tempfile
import zlib
from pathlib import Path

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

RECORDED = Path(__file__).with_suffix(".json")
CASES = {}
BAD = ", _corrupt_record STRING"


def add(action, kind, *arguments, **options):
    name = " ".join(ascii(part) for part in (kind, *arguments, options) if part)
    CASES[name] = lambda spark, folder: action(spark, folder, kind, *arguments, **options)


def described(frame):
    texts = [f"CAST(c{i} AS STRING)" for i in range(len(frame.columns))]
    rows = frame.toDF(*[f"c{i}" for i in range(len(texts))]).selectExpr(*texts).collect()
    # A time with no date is read as today's.
    values = re.sub(r"[-\d]{10}(?= 12:34:56)", "some day", str([list(row) for row in rows]))
    return f"{frame.schema.simpleString()} {values}"


def reading(spark, folder, kind, content, schema=None, select=None, packed="", **options):
    pack = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".deflate": zlib.compress}[packed]
    for i, each in enumerate(content if isinstance(content, list) else [content]):
        (folder / f"{i}.{kind}{packed}").write_bytes(pack(each.encode() if isinstance(each, str) else each))
    reader = spark.read.format(kind).options(**options)
    frame = (reader.schema(schema) if schema else reader).load(str(folder))
    return frame.count() if select == "count" else described(frame.selectExpr(select or "*"))


def writing(spark, folder, kind, query, **options):
    spark.sql(query).coalesce(1).write.format(kind).options(**options).save(str(folder / "out"))
    files = list((folder / "out").glob("part-*"))
    return str([(file.suffixes, "compression" in options or file.read_bytes()) for file in files])


def read(*arguments, **options):
    add(reading, *arguments, **options)


def write(*arguments, **options):
    add(writing, *arguments, **options)


def ask(expression):
    CASES[expression] = lambda spark, _: described(spark.sql(f"SELECT {expression} AS v"))


def outcome(spark, name, folder):
    try:
        return CASES[name](spark, folder)
    except PySparkException as error:
        return "! " + (error.getCondition() or "").split(".")[0]
    except Exception as error:  # The classic client passes some of the JVM's exceptions on as they are.
        return "! " + "".join(re.findall(r"\[([A-Z_]{6,})[.\]]", str(error))[:1])


MESSY = "1,x,2\nno,y,3\n4,z\n5,w,6,7\n"
for mode in ("PERMISSIVE", "DROPMALFORMED", "FAILFAST"):
    for select in (None, "b", "count", "struct(b, _corrupt_record)", "struct(a, _corrupt_record)"):
        read("csv", MESSY, "a INT, b STRING, c INT" + BAD, select, mode=mode)
        read("json", '{"a":1,"b":"x"}\n{"a":"no","b":"y"}\n{"b":"z",\n7\n', "a INT, b STRING" + BAD, select, mode=mode)
    read("csv", MESSY, "a INT, b STRING, c INT", mode=mode)
    read("json", '{"a":1}\n{"a":\n3\n', mode=mode)
    read(
        "xml",
        "<r><ROW><a>1</a></ROW><ROW><b>y</b><a>x</a></ROW><ROW><a>3</a></ROW></r>",
        "a INT, b STRING",
        rowTag="ROW",
        mode=mode,
    )
    ask(f"from_csv('', 'a INT, b STRING{BAD}', map('mode', '{mode}'))")
    ask(f"from_csv('', 'a INT', map('mode', '{mode}'))")
    ask(f"from_json('', 'a INT{BAD}', map('mode', '{mode}'))")
QUOTES = (
    'a,"b"c,d",e\n"a""b",c,d,e\n"a\\"b","\\\\","\\x",f\n"a" , '
    ' "b", c ,""\n"""a""","",""",x\n"open,b,c,d\na"b,"c"",d,e\n'
)
for options in (
    {},
    {"escape": '"'},
    {"quote": ""},
    {"ignoreLeadingWhiteSpace": True, "ignoreTrailingWhiteSpace": True},
):
    read("csv", QUOTES, **options)
for handling in ("STOP_AT_CLOSING_QUOTE", "BACK_TO_DELIMITER", "STOP_AT_DELIMITER", "SKIP_VALUE", "RAISE_ERROR"):
    read(
        "csv",
        '1,"a"b,c",d\n2,"a "b" c",d\n3,"a,b"c,d\n',
        "a INT, b STRING, c STRING, d STRING",
        unescapedQuoteHandling=handling,
    )
for multi in (False, True):
    read("csv", '\ufeffa,b\r\n1,"x\r\ny"\r\n\r\n  \r\n2,"z\nw"\r\n3,q', header=True, multiLine=multi)
    read("csv", "#c\n\na,b\n#d\n1,2\n #e,3\na,b\n", header=True, comment="#", multiLine=multi)
    read("csv", "a,b\n1,2\na,b\n", header=True, inferSchema=True, multiLine=multi)
    read("csv", "a,b|1,2\n3|4,5|", header=True, lineSep="|", multiLine=multi)
    read("csv", b"a,b\n1,\xe9\n", header=True, encoding="ISO-8859-1", multiLine=multi)
    read("csv", b"a,b\n1,\xe9x\n", header=True, multiLine=multi)
    read("csv", '1,"x\r\ny"\r\nno,z\r\n', "a INT, b STRING" + BAD, multiLine=multi)
    read("json", '\ufeff[{"a":1},\n {"a":2}]\n{"a":3} {"a":4}\n', multiLine=multi)
    read("json", '[{"a":1},{"a":"x","b":2},{"a":3}]', "a INT, b INT" + BAD, multiLine=multi)
    read("json", '{"a":1}\n[1,2]\n"x"\nnull\n{"a":\n', singleVariantColumn="v", multiLine=multi)
read("csv", "\ufeffa,b\n1,é\n".encode("utf-16-le"), header=True, encoding="UTF-16", multiLine=True)
read("csv", '1,"x\r\ny"\r\n2,z\r\n', multiLine=True, lineSep="\r\n")
read("csv", '1,"x\r\ny"\r\n2,z\r\n'.encode("utf-16"), multiLine=True, lineSep="\r\n", encoding="UTF-16")
read("csv", "a,b\r1,2\r3,4", header=True, multiLine=True)
read("csv", "a,A,,b,N\n1,2,3,4,5\n", header=True, nullValue="N")
read("csv", ',"",N,"N"\n', nullValue="N")
read("csv", ',"",N\n', emptyValue="E")
read("csv", ',"",N\n')
read("csv", '1,"",\n', "a INT, b INT, c INT" + BAD, nullValue="N")
read("csv", "a||b\tc\n", sep="||")
read("csv", "a§b\n", sep="§")
read("csv", "")
read("csv", "\n\n")
read("csv", "a,b\n", header=True, inferSchema=True)
read("csv", "b,a\n1,2\n", "a INT, b INT", header=True, enforceSchema=False)
read("csv", "A,b\n1,2\n", "a INT, b INT", header=True, enforceSchema=False)
read("csv", "a,b,c\n1,2,3\n", "a INT, b INT, c INT", maxColumns=2)
read("csv", "a,bcde\n", "a STRING, b STRING", maxCharsPerColumn=3)
read("csv", "a,b\n1,x\n2.50,true\n2024-01-02,\n3,4,5\n", header=True, singleVariantColumn="v")
read("csv", "1,x\n2024-01-02 03:04:05,1e3\n", "a VARIANT, b VARIANT")
read("csv", "ab,12:34:56\n", "a BINARY, b STRING")
read("csv", "a\n", "a ARRAY<INT>")
read("csv", "INTERVAL '1-2' YEAR TO MONTH,\n", "a INTERVAL YEAR TO MONTH, b VOID")
read(
    "csv",
    ' 1,+2,1.0, 1.5 ,"1,000.5",TRUE,2024-1-2,2024-01-02T03:04\n',
    "a INT, b INT, c INT, d DOUBLE, e DECIMAL(6,1), f BOOLEAN, g DATE, h TIMESTAMP",
)
KINDS = [
    "1",
    "3000000000",
    "12345678901234567890",
    "1.5",
    "1e3",
    "1d",
    "NaN",
    "Inf",
    "true",
    "2024-01-02",
    "2024-1-2",
    "2024-01",
    "2024-01-02 03:04:05",
    "2024-01-02T03:04:05+01:00",
    "12:34:56",
    " 1",
    "007",
    '"1,000"',
    "",
    "x",
]
read("csv", ",".join(KINDS), inferSchema=True)
read("csv", ",".join(KINDS), inferSchema=True, preferDate=False)
read("csv", ",".join(KINDS), inferSchema=True, prefersDecimal=True)
for other in ("2024", "1.5", "2024-01-02", "2024-01-02 03:04:05", "true", "12345678901234567890"):
    rows = [",".join(KINDS[:14] + KINDS[15:]), ",".join([other] * 19)]
    read("csv", "\n".join(rows), inferSchema=True)
    read("csv", "\n".join(reversed(rows)), inferSchema=True)
read(
    "csv",
    "02/01/2024,02/01/2024 03:04,2024-01-02\n",
    inferSchema=True,
    dateFormat="dd/MM/yyyy",
    timestampFormat="dd/MM/yyyy HH:mm",
)
read(
    "csv",
    "02/01/2024,2024-01-02\n02/01/2024 03:04,x\n",
    inferSchema=True,
    dateFormat="dd/MM/yyyy",
    timestampFormat="dd/MM/yyyy HH:mm",
)
read("csv", "2024-01-02 03:04:05\n", inferSchema=True, timestampNTZFormat="yyyy-MM-dd HH:mm:ss")
read("csv", '"1.000,5"\n', "a DECIMAL(6,1)", locale="de-DE")
for packed in (".gz", ".bz2", ".deflate"):
    read("csv", "a,b\n1,2\n", packed=packed, header=True, inferSchema=True)
read(
    "json",
    '{"a": [1, 2.50], "b": 1.0e2, "c": {"x" : "\\u00e9"}, "d": true, "e": -0}',
    "a STRING, b STRING, c STRING, d STRING, e STRING",
)
read("json", '{"a": [1, 2.50], "b": 1.50}', "a STRING, b STRING", multiLine=True)
read("json", '{"a": [1, 2.50], "b": 1.50}', "a STRING, b STRING", encoding="UTF-8")
ask("""from_json('{"a": [1, 2.50], "b": 1.50}', 'a STRING, b STRING')""")
read("json", '{"a":"","b":"","c":"","d":""}\n{"b":""}\n', "a INT, b STRING, c DATE, d ARRAY<INT>" + BAD)
read("json", '[]\n[{"a":1},null]\n[{"a":1},2]\nnull\n{}\n \n{"a":1} x\n{"A":2}\n{"a":1,"a":2}\n', "a INT" + BAD)
read("json", '[]\n[{"a":1},null]\nnull\n{}\n')
read("json", '[{"a":1},2]\n{"b":1}')
read("json", '{"a":1,"A":2}')
read("json", "")
read("json", "{}")
TYPES = (
    '{"n":null,"e":[],"s":{},"i":1,"w":12345678901234567890,"f":1.5,"m'
    '":[1,"x"],"t":"2024-01-02 03:04:05","z":""}\n{"i":1.5,"w":1,"z":1}'
)
for option in ("", "primitivesAsString", "prefersDecimal", "inferTimestamp", "dropFieldIfAllNull"):
    read("json", TYPES, **({option: True} if option else {}))
read("json", '{"a":1}|{"a":2}|', lineSep="|")
read("json", '{"a":"é"}\n{"a":2}'.encode("utf-16-le"), encoding="UTF-16LE", lineSep="\n")
read("json", '{"a":"é"}'.encode("utf-16"), multiLine=True)
read(
    "json",
    '{"m":{"a":1},"s":{"x":"no","y":2},"l":[1,"no"]}',
    "m MAP<STRING,INT>, s STRUCT<x INT, y INT>, l ARRAY<INT>" + BAD,
)
read("json", '{"a":1}', "a INT, _corrupt_record INT")
read(
    "json",
    '{a:01,\'b\':NaN,/*c*/"c":"\\q\t"}',
    allowComments=True,
    allowUnquotedFieldNames=True,
    allowNumericLeadingZeros=True,
    allowBackslashEscapingAnyCharacter=True,
    allowUnquotedControlChars=True,
)
for options in ({}, {"wholetext": True}, {"lineSep": "b\r"}, {"lineSep": "\n"}, {"encoding": "ISO-8859-1"}):
    read("text", "\ufeffa\n\nb\r\nc\ré \n", **options)
read("text", "", wholetext=True)
read("text", "a", "x STRING")
read("text", "a", "x INT")
BOOKS = (
    '<?xml version="1.0"?>\n<!-- <b>no</b> -->\n<all xmlns:n="u"><b i'
    'd="1"><t l="en">A &amp; B</t><n:p>1.5</n:p><k>x</k><k>y</k></b>\n'
    '<bb>9</bb><g><b id="2"><t><![CDATA[</b>]]></t><b><t>in</t'
    '></b><d>2024-01-02</d></b></g><b id="3"/><b>text</b></all>'
)
for options in (
    {},
    {"excludeAttribute": True, "ignoreNamespace": True},
    {"inferSchema": False},
    {"singleVariantColumn": "v"},
    {"attributePrefix": "@", "valueTag": "#"},
):
    read("xml", BOOKS, rowTag="b", **options)
read("xml", BOOKS)
read("xml", BOOKS, rowTag="none")
read("xml", BOOKS, rowTag="all")
read("xml", BOOKS, "_id INT, t VARIANT, k VARIANT", rowTag="b")
read("xml", "<r><b><a>1</a><x>2</x><y k='v'><z>3</z></y></b></r>", "a INT, xs_any ARRAY<STRING>", rowTag="b")
read("xml", "<r><b><a>1</a><x>2</x></b></r>", "a INT, rest STRING", rowTag="b", wildcardColName="rest")
read("xml", "<r><b><a>1</a></b><b><A>2</A></b></r>", rowTag="b")
read("csv", ["a,b\n1,2\n", "a,b\n1,2.0\n"], None, "sum(b)", header=True, inferSchema=True)
read("csv", "1,2\n3\n", "a INT, b INT", "a", mode="DROPMALFORMED", multiLine=True)
read("csv", "1,2\n3\n", "a INT, b INT", "a", mode="DROPMALFORMED", enforceSchema=False)
read("csv", "1,x\n2,3\n", "a INT, b INT", "a", mode="DROPMALFORMED", columnPruning=False)
read("csv", "1,x\n2,3\n", "a INT, b INT", "count", mode="DROPMALFORMED", multiLine=True)
read("csv", "1,x\n2\n", "a INT, b INT", "count", mode="DROPMALFORMED", multiLine=True)
read("csv", "x\n2,3\n", "bad STRING, a INT", columnNameOfCorruptRecord="bad")
read("csv", "2024-01-02,20240102,2024-01-02 03:04:05\n", "a DATE, b DATE, c DATE")
read("csv", "2024-01-02 03:04:05Z,2024-01-02,1700000000\n", "a TIMESTAMP_NTZ, b TIMESTAMP_NTZ, c TIMESTAMP")
read(
    "csv",
    "2024-01-02,2024-01-02 03:04:05\n",
    "a DATE, b TIMESTAMP",
    dateFormat="dd/MM/yyyy",
    timestampFormat="dd/MM/yyyy",
)
read("csv", "2024-01-02 03:04:05\n", "a TIMESTAMP", timeZone="Asia/Tokyo")
read("csv", "a, b \n1, \n", header=True, inferSchema=True, ignoreLeadingWhiteSpace=True)
read("csv", "a,'b,c','d''e'\n", quote="'", escape="'")
read("csv", 'a,"b\\\\",c\n', escape="")
read("csv", "n,p,m,1\n", inferSchema=True, nanValue="n", positiveInf="p", negativeInf="m")
read("csv", "1,5;2\n", sep=";", inferSchema=True, locale="de-DE")
read(
    "json",
    '{"a":"2024-01-02","b":19000,"c":"19000","d":1700000000,"e":"1.5"}',
    "a DATE, b DATE, c DATE, d TIMESTAMP, e DOUBLE",
)
read("json", '{"a":"2024-01-02","b":"2024-01-02 03:04:05","c":"2024"}', timestampFormat="yyyy-MM-dd HH:mm:ss")
read("json", '{"a":"2024-01-02","b":"2024-01-02T03:04:05Z","c":"2024"}', inferTimestamp=True)
read("json", '{"a":1,"v":{"x":[null]},"w":null}', "a VARIANT, v VARIANT, w VARIANT, z VARIANT")
read("json", '{"a":1}\n{"a"\n', "v VARIANT" + BAD, singleVariantColumn="v")
read("json", '{"a":1}', "v VARIANT, w INT", singleVariantColumn="v")
read("xml", "<r><b><a> 1 </a><c>N</c><e/><d>1,5</d></b><b><a>x</a><e> </e></b></r>", rowTag="b", nullValue="N")
read("xml", "<r><b><a> 1 </a><c>x<d>1</d>y</c></b></r>", rowTag="b", ignoreSurroundingSpaces=False)
read("xml", "<r xmlns:n='u'><n:b><n:a>1</n:a></n:b></r>", rowTag="n:b")
read("xml", "<r xmlns:n='u'><n:b><n:a>1</n:a></n:b></r>", rowTag="b", ignoreNamespace=True)
read("xml", "<r xmlns:n='u'><n:b><n:a>1</n:a></n:b></r>", rowTag="b")
read("xml", "<r><b><a>1</a></b><b><a><c>1</c></a></b><b><a k='1'>2</a><a>3</a></b></r>", rowTag="b")
read("xml", "<r><b><m><x>1</x><y>2</y></m></b></r>", "m MAP<STRING, INT>", rowTag="b")
ask("""schema_of_csv('"1,000",1.,1e400')""")
ask("""from_xml('<b i="1"><a>1.50</a><a>x</a><c/><d>true</d><e>2024-01-02</e><f u="v">2</f></b>', 'VARIANT')""")
ask("""to_xml(parse_json('{"_i":1,"a":[1.5,"x"],"c":null,"f":{"_VALUE":2,"_u":"v"}}'))""")
ask("from_csv('#a,b', 'a STRING, b STRING', map('comment', '#'))")
ask("from_csv('a,b\\nc,d', 'a STRING, b STRING')")
ask("from_csv('1,x', 'v VARIANT', map('singleVariantColumn', 'v'))")
ask("to_csv(struct(1, 'x'), map('lineSep', '|'))")
VALUES = (
    "SELECT 1 i, ' a ' s, '' e, CAST(NULL AS STRING) n, 'q\"\\\\,é'"
    " q, 'l\\nm' l, 1e7 d, 0.00000001 c, DATE'2024-01-02' t, "
    "TIMESTAMP'2024-01-02 03:04:05.123456' ts, TIMESTAMP_NTZ'2024-01-02 03:04:05' z, X'6162' b, true o"
)
for options in (
    {},
    {"header": True, "lineSep": "|", "nullValue": "N", "emptyValue": "E"},
    {"quoteAll": True, "escape": '"'},
    {"quote": ""},
    {"encoding": "UTF-16", "header": True},
    {"encoding": "ISO-8859-1", "extension": "tsv", "sep": "\t"},
    {"escapeQuotes": False},
    {"ignoreLeadingWhiteSpace": False},
):
    write("csv", VALUES, **options)
for options in ({}, {"ignoreNullFields": False, "lineSep": "|"}, {"encoding": "UTF-16BE"}, {"pretty": True}):
    write("json", VALUES, **options)
for options in (
    {"rowTag": "r"},
    {"rowTag": "r", "rootTag": "all k='v'", "declaration": "", "nullValue": "N"},
    {"rowTag": "r", "indent": ""},
    {},
):
    write("xml", "SELECT 1 _i, 'é<' s, array(1, 2) a, CAST(NULL AS INT) n FROM range(2)", **options)
for kind in ("csv", "json", "xml", "text"):
    write(kind, "SELECT 'a' a WHERE false", header=True, rowTag="r")
    write(kind, "SELECT * FROM VALUES ('a'), (NULL), ('') t(a)", rowTag="r")
    write(kind, "SELECT parse_json('{\"a\":1}') v", rowTag="r", singleVariantColumn="v")
for codec in ("gzip", "bzip2", "deflate", "lz4", "snappy", "xz", "NONE", "org.apache.hadoop.io.compress.GzipCodec"):
    write("text", "SELECT 'a'", compression=codec)
write("text", "SELECT 'é'", lineSep="|")
write("text", "SELECT 1")

if __name__ == "__main__":
    session = SparkSession.builder.config("spark.sql.session.timeZone", "UTC").getOrCreate()
    results = {}
    for case in CASES:
        with tempfile.TemporaryDirectory() as scratch:
            results[case] = outcome(session, case, Path(scratch))
    RECORDED.write_text(json.dumps(results, indent=1) + "\n")
