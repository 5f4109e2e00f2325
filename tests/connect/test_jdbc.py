"""JDBC against a real PostgreSQL server on loopback."""

import datetime
import os
import shutil
import socket
import subprocess
import tempfile
from decimal import Decimal
from pathlib import Path

import pytest
from pyspark.errors import PySparkException
from pyspark.sql import functions as F

PASSWORD = "hunter2-x"


class Postgres:
    def __init__(self, programs, port):
        self.programs = programs
        self.port = port
        self.url = f"jdbc:postgresql://127.0.0.1:{port}/postgres?user=postgres&password={PASSWORD}"

    def __call__(self, sql):
        """The lines that `sql` gives, with `|` between values."""
        command = [self.programs / "psql", "-XqAt", "-v", "ON_ERROR_STOP=1", "-h", "127.0.0.1", "-p", str(self.port)]
        environment = os.environ | {"PGUSER": "postgres", "PGPASSWORD": PASSWORD, "PGCLIENTENCODING": "UTF8"}
        return subprocess.check_output(command, input=sql, text=True, env=environment).splitlines()

    def read(self, spark, table=None, **options):
        return (
            spark.read.format("jdbc").options(url=self.url, **({"dbtable": table} if table else {}), **options).load()
        )


@pytest.fixture(scope="module")
def running_postgres():
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    found = [
        *on_path,
        *Path("/usr/lib/postgresql").glob("*/bin/initdb"),
        *Path("/").glob("*/*/opt/postgresql*/bin/initdb"),
    ]
    if not found:
        pytest.skip("PostgreSQL is not installed")
    programs = found[0].parent
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    # The server refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        Path(folder, "password").write_text(PASSWORD)

        def run(program, *arguments):
            subprocess.run([programs / program, "-D", "data", *arguments], cwd=folder, user=user, check=True)

        run("initdb", "-U", "postgres", "-A", "password", "--pwfile", "password", "-E", "UTF8", "--no-locale", "-N")
        run("pg_ctl", "-l", "log", "-o", f"-p {port} -h 127.0.0.1 -k '' -c fsync=off", "start")
        try:
            yield Postgres(programs, port)
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@pytest.fixture
def postgres(running_postgres):
    running_postgres("DROP SCHEMA public CASCADE; CREATE SCHEMA public; GRANT USAGE ON SCHEMA public TO PUBLIC")
    yield running_postgres
    assert running_postgres("SELECT relname FROM pg_class WHERE relname LIKE 'vonk%'") == []


def plan(frame):
    return frame._explain_string(mode="extended")


