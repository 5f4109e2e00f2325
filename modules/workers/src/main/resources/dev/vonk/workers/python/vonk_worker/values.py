"""Arrow columns to and from the Python objects of row-at-a-time functions, a column at a time."""

import array
import decimal
import math
from collections.abc import Callable, Sequence
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark.sql import types as spark

kinds = pa.types
NONE = type(None)


def is_variant(kind: pa.DataType) -> bool:
    return kinds.is_struct(kind) and any(b"variant" in (field.metadata or {}) for field in kind)


def each(convert: Callable[[Any], Any], values: Sequence[Any]) -> list[Any]:
    return [None if value is None else convert(value) for value in values]


def to_python(column: pa.Array, as_bytes: bool) -> list[Any]:
    kind = column.type
    if kinds.is_string(kind):
        try:
            return column.to_numpy(zero_copy_only=False).tolist()
        except (UnicodeError, pa.ArrowException):
            # A string that was cast from binary need not be UTF-8.
            return each(lambda raw: raw.decode(errors="replace"), to_python(column.view(pa.binary()), True))
    if kinds.is_binary(kind):
        values = column.to_numpy(zero_copy_only=False).tolist()
        return values if as_bytes else each(bytearray, values)
    if kinds.is_timestamp(kind):
        stamp = spark.TimestampType() if kind.tz else spark.TimestampNTZType()
        return each(stamp.fromInternal, to_python(column.cast(pa.int64()), as_bytes))
    if kinds.is_integer(kind) or kinds.is_floating(kind) or kinds.is_boolean(kind):
        filled = column.fill_null(pa.scalar(False).cast(kind)) if column.null_count else column
        values = filled.to_numpy(zero_copy_only=False).tolist()
    elif kinds.is_map(kind):
        entries = list(zip(*(to_python(part, as_bytes) for part in column.values.flatten()), strict=True))
        values = [dict(entries[start:end]) for start, end in pairwise(column.offsets.to_numpy().tolist())]
    elif kinds.is_list(kind):
        elements = to_python(column.values, as_bytes)
        values = [elements[start:end] for start, end in pairwise(column.offsets.to_numpy().tolist())]
    elif is_variant(kind):
        return each(lambda halves: spark.VariantVal(halves["value"], halves["metadata"]), column.to_pylist())
    elif kinds.is_struct(kind):
        names = [field.name for field in kind]
        members = [to_python(member, as_bytes) for member in column.flatten()]
        rows = zip(*members, strict=True) if members else [()] * len(column)
        values = [spark._create_row(names, row) for row in rows]
    else:
        return column.to_pylist()
    if column.null_count:
        for row in np.flatnonzero(column.is_null().to_numpy(zero_copy_only=False)).tolist():
            values[row] = None
    return values


def from_python(values: Sequence[Any], kind: pa.DataType, casts: bool) -> pa.Array:
    """As in Spark, a value of another type becomes null. With `casts`, for `useArrow`, it is cast or is an error."""
    found = set(map(type, values)) - {NONE}
    if any(issubclass(each_type, np.generic) for each_type in found):
        values = [value.item() if isinstance(value, np.generic) else value for value in values]
        found = set(map(type, values)) - {NONE}
    if kinds.is_nested(kind):
        return nested(values, kind, casts)
    if kinds.is_string(kind):
        return pa.array(values if found <= {str} else each(text if casts else java_text, values), kind)
    if kinds.is_timestamp(kind):
        stamp = spark.TimestampType() if kind.tz else spark.TimestampNTZType()
        return pa.array(each(stamp.toInternal, values), pa.int64()).cast(kind)
    if kinds.is_date(kind) and not casts:
        return pa.array(each(spark.DateType().toInternal, values), pa.int32()).cast(kind)
    if kinds.is_decimal(kind):
        return pa.array(each(lambda value: rounded(value, kind, casts), values), kind)
    if casts:
        try:
            return pa.array(values, kind)
        except (pa.ArrowInvalid, pa.ArrowTypeError):
            return pa.array(values).cast(kind)
    if kinds.is_integer(kind):
        if found <= {int}:
            try:
                return pa.array(values, pa.int64()).cast(kind, safe=False)
            except OverflowError:
                pass
        longs = each(lambda value: value if is_long(value) else None, values)
        return pa.array(longs, pa.int64()).cast(kind, safe=False)
    if kinds.is_binary(kind):
        return pa.array(only((bytes, bytearray, str), values), kind)
    if kinds.is_floating(kind):
        return pa.array(values if found <= {float} else only(float, values), kind)
    if kinds.is_boolean(kind):
        return pa.array(values if found <= {bool} else only(bool, values), kind)
    return pa.nulls(len(values)) if kinds.is_null(kind) else pa.array(values, kind)


