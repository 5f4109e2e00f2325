"""`./vonk` as users run it: from another folder, through pipes, and on a terminal."""

import csv
import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pexpect
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import check_retail_report
from pyspark.sql.connect.session import SparkSession

ROOT = Path(__file__).resolve().parent.parent
VONK = ROOT / "vonk"
ENDLESS = "SELECT max(id % 7) FROM range(1000000000000000)"
PATIENCE = 60
PROGRESS = r"\[[#.]{30}\] \d+% \d+ s"


@pytest.fixture(scope="module", autouse=True)
def built():
    subprocess.run([VONK, "--version"], check=True)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PYSPARK_DRIVER_PYTHON", sys.executable)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("SPARK_CONNECT_AUTHENTICATE_TOKEN", raising=False)


def run(*arguments, launcher=VONK, stdin="", **variables):
    return subprocess.run(
        [launcher, *arguments], input=stdin, capture_output=True, encoding="utf-8", env=os.environ | variables
    )


def output(*arguments, **options):
    done = run(*arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def start(*arguments, launcher=VONK):
    pipe = subprocess.PIPE
    return subprocess.Popen([launcher, *arguments], stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, text=True)


@pytest.fixture
def terminal():
    children = []

    def spawn(*arguments):
        children.append(pexpect.spawn(str(VONK), list(arguments), encoding="utf-8", timeout=PATIENCE))
        return children[-1]

    yield spawn
    for child in children:
        child.close(force=True)


def exit_code(child):
    child.expect(pexpect.EOF)
    return child.wait()


def job(source):
    Path("job.py").write_text("import sys, time\nfrom pyspark.sql import SparkSession\n" + source)
    return "job.py"


class TestSql:
    def test_a_table_says_when_it_leaves_rows_out(self):
        assert output("sql", "--max-rows", "2", "SELECT id FROM range(5)") == (
            "+---+\n|id |\n+---+\n|0  |\n|1  |\n+---+\nonly showing top 2 rows\n"
        )

    def test_a_plan_keeps_its_lines(self):
        lines = output("sql", "EXPLAIN SELECT count(*) FROM range(9) WHERE id > 2").splitlines()
        assert lines[0] == "== Physical Plan =="
        assert "Range" in lines[-1]

    def test_csv_quotes_and_tells_null_from_empty(self):
        query = r"""SELECT 'a,"b"' AS `x,y`, 'c\nd' AS t, '' AS t, NULL AS n, 1.50 AS d, X'00FF' AS b"""
        assert output("sql", "--format", "csv", query) == '"x,y",t,t,n,d,b\n"a,""b""","c\nd","",,1.50,AP8=\n'

    def test_json_keeps_types_and_nesting(self):
        row = {
            "text": 'é"\\\n\x01',
            "long": 2**63 - 1,
            "flag": True,
            "none": None,
            "list": [1.5, None],
            "struct": {"inner": [{"a": "b"}]},
        }
        table = pa.Table.from_pylist([row]).set_column(3, "none", pa.array([None], pa.int32()))
        pq.write_table(table.append_column("map", pa.array([[(1, 2)]], pa.map_(pa.int32(), pa.int32()))), "t.parquet")
        query = "SELECT *, CAST('NaN' AS DOUBLE) AS nan, DATE '2025-01-31' AS day FROM parquet.`t.parquet`"
        assert json.loads(output("sql", "--format", "json", query)) == row | {
            "map": {"1": 2},
            "nan": "NaN",
            "day": "2025-01-31",
        }

    def test_csv_holds_all_rows_in_order(self):
        text = output("sql", "--format", "csv", "SELECT id FROM range(50000) ORDER BY id DESC")
        assert [int(row["id"]) for row in csv.DictReader(io.StringIO(text))] == list(range(49999, -1, -1))

    def test_rows_are_streamed_until_the_reader_leaves(self):
        with start("sql", "--format", "json", "SELECT id FROM range(1000000000000000)") as process:
            assert process.stdout.readline() == '{"id":0}\n'
            process.stdout.close()
            assert (process.wait(PATIENCE), process.stderr.read()) == (141, "")

    def test_a_script_stops_at_its_first_error_and_shows_the_place(self):
        done = run("sql", "--format", "csv", stdin="SELECT 1 AS a;\nSELECT 2 +* 3;\nSELECT 4 AS b")
        assert (done.returncode, done.stdout) == (1, "a\n1\n")
        assert "PARSE_SYNTAX_ERROR" in done.stderr and "line 2, column" in done.stderr
        assert "\tat " not in done.stderr

    def test_a_stack_trace_is_given_on_request(self):
        assert "\tat dev.vonk." in run("sql", "--stack-trace", "SELECT nothing").stderr

    def test_a_file_as_windows_saves_it(self):
        script = "\ufeff-- note\nCREATE TEMP VIEW v AS SELECT 'é\nb' AS t;\nSELECT * FROM v;\n"
        Path("q.sql").write_text(script, encoding="utf-8", newline="\r\n")
        assert output("sql", "--format", "json", "-f", "q.sql") == '{"t":"é\\nb"}\n'

    def test_sql_may_begin_with_a_comment_and_settings_apply(self):
        query = "-- five past\nSELECT CAST('x' AS INT) AS n"
        assert output("sql", "--conf", "spark.sql.ansi.enabled=false", "--format=json", query) == '{"n":null}\n'

    def test_deep_nesting_has_room(self):
        assert output("sql", "--format", "csv", stdin=f"SELECT {' + '.join(['1'] * 1500)} AS n") == "n\n1500\n"

    def test_ctrl_c_cancels_a_query_that_shows_progress(self, terminal):
        child = terminal("sql", ENDLESS)
        child.expect(PROGRESS)
        child.sendintr()
        child.expect("OPERATION_CANCELED")
        assert exit_code(child) == 130

    def test_the_shell_reads_several_lines_survives_errors_and_remembers(self, terminal):
        shell = terminal("sql")
        for line, answer in [
            ("SELECT nothing;", "UNRESOLVED_COLUMN"),
            (ENDLESS + ";", PROGRESS),
            ("\x03", "OPERATION_CANCELED"),
            ("SELECT 6 * 7 AS `a;\r!`,\r'\\\\';", r"\|42 +\|\\ +\|"),
        ]:
            if line == "\x03":
                shell.sendintr()
            else:
                shell.expect("vonk> ")
                shell.sendline(line)
            shell.expect(answer)
        shell.expect("vonk> ")
        shell.sendline("exit")
        assert exit_code(shell) == 0
        assert Path("state/vonk").stat().st_mode & 0o077 == 0

        shell = terminal("sql")
        shell.expect("vonk> ")
        shell.send("\x12" + "6 * 7" + "\r")
        shell.expect(r"\|42 +\|\\ +\|")
        shell.expect("vonk> ")
        shell.send("SELECT unfinished")
        shell.expect("unfinished")
        shell.sendintr()
        shell.expect("vonk> ")
        shell.sendeof()
        assert exit_code(shell) == 0


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 2, "Usage: vonk"),
        (["sql", "--formt"], 2, "Unknown option"),
        (["sql", "--memory", "lots", "SELECT 1"], 2, "not 'lots'"),
        (["sql", "-f", "wide.sql", "SELECT 1"], 2, "not both"),
        (["sql", "-f", "absent.sql"], 1, "absent.sql: there is no such file"),
        (["sql", "-f", "wide.sql"], 1, "wide.sql: it is not UTF-8"),
        (["sql", "--conf", "spark.sql.ansi.enabled=perhaps", "SELECT 1"], 1, "INVALID_CONF_VALUE"),
        (["serve", "--tls-key", "key.pem"], 2, "both --tls-cert and --tls-key"),
        (["submit", "absent.py"], 1, "absent.py: there is no such file"),
        (["submit", "--python", "./absent", os.devnull], 1, "cannot run ./absent"),
    ],
)
def test_mistakes_are_named(arguments, code, message):
    Path("wide.sql").write_text("SELECT 1", encoding="utf-16")
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr and "\tat " not in done.stderr


