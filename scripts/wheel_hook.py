"""Has Hatchling put an installation, as scripts/bundle makes it, into the wheel as vonk/home."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging.tags import platform_tags

POM = ElementTree.parse(Path(__file__).parent.parent / "pom.xml")
VERSION = POM.findtext("{*}version", "").replace("-SNAPSHOT", ".dev0")


class BundleHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable installation runs the checkout's launcher.
        if version == "editable":
            return
        self.work = tempfile.TemporaryDirectory(prefix="vonk-")
        home = Path(self.work.name, "home")
        if subprocess.run([Path(self.root, "scripts/bundle"), home]).returncode != 0:
            raise SystemExit("Vonk's wheel could not be built: see above. It needs a JDK 25 and Maven.")
        build_data["force_include"][str(home)] = "vonk/home"
        # Any Python will do, but the Java runtime is for this system and processor.
        platform = next(tag for tag in platform_tags() if not tag.startswith("linux_"))
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