def only(accepted: type | tuple[type, ...], values: Sequence[Any]) -> list[Any]:
    return [value if isinstance(value, accepted) else None for value in values]


def is_long(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and -(2**63) <= value < 2**63


def nested(values: Sequence[Any], kind: pa.DataType, casts: bool) -> pa.Array:
    if kinds.is_struct(kind):
        names = [field.name for field in kind]
        if not names:
            return pa.array(each(lambda _: {}, values), kind)
        rows = [(None,) * len(names) if value is None else members_of(value, names) for value in values]
        columns = list(zip(*rows, strict=True)) or [()] * len(names)
        members = [from_python(column, field.type, casts) for column, field in zip(columns, kind, strict=True)]
        return pa.StructArray.from_arrays(members, fields=list(kind), mask=nulls(values))
    accepted = only(dict if kinds.is_map(kind) else (list, tuple, array.array, np.ndarray), values)
    if casts:
        for value, kept in zip(values, accepted, strict=True):
            if value is not kept:
                raise TypeError(f"A {type(value).__name__} cannot be returned as {kind}.")
    present = [value for value in accepted if value is not None]
    ends = accumulate(0 if value is None else len(value) for value in accepted)
    # A null offset marks a null row.
    offsets = pa.array([0, *ends], pa.int32(), mask=np.array([*(value is None for value in accepted), False]))
    elements = list(chain.from_iterable(present))
    if kinds.is_list(kind):
        return pa.ListArray.from_arrays(offsets, from_python(elements, kind.value_type, casts), type=kind)
    keys = from_python(elements, kind.key_type, casts)
    if keys.null_count:
        raise ValueError(f"[NULL_MAP_KEY] A key of a returned map is None, or is no {kind.key_type}.")
    items = from_python([item for value in present for item in value.values()], kind.item_type, casts)
    return pa.MapArray.from_arrays(offsets, keys, items).cast(kind)


def nulls(values: Sequence[Any]) -> pa.Array:
    return pa.array([value is None for value in values], pa.bool_())


def members_of(value: Any, names: list[str]) -> Sequence[Any]:
    if isinstance(value, (tuple, list)):
        if len(value) != len(names):
            raise ValueError(f"The result has {len(value)} values, and its type has {len(names)}: {', '.join(names)}.")
        return value
    if not isinstance(value, dict) and not hasattr(value, "__dict__"):
        raise ValueError(f"A {type(value).__name__} cannot be returned as a struct. Return a tuple, a Row or a dict.")
    members = value if isinstance(value, dict) else vars(value)
    return [members.get(name) for name in names]


def rounded(value: Any, kind: pa.DataType, casts: bool) -> decimal.Decimal | None:
    if not isinstance(value, decimal.Decimal):
        if casts:
            raise TypeError(f"A {type(value).__name__} cannot be returned as a decimal. Return a Decimal.")
        return None
    context = decimal.Context(kind.precision, decimal.ROUND_HALF_EVEN if casts else decimal.ROUND_HALF_UP, traps=[])
    result = value.quantize(decimal.Decimal(1).scaleb(-kind.scale), context=context)
    if casts and result.is_nan() and not value.is_nan():
        raise ValueError(f"{value} does not fit DECIMAL({kind.precision}, {kind.scale}).")
    return None if result.is_nan() else result


def text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def java_text(value: object) -> str:
    """Spark makes the string from the Java object that the result has become."""
    match value:
        case None:
            return "null"
        case list():
            return "[" + ", ".join(map(java_text, value)) + "]"
        case dict():
            return "{" + ", ".join(f"{java_text(key)}={java_text(item)}" for key, item in value.items()) + "}"
        case float() if not math.isfinite(value):
            return str(decimal.Decimal(value))
        case float() if value != 0 and not 1e-3 <= abs(value) < 1e7:
            digits, power = f"{decimal.Decimal(repr(value)).normalize():E}".split("E")
            return f"{digits if '.' in digits else digits + '.0'}E{int(power)}"
        case _:
            return text(value)
