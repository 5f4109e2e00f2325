"""Gives this Python the packages of its workspace and runtime. Vonk itself resolves and installs them.

The Python that runs this may be too old for the client.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from pathlib import Path

# Tells `PythonJob.java` to start the job again, with a client.
NO_CLIENT = 78
# Set if the job was started with all that Vonk has for it.
PREPARED = "VONK_JOB_PREPARED"


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "vonk"


def ensure_client() -> None:
    prepared = os.environ.pop(PREPARED, None)
    try:
        import pyspark

        # Older clients send a token only over TLS.
        if int(pyspark.__version__.split(".")[0]) < 4:
            raise ImportError(f"PySpark {pyspark.__version__} is too old")
        import pyspark.sql.connect.session
    except (ImportError, AttributeError) as error:
        sys.exit(f"The PySpark client does not load in {sys.executable}: {error}" if prepared else NO_CLIENT)


def in_workspace() -> bool:
    """Only spares a launch of Vonk, which has the last word."""
    named = os.environ.get("VONK_WORKSPACE")
    here = Path.cwd()
    return any((folder / "vonk.toml").exists() for folder in (here, *here.parents)) if named is None else bool(named)


def activate(launcher: Sequence[str], runtime: str | None = None) -> None:
    """Lets a notebook import the workspace's libraries and the runtime's default packages."""
    if runtime is None and not in_workspace():
        return
    import importlib
    import subprocess
    import warnings

    command = [*launcher, "library", "python-path", *(["--runtime", runtime] if runtime else []), sys.executable]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(done.stderr.strip())
    sys.stderr.write(done.stderr)
    path = []
    for line in done.stdout.splitlines():
        kind, folder = line.split(" ", 1)
        clashes = imported_elsewhere(folder)
        if clashes:
            message = f"Vonk has other copies of {', '.join(clashes)}, which this Python has imported already."
            warnings.warn(f"{message} To use those, restart it and start the session first.", stacklevel=3)
        # The default packages are built for each other, so they come all or not at all.
        if kind == "libraries" or not clashes:
            path.append(folder)
    # Those of an earlier session go, except for default packages that are in use and must stay.
    installed = str(cache_folder() / "environments")
    kept = [folder for folder in sys.path if not folder.startswith(installed) or holds_imported_client(folder)]
    sys.path[:] = dict.fromkeys(path + kept)
    importlib.invalidate_caches()


def imported_elsewhere(folder: str) -> list[str]:
    files = {name: getattr(sys.modules.get(name), "__file__", None) for name in top_modules(folder)}
    return sorted(name for name, file in files.items() if file and not file.startswith(folder))


def top_modules(folder: str) -> set[str]:
    return {entry.removesuffix(".py") for entry in os.listdir(folder)}


def holds_imported_client(folder: str) -> bool:
    return str(getattr(sys.modules.get("pyspark"), "__file__", "")).startswith(folder)
