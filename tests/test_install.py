"""Each way of installing Vonk runs the main job, from a folder outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from conftest import check_retail_report

pytestmark = pytest.mark.slow

ROOT = Path(__file__).resolve().parent.parent
JOB = ROOT / "examples/retail_report.py"
NOBODY = 65534


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    for name in ("PYSPARK_PYTHON", "PYSPARK_DRIVER_PYTHON", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)


def output(*command, cwd=None, user=None, **variables):
    done = subprocess.run(command, cwd=cwd, user=user, capture_output=True, text=True, env=os.environ | variables)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    return done.stdout


def starts_from_its_cache(vonk, home, **options):
    """With its own Java, and so with none of the machine's."""
    text = output(vonk, "sql", "SELECT 6 * 7", VONK_JAVA_OPTS="-Xlog:class+load,library", **options)
    assert "|42 " in text and f"{home}/runtime/lib/" in text
    return "dev.vonk.app.Main source: shared objects file" in text


def dates(folder):
    """What a start-up cache is checked against, from JDK 25.0.4 on."""
    return {jar.name: jar.stat().st_mtime for jar in folder.glob("*.jar")}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive") / "with a space"
    archive = output(ROOT / "scripts/archive", folder).strip()
    output("tar", "-xzf", archive, "-C", folder)
    return Path(archive.removesuffix(".tar.gz"))


