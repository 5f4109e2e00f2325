"""Arrow columns to and from pandas, and the checks on what vectorised functions return."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.sql.pandas import types as spark

from vonk_worker.values import is_variant

kinds = pa.types
Converter = Callable[[pd.Series], pd.Series]


def is_plain(kind: pa.DataType) -> bool:
    """Whether NumPy's form of this type is the one that Spark shows."""
    return kinds.is_integer(kind) or kinds.is_floating(kind) or kinds.is_boolean(kind) or kinds.is_string(kind)


def is_struct(kind: pa.DataType) -> bool:
    return kinds.is_struct(kind) and not is_variant(kind)


def in_zone(kind: pa.DataType, zone: str) -> pa.DataType:
    def member(field: pa.Field) -> pa.Field:
        return field.with_type(in_zone(field.type, zone))

    if kinds.is_map(kind):
        return pa.map_(member(kind.key_field), member(kind.item_field))
    if kinds.is_list(kind):
        return pa.list_(member(kind.value_field))
    if kinds.is_struct(kind):
        return pa.struct([member(field) for field in kind])
    return pa.timestamp("us", zone) if kinds.is_timestamp(kind) and kind.tz else kind


@cache
def inbound(kind: pa.DataType, zone: str) -> Converter:
    data_type = spark.from_arrow_type(kind, prefer_timestamp_ntz=True)
    return spark._create_converter_to_pandas(data_type, True, timezone=zone, struct_in_pandas="dict")


@cache
def outbound(kind: pa.DataType, zone: str) -> Converter:
    data_type = spark.from_arrow_type(kind, prefer_timestamp_ntz=True)
    return spark._create_converter_from_pandas(data_type, timezone=zone, error_on_duplicated_field_names=False)


def require(result: object, wanted: type, name: str) -> None:
    if not isinstance(result, wanted):
        raise TypeError(f"[UDF_RETURN_TYPE] The function must return {name}, and returned {type(result).__name__}.")


def positions(labels: list[Any], kind: pa.DataType, surplus: bool = False) -> list[int]:
    """Where each field is among a result's columns: by name, unless no label is a string."""
    names = [field.name for field in kind]
    if any(isinstance(label, str) for label in labels):
        missing = [name for name in names if name not in labels]
        extra = [] if surplus else [label for label in labels if label not in names]
        if missing or extra:
            raise RuntimeError(
                "[RESULT_COLUMN_NAMES_MISMATCH] The result's columns are not those of its schema."
                + (f" Missing: {', '.join(missing)}." if missing else "")
                + (f" Unexpected: {', '.join(map(str, extra))}." if extra else "")
            )
        return [labels.index(name) for name in names]
    if len(labels) < len(names) or (len(labels) > len(names) and not surplus):
        raise RuntimeError(
            f"[RESULT_COLUMN_SCHEMA_MISMATCH] The result has {len(labels)} columns, and its schema {len(names)}."
        )
    return list(range(len(names)))


def struct_of(members: list[pa.Array], kind: pa.DataType, rows: int) -> pa.Array:
    return pa.StructArray.from_arrays(members, fields=list(kind)) if members else pa.array([{}] * rows, kind)


def require_values(column: pa.Array, field: pa.Field) -> None:
    """The engine trusts a type that rules out nulls."""
    if column.null_count and not field.nullable:
        raise ValueError(f"[NOT_NULL_ASSERT_VIOLATION] The result has None in `{field.name}`, which is not nullable.")
    kind = field.type
    if kinds.is_nested(kind):
        present = column.drop_null() if column.null_count else column
        if kinds.is_struct(kind):
            for member, member_field in zip(present.flatten(), kind, strict=True):
                require_values(member, member_field)
        elif len(present):
            start, end = present.offsets[0].as_py(), present.offsets[-1].as_py()
            require_values(present.values[start:end], kind.field(0))


