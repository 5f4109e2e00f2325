"""How far a plain scan of TPC-H's `lineitem` is from reading and decompressing its pages alone."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyarrow
import pyarrow.parquet

import answers
import engines
import inputs
from comparison import milliseconds

#: The columns of each scan, by how DuckDB stores them.
SCANS = {
    "Plain integers": ["l_orderkey", "l_partkey"],
    "Dictionary-coded": ["l_linenumber", "l_quantity", "l_shipdate", "l_shipmode"],
    "Plain decimals": ["l_extendedprice"],
    "Long strings": ["l_comment"],
}
HEADER = ["MB stored", "MB decompressed", "decompression alone, ms", "Vonk's scan, ms", "ratio"]
#: Scans are so short that the JIT needs several of them.
SCANS_PER_RUN = 3
# The types of Thrift's compact protocol that a page's header has.
TRUE, FALSE, I32, I64, BINARY, STRUCT = 1, 2, 5, 6, 8, 12


@dataclass(frozen=True)
class Page:
    file: Path
    start: int
    stored: int
    size: int


def varint(data: Iterator[int]) -> int:
    byte = next(data)
    return byte if byte < 0x80 else byte & 0x7F | varint(data) << 7


def integer_fields(data: Iterator[int]) -> list[int]:
    """Reads a Thrift struct, and returns its own integers. PyArrow does not say where pages lie."""
    found = []
    while tag := next(data):
        kind = tag & 0x0F
        if kind in (I32, I64):
            found.append(varint(data) >> 1)
        elif kind == BINARY:
            for _ in range(varint(data)):
                next(data)
        elif kind == STRUCT:
            integer_fields(data)
        elif kind not in (TRUE, FALSE):
            raise ValueError(f"A page's header has a field of the Thrift type {kind}")
    return found


def pages(file: Path) -> Iterator[tuple[str, Page]]:
    """Each page of a file, with the name of its column."""
    footer = pyarrow.parquet.read_metadata(file)
    with file.open("rb") as data:
        for group in map(footer.row_group, range(footer.num_row_groups)):
            for chunk in map(group.column, range(group.num_columns)):
                end = data.seek(chunk.dictionary_page_offset or chunk.data_page_offset) + chunk.total_compressed_size
                while data.tell() < end:
                    _, size, stored, *_ = integer_fields(iter(lambda: data.read(1)[0], None))
                    yield chunk.path_in_schema, Page(file, data.tell(), stored, size)
                    data.seek(stored, os.SEEK_CUR)


def decompress(share: list[Page]) -> None:
    """PyArrow lets go of the interpreter's lock for both steps, and its allocator reuses their buffers."""
    snappy = pyarrow.Codec("snappy")
    for page in share:
        with pyarrow.OSFile(str(page.file)) as file:
            file.seek(page.start)
            snappy.decompress(file.read_buffer(page.stored), page.size)


def decompress_on_all_cores(wanted: list[Page], pool: ThreadPoolExecutor) -> None:
    by_size = sorted(wanted, key=lambda page: page.size)
    list(pool.map(decompress, (by_size[core :: engines.CORES] for core in range(engines.CORES))))


def total(column: pyarrow.Field) -> str:
    """A cheap aggregate that needs every value, and that no statistics answer."""
    function = {pyarrow.string(): "bit_length", pyarrow.date32(): "day"}.get(column.type, "")
    return f"sum({function}({column.name}))"


def measure(scale: float, runs: int) -> tuple[list[list[object]], bool]:
    """The rows of a table under HEADER, and whether Vonk's answers are DuckDB's."""
    folder = inputs.tables(scale)["lineitem"]
    files = sorted(folder.glob("*.parquet"))
    schema = pyarrow.parquet.read_schema(files[0])
    located = [page for file in files for page in pages(file)]
    scans = {**SCANS, "All columns": schema.names}
    wanted = {label: [page for column, page in located if column in columns] for label, columns in scans.items()}

    def best(action: Callable[[], object]) -> float:
        return min(milliseconds(action) for _ in range(runs * SCANS_PER_RUN))

    # Before Vonk starts, as its compiler would take a share of the cores.
    with ThreadPoolExecutor(engines.CORES) as pool:
        floors = {label: best(partial(decompress_on_all_cores, wanted[label], pool)) for label in scans}
    rows: list[list[object]] = []
    right = True
    with engines.start("vonk-uncached") as engine:
        engine.add_table("lineitem", folder)
        for label, columns in scans.items():
            select = f"SELECT {', '.join(total(schema.field(column)) for column in columns)} FROM "
            scan = partial(engine.query, select + "lineitem")
            answer = answers.rows(scan())
            expected = answers.rows(engines.duckdb_query(select + inputs.quoted(folder / "*.parquet")))
            right &= answers.agree(answer, expected)
            whole = best(scan)
            sizes = sum(page.stored for page in wanted[label]) >> 20, sum(page.size for page in wanted[label]) >> 20
            rows.append([label, *sizes, round(floors[label]), round(whole), f"{whole / floors[label]:.2f}"])
    return rows, right
