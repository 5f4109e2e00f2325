"""The R package in real R. Its own tests are the .R files beside this one; these are about its processes."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from processes import eventually, runs

ROOT = Path(__file__).resolve().parents[2]
VONK = ROOT / "vonk"
START = "suppressPackageStartupMessages(library(SparkR))\nsparkR.session()\n"
STUCK = """
stuck <- function(x) {
  system("sleep 600 & echo $! > child", wait = FALSE)
  while (!isTRUE(file.size("child") > 0)) Sys.sleep(0.01)
  writeLines(paste(Sys.getpid(), readLines("child")), "draft")
  file.rename("draft", "pids")
  repeat NULL
}
one <- sql("SELECT 1")
"""


@pytest.fixture(scope="module", autouse=True)
def r_with_packages():
    wanted = 'quit(status = sum(!nzchar(sapply(c("arrow", "lintr", "testthat"), \\(x) system.file(package = x)))))'
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", wanted]).returncode:
        assert "VONK_REQUIRE_R" not in os.environ
        pytest.skip("R, with its packages arrow, lintr and testthat, is not installed")


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """An environment in which the package is installed, as a user would install it."""
    folder = tmp_path_factory.mktemp("library")
    run("R", "CMD", "INSTALL", "--no-docs", "--no-byte-compile", "--no-test-load", "-l", folder, ROOT / "r/vonk")
    return os.environ | {"R_LIBS": f"{folder}:{os.environ.get('R_LIBS', '')}", "VONK_LAUNCHER": str(VONK)}


def run(*command, code=0, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done


def job(folder, text):
    (folder / "job.R").write_text(text)
    return folder / "job.R"


def stuck_processes(folder):
    eventually((folder / "pids").exists)
    pids = (folder / "pids").read_text().split()
    assert len(pids) == 2 and all(map(runs, pids))
    return pids


def test_the_package(tmp_path):
    # A copy, since testthat leaves files beside a test that fails.
    tests = shutil.copytree(Path(__file__).parent, tmp_path / "tests")
    assert "FAIL 0" in run(VONK, "submit", tests / "run.R", cwd=tmp_path).stdout


@pytest.mark.slow
def test_a_script_gets_its_arguments_and_the_terminal(tmp_path):
    script = """
    library(SparkR, lib.loc = file.path(Sys.getenv("SPARK_HOME"), "R", "lib"))
    sparkR.session(master = "local[*]", appName = "old", sparkConfig = list(spark.driver.memory = "2g"))
    words <- createDataFrame(data.frame(word = commandArgs(trailingOnly = TRUE)))
    showDF(dapply(words, function(x) { cat("seen", nrow(x), "\\n"); warning("careful"); x }, schema(words)))
    quit(status = 5)
    """
    done = run(VONK, "submit", job(tmp_path, script), "--flag", "café", code=5, env=os.environ | {"LC_ALL": "C.UTF-8"})
    assert "|--flag|\n|  café|" in done.stdout
    assert "seen 2" in done.stderr and "careful" in done.stderr


@pytest.mark.slow
def test_a_missing_r_is_named(tmp_path):
    script = job(tmp_path, START + 'sparkR.session(spark.r.command = "absent"); dapplyCollect(sql("SELECT 1"), c)')
    assert "Install R where Vonk runs" in run(VONK, "submit", script, code=1).stderr
    assert "Vonk cannot run absent" in run(VONK, "submit", "--conf", "spark.r.command=absent", script, code=1).stderr


def test_no_worker_outlives_a_killed_server(tmp_path):
    script = job(tmp_path, START + STUCK + "dapplyCollect(one, stuck)")
    with subprocess.Popen([VONK, "submit", script], cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            pids = stuck_processes(tmp_path)
        finally:
            server.kill()
        eventually(lambda: not any(map(runs, pids)))
        assert "The connection to Vonk is lost" in server.stderr.read()


@pytest.mark.slow
def test_a_plain_session_survives_ctrl_c_and_takes_its_server_along(tmp_path, library):
    script = f"""
    library(vonk)
    sparkR.session(spark.driver.memory = "1g")
    {STUCK}
    tryCatch(dapplyCollect(one, stuck), interrupt = function(e) cat("interrupted", count(one), "\\n"))
    flush(stdout())
    Sys.sleep(600)
    """
    command = ["Rscript", job(tmp_path, script)]
    with subprocess.Popen(command, cwd=tmp_path, env=library, stdout=subprocess.PIPE, start_new_session=True) as r:
        try:
            pids = stuck_processes(tmp_path)
            servers = run("pgrep", "-P", str(r.pid)).stdout.split()
            os.killpg(r.pid, signal.SIGINT)
            assert r.stdout.readline() == b"interrupted 1 \n"
            eventually(lambda: not any(map(runs, pids)))
        finally:
            r.kill()
    eventually(lambda: not any(map(runs, servers)))


@pytest.mark.slow
def test_a_running_server_lets_in_only_who_has_its_token(start_server, tmp_path, library):
    start_server("--r-port", "0", token="secret")
    address = eventually(lambda: re.search(r"vonk://\S+", (tmp_path / "server.log").read_text()))[0]
    script = job(tmp_path, 'library(vonk); sparkR.session(); cat(count(sql("SELECT 1")))')
    assert "secret" not in address
    for wrong in ("", "/;token=wrong"):
        refused = run("Rscript", script, code=1, env=library | {"VONK_R_REMOTE": address + wrong})
        assert "The token is not this server's" in refused.stderr
    assert run("Rscript", script, env=library | {"VONK_R_REMOTE": address + "/;token=secret"}).stdout == "1"


@pytest.mark.slow
def test_r_cmd_check_finds_nothing(tmp_path):
    run("R", "CMD", "build", ROOT / "r/vonk", cwd=tmp_path)
    # With no repositories to ask, the check stays on this machine.
    (tmp_path / "profile").write_text("options(repos = character())\n")
    offline = os.environ | {"R_PROFILE_USER": str(tmp_path / "profile")}
    checked = run("R", "CMD", "check", "--no-manual", *tmp_path.glob("vonk_*.tar.gz"), cwd=tmp_path, env=offline)
    assert "Status: OK" in checked.stdout, checked.stdout
