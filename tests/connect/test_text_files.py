"""CSV, JSON, XML and text files, against what Spark made of them."""

import json

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql.connect import proto
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.plan import LogicalPlan
from pyspark.sql.connect.types import pyspark_types_to_proto_types
from pyspark.sql.types import StructType
from text_cases import CASES, RECORDED, described, outcome

SPARK = json.loads(RECORDED.read_text())
CSV, JSON = proto.Parse.PARSE_FORMAT_CSV, proto.Parse.PARSE_FORMAT_JSON


class Parse(LogicalPlan):
    """What the Scala client sends for `spark.read.json(strings)`. PySpark 4.1 has no such call."""

    def __init__(self, child, kind, schema, options):
        super().__init__(child)
        self.parts = {"format": kind, "options": options, "schema": schema and pyspark_types_to_proto_types(schema)}

    def plan(self, session):
        relation = self._create_proto_relation()
        relation.parse.CopyFrom(proto.Parse(input=self._child.plan(session), **self.parts))
        return relation


@pytest.fixture(scope="module")
def shared(server):
    yield server.session()
    server.stop_sessions()


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_as_in_spark(shared, case, tmp_path):
    assert outcome(shared, case, tmp_path) == SPARK[case], case


def test_corrupt_records_can_be_counted_alone(shared, tmp_path):
    (tmp_path / "a.csv").write_text("1,2\nx,2\n3,y\n4\n")
    (tmp_path / "a.json").write_text('{"a":1}\n{"b":"y"}\n{\n')
    for kind, bad in (("csv", 3), ("json", 2)):
        rows = shared.read.load(str(tmp_path / f"a.{kind}"), kind, "a INT, b INT, _corrupt_record STRING")
        assert rows.where("_corrupt_record IS NOT NULL").count() == bad


@pytest.mark.parametrize(
    ("kind", "content", "options", "hint"),
    [
        ("csv", b"id;total\n1;2,5\n", {"header": True}, "sep set to ';'"),
        ("csv", b'"id"\t"total"\n1\t2\n', {"header": True}, r"sep set to '\\t'"),
        ("csv", b"id,total\n1,2\n", {}, "option header"),
        ("csv", b"id, total\n1, 2\n", {"header": True}, "ignoreLeadingWhiteSpace"),
        ("csv", b"id,t\xf6tal\n1,2\n", {"header": True}, "option encoding"),
        ("json", b'{\n "total": 1\n}', {}, "option multiLine"),
    ],
)
def test_a_missing_column_names_the_likely_option(shared, tmp_path, kind, content, options, hint):
    (tmp_path / "a file é").write_bytes(content)
    rows = shared.read.load(str(tmp_path), kind, **options)
    for use in (
        lambda: rows.select("total"),
        lambda: rows.where(rows["total"] > 1),
        lambda: rows.groupBy("total").count(),
    ):
        with pytest.raises(AnalysisException, match=hint):
            use().collect()


def test_a_dataset_of_strings_is_read_as_records(shared):
    def parsed(kind, records, schema=None, **options):
        strings = shared.createDataFrame([(record,) for record in records], "line STRING")
        return described(DataFrame(Parse(strings._plan, kind, schema, options), shared))

    lines = ["# about", "a;b", "1;x", " ", "2.5;", None]
    assert parsed(CSV, lines, header="true", sep=";", comment="#", inferSchema="true") == (
        "struct<a:double,b:string> [['1.0', 'x'], ['2.5', None]]"
    )
    documents = ['[{"a":1},{"b":[true]}]', "no"]
    assert parsed(JSON, documents) == (
        "struct<_corrupt_record:string,a:bigint,b:array<boolean>> "
        "[[None, '1', None], [None, None, '[true]'], ['no', None, None]]"
    )
    schema = StructType().add("a", "long")
    assert parsed(JSON, documents, schema, mode="DROPMALFORMED") == "struct<a:bigint> [['1'], [None]]"
