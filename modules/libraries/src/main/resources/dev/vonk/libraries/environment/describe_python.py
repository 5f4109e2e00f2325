"""Tells `Python.java` about this interpreter, which may be an old one. It imports little, as every job waits for it."""

import sys

# With -c, the current folder comes first on the path, where its files could hide the modules below.
sys.path[:] = filter(None, sys.path)

import os  # noqa: E402
from importlib.machinery import PathFinder  # noqa: E402

DEFAULTS = ("pyspark_client", "pyspark", "pandas", "pyarrow", "numpy", "delta_spark")
RUN_PIP = "import runpy; runpy.run_module('pip', None, '__main__', True)"
CLIENT = ("pyspark", "grpc", "grpc_status", "pandas", "pyarrow")


def names_in(folder: str) -> "list[str]":
    try:
        return os.listdir(folder)
    except OSError:
        return []


def main() -> None:
    versions: dict[str, str] = {}
    for folder in reversed(sys.path):
        for entry in names_in(folder):
            name, _, version = entry[: -len(".dist-info")].lower().partition("-")
            if entry.endswith(".dist-info") and name in DEFAULTS:
                versions["pyspark_client" if name == "pyspark" else name] = version
    for name, version in versions.items():
        print("package", name.replace("_", "-") + "==" + version)
    # Older clients send a token only over TLS. One that pip did not install, as in SPARK_HOME, is taken on trust.
    is_old = versions.get("pyspark_client", "4").startswith(("2.", "3."))
    print("client", not is_old and all(map(PathFinder.find_spec, CLIENT)))
    print("minor", sys.version_info[1])
    print("platform", sys.implementation.cache_tag + sys.abiflags, sys.platform, os.uname().machine)
    bundled = os.path.join(os.path.dirname(os.__file__), "ensurepip", "_bundled")
    wheels = [name for name in names_in(bundled) if name.startswith("pip-")]
    if PathFinder.find_spec("pip"):
        # Not with -m, which would prefer a `pip.py` in the current folder.
        print("pip -c")
        print("pip import sys; sys.path[:] = filter(None, sys.path); " + RUN_PIP)
    elif wheels:
        print("pip", os.path.join(bundled, wheels[0], "pip"))


main()
