"""A Vonk server that lives no longer than this Python."""

from __future__ import annotations

import atexit
import gc
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence

from vonk.launcher import launcher

LISTENING = "Vonk is listening at "
STOP_SECONDS = 15


def as_properties(settings: Mapping[str, str]) -> str:
    def escaped(text: str) -> str:
        return "".join(f"\\u{ord(letter):04x}" if letter <= " " or letter in "\\=:#!" else letter for letter in text)

    return "".join(f"{escaped(key)}={escaped(value)}\n" for key, value in settings.items())


class Server:
    """Starts in the background, so that the client can be imported meanwhile."""

    def __init__(self, settings: Mapping[str, str], options: Sequence[str]) -> None:
        self.options = list(options)
        self._address: str | None = None
        self._output: list[str] = []
        self._started = threading.Event()
        self._exiting = False
        # Settings may hold passwords, and every user of the machine can read a process's arguments.
        self._settings = tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="vonk-")  # noqa: SIM115
        self._settings.write(as_properties(settings))
        self._settings.flush()
        # The server stops when its input ends, which the system sees to however this process dies.
        command = ["serve", "--port", "0", "--until-input-ends", "--properties-file", self._settings.name]
        self._process = subprocess.Popen(
            [launcher(), *command, *options],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=self._environment(),
            encoding="utf-8",
            errors="replace",
            # Ctrl-C and a notebook's stop button signal the whole group, and mean only the running cell.
            start_new_session=True,
        )
        threading.Thread(target=self._follow_output, name="vonk-output", daemon=True).start()
        # Before any client's, so that it runs after their last calls.
        atexit.register(self._exit)
        os.register_at_fork(after_in_child=self._disown)

    @staticmethod
    def _environment() -> dict[str, str]:
        """Workers are this Python, with this import path, as pickles refer to modules by name."""
        environment = {"PYSPARK_PYTHON": sys.executable, "PYTHONHASHSEED": "0", **os.environ}
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        environment.pop("SPARK_CONNECT_AUTHENTICATE_TOKEN", None)
        return environment

    def address(self) -> str:
        """Waits until the server listens. The address holds its token."""
        self._started.wait()
        if self._address is None:
            raise RuntimeError("Vonk could not start: " + "".join(self._output).strip())
        return self._address

    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
        self._close_input()

    def _close_input(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def _exit(self) -> None:
        self._exiting = True
        self.stop()

    def _disown(self) -> None:
        """A forked child must neither keep the server alive nor stop it."""
        atexit.unregister(self._exit)
        self._close_input()

    def _follow_output(self) -> None:
        assert self._process.stdout
        with self._settings, self._process.stdout as lines:
            for line in lines:
                if self._address:
                    sys.stderr.write(line)
                elif line.startswith(LISTENING):
                    self._settings.close()
                    sys.stderr.write("".join(self._output))
                    self._address = line.removeprefix(LISTENING).strip()
                    self._started.set()
                else:
                    self._output.append(line)
        self._started.set()
        if self._address and not self._exiting:
            self._end_retries(self._address)

    @staticmethod
    def _end_retries(address: str) -> None:
        """A client whose server has gone would try again for minutes, at its next call and at exit."""
        from pyspark.sql.connect.client import SparkConnectClient

        for each in gc.get_objects():
            if type(each) is SparkConnectClient and each.token and address.endswith(each.token):
                each.set_retry_policies([])
