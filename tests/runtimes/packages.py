"""Small wheels, jars and R packages, in folders that pip, Maven and R take for repositories."""

import hashlib
import io
import subprocess
import tarfile
import zipfile


def wheel(folder, name, version, source="", needs=()):
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}-{version}-py3-none-any.whl"
    record = f"{name}-{version}.dist-info"
    requirements = "".join(f"Requires-Dist: {each}\n" for each in needs)
    with zipfile.ZipFile(path, "w") as files:
        files.writestr(f"{name}.py", f"VERSION = {version!r}\n{source}")
        files.writestr(f"{record}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{requirements}")
        files.writestr(f"{record}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        files.writestr(f"{record}/RECORD", "")
    return path


def artifact(repository, name, version, files=None, needs=()):
    """Publishes `example:name:version`. `needs` holds pairs of a name and a version or range."""
    folder = repository / "example" / name / version
    folder.mkdir(parents=True)

    def coordinates(name, version):
        return f"<groupId>example</groupId><artifactId>{name}</artifactId><version>{version}</version>"

    dependencies = "".join(f"<dependency>{coordinates(*each)}</dependency>" for each in needs)
    project = f"<modelVersion>4.0.0</modelVersion>{coordinates(name, version)}"
    (folder / f"{name}-{version}.pom").write_text(
        f"<project>{project}<dependencies>{dependencies}</dependencies></project>"
    )
    with zipfile.ZipFile(folder / f"{name}-{version}.jar", "w") as jar:
        for entry, content in (files or {"empty": ""}).items():
            jar.writestr(entry, content)
    versions = "".join(f"<version>{each.name}</version>" for each in folder.parent.iterdir() if each.is_dir())
    listing = folder.parent / "maven-metadata.xml"
    listing.write_text(f"<metadata><versioning><versions>{versions}</versions></versioning></metadata>")
    for file in [*folder.iterdir(), listing]:
        file.with_name(f"{file.name}.sha1").write_text(hashlib.sha1(file.read_bytes()).hexdigest())
    return folder / f"{name}-{version}.jar"


def r_package(repository, name, version, source="", imports=""):
    """The newest version of a package is in the repository's index, and the others are in its archive, as on CRAN."""
    folder = repository / "src/contrib"
    folder.mkdir(parents=True, exist_ok=True)
    for old in list(folder.glob(f"{name}_*.tar.gz")):
        (folder / "Archive" / name).mkdir(parents=True, exist_ok=True)
        old.rename(folder / "Archive" / name / old.name)
    about = "Title: Small\nDescription: Small.\nLicense: MIT\nAuthor: Vonk\nMaintainer: Vonk <vonk@example.invalid>\n"
    files = {
        "DESCRIPTION": f"Package: {name}\nVersion: {version}\n{about}" + (f"Imports: {imports}\n" if imports else ""),
        "NAMESPACE": 'exportPattern(".")\n',
        "R/code.R": f"{name}_version <- function() '{version}'\n{source}\n",
    }
    path = folder / f"{name}_{version}.tar.gz"
    with tarfile.open(path, "w:gz") as archive:
        for entry, text in files.items():
            member = tarfile.TarInfo(f"{name}/{entry}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    subprocess.run(["Rscript", "-e", "tools::write_PACKAGES(type = 'source')"], cwd=folder, check=True)
    return path
