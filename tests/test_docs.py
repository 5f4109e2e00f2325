"""The manual's examples run as they are printed, and its links lead somewhere.

A block whose first line is a comment with a file's name is saved as that file. Each `$` line of a `console` block must
print what stands under it, where `...` is any text. `pycon` blocks are doctests, and `sql` blocks must succeed.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
BLOCK = re.compile(r"(?ms)^ *```(\w*)\n(.*?)^ *```$")
FILE_NAME = re.compile(r"(?:#|//) (\w+\.\w+)\n")
COMMAND = re.compile(r"(?m)^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)")
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def as_if_installed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([str(ROOT), os.path.dirname(sys.executable), os.environ["PATH"]]))
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    monkeypatch.setenv("PYTEST_PLUGINS", "vonk.pytest_plugin")
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def run(*command, check=True):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=900)
    assert done.returncode == 0 or not check, done.stdout
    return done.stdout


def run_examples(page, section=None, after_saving=lambda name: None):
    text = (DOCS / page).read_text()
    if section is not None:
        text = (text.partition(f"\n## {section}\n")[2] if section else text).partition("\n## ")[0]
    blocks = [(kind, textwrap.dedent(block)) for kind, block in BLOCK.findall(text)]
    assert any(kind in ("console", "pycon", "sql") for kind, _ in blocks)
    for kind, block in blocks:
        if named := FILE_NAME.match(block):
            Path(named[1]).write_text(block)
            after_saving(named[1])
        elif kind == "sql":
            run("vonk", "sql", block)
        elif kind == "console":
            for command, expected in COMMAND.findall(block):
                printed = run("bash", "-c", command.replace("\n> ", "\n"), check=False)
                # The first use of a language says what it fetches.
                printed = re.sub(r"(?m)^(Installing|Fetching) .*\n", "", printed)
                assert doctest.OutputChecker().check_output(expected, printed, LOOSELY), command + printed
    if python := "\n".join(block for kind, block in blocks if kind == "pycon"):
        Path("examples.txt").write_text(python)
        run(sys.executable, "-m", "doctest", "-o", "ELLIPSIS", "examples.txt")


@pytest.mark.parametrize(
    "page, section",
    [
        ("getting-started.md", "SQL"),
        ("getting-started.md", "Python"),
        ("moving-from-spark.md", None),
        ("delta.md", ""),
        ("tuning.md", None),
        ("settings.md", None),
        ("security.md", None),
        pytest.param("concepts.md", None, marks=slow),
        pytest.param("notebooks-and-pytest.md", None, marks=slow),
        pytest.param("cluster.md", "", marks=slow),
    ],
)
def test_examples(page, section):
    run_examples(page, section)


@slow
@pytest.mark.parametrize("language", ["Java", "Scala"])
def test_getting_started_on_the_jvm(language, jdk, client_jars):
    def build(source):
        os.mkdir("classes")
        scalac = [jdk / "bin/java", "-cp", client_jars, "scala.tools.nsc.Main", "-usejavacp"]
        run(*([jdk / "bin/javac", "-cp", client_jars] if language == "Java" else scalac), "-d", "classes", source)
        run(jdk / "bin/jar", "--create", "--file", "units.jar", "-C", "classes", ".")

    run_examples("getting-started.md", language, build)


@slow
@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_getting_started_in_r():
    run_examples("getting-started.md", "R")


def prose(page):
    return BLOCK.sub("", page.read_text())


def test_links_lead_to_files_and_headings():
    broken = []
    for page in [*DOCS.glob("*.md"), *ROOT.glob("*.md")]:
        for path, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)#?([\w-]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
            target = page.parent / path if path else page
            headings = re.findall(r"(?m)^#+ (.*)", prose(target)) if anchor and target.exists() else []
            anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
            if not target.exists() or anchor not in {"", *anchors}:
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []


def test_the_index_has_every_page():
    index = (DOCS / "README.md").read_text()
    assert [page.name for page in DOCS.glob("*.md") if f"({page.name})" not in index] == ["README.md"]
