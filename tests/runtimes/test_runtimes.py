"""Runtimes, workspaces and libraries, through `./vonk`. Libraries come from repositories in the test's folder."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import VONK, free_port, listens, older_java
from packages import artifact, r_package, wheel
from processes import eventually
from pyspark.errors import PySparkException

HERE = Path(__file__).parent
OVERFLOW = "SELECT 2147483647 + 1 AS n"
# The runtime's own would be a large download.
OWN_PACKAGES = '[settings]\n"spark.vonk.python.defaultPackages" = false\n'
UDF_JOB = """import shout
from pyspark.sql import SparkSession, functions as F
def loud():
    import shout
    return shout.loud()
print(shout.loud(), SparkSession.builder.getOrCreate().range(1).select(F.udf(loud)()).first()[0])
"""
FROM_DRIVER = "CREATE TEMPORARY VIEW t USING jdbc OPTIONS (url 'jdbc:tiny:', dbtable 't'); SELECT * FROM t"
LOUD = "import volume\ndef loud(): return 'volume-' + volume.VERSION\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    subprocess.run([VONK, "--version"], check=True, capture_output=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.delenv("VONK_WORKSPACE", raising=False)


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A folder of wheels that is all that pip may use."""
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    Path("vonk.toml").write_text(OWN_PACKAGES)
    Path("job.py").write_text(UDF_JOB)
    wheel(tmp_path / "index", "volume", "1.0")
    return tmp_path / "index"


def run(*arguments, **options):
    return subprocess.run([VONK, *arguments], capture_output=True, text=True, timeout=900, **options)


