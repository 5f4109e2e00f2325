"""Vonk, Apache Spark and delta-rs change one Delta table in turn. After each step all must read what a model has."""

import itertools
import random
from collections import Counter

import pyarrow as pa
import pytest
from deltalake import DeltaTable, QueryBuilder, write_deltalake

SCHEMA = pa.schema([("id", pa.int64()), ("part", pa.string()), ("n", pa.int64())])
PARTS = ["a", "b c", "d", None]
KEYS = 40


def condition(dice, table=""):
    """As SQL, and as a function of a row."""
    k, part = dice.randrange(2, 6), dice.choice(PARTS[:-1])
    return dice.choice(
        [
            (f"{table}id % {k} = 1", lambda row: row[0] % k == 1),
            (f"{table}id < {3 * k}", lambda row: row[0] < 3 * k),
            (f"{table}part = '{part}'", lambda row: row[1] == part),
            (f"{table}n > {15 * k}", lambda row: row[2] is not None and row[2] > 15 * k),
            (f"({table}part IS NULL OR {table}n IS NULL)", lambda row: None in row),
        ]
    )


def some_rows(dice):
    keys = dice.sample(range(KEYS), dice.randrange(5, 20))
    return [(key, dice.choice(PARTS), None if dice.random() < 0.15 else dice.randrange(100)) for key in keys]


def values(rows):
    cells = ", ".join("(" + ", ".join("NULL" if cell is None else repr(cell) for cell in row) + ")" for row in rows)
    return f"SELECT bigint(col1) AS id, string(col2) AS part, bigint(col3) AS n FROM VALUES {cells}"


def arrow(rows):
    return pa.table(list(zip(*rows, strict=True)), SCHEMA)


# An operation gives its SQL, the same for delta-rs, and the rows that it leaves.


def append(dice, model):
    rows = some_rows(dice)
    return f"INSERT INTO $t {values(rows)}", lambda t: write_deltalake(t, arrow(rows), mode="append"), model + rows


def replace(dice, model):
    part = dice.choice(PARTS[:-1])
    rows, where = [(key, part, n) for key, _, n in some_rows(dice)], f"part = '{part}'"
    return (
        f"INSERT INTO $t REPLACE WHERE {where} {values(rows)}",
        lambda t: write_deltalake(t, arrow(rows), mode="overwrite", predicate=where),
        [row for row in model if row[1] != part] + rows,
    )


def delete(dice, model):
    where, holds = condition(dice)
    return f"DELETE FROM $t WHERE {where}", lambda t: t.delete(where), [row for row in model if not holds(row)]


def update(dice, model):
    (where, holds), part = condition(dice), dice.choice(PARTS[:-1])
    return (
        f"UPDATE $t SET n = id + 7, part = '{part}' WHERE {where}",
        lambda t: t.update({"n": "id + 7", "part": f"'{part}'"}, predicate=where),
        [(row[0], part, row[0] + 7) if holds(row) else row for row in model],
    )


def merge(dice, model):
    rows = some_rows(dice)
    (gone, is_gone), (changed, is_changed) = condition(dice, "t."), condition(dice, "s.")
    (stale, is_stale), sweeps = condition(dice, "t."), dice.random() < 0.5
    by_key, keys = {row[0]: row for row in rows}, {row[0] for row in model}
    after = [row for row in rows if row[0] not in keys]
    for row in model:
        match = by_key.get(row[0])
        if not match:
            after.append((*row[:2], 0) if sweeps and is_stale(row) else row)
        elif not is_gone(row):
            after.append(match if is_changed(match) else row)

    def in_rust(table):
        merger = table.merge(arrow(rows), "t.id = s.id", source_alias="s", target_alias="t")
        merger = merger.when_matched_delete(gone).when_matched_update_all(changed).when_not_matched_insert_all()
        (merger.when_not_matched_by_source_update({"n": "0"}, stale) if sweeps else merger).execute()

    sql = f"""MERGE INTO $t t USING ({values(rows)}) s ON t.id = s.id
        WHEN MATCHED AND {gone} THEN DELETE WHEN MATCHED AND {changed} THEN UPDATE SET *
        WHEN NOT MATCHED THEN INSERT *"""
    return sql + f" WHEN NOT MATCHED BY SOURCE AND {stale} THEN UPDATE SET n = 0" * sweeps, in_rust, after


def compact(_, model):
    return "OPTIMIZE $t", lambda t: t.optimize.compact(), model


def tuples(table):
    return list(zip(*(column.to_pylist() for column in table.columns), strict=True))


class Session:
    def __init__(self, name, spark, path):
        self.name, self.spark, self.path = name, spark, path

    def run(self, sql, _):
        return self.spark.sql(sql.replace("$t", f"delta.`{self.path}`"))

    def rows(self):
        return tuples(self.run("SELECT * FROM $t", None).toArrow())

    def changes(self):
        feed = self.spark.read.options(readChangeFeed=True, startingVersion=0).load(self.path, "delta")
        return tuples(feed.select(*SCHEMA.names, "_change_type").toArrow())


class Rust:
    name = "delta-rs"

    def __init__(self, path):
        self.path = path

    def run(self, _, action):
        action(DeltaTable(self.path))

    def rows(self):
        query = QueryBuilder().register("t", DeltaTable(self.path)).execute("SELECT id, part, n FROM t")
        return tuples(pa.table(query.read_all()))

    def changes(self):
        feed = DeltaTable(self.path).load_cdf(starting_version=0, columns=[*SCHEMA.names, "_change_type"])
        return tuples(pa.table(feed.read_all()))


def take_turns(sessions, folder, seed, operations):
    """The seed's lowest bits choose deletion vectors and partitions. Each program gets each operation."""
    dice, path = random.Random(seed), str(folder)
    programs = [*(Session(name, spark, path) for name, spark in sessions.items()), Rust(path)]
    model = some_rows(dice)
    programs[0].run(
        f"""CREATE TABLE $t USING delta {"PARTITIONED BY (part)" * (seed >> 1 & 1)} TBLPROPERTIES (
            delta.enableDeletionVectors = {bool(seed & 1)}, delta.enableChangeDataFeed = true,
            delta.checkpointInterval = 4) AS {values(model)}""",
        None,
    )
    rounds = zip(*(dice.sample(operations, len(operations)) for _ in programs), strict=True)
    for step, (writer, operation) in enumerate(zip(itertools.cycle(programs), itertools.chain(*rounds))):
        sql, in_rust, model = operation(dice, model)
        writer.run(sql, in_rust)
        for reader in programs:
            assert Counter(reader.rows()) == Counter(model), f"{reader.name} at step {step}, by {writer.name}: {sql}"
    for reader in programs:
        total = Counter()
        for *row, kind in reader.changes():
            total[tuple(row)] += 1 if kind in ("insert", "update_postimage") else -1
        assert total == Counter(model), f"the change data feed in {reader.name}"


ALL = [append, replace, delete, update, merge, merge, compact]


@pytest.mark.parametrize("seed", range(4))
def test_with_delta_rs(spark, tmp_path, seed):
    take_turns({"Vonk": spark}, tmp_path, seed, ALL)


def test_with_spark_and_delta_rs(spark, apache_spark, tmp_path):
    take_turns({"Vonk": spark, "Spark": apache_spark}, tmp_path, 5, [delete, merge])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8, 12))
def test_with_spark_and_delta_rs_at_length(spark, apache_spark, tmp_path, seed):
    take_turns({"Vonk": spark, "Spark": apache_spark}, tmp_path, seed, ALL)
