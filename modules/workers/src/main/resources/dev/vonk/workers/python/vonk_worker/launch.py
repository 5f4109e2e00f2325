"""Starts a worker. `python -c` runs this source, which like the other modules' is in an environment variable.

The process forks at once. The parent only watches, so that it can end a worker that is stuck in native code, and
whatever that has started, when Vonk says so or is gone.
"""

from __future__ import annotations

import sys

# With -c, the current folder comes first on the path, where its files could hide the modules below.
if sys.path[0] == "":
    del sys.path[0]

import contextlib
import fcntl
import os
import signal
import struct
import types
from typing import BinaryIO, NoReturn

WATCH_SECONDS = 0.25
PIPE_BYTES = 1 << 20


def supervise(worker: int, server: int) -> NoReturn:
    def kill(*_: object) -> None:
        with contextlib.suppress(OSError):
            os.killpg(worker, signal.SIGKILL)

    def watch(*_: object) -> None:
        try:
            # A wrapper script that does not `exec` stands between the server and this process.
            os.kill(server, 0)
        except OSError:
            kill()
        if os.getppid() != parent:
            kill()

    parent = os.getppid()
    with contextlib.suppress(OSError):
        os.setpgid(worker, worker)
    os.close(0)
    os.close(1)
    signal.signal(signal.SIGTERM, kill)
    signal.signal(signal.SIGALRM, watch)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM, signal.SIGALRM])
    signal.setitimer(signal.ITIMER_REAL, WATCH_SECONDS, WATCH_SECONDS)
    status = os.waitpid(worker, 0)[1]
    kill()
    os._exit(128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status))


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes to Vonk out of the reach of user code, whose prints go to the server's standard error."""
    pipes = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    for pipe in pipes:
        with contextlib.suppress(AttributeError, OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    return os.fdopen(pipes[0], "rb"), os.fdopen(pipes[1], "wb")


def load(given: dict[str, str]) -> types.ModuleType:
    """Makes the package of the sources, and returns its last module."""
    job_path = given["PATH"].splitlines()
    sys.path[:] = dict.fromkeys(job_path[:1] + sys.path + job_path)
    module = package = sys.modules["vonk_worker"] = types.ModuleType("vonk_worker")
    for name in given["MODULES"].split():
        module = sys.modules[f"vonk_worker.{name}"] = types.ModuleType(f"vonk_worker.{name}")
        setattr(package, name, module)
        exec(compile(given[name], f"<vonk {name}>", "exec", dont_inherit=True), vars(module))
    return module


def refuse(out: BinaryIO, reason: str) -> NoReturn:
    out.write(struct.pack(">cI", b"X", len(reason.encode())) + reason.encode())
    out.flush()
    os._exit(1)


def main() -> None:
    prefix = "VONK_WORKER_"
    given = {key[len(prefix) :]: os.environ.pop(key) for key in list(os.environ) if key.startswith(prefix)}
    # Ctrl-C at a terminal is for the job, which decides whether its queries stop.
    with contextlib.suppress(OSError):
        os.setsid()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
    worker = os.fork()
    if worker:
        supervise(worker, int(given["SERVER"]))
    os.setpgid(0, 0)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])
    source, out = take_pipes()
    out.write(b"\0")
    wanted, own = sys.argv[1], f"{sys.version_info[0]}.{sys.version_info[1]}"
    if wanted != own:
        refuse(
            out,
            f"[PYTHON_VERSION_MISMATCH] The job runs Python {wanted}, and the worker {sys.executable} is Python {own}."
            f" Set PYSPARK_PYTHON, where Vonk runs, to a Python {wanted}.",
        )
    try:
        serve = load(given)
    except ImportError as error:
        refuse(
            out,
            f"{type(error).__name__}: {error}\nThe worker {sys.executable} needs PySpark, PyArrow and pandas."
            " Install them, or set PYSPARK_PYTHON, where Vonk runs, to a Python that has them.",
        )
    serve.serve(source, out)


main()