def output(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def failure(*arguments):
    done = run(*arguments)
    assert done.returncode == 1, done.stdout
    return done.stderr


def value(query, *arguments, **options):
    return output("sql", "--format", "csv", *arguments, query, **options).split()[-1]


def files():
    return Path("vonk.toml").read_text(), Path("vonk.lock").read_text()


def driver_files(jdk):
    subprocess.run([jdk / "bin/javac", "-d", ".", HERE / "TinyDriver.java"], check=True)
    return {
        "TinyDriver.class": Path("TinyDriver.class").read_bytes(),
        "META-INF/services/java.sql.Driver": "TinyDriver",
    }


def test_a_switch_reaches_the_next_session_and_not_a_running_one(start_server):
    Path("vonk.toml").write_text('runtime = "1.1"\n[settings]\nspark.sql.session.timeZone = "Asia/Tokyo"\n')
    server = start_server()
    running = server.session()
    assert running.sql(OVERFLOW).first().n == -2147483648
    output("runtime", "use", "2.0")
    following = server.session()
    with pytest.raises(PySparkException, match="ARITHMETIC_OVERFLOW"):
        following.sql(OVERFLOW).first()
    assert running.sql(OVERFLOW).first().n == -2147483648
    assert (running.version, following.version) == ("3.5.7", "4.1.2")
    assert following.conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"
    with pytest.raises(PySparkException, match="CANNOT_MODIFY_STATIC_CONFIG"):
        running.conf.set("spark.vonk.runtime", "2.0")
    # A view keeps the runtime that it was made under.
    running.sql(f"CREATE VIEW wrapped AS {OVERFLOW} WHERE 1 ! IN (2)")
    assert following.table("wrapped").first().n == -2147483648


def test_a_conflict_fails_the_switch_by_name_and_the_old_environment_works(index):
    # Runtime 2.0 pins a newer pandas than 1.1, except for the Pythons that 1.1's was never built for.
    if sys.version_info >= (3, 13):
        pytest.skip("The runtimes pin the same packages for Python 3.13 and later")
    wheel(index, "shout", "1.0", LOUD, ["volume", "pandas>=2.3", "pyspark"])
    output("library", "add", "shout")
    before = files()
    assert '"shout==1.0",\n  "volume==1.0"' in before[1] and str(index) not in before[1]
    said = failure("runtime", "use", "1.1")
    assert re.search(r"LIBRARY_CONFLICT.*pandas==2\.2\.3.*shout\W+1\.0 depends on pandas>=2\.3", said, re.DOTALL), said
    assert files() == before
    shutil.rmtree(index)
    assert output("submit", "job.py") == "volume-1.0 volume-1.0\n"


def test_the_workspace_holds_in_its_folders_and_the_command_line_overrides_it():
    output("runtime", "use", "1.0")
    Path("inner").mkdir()
    assert value(f"CREATE TABLE t AS {OVERFLOW}; SELECT n FROM t", cwd="inner") == "-2147483648"
    assert list(Path("spark-warehouse/t").glob("*.parquet")) and not Path("spark-warehouse/t/_delta_log").exists()
    assert value(f"CREATE TABLE d AS {OVERFLOW}; SELECT n FROM d", "--runtime", "1.1") == "-2147483648"
    assert Path("spark-warehouse/d/_delta_log").exists()
    assert "ARITHMETIC_OVERFLOW" in failure("sql", "--runtime", "2.0", OVERFLOW)


@pytest.mark.slow
def test_list_and_show():
    assert [line[:5] for line in output("runtime", "list").splitlines()] == ["  1.0", "  1.1", "* 2.0"]
    shown = output("runtime", "show", "1.1")
    for fact in (
        "3.5.7",
        "deletionVectors",
        "Java  ",
        "pandas==2.2.3",
        "postgresql:42",
        "arrow 2",
        "ansi.enabled=false",
    ):
        assert fact in shown
    assert "1.0, 1.1, 2.0" in failure("runtime", "use", "3")
    assert not Path("vonk.toml").exists()


@pytest.mark.slow
def test_a_setting_that_the_new_runtime_lacks_is_reported_and_comes_back():
    old = "spark.sql.legacy.parquet.int96RebaseModeInWrite"
    query = "SET spark.sql.parquet.int96RebaseModeInWrite"
    Path("vonk.toml").write_text(f'runtime = "1.1"\n[settings]\n"{old}" = "LEGACY"\n')
    switched = run("runtime", "use", "2.0")
    assert switched.returncode == 0 and old in switched.stderr and "not applied" in switched.stderr
    assert value(query).endswith(",CORRECTED")
    output("runtime", "use", "1.1")
    assert value(query).endswith(",LEGACY")


@pytest.mark.slow
@pytest.mark.parametrize("tool", ["pip", "uv"])
def test_python_libraries_keep_their_locked_versions(index, tool, monkeypatch):
    if tool == "uv":
        if not shutil.which("uv"):
            pytest.skip("uv is not installed")
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        Path("uv.toml").write_text(f'no-index = true\nfind-links = ["{index}"]\n')
    own = wheel(Path("my files"), "shout", "1.0", LOUD, ["volume"])
    output("library", "add", own)
    (installer,) = Path("cache").rglob("volume-1.0.dist-info/INSTALLER")
    assert installer.read_text().strip() == tool
    wheel(index, "volume", "2.0")
    wheel(index, "other", "1.0")
    wheel(index, "picky", "3.0", needs=["volume>=3"])
    output("library", "add", "other")
    output("runtime", "use", "1.1")
    assert f'python = ["{own}", "other"]' in files()[0]
    # As on another machine.
    shutil.rmtree("cache")
    assert output("submit", "job.py") == "volume-1.0 volume-1.0\n"
    assert output("submit", "--packages", "volume>=2,<3", "job.py") == "volume-2.0 volume-2.0\n"
    assert "LIBRARY_NOT_AVAILABLE" in failure("library", "add", "absent")
    assert re.search(r"LIBRARY_CONFLICT.*numpy", failure("library", "add", "numpy<1.20"), re.DOTALL)
    assert "volume>=3" in failure("library", "add", "picky")
    output("library", "remove", "shout")
    assert output("library", "list") == "Python\n  other\n    locked: other==1.0\n"
    assert "No module named 'shout'" in failure("submit", "job.py")


@pytest.mark.slow
def test_a_servers_workers_get_the_libraries_of_their_own_session(index, start_server):
    def volume(spark):
        spark.udf.register("volume", lambda: __import__("volume").VERSION)
        return spark.sql("SELECT volume()").first()[0]

    output("library", "add", "volume")
    server = start_server()
    running = server.session()
    assert volume(running) == "1.0"
    wheel(index, "volume", "2.0")
    output("library", "add", "volume")
    assert (volume(server.session()), volume(running)) == ("2.0", "1.0")


@pytest.mark.slow
def test_a_notebook_gets_the_workspace(index):
    output("library", "add", wheel(index, "shout", "1.0", LOUD, ["volume"]))
    output("runtime", "use", "1.1")
    cells = f"import vonk\nspark = vonk.session()\n{UDF_JOB}print(spark.sql('{OVERFLOW}').first().n)"
    environment = os.environ | {"PYTHONPATH": str(VONK.parent / "python")}
    done = subprocess.run([sys.executable, "-c", cells], env=environment, capture_output=True, text=True, timeout=600)
    assert done.stdout == "volume-1.0 volume-1.0\n-2147483648\n", done.stderr


@pytest.mark.slow
def test_a_runtimes_default_packages_come_with_the_first_python_job():
    output("runtime", "use", "1.1")
    assert value("SELECT 1") == "1" and not list(Path("cache").rglob("pandas"))
    Path("job.py").write_text(
        "import delta, pandas\nfrom pyspark.sql import SparkSession, functions as F\n"
        "spark = SparkSession.builder.getOrCreate()\n"
        "seen = F.pandas_udf(lambda ids: ids.map(lambda _: __import__('pandas').__version__), 'string')\n"
        "print(pandas.__version__, spark.range(1).select(seen('id')).toPandas().iat[0, 0])"
    )
    pinned = "2.2.3" if sys.version_info < (3, 13) else "2.3.3"
    first, second = run("submit", "job.py"), run("submit", "job.py")
    assert first.stdout == second.stdout == f"{pinned} {pinned}\n", first.stderr
    assert "Installing" in first.stderr and "Installing" not in second.stderr


@pytest.mark.slow
def test_a_jdbc_driver_comes_with_what_it_needs(tmp_path, monkeypatch, jdk):
    repository = tmp_path / "repository"
    Path(".m2").mkdir()
    mirror = f"<mirror><id>ours</id><mirrorOf>*</mirrorOf><url>{repository.as_uri()}</url></mirror>"
    Path(".m2/settings.xml").write_text(f"<settings><mirrors>{mirror}</mirrors></settings>")
    monkeypatch.setenv("VONK_JAVA_OPTS", f"-Duser.home={tmp_path}")
    artifact(repository, "number", "1", {"number": "41"})
    jar = artifact(repository, "driver", "1", driver_files(jdk), [("number", "[1,3)")])
    query = FROM_DRIVER

    assert "No JDBC driver" in failure("sql", query)
    assert value(query, "--packages", f"{jar},example:number:1") == "41"
    assert value(f"SET spark.jars.packages = example:driver:1,io.delta:delta-spark_2.13:4.0.0; {query}") == "41"
    output("library", "add", "example:driver:1")
    before = files()
    assert '"example:number:1"' in before[1] and str(tmp_path) not in before[1]
    artifact(repository, "number", "3", {"number": "43"})
    artifact(repository, "picky", "1", needs=[("number", "[3]")])
    shutil.rmtree(".m2/repository")
    said = failure("library", "add", "example:picky:1")
    assert all(word in said for word in ("LIBRARY_CONFLICT", "example:picky", "example:number", "[1,3)")), said
    assert files() == before
    # The range would now give a newer one.
    artifact(repository, "number", "2", {"number": "42"})
    shutil.rmtree(".m2/repository")
    assert value(query) == "41"
    output("library", "remove", "example:driver")
    assert "No JDBC driver" in failure("sql", query)


@pytest.mark.slow
def test_libraries_and_the_runtime_reach_executors(index, tmp_path, jdk):
    jar = artifact(tmp_path, "driver", "1", driver_files(jdk) | {"number": "41"})
    output("library", "add", jar, wheel(index, "shout", "1.0", LOUD, ["volume"]))
    Path("job.py").write_text(
        f"{UDF_JOB}table = SparkSession.active().read.jdbc('jdbc:tiny:', 't')\n"
        "print(table.selectExpr('CAST(n AS INT) + 2147483647').first()[0])\n"
    )
    printed = output("submit", "--runtime", "1.1", "--master", "local-cluster[1,1,1024]", "job.py")
    assert printed == "volume-1.0 volume-1.0\n-2147483608\n"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r_packages_reach_the_job_and_its_workers(tmp_path, monkeypatch, start_server):
    repository = tmp_path / "repository"
    Path("profile").write_text(f"options(repos = c(ours = '{repository.as_uri()}'))\n")
    monkeypatch.setenv("R_PROFILE_USER", str(tmp_path / "profile"))
    r_package(repository, "volume", "1.0")
    own = r_package(tmp_path / "mine", "shout", "1.0", "loud <- function() volume::volume_version()", "volume")
    Path("job.R").write_text(
        "library(SparkR)\nsparkR.session()\ncat(shout::loud(), unlist(spark.lapply(1, function(x) shout::loud())))\n"
    )
    output("library", "add", own)
    before = files()
    assert '"volume==1.0",\n  "shout==1.0"' in before[1] and str(tmp_path) not in before[1]
    r_package(repository, "volume", "2.0")
    r_package(repository, "picky", "1.0", imports="volume (>= 2.0)")
    said = failure("library", "add", "r:volume==1.0", "r:picky")
    assert "LIBRARY_CONFLICT" in said and "picky 1.0 needs volume (>= 2.0), but volume is at 1.0" in said, said
    assert files() == before
    shutil.rmtree("cache")
    assert output("submit", "job.R") == "1.0 1.0"
    assert "locked: volume==2.0" in output("library", "add", "r:picky")
    # Plain R, with the packages that `submit` has installed.
    (ours,) = Path("cache").resolve().glob("vonk/r/*/R/lib")
    environment = os.environ | {"R_LIBS": str(ours), "VONK_LAUNCHER": str(VONK)}
    plain = subprocess.run(["Rscript", "job.R"], env=environment, capture_output=True, text=True, timeout=600)
    assert plain.stdout == "2.0 2.0", plain.stderr
    # A server's client has its own packages, and its workers have the workspace's.
    port = free_port()
    start_server("--r-port", str(port), token="sesame")
    eventually(lambda: listens(port))
    session = f"library(vonk); sparkR.session(remote = 'vonk://localhost:{port}/;token=sesame')"
    client = ["Rscript", "-e", f"{session}; cat(unlist(spark.lapply(1, function(x) shout::loud())))"]
    remote = subprocess.run(client, env=environment, capture_output=True, text=True, timeout=600)
    assert remote.stdout == "2.0", remote.stderr


@pytest.mark.slow
def test_spark_3_5_gives_what_runtime_1_gives():
    """`SqlFilesTest` holds runtime 1.0 to the files that are checked here."""
    packages = Path(os.environ.get("VONK_TEST_SPARK_3_PACKAGES", VONK.parent / "target/spark-3.5.7"))
    if not packages.exists():
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--target", packages, "pyspark==3.5.7"], check=True
        )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SPARK_")}
    environment |= {"PYTHONPATH": str(packages), "SPARK_HOME": str(packages / "pyspark"), "TZ": "UTC"}
    environment |= {"JAVA_HOME": str(older_java()), "SPARK_LOCAL_IP": "127.0.0.1"}
    recorded = Path("spark35.sql")
    recorded.write_text(f"{OVERFLOW};\n")
    recorder = [sys.executable, VONK.parent / "scripts/record_sql_results.py"]
    subprocess.run([*recorder, recorded], env=environment, check=True)
    assert recorded.read_text().split()[-1] == value(OVERFLOW, "--runtime", "1.1") == "-2147483648"
    assert "ARITHMETIC_OVERFLOW" in failure("sql", "--runtime", "2.0", OVERFLOW)
    subprocess.run([*recorder, "--check"], env=environment, check=True)
