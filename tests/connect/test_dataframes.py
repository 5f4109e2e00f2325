"""The DataFrame verbs, SQL, views, files and the catalog."""

import pytest
from pyspark.errors import AnalysisException
from pyspark.sql import functions as F


@pytest.fixture
def people(spark):
    rows = [(1, "Ada", 36, 10), (2, "Bo", None, 20), (3, "Cy", 51, 10), (4, "Di", 29, None)]
    return spark.createDataFrame(rows, "id INT, name STRING, age INT, team INT")


@pytest.fixture
def teams(spark):
    return spark.createDataFrame([(10, "red"), (30, "blue")], "team INT, colour STRING")


def rows(df):
    return [tuple(row) for row in df.collect()]


def first_column(df):
    return [row[0] for row in df.collect()]


def test_select_and_filter(people):
    chosen = people.where((people.age > 30) & (F.col("name") != "Cy")).select(
        "name", people.age + 1, F.expr("id * 2 x")
    )
    assert chosen.columns == ["name", "(age + 1)", "x"]
    assert rows(chosen) == [("Ada", 37, 2)]


def test_column_operators(people):
    columns = [
        F.when(people.age < 30, "young").when(people.age < 50, "middle").otherwise("other"),
        people.id.isin(1, 4),
        people.age.isNull(),
        people.team.eqNullSafe(10),
        people.name.startswith("A"),
        (-people.id).cast("string"),
        people.name.try_cast("int"),
    ]
    assert rows(people.select(*columns).limit(2)) == [
        ("middle", True, False, True, True, "-1", None),
        ("other", False, True, False, False, "-2", None),
    ]


def test_adding_renaming_and_dropping_columns(people):
    changed = people.withColumns({"age": people.age * 2, "a.b": F.lit(1)}).withColumnRenamed("name", "who")
    assert changed.drop("team", people.id).columns == ["who", "age", "a.b"]
    assert rows(changed.select("age", "`a.b`").toDF("x", "y").limit(1)) == [(72, 1)]
    assert people.alias("p").select("p.*").columns == people.columns


def test_sort_offset_and_limit(people):
    assert first_column(people.orderBy("age")) == [2, 4, 1, 3]
    assert first_column(people.orderBy(people.age.desc_nulls_first()).offset(1).limit(2)) == [3, 1]


def test_aggregates(people):
    summary = people.groupBy("team").agg(F.count("*"), F.avg("age"), F.count_distinct("name")).orderBy("team")
    assert summary.columns == ["team", "count(1)", "avg(age)", "count(DISTINCT name)"]
    assert rows(summary) == [(None, 1, 29.0, 1), (10, 2, 43.5, 2), (20, 1, None, 1)]
    assert people.count() == 4


@pytest.mark.parametrize(
    ("how", "count"), [("inner", 2), ("left", 4), ("right", 3), ("full", 5), ("semi", 2), ("anti", 2)]
)
def test_joins(people, teams, how, count):
    assert people.join(teams, "team", how).count() == count
    assert people.join(teams, people.team == teams.team, how).count() == count


def test_a_column_belongs_to_its_dataframe_in_a_self_join(people):
    older = people.select("id", "age").where("age > 40").alias("older")
    younger = people.select("id", "age").where("age < 30").alias("younger")
    assert rows(older.join(younger, older.age > younger.age).select(younger.id, older.id)) == [(4, 3)]


def test_set_operations(spark):
    low, high = spark.range(3), spark.range(2, 5)
    assert first_column(low.union(high)) == [0, 1, 2, 2, 3, 4]
    assert low.union(high).distinct().count() == 5
    assert first_column(low.intersect(high)) == [2]
    assert sorted(first_column(low.subtract(high))) == [0, 1]
    assert rows(low.limit(1).unionByName(high.limit(1).toDF("x"), allowMissingColumns=True)) == [(0, None), (None, 2)]


def test_drop_duplicates_and_partitioning(people):
    assert people.dropDuplicates(["team"]).count() == 3
    assert sorted(first_column(people.repartition(3, "team").repartition(2).coalesce(1))) == [1, 2, 3, 4]


def test_subqueries(people, teams):
    assert first_column(people.where(people.age == people.select(F.max("age")).scalar())) == [3]
    assert sorted(first_column(people.where(people.team.isin(teams.select("team"))))) == [1, 3]
    matching = teams.alias("t").where(F.col("t.team") == F.col("p.team").outer())
    assert sorted(first_column(people.alias("p").where(~matching.exists()))) == [2, 4]


def test_a_plan_hundreds_of_calls_deep(spark):
    df = spark.range(2).withColumn("c0", F.col("id"))
    for i in range(1, 320):
        df = df.withColumn(f"c{i}", F.col(f"c{i - 1}") + 1)
    assert first_column(df.select("c319")) == [319, 320]


def test_empty_results_keep_their_columns(people):
    nobody = people.where("id < 0")
    assert nobody.collect() == []
    assert list(nobody.toPandas().columns) == people.columns
    assert nobody.isEmpty() and not people.isEmpty()


def test_show(people, capsys):
    people.select("name", "age").limit(2).show()
    assert capsys.readouterr().out == "+----+----+\n|name| age|\n+----+----+\n| Ada|  36|\n|  Bo|NULL|\n+----+----+\n\n"


def test_explain_and_other_questions(spark, people, capsys):
    people.where("id > 1").explain(True)
    assert "== Physical Plan ==" in capsys.readouterr().out
    for mode, mark in [("formatted", "\n(1) "), ("cost", "sizeInBytes"), ("codegen", "Generated code:")]:
        people.where("id > 1").explain(mode)
        assert mark in capsys.readouterr().out
    measured = spark.sql("EXPLAIN ANALYZE SELECT * FROM {people}", people=people).first()[0]
    assert "rows: 4" in measured
    assert people.isLocal() and not spark.range(1).isLocal()
    assert not people.isStreaming
    assert spark.version.startswith("4.1.")


def test_sql_sees_views_and_dataframe_arguments(spark, people, teams):
    people.createOrReplaceTempView("people")
    query = spark.sql("SELECT name FROM people JOIN {teams} USING (team) ORDER BY name", teams=teams)
    assert first_column(query) == ["Ada", "Cy"]
    assert spark.table("people").count() == 4


def test_a_sql_command_runs_once(spark):
    created = spark.sql("CREATE TEMPORARY VIEW one AS SELECT 1 AS a")
    assert spark.catalog.dropTempView("one")
    assert created.collect() == []
    assert not spark.catalog.tableExists("one")
    assert rows(spark.sql("SET my.key = 7")) == [("my.key", "7")]


def test_catalog(spark, people):
    people.createTempView("people")
    assert [(table.name, table.isTemporary) for table in spark.catalog.listTables()] == [("people", True)]
    assert spark.catalog.tableExists("PEOPLE") and spark.catalog.getTable("people").tableType == "TEMPORARY"
    assert [column.dataType for column in spark.catalog.listColumns("people")] == ["int", "string", "int", "int"]
    assert spark.catalog.currentDatabase() == "default"


def test_parquet_out_and_in(spark, people, tmp_path):
    path = str(tmp_path / "people")
    people.write.partitionBy("team").parquet(path)
    appending = people.write.mode("append").partitionBy("team").option("path", path)
    with pytest.raises(AnalysisException, match="holds plain files"):
        appending.save()
    appending.format("parquet").save()
    assert (tmp_path / "people" / "team=10").is_dir()
    assert rows(spark.read.parquet(path).distinct().orderBy("id")) == rows(people)
    assert spark.read.schema("name STRING").option("path", path).load(format="parquet").count() == 8