class Arrow:
    """What functions on Arrow data get and give. A `frame` is a struct column on Vonk's side."""

    def __init__(self, zone: str, safe: bool) -> None:
        self.zone = zone
        self.safe = safe

    def column(self, column: pa.Array) -> Any:
        # Vonk sends instants as UTC, and functions see them in the session's zone.
        kind = in_zone(column.type, self.zone)
        return column if kind == column.type else column.cast(kind)

    def argument(self, column: pa.Array) -> Any:
        return self.column(column)

    def frame(self, rows: pa.Array) -> Any:
        if not rows.type.num_fields:
            return pa.RecordBatch.from_struct_array(rows)
        return pa.record_batch([self.column(each) for each in rows.flatten()], [field.name for field in rows.type])

    def whole(self, rows: pa.Array) -> Any:
        return pa.Table.from_batches([self.frame(rows)])

    def key(self, column: pa.Array) -> Any:
        return self.column(column)[0]

    def from_column(self, result: Any, kind: pa.DataType) -> pa.Array:
        result = result.combine_chunks() if isinstance(result, pa.ChunkedArray) else result
        require(result, pa.Array, "a pyarrow.Array")
        return result if result.type == kind else result.cast(kind, safe=self.safe)

    def from_scalars(self, results: list[Any], kind: pa.DataType) -> pa.Array:
        return pa.concat_arrays([pa.array([], kind), *(self.from_column(pa.array([each]), kind) for each in results)])

    def from_frame(self, result: Any, kind: pa.DataType, partition: bool) -> pa.Array:
        """The function over a `partition` matches its first columns by position, and one over a group by name."""
        if not isinstance(result, pa.Table):
            require(result, pa.RecordBatch, "a pyarrow.Table or RecordBatch")
        if not result.num_columns and not result.num_rows:
            return pa.array([], kind)
        found = positions(list(range(result.num_columns)) if partition else result.schema.names, kind, partition)
        members = [self.from_column(result.column(at), field.type) for at, field in zip(found, kind, strict=True)]
        return struct_of(members, kind, result.num_rows)


class Pandas(Arrow):
    """The same for functions on pandas data."""

    def values(self, column: pa.Array) -> Any:
        if is_plain(column.type):
            return column.to_numpy(zero_copy_only=False, writable=True)
        series = column.to_pandas(date_as_object=True, coerce_temporal_nanoseconds=True)
        return inbound(column.type, self.zone)(series)

    def column(self, column: pa.Array) -> pd.Series:
        return pd.Series(self.values(column), copy=False)

    def argument(self, column: pa.Array) -> Any:
        return self.frame(column) if is_struct(column.type) else self.column(column)

    def frame(self, rows: pa.Array) -> pd.DataFrame:
        names = [field.name for field in rows.type]
        columns = dict(zip(names, map(self.values, rows.flatten()), strict=True))
        return pd.DataFrame(columns, copy=False) if names else pd.DataFrame(index=range(len(rows)))

    def whole(self, rows: pa.Array) -> pd.DataFrame:
        return self.frame(rows)

    def key(self, column: pa.Array) -> Any:
        return self.values(column[:1])[0]

    def from_column(self, result: Any, kind: pa.DataType) -> pa.Array:
        if is_struct(kind):
            return self.from_frame(result, kind, True)
        require(result, pd.Series, "a pandas.Series")
        return self.from_series(result, kind)

    def from_series(self, series: pd.Series, kind: pa.DataType) -> pa.Array:
        if isinstance(series.dtype, pd.CategoricalDtype):
            series = series.astype(object)
        if not is_plain(kind):
            series = outbound(kind, self.zone)(series)
        values = series.to_numpy() if isinstance(series.dtype, np.dtype) else series
        try:
            try:
                column = pa.array(values, kind, from_pandas=True, safe=self.safe)
            except pa.ArrowInvalid:
                column = pa.array(values, from_pandas=True)
            return super().from_column(column, kind)
        except (pa.ArrowException, OverflowError) as error:
            problem = TypeError if isinstance(error, TypeError) else ValueError
            label = "" if series.name is None else f" `{series.name}`"
            raise problem(f"The result{label} of dtype {series.dtype} cannot be returned as {kind}: {error}") from None

    def from_scalars(self, results: list[Any], kind: pa.DataType) -> pa.Array:
        series = pd.Series([*results, None], dtype=object)[:-1]
        return self.from_series(series.infer_objects() if kinds.is_temporal(kind) else series, kind)

    def from_frame(self, result: Any, kind: pa.DataType, partition: bool) -> pa.Array:
        """The function over a `partition` may return more columns than its schema has."""
        require(result, pd.DataFrame, "a pandas.DataFrame")
        if result.shape == (0, 0):
            return pa.array([], kind)
        found = positions(list(result.columns), kind, partition)
        if not len(result):
            return pa.array([], kind)
        columns = [column for _, column in result.items()]
        members = [self.from_series(columns[at], field.type) for at, field in zip(found, kind, strict=True)]
        return struct_of(members, kind, len(result))
