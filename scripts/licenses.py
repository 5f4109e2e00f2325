"""Gathers the licences of the jars that Vonk runs with. Fails if one of them would go without its text.

Usage: licenses.py FOLDER, after a build.
"""

import re
import shutil
import sys
import zipfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
#: Texts that jars do not hold, each named after an artifact, or after a group and those below it.
TEXTS = ROOT / "licenses"
LEGAL_FILE = re.compile(r"(?i)(^|/)[^/]*(licen[cs]e|notice|copying|about.*html)[^/]*(?<!\.class)$")
#: Ours is the same text as theirs, or theirs asks for no notice.
NEEDS_NO_TEXT = re.compile(r"Apache|0BSD|Public Domain")


def described_by(pom: Path) -> tuple[str, list[str]]:
    """The group and the licences of a POM in the local Maven repository. Either may be its parent's."""
    project = ElementTree.parse(pom).getroot()
    group = project.findtext("{*}groupId") or project.findtext("{*}parent/{*}groupId") or ""
    names = [" ".join((name.text or "").split()) for name in project.findall("{*}licenses/{*}license/{*}name")]
    parent = project.find("{*}parent")
    if not names and parent is not None:
        repository = pom.parents[group.count(".") + 3]
        folder, artifact, version = (parent.findtext("{*}" + part, "") for part in ("groupId", "artifactId", "version"))
        _, names = described_by(repository.joinpath(*folder.split("."), artifact, version, f"{artifact}-{version}.pom"))
    return group, names


def gather(jar: Path, folder: Path) -> str:
    """Copies out what the jar holds, and returns its row of the index."""
    artifact, version = jar.parts[-3:-1]
    group, names = described_by(jar.with_name(f"{artifact}-{version}.pom"))
    texts = [text.name for text in TEXTS.iterdir() if text.stem == artifact or f"{group}.".startswith(f"{text.stem}.")]
    with zipfile.ZipFile(jar) as archive:
        if held := [name for name in archive.namelist() if LEGAL_FILE.search(name)]:
            archive.extractall(folder / jar.stem, held)
            texts.append(f"{jar.stem}/")
    if not texts and not any(map(NEEDS_NO_TEXT.search, names)):
        sys.exit(f"{jar.name} holds no licence text ({', '.join(names)}). Put it in licenses/{artifact}.txt.")
    return f"| {group}:{artifact}:{version} | {'; '.join(names)} | {', '.join(texts)} |"


def main() -> None:
    folder = Path(sys.argv[1])
    shutil.copytree(TEXTS, folder)
    jars = map(Path, (ROOT / "modules/app/target/classpath").read_text().split(":"))
    rows = sorted(gather(jar, folder) for jar in jars if not jar.name.startswith("vonk-"))
    heading = """\
# Third-party software

The Java runtime is OpenJDK, under the GPL version 2 with the Classpath Exception: see ../runtime/legal, and
../runtime/release for its version. Its source is at https://github.com/openjdk/jdk25u.

These libraries are in ../lib. ../LICENSE is the text of the Apache License 2.0. picocli's class files are converted to
the format of Java 8.

| Library | Licence | Texts and notices here |
|---|---|---|
"""
    (folder / "README.md").write_text(heading + "\n".join(rows) + "\n", "utf-8")


if __name__ == "__main__":
    main()