# PostgreSQL's type and a value of it, and the type and the text that Spark 4.1 reads.
TYPES = [
    ("bool", "t", "boolean", "true"),
    ("int2", "1", "smallint", "1"),
    ("int4", "2", "int", "2"),
    ("int8", "3", "bigint", "3"),
    ("float4", "1.1", "float", "1.1"),
    ("float8", "NaN", "double", "NaN"),
    ("numeric(10,2)", "12.34", "decimal(10,2)", "12.34"),
    ("numeric", "1.1234567890123456789012", "decimal(38,18)", "1.123456789012345679"),
    ("numeric(50,10)", "5.5", "decimal(38,0)", "6"),
    ("text", "é", "string", "é"),
    ("char(4)", "c", "string", "c   "),
    ("bytea", r"\x4142", "binary", "AB"),
    ("date", "1500-01-02", "date", "1500-01-02"),
    ("date", "infinity", "date", "9999-12-31"),
    ("timestamptz", "2020-01-02 03:04:05.123456+02", "timestamp", "2020-01-02 01:04:05.123456"),
    ("timetz", "03:04:05.123456+02", "timestamp", "1970-01-01 01:04:05.123"),
    ("interval", "1 day 2 hours", "string", "1 day 02:00:00"),
    ("uuid", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11", "string", "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"),
    ("jsonb", '{"a":1}', "string", '{"a": 1}'),
    ("inet", "10.0.0.1", "string", "10.0.0.1"),
    ("money", "1234.5", "string", "$1,234.50"),
    ("bit(1)", "1", "boolean", "true"),
    ("bit(4)", "1010", "binary", "1010"),
    ("mood", "calm", "string", "calm"),
    ("oid", "7", "decimal(20,0)", "7"),
    ("int4[]", "{1,NULL}", "array<int>", "[1, null]"),
    ("text[]", '{"a,b","NULL",NULL}', "array<string>", "[a,b, NULL, null]"),
    ("numeric(6,2)[]", "{1.5}", "array<decimal(6,2)>", "[1.50]"),
    ("int4[][]", "{{1,2},{3,4}}", "array<array<int>>", "[[1, 2], [3, 4]]"),
    ("timestamptz[]", "{2020-01-02 03:04:05+02}", "array<timestamp>", "[2020-01-02 01:04:05]"),
    ("bytea[]", r'{"\\x41"}', "array<binary>", "[A]"),
    ("mood[]", "{calm}", "array<string>", "[calm]"),
    ("bool[]", "{}", "array<boolean>", "[]"),
]


def test_types_are_read_as_spark_reads_them(spark, postgres):
    columns = ", ".join(f"c{i} {each[0]}" for i, each in enumerate(TYPES))
    values = ", ".join(f"'{each[1]}'" for each in TYPES)
    postgres(f"CREATE TYPE mood AS ENUM ('calm'); CREATE TABLE t ({columns}); INSERT INTO t VALUES ({values})")
    postgres("INSERT INTO t DEFAULT VALUES")
    frame = postgres.read(spark, "t")
    full, empty = frame.select([F.col(name).cast("string") for name in frame.columns]).collect()
    assert [(kind, text) for (_, kind), text in zip(frame.dtypes, full, strict=True)] == [each[2:] for each in TYPES]
    assert set(empty) == {None}


def test_what_is_written_comes_back(spark, postgres):
    frame = spark.sql(r"""
        SELECT true a, 1S b, 2 c, 3L d, 1.1F e, double('-inf') f, 12345678901234567890.123 g, x'00ff' h,
            'it\'s \\ "é"); DROP TABLE t; --' `odd "name"; --`, date'1500-01-02' i,
            timestamp'1500-01-02 03:04:05.123456' j, array(1, null) k, array(array('a"\\,', 'NULL', null)) l,
            array(x'5c') m, array(timestamp'2020-01-02 03:04:05.1') n, array(date'0044-03-15') o, array(1.1F) p""")
    frame = frame.union(spark.range(1).select([F.lit(None).cast(field.dataType) for field in frame.schema]))
    frame.write.jdbc(postgres.url, "t")
    back = postgres.read(spark, "t")
    assert back.dtypes == frame.dtypes
    assert (back.count(), back.exceptAll(frame).count()) == (2, 0)

    spark.sql("SELECT timestamp_ntz'2021-03-28 02:30:00' t").write.jdbc(postgres.url, "t", "overwrite")
    assert postgres.read(spark, "t", preferTimestampNTZ=True).first().t == datetime.datetime(2021, 3, 28, 2, 30)


@pytest.mark.parametrize(
    ("condition", "pushed"),
    [
        ("i > 1 AND n <= 2.5", True),
        ("NOT (i IN (1, 3) OR s IS NULL)", True),
        ("2 < i OR f > 1e308", True),
        ("i <=> 2", True),
        ("s = 'a'", True),
        ("s != 'a'", True),
        ("s < 'a'", True),
        ("s = 'x\\' OR 1=1 --'", True),
        ("startswith(s, '%') OR endswith(s, '_') OR contains(s, '!')", True),
        ("d >= date'2020-01-02' AND t < timestamp'2020-01-03 00:00:00'", True),
        ("NOT (i <=> 2)", False),
        ("c = 'a'", False),
        ("loose = 0.333333333333333333", False),
        ("s = 'a\\u0000'", False),
        ("length(s) = 1", False),
    ],
)
def test_a_filter_gives_the_same_rows_in_the_database(spark, postgres, condition, pushed):
    if postgres("SELECT 1 FROM pg_collation WHERE collprovider = 'i' LIMIT 1"):
        postgres("CREATE COLLATION folded (provider = icu, locale = 'und-u-ks-level2', deterministic = false)")
    else:
        postgres('CREATE COLLATION folded FROM "C"')
    postgres("""
        CREATE TABLE t (i int2, n numeric(4,1), f float8, s text COLLATE folded, c char(2), loose numeric,
            d date, t timestamptz);
        INSERT INTO t VALUES (1, 1, 'NaN', 'a', 'a', 1.0 / 3, '2020-01-01', '2020-01-01'),
            (2, 2.5, 0, 'A', 'a', 1, '2020-01-02', '2020-01-02'), (3, 3, 1, 'B', 'b', 2, 'infinity', '-infinity'),
            (4, 2, 1, 'x'' OR 1=1 --', 'b', 2, NULL, NULL), (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
            (5, 9, 2, '%b', 'b', 2, NULL, NULL)""")
    there = postgres.read(spark, "t").where(condition).select("i")
    here = postgres.read(spark, "t", pushDownPredicate=False).where(condition).select("i")
    assert there.collect() == here.collect()
    assert there.limit(1).collect() == here.limit(1).collect()
    assert ("?" in plan(there)) == pushed


def test_the_database_sees_only_the_columns_and_rows_that_are_needed(spark, postgres):
    postgres("CREATE VIEW v AS SELECT i, 1 / (3 - i) AS fails FROM generate_series(1, 5) i")
    view = postgres.read(spark, "v")
    assert [row.i for row in view.select("i").collect()] == [1, 2, 3, 4, 5]
    assert view.count() == 5
    assert len(view.where("i > 3").collect()) == 2
    assert len(view.limit(2).collect()) == 2
    with pytest.raises(PySparkException, match="division by zero"):
        view.collect()


def test_partitions_hold_every_row_once(spark, postgres):
    postgres(
        """CREATE TABLE t AS SELECT nullif(i, 0) AS "Id", date '2020-01-01' + i AS d FROM generate_series(0, 29) i"""
    )

    def sizes(frame):
        return [row[1] for row in sorted(frame.groupBy(F.spark_partition_id()).count().collect())]

    assert sizes(spark.read.jdbc(postgres.url, "t", "id", 5, 20, 3)) == [10, 5, 15]
    by_day = {"partitionColumn": "d", "lowerBound": "2020-01-01", "upperBound": "2020-01-31", "numPartitions": 2}
    assert sizes(postgres.read(spark, "t", **by_day)) == [15, 15]
    assert sizes(spark.read.jdbc(postgres.url, "t", predicates=['"Id" < 3 OR "Id" = 9', '"Id" > 28'])) == [3, 1]
    with pytest.raises(PySparkException, match="go together"):
        postgres.read(spark, "t", partitionColumn="d").count()


def test_queries_sessions_and_custom_types(spark, postgres):
    frame = postgres.read(
        spark,
        query="SELECT i, i / 2.0 AS half, current_setting('my.name') AS name FROM generate_series(1, 3) i -- all",
        sessionInitStatement="SET my.name = 'set'",
        customSchema="I string, half DECIMAL(3, 1)",
        fetchsize=2,
    )
    assert [tuple(row) for row in frame.where("i > '1'").collect()] == [
        ("2", Decimal("1.0"), "set"),
        ("3", Decimal("1.5"), "set"),
    ]


def test_save_modes(spark, postgres):
    def save(end, mode, **options):
        frame = spark.range(0, end, 1, 3).selectExpr("id", "string(id) AS s")
        frame.write.options(batchsize=2, **options).jdbc(postgres.url, "public.t", mode)
        return postgres("SELECT count(*) FROM t")

    assert save(5, "error", createTableColumnTypes="S VARCHAR(3)", tableComment="it's \\") == ["5"]
    assert postgres("SELECT obj_description('t'::regclass), pg_typeof(s) FROM t LIMIT 1") == [
        "it's \\|character varying"
    ]
    with pytest.raises(PySparkException, match="ALREADY_EXISTS"):
        save(5, "error")
    assert save(9, "ignore") == ["5"]
    assert save(2, "append", numPartitions=1) == ["7"]
    postgres("CREATE INDEX kept ON t (id)")
    assert save(3, "overwrite", truncate=True) == ["3"]
    assert postgres("SELECT to_regclass('kept')") == ["kept"]
    assert save(0, "overwrite", createTableOptions="WITH (fillfactor = 50)") == ["0"]
    assert postgres("SELECT to_regclass('kept'), reloptions FROM pg_class WHERE relname = 't'") == ["|{fillfactor=50}"]


@pytest.mark.parametrize("may_create", [True, False])
def test_a_failed_write_changes_nothing_and_a_table_may_overwrite_itself(spark, postgres, may_create):
    postgres("CREATE TABLE t (id int8 CHECK (id < 900), serial serial); INSERT INTO t (id) VALUES (1), (2)")
    postgres("DROP ROLE IF EXISTS clerk; CREATE ROLE clerk LOGIN PASSWORD 'x'; GRANT ALL ON t, t_serial_seq TO clerk")
    url = postgres.url if may_create else postgres.url.split("?")[0] + "?user=clerk&password=x"
    for mode in ("append", "overwrite"):
        with pytest.raises(PySparkException, match="t_id_"):
            spark.range(0, 1000, 1, 4).write.option("truncate", True).jdbc(url, "t", mode)
    with pytest.raises(PySparkException, match="DIVIDE_BY_ZERO"):
        spark.range(10).selectExpr("1 div (id - 9) AS id").write.option("truncate", not may_create).jdbc(
            url, "t", "overwrite"
        )
    assert postgres("SELECT id FROM t") == ["1", "2"]

    postgres.read(spark, "t").selectExpr("id * 10 AS ID").write.option("truncate", True).jdbc(url, "t", "overwrite")
    assert postgres("SELECT id FROM t ORDER BY 1") == ["10", "20"]


def test_tables_and_views_in_sql(spark, postgres):
    options = f"USING jdbc OPTIONS (url '{postgres.url}', dbtable 't', password '{PASSWORD}')"
    spark.sql(f"CREATE TABLE remote {options} AS SELECT 1 AS id, 'a' AS s")
    spark.sql(f"CREATE TEMPORARY VIEW nearby {options}")
    spark.sql("INSERT INTO nearby VALUES (2, 'b')")
    assert spark.sql("SELECT s FROM remote WHERE id = 2").first().s == "b"
    spark.sql("INSERT OVERWRITE remote SELECT id + 1, s FROM nearby")
    for statement in (
        "DESCRIBE EXTENDED remote",
        "DESCRIBE EXTENDED remote AS JSON",
        "SHOW CREATE TABLE remote",
        "SHOW TABLE EXTENDED LIKE 'remote'",
        "EXPLAIN EXTENDED SELECT * FROM remote, nearby",
        f"EXPLAIN EXTENDED CREATE TABLE other {options}",
        f"EXPLAIN EXTENDED CREATE TEMPORARY VIEW other {options}",
    ):
        assert PASSWORD not in str(spark.sql(statement).collect()), statement
    spark.sql("DROP TABLE remote")
    assert postgres("SELECT * FROM t ORDER BY 1") == ["2|a", "3|b"]


def test_passwords_are_in_no_plan_error_or_log(spark, postgres, tmp_path_factory):
    assert PASSWORD not in plan(postgres.read(spark, query="SELECT 1", password=PASSWORD))
    address = f"127.0.0.1:{postgres.port}"
    for url in (
        postgres.url,
        postgres.url.replace("user=postgres", "user=nobody"),
        f"jdbc:postgresql://{address}/a/b?password={PASSWORD}",
        f"jdbc:unheard://me:{PASSWORD}@{address}/db",
    ):
        with pytest.raises(PySparkException, match="FAILED_JDBC") as failure:
            spark.sql(f"CREATE TABLE t USING jdbc OPTIONS (password '{PASSWORD}', url '{url}', dbtable 'missing')")
        assert PASSWORD not in str(failure.value) + str([each.fragment() for each in failure.value.getQueryContext()])
    assert all(PASSWORD not in log.read_text() for log in tmp_path_factory.getbasetemp().glob("server*/server.log"))
