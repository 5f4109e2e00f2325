"""What notebooks and shells show of a query."""

import time
from io import StringIO

from pyspark.sql.connect.shell.progress import Progress


def reports_of(spark, action):
    reports = []
    spark.registerProgressHandler(
        lambda stages, inflight_tasks, operation_id, done: done or reports.append((stages, inflight_tasks))
    )
    action()
    return reports


def test_a_long_query_reports_its_tasks_and_the_bytes_it_has_read(spark, tmp_path):
    def slowly(batches):
        for batch in batches:
            time.sleep(0.1)
            yield batch

    spark.range(0, 600, 1, 6).write.csv(str(tmp_path / "numbers"))
    spark.conf.set("spark.sql.files.maxPartitionBytes", "1k")
    spark.conf.set("spark.connect.progress.reportInterval", "20ms")
    numbers = spark.read.schema("id long").csv(str(tmp_path / "numbers"))
    reports = reports_of(spark, numbers.mapInArrow(slowly, "id long").collect)

    assert any(running and stages[0].num_completed_tasks < stages[0].num_tasks for stages, running in reports)
    bar = StringIO()
    Progress(output=bar, enabled=True).update_ticks(*reports[-1])
    assert "100.00% Complete" in bar.getvalue() and "Scanned 2.2 KiB" in bar.getvalue()


def test_an_interval_of_zero_sends_none(spark):
    spark.conf.set("spark.connect.progress.reportInterval", "0")
    assert reports_of(spark, spark.range(10**7).selectExpr("sum(hash(id))").collect) == []


def test_a_notebook_gets_a_table_once_it_asks_for_eager_evaluation(spark):
    frame = spark.range(5)
    assert frame._repr_html_() is None
    spark.conf.set("spark.sql.repl.eagerEval.enabled", "true")
    spark.conf.set("spark.sql.repl.eagerEval.maxNumRows", "2")
    html = frame._repr_html_()
    assert html.count("<td>") == 2 and "only showing top 2 rows" in html
