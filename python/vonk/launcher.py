"""Finds the launcher, and is the `vonk` command that pip installs.

It imports little, as every command waits for it.
"""

import os
import sys


def launcher() -> str:
    package = os.path.dirname(os.path.abspath(__file__))
    in_wheel = os.path.join(package, "home", "bin", "vonk")
    in_checkout = os.path.join(os.path.dirname(os.path.dirname(package)), "vonk")
    return in_wheel if os.path.exists(in_wheel) else in_checkout


def main() -> None:
    # Jobs get the virtual environment that Vonk is installed in, even if it is not active.
    if sys.prefix != sys.base_prefix:
        os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), *os.get_exec_path()])
    os.execv(launcher(), [launcher(), *sys.argv[1:]])
