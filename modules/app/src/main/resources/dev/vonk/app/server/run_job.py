"""Runs the job of `vonk submit` with a PySpark client: the user's own, or else one that is installed for it.

This source is in VONK_JOB_RUNNER, and `python -c` runs it with the script and its arguments. That Python may be too old
for the client.
"""

from __future__ import annotations

import sys

# With -c, the current folder comes first on the path, where its files could hide the modules below.
if sys.path[0] == "":
    del sys.path[0]

import fcntl
import os
import runpy
import shutil
import subprocess
from pathlib import Path
from types import TracebackType
from typing import Any, NoReturn

CLIENT_VERSION = "4.1.2"
REQUIREMENTS = [f"pyspark-client=={CLIENT_VERSION}", "pandas==2.3.3"]
OLDEST_PYTHON = (3, 10)
# Set once this program has moved to the installed client's Python: where the user's own packages are.
USER_PATH = "VONK_USER_PYTHON_PATH"


def has_client() -> bool:
    try:
        import pyspark

        # Older clients send a token only over TLS.
        if int(pyspark.__version__.split(".")[0]) < 4:
            return False
        import pyspark.sql.connect.session
    except (ImportError, AttributeError):
        return False
    return True


def restart_with(python: str) -> NoReturn:
    os.execv(python, [python, "-c", "import os; exec(os.environ['VONK_JOB_RUNNER'])", *sys.argv[1:]])


def newer_python() -> str:
    for minor in range(14, OLDEST_PYTHON[1] - 1, -1):
        found = shutil.which(f"python3.{minor}")
        if found:
            return found
    sys.exit(f"PySpark needs Python 3.10 or later, and {sys.executable} is older. Name another with --python.")


def install_client() -> str:
    """Returns the Python of an environment in the user's cache that has the client."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vonk"
    environment = cache / f"pyspark-{CLIENT_VERSION}-{sys.implementation.cache_tag}"
    python, installed = environment / "bin" / "python", environment / "installed"
    cache.mkdir(parents=True, exist_ok=True)
    with open(f"{environment}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (installed.exists() and python.exists()):
            print(f"Installing the PySpark client into {environment}. This happens once.", file=sys.stderr)
            for step in (
                [sys.executable, "-I", "-m", "venv", "--clear", str(environment)],
                [str(python), "-I", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *REQUIREMENTS],
            ):
                subprocess.run(step, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
            installed.touch()
    return str(python)


def ensure_client() -> None:
    if USER_PATH in os.environ:
        # The job's other packages stay within reach, behind the client's.
        sys.path += [folder for folder in os.environ.pop(USER_PATH).split(os.pathsep) if folder not in sys.path]
        if not has_client():
            sys.exit(f"The PySpark client in {sys.prefix} does not load. Delete that folder, or check PYTHONPATH.")
    elif not has_client():
        if sys.version_info < OLDEST_PYTHON:
            restart_with(newer_python())
        try:
            python = install_client()
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"The PySpark client could not be installed: {error}\nTry: pip install {' '.join(REQUIREMENTS)}")
        os.environ[USER_PATH] = os.pathsep.join(sys.path)
        restart_with(python)


def ignore_master() -> None:
    """Jobs often name a master, such as `local[*]`, which PySpark refuses to combine with a server."""
    from pyspark.sql import SparkSession

    builder: Any = SparkSession.Builder
    validate = builder._validate_startup_urls

    def validate_without_master(self: Any) -> None:
        self._options.pop("spark.master", None)
        validate(self)

    builder._validate_startup_urls = validate_without_master
    os.environ.pop("MASTER", None)


def print_job_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Leaves out the frames that lead to the job's first one."""
    while trace and (trace.tb_frame.f_globals is globals() or trace.tb_frame.f_globals is vars(runpy)):
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def main() -> None:
    sys.excepthook = print_job_error
    # PySpark takes a main module with no file for a run of its own doctests, and then looks for a Spark installation.
    globals()["__file__"] = sys.argv[1]
    ensure_client()
    ignore_master()
    del os.environ["VONK_JOB_RUNNER"], sys.argv[0]
    sys.path.insert(0, str(Path(sys.argv[0]).resolve().parent))
    # The server's workers run this Python too, and need the modules that the job's functions refer to.
    Path(os.environ.pop("VONK_JOB_REPORT")).write_text("\n".join([sys.executable, *sys.path]), "utf-8")
    runpy.run_path(sys.argv[0], run_name="__main__")


main()