def test_serve_prints_an_address_that_works_only_with_its_token():
    with start("serve", "--port", "0") as server:
        try:
            address = re.search(r"(sc://localhost:\d+)/;token=\w{32,}", server.stdout.readline())
            spark = SparkSession(address[0])
            assert spark.range(3).count() == 3
            stranger = SparkSession(address[1])
            with pytest.raises(Exception, match="UNAUTHENTICATED"):
                stranger.conf.get("spark.sql.ansi.enabled")
            spark.stop()
        finally:
            server.terminate()
        assert server.stderr.read() == ""


class TestSubmit:
    def test_the_example(self):
        check_retail_report(output("submit", ROOT / "examples" / "retail_report.py", "10000"))

    def test_a_job_keeps_its_builder_arguments_modules_and_exit_code(self):
        Path("sibling.py").write_text("CODE = 7")
        script = job("""
import sibling
builder = SparkSession.builder.master("local[*]").appName("mine").config("spark.sql.session.timeZone", "Asia/Tokyo")
spark = builder.getOrCreate()
print(sys.argv, spark.conf.get("spark.sql.session.timeZone"), spark.conf.get("mine"), spark.range(4).count(), input())
sys.exit(sibling.CODE)
""")
        done = run("submit", "--conf", "mine=1", script, "--memory", "all", "--help", "@é", stdin="typed")
        assert (done.returncode, done.stderr) == (7, "")
        assert done.stdout == "['job.py', '--memory', 'all', '--help', '@é'] Asia/Tokyo 1 4 typed\n"

    def test_a_traceback_begins_in_the_job(self):
        done = run("submit", job("1 / 0"))
        assert done.returncode == 1
        assert re.findall(r'File "(.*?)"', done.stderr) == ["job.py"]

    CLEANS_UP = """
spark = SparkSession.builder.getOrCreate()
try:
    print("waiting", flush=True)
    time.sleep(600)
except KeyboardInterrupt:
    time.sleep(0.3)
    sys.exit(spark.range(9).count())
"""

    def test_ctrl_c_reaches_the_job_once_and_the_server_stays_up(self, terminal):
        child = terminal("submit", job(self.CLEANS_UP))
        child.expect("waiting")
        child.sendintr()
        assert exit_code(child) == 9

    @pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 9), (signal.SIGTERM, 143)])
    def test_signals_are_passed_on(self, sent, code):
        with start("submit", job(self.CLEANS_UP)) as process:
            assert process.stdout.readline() == "waiting\n"
            process.send_signal(sent)
            assert process.wait(PATIENCE) == code

    def test_a_python_without_the_client_gets_one_and_keeps_its_packages(self):
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", "bare"], check=True)
        (next(Path("bare").glob("lib/*/site-packages")) / "mine.py").write_text("SIZE = 5")
        script = job("import mine\nprint(SparkSession.builder.getOrCreate().range(mine.SIZE).count())")
        first = run("submit", "--python", "bare/bin/python", script)
        assert first.stdout == "5\n" and "Installing the Python packages" in first.stderr, first.stderr
        assert output("submit", "--python", "bare/bin/python", script) == "5\n"


