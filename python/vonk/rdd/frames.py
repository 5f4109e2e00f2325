"""Between RDDs and DataFrames. Rows travel as Arrow, which workers convert."""

from __future__ import annotations

from functools import partial
from types import SimpleNamespace
from typing import Any

import pyspark.sql
from pyspark.serializers import NoOpSerializer
from pyspark.sql import types
from pyspark.sql.connect import functions, proto
from pyspark.sql.connect.client import SparkConnectClient
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.plan import LogicalPlan
from pyspark.sql.connect.types import pyspark_types_to_proto_types

from vonk.rdd import calls
from vonk.rdd.core import RDD
from vonk.rdd.lineage import Node
from vonk.rdd.shared import InWorker


class Rows(LogicalPlan):
    """The rows that the server makes of an RDD of Arrow streams."""

    def __init__(self, streams: Node, schema: types.StructType) -> None:
        super().__init__(None)
        self.number = next(calls.numbers)
        streams.server.release_with(self, self.number)
        streams.server.ask("frame", self.number, streams, schema.json())

    def plan(self, session: SparkConnectClient) -> proto.Relation:
        plan = self._create_proto_relation()
        plan.extension.type_url = "type.googleapis.com/vonk.rdd.Frame"
        plan.extension.value = str(self.number).encode()
        return plan


class Parsed(LogicalPlan):
    def __init__(self, strings: LogicalPlan, details: proto.Parse) -> None:
        super().__init__(strings)
        self.strings, self.details = strings, details

    def plan(self, session: SparkConnectClient) -> proto.Relation:
        plan = self._create_proto_relation()
        plan.parse.CopyFrom(self.details)
        plan.parse.input.CopyFrom(self.strings.plan(session))
        return plan


def to_rdd(frame: Any) -> Any:
    session = frame._session
    context = session.sparkContext
    query = proto.Plan(root=frame._plan.plan(session.client)).SerializeToString()
    streams = Node(context._server, "rows", query)
    # The query is bound to its views as they are now.
    context._server.ask("open", streams)
    as_bytes = session.conf.get("spark.sql.execution.pyspark.binaryAsBytes", "true").lower() == "true"
    return RDD(streams, context, NoOpSerializer()).flatMap(partial(InWorker("records:rows_of"), as_bytes))


def to_json(frame: Any, use_unicode: bool) -> Any:
    texts = frame.select(functions.to_json(functions.struct("*"))).rdd
    return texts.map(lambda row: row[0] if use_unicode else row[0].encode())


def from_rdd(
    session: Any, rdd: Any, schema: Any = None, samplingRatio: float | None = None, verifySchema: bool | None = None
) -> Any:
    if isinstance(schema, str):
        schema = session._parse_ddl(schema)
    if isinstance(schema, types.DataType):
        whole = isinstance(schema, types.StructType)
        if verifySchema is not False:
            verify: Any = types._make_type_verifier(schema, name=None if whole else "field value")
            rdd = rdd.map(lambda row: verify(row) or row)
        if not whole:
            schema, rdd = types.StructType().add("value", schema), rdd.map(lambda value: (value,))
    else:
        names = list(schema or ())
        schema = infer(session, rdd, samplingRatio, names)
        rdd = rdd.map(types._create_converter(schema))
        renamed = dict(enumerate(names))
        if len(names) > len(schema):
            raise ValueError(f"There are {len(names)} names for the {len(schema)} columns of the RDD's rows.")
        schema = types.StructType(
            [types.StructField(renamed.get(at, field.name), field.dataType) for at, field in enumerate(schema)]
        )
    streams = rdd.mapPartitions(partial(InWorker("records:streams_of"), schema))
    streams._bypass_serializer = True
    return DataFrame(Rows(streams._jrdd, schema), session)


def infer(session: Any, rdd: Any, ratio: float | None, names: list[str]) -> types.StructType:
    """Classic PySpark's inference, which needs only these settings of its session."""

    def setting(key: str) -> Any:
        return lambda: session.conf.get(f"spark.sql.pyspark.{key}.enabled", "false").lower() == "true"

    settings = SimpleNamespace(
        getConfs=lambda keys: [session.conf.get(key, None) for key in keys],
        inferDictAsStruct=setting("inferNestedDictAsStruct"),
        legacyInferArrayTypeFromFirstElement=setting("legacy.inferArrayTypeFromFirstElement"),
        legacyInferMapStructTypeFromFirstItem=setting("legacy.inferMapTypeFromFirstPair"),
    )
    classic: Any = pyspark.sql.SparkSession
    return classic._inferSchema(SimpleNamespace(_jconf=settings), rdd, ratio, list(names) or None)


def strings(rdd: Any) -> Any:
    texts = rdd.map(lambda line: (line.decode(errors="replace") if isinstance(line, bytes) else str(line),))
    return from_rdd(rdd.ctx._session, texts, types.StructType().add("value", types.StringType()), None, False)


def parse(reader: Any, rdd: Any, format: str | None = None, schema: Any = None) -> Any:
    """`spark.read.json`, `csv` and `xml` on an RDD of strings."""
    if format not in ("csv", "json", "xml"):
        raise TypeError("Only spark.read.csv, json and xml take an RDD.")
    if schema is not None:
        reader.schema(schema)
    details = proto.Parse(
        format=proto.Parse.ParseFormat.Value(f"PARSE_FORMAT_{format.upper()}"), options=reader._options
    )
    if reader._schema:
        is_json = reader._schema.startswith("{")
        declared = (types._parse_datatype_json_string if is_json else reader._client._parse_ddl)(reader._schema)
        details.schema.CopyFrom(pyspark_types_to_proto_types(declared))
    return DataFrame(Parsed(strings(rdd)._plan, details), reader._client)
