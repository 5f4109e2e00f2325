"""Finds a Python with a PySpark client for the job: the user's own, or else one that is installed for it.

The Python that runs this may be too old for the client.
"""

from __future__ import annotations

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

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
    os.execv(python, [python, "-c", os.environ["VONK_JOB_START"], *sys.argv[1:]])


def newer_python() -> str:
    for minor in range(14, OLDEST_PYTHON[1] - 1, -1):
        found = shutil.which(f"python3.{minor}")
        if found:
            return found
    sys.exit(f"PySpark needs Python 3.10 or later, and {sys.executable} is older. Name another with --python.")


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vonk"


def install_client() -> str:
    """Returns the Python of an environment in the user's cache that has the client."""
    cache = cache_folder()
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