class TestLauncher:
    def test_through_a_link_in_the_c_locale_with_another_java_home(self):
        Path("bin").mkdir()
        Path("bin/vonk").symlink_to(os.path.relpath(VONK, "bin"))
        Path("old/bin").mkdir(parents=True)
        Path("old/bin/javac").touch(0o755)
        Path("old/release").write_text('JAVA_VERSION="25.0.2"\n')
        pq.write_table(pa.table({"stad": ["Zürich"]}), "données.parquet")
        query = "SELECT stad, '日本' AS land FROM parquet.`données.parquet`"
        text = output("sql", "--format", "csv", query, launcher="bin/vonk", LC_ALL="C", JAVA_HOME="old")
        assert text == "stad,land\nZürich,日本\n"

    def test_bash_completes_commands_and_options(self):
        script = r"""eval "$("$0" completion)"; COMP_WORDS=(vonk "$@") COMP_CWORD=$# COMP_LINE="vonk $*"
            $(complete -p vonk | sed 's/.*-F \([^ ]*\).*/\1/'); echo "${COMPREPLY[*]}" """
        assert run("-c", script, VONK, "sub", launcher="bash").stdout == "submit\n"
        assert run("-c", script, VONK, "sql", "--form", launcher="bash").stdout == "--format\n"

    def test_memory_leaves_room_beside_the_heap(self):
        flags = output("sql", "--memory", "300m", "SELECT 1", VONK_JAVA_OPTS="-XX:+PrintCommandLineFlags")
        assert f"-XX:MaxHeapSize={150 << 20} " in flags

    @pytest.mark.skipif("VONK_SKIP_TRAINING" in os.environ, reason="needs the start-up caches")
    @pytest.mark.parametrize("arguments", [["sql", "SELECT 1"], ["serve", "--help"]])
    def test_classes_come_from_the_start_up_cache(self, arguments):
        loaded = output(*arguments, "--memory", "40g", VONK_JAVA_OPTS="-Xlog:class+load")
        assert "picocli.CommandLine source: shared objects file" in loaded
        assert ("io.grpc." in loaded) == (arguments[0] == "serve")
        assert " org.jline." not in loaded

    @pytest.mark.slow
    def test_building_again_spares_a_running_server(self, tmp_path):
        copy = tmp_path / "a copy"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns("target", ".git"))
        launcher, current = copy / "vonk", copy / "target/launcher/current"
        launches = [start("sql", "--format", "csv", "SELECT 1", launcher=launcher) for _ in range(3)]
        assert [launch.communicate() for launch in launches] == [("1\n1\n", "")] * 3
        [first] = current.parent.glob("build-*")
        assert (first / "sql.aot").exists()

        queries = next(copy.glob("modules/app/src/main/resources/**/queries.sql"))
        with start("serve", "--port", "0", launcher=launcher) as server:
            try:
                address = server.stdout.readline().split()[-1]
                for _ in range(2):
                    before = current.read_text()
                    queries.write_text("a training run that fails")
                    assert output("sql", "--format", "csv", "SELECT 2", launcher=launcher) == "2\n2\n"
                    assert current.read_text() != before
                spark = SparkSession(address)
                assert spark.range(3).count() == 3 and first.exists()
                spark.stop()
            finally:
                server.terminate()

        (copy / "modules/data/src/main/java/Broken.java").write_text("broken")
        done = run("--version", launcher=launcher)
        assert done.returncode == 1 and "Broken.java" in done.stderr
