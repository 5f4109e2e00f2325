"""Compares what engines answer and write."""

import math
from decimal import Decimal
from pathlib import Path
from typing import Any

from engines import duckdb_query
from inputs import quoted

Rows = list[tuple[object, ...]]


def rows(table: Any) -> Rows:
    """A PyArrow table's rows with every number as a float, as engines differ in their numeric types."""
    columns = [[float(v) if isinstance(v, int | Decimal) else v for v in column.to_pylist()] for column in table]
    return sorted(zip(*columns, strict=True), key=sort_key)


def sort_key(row: tuple[object, ...]) -> list[str]:
    return [f"{value:.2f}" if isinstance(value, float) else repr(value) for value in row]


def agree(left: Rows, right: Rows) -> bool:
    """Numbers may differ in the sixth decimal, where Spark rounds a quotient, and as sums of doubles do."""

    def same(a: object, b: object) -> bool:
        if isinstance(a, float) and isinstance(b, float):
            return math.isclose(a, b, rel_tol=1e-10, abs_tol=1e-6)
        return a == b

    return len(left) == len(right) and all(
        len(a) == len(b) and all(map(same, a, b)) for a, b in zip(left, right, strict=True)
    )


def fingerprint(folder: Path) -> Rows:
    """The count and a hash of all rows in a folder of Parquet files, whatever the order of rows and columns."""
    files = quoted(folder / "**" / "*.parquet")
    columns = ", ".join(f"{name}::VARCHAR" for name in sorted(duckdb_query(f"FROM {files} LIMIT 0").column_names))
    return rows(duckdb_query(f"SELECT count(*), sum(hash({columns}))::VARCHAR FROM {files}"))