class TestArchive:
    def test_the_main_job_through_a_link(self, unpacked):
        Path("vonk").symlink_to(unpacked / "bin/vonk")
        check_retail_report(output("./vonk", "submit", "--python", sys.executable, JOB, "10000"))
        assert starts_from_its_cache("./vonk", unpacked)

    def test_copied_without_its_dates_and_started_twice_at_once(self, unpacked, tmp_path):
        home = shutil.copytree(unpacked, tmp_path / "moved", copy_function=shutil.copy)
        launches = [subprocess.Popen([home / "bin/vonk", "sql", "SELECT 1"], stdout=subprocess.PIPE) for _ in range(2)]
        assert all(b"|1  |" in launch.communicate()[0] for launch in launches)
        assert starts_from_its_cache(home / "bin/vonk", home) and dates(home / "lib") == dates(unpacked / "lib")

    @pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to run as a user who does not own the files")
    def test_where_the_user_cannot_write(self, unpacked):
        with tempfile.TemporaryDirectory() as shared:
            os.chmod(shared, 0o755)
            home = shutil.copytree(unpacked, Path(shared, "vonk"), copy_function=shutil.copy)
            vonk, cache = home / "bin/vonk", Path(shared, "cache")
            options = {"user": NOBODY, "cwd": shared, "XDG_CACHE_HOME": str(cache)}
            assert "|1  |" in output(vonk, "sql", "SELECT 1", **options)

            cache.mkdir()
            os.chown(cache, NOBODY, NOBODY)
            output("bash", "-c", '"$0" --version & "$0" --version && wait $!', vonk, **options)
            assert starts_from_its_cache(vonk, home, **options)
            [copy] = (cache / "vonk/jars").iterdir()
            assert dates(copy) == dates(unpacked / "lib") and len(os.listdir(copy)) == len(dates(copy))
            assert f"{copy}/vonk-app.jar" in output(vonk, "-V", VONK_JAVA_OPTS="-Xlog:arguments", **options)

    def test_every_library_has_its_licence(self, unpacked):
        index = (unpacked / "licenses/README.md").read_text()
        listed = {"-".join(found) for found in re.findall(r"(?m)^\| [^:|]+:([^:]+):(\S+) ", index)}
        assert listed == {jar.stem for jar in unpacked.glob("lib/*.jar") if not jar.name.startswith("vonk-")}
        assert "Apache Software Foundation" in next(unpacked.glob("licenses/avro-*/META-INF/NOTICE")).read_text()
        assert "CLASSPATH" in (unpacked / "runtime/legal/java.base/LICENSE").read_text()

    def test_the_runtime_serves_a_library_that_is_loaded_on_use(self, unpacked):
        script = "CREATE TABLE t USING orc AS SELECT * FROM range(10); SELECT sum(id) AS total FROM t"
        assert output(unpacked / "bin/vonk", "sql", "--format", "csv", script) == "total\n45\n"

    def test_the_runtime_serves_a_users_jar(self, unpacked, jdk):
        source = ROOT / "examples/java-project/src/main/java/RetailReport.java"
        output(jdk / "bin/javac", "-cp", f"{unpacked}/lib/*", "-d", "classes", source)
        output(jdk / "bin/jar", "--create", "--file", "job.jar", "--main-class", "RetailReport", "-C", "classes", ".")
        check_retail_report(output(unpacked / "bin/vonk", "submit", "job.jar", "10000"))

    def test_the_runtime_serves_spark_executors(self, unpacked):
        query = "SELECT count(DISTINCT id % 1000) AS keys FROM range(0, 100000, 1, 4)"
        cluster = ["--master", "local-cluster[1,1,1024]"]
        assert output(unpacked / "bin/vonk", "sql", *cluster, "--format=csv", query, JAVA_HOME="") == "keys\n1000\n"

    def test_the_runtime_serves_the_web_ui(self, unpacked):
        command = [unpacked / "bin/vonk", "serve", "--port=0", "--ui-port=0", "--no-auth", "--until-input-ends"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
            site = next(line for line in server.stdout if "web UI" in line).split()[-1]
            direct = build_opener(ProxyHandler({}))
            assert b"<html" in direct.open(site).read()
            nodes = [{"width": 9, "height": 9, "group": 0, "inputs": inputs} for inputs in ([1], [])]
            layout = Request(
                f"{site}api/layout", json.dumps({"nodes": nodes}).encode(), {"Content-Type": "application/json"}
            )
            assert len(json.load(direct.open(layout))["edges"]) == 1


@pytest.mark.parametrize("source", ["wheel", "folder", "git"])
def test_pip(source, tmp_path):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("the checkout is no git repository")
    output(sys.executable, "-m", "venv", "env")
    tools = tmp_path / "env/bin"
    if source == "wheel":
        output(tools / "pip", "wheel", "--no-deps", ROOT)
    what = {"wheel": next(tmp_path.glob("*.whl"), None), "folder": ROOT, "git": f"git+file://{ROOT}"}[source]
    output(tools / "pip", "install", what, "pytest")

    # With an empty cache, to show that nothing more is installed.
    check_retail_report(output(tools / "vonk", "submit", JOB, "10000", XDG_CACHE_HOME=str(tmp_path / "cache")))
    assert not list(tmp_path.glob("cache/**/pyspark"))
    assert starts_from_its_cache(tools / "vonk", next(tmp_path.glob("env/lib/*/site-packages/vonk/home")))
    Path("test_mine.py").write_text("def test_count(spark):\n    assert spark.range(3).count() == 3\n")
    assert "1 passed" in output(tools / "pytest", "test_mine.py")


def test_the_maven_artifact(tmp_path, jdk):
    repository = tmp_path / "repository"
    deploy = ["-Prelease", "-Dmaven.test.skip=true", f"-DaltDeploymentRepository=folder::{repository.as_uri()}"]
    output("mvn", "-q", "-B", *deploy, "-pl", "modules/engine", "-am", "deploy", cwd=ROOT, JAVA_HOME=jdk)
    for kind, entry in ("sources", "dev/vonk/sql/functions.java"), ("javadoc", "dev/vonk/sql/Dataset.html"):
        [jar] = repository.glob(f"dev/vonk/vonk-engine/*/*-{kind}.jar")
        assert entry in zipfile.ZipFile(jar).namelist()

    # Maven keeps what it fetches, and this Vonk must not end up in the user's local repository.
    project = shutil.copytree(ROOT / "examples/java-project", tmp_path / "project")
    places = [f"-Dvonk.repository={repository.as_uri()}", f"-Dmaven.repo.local={tmp_path / 'local'}"]
    run = ["compile", "exec:java", "-Dexec.args=10000"]
    check_retail_report(output("mvn", "-q", "-B", *places, *run, cwd=project, JAVA_HOME=jdk))
