"""Gathers the licence of each package and system library that has gone into the bundle."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from tools.bundle.contents import Entry

_NOTICE = re.compile(r"\.dist-info/.*(?i:licen[cs]e|copying|notice)|^\w+/LICENSE")


def write(folder: Path, entries: list[Entry]) -> list[Path]:
    """One text file for each, named with its version."""
    sources = {os.path.normpath(source) for _name, source, _kind in entries if source}
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)  # the second on Windows
    python = next(path for home in homes for path in Path(home).glob("LICENSE.txt"))
    texts = {f"Python {platform.python_version()}": python.read_text(encoding="utf-8")}
    texts |= dict(_of_packages(sources)) | dict(_of_system_libraries(sources))
    folder.mkdir(parents=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    return sorted(folder.iterdir())


def _of_packages(sources: set[str]) -> Iterator[tuple[str, str]]:
    for package in metadata.distributions():
        files, about = package.files or [], package.metadata
        if package.name == "svmgui" or sources.isdisjoint(
            os.path.normpath(file.locate()) for file in files
        ):
            continue
        notices = [file for file in files if _NOTICE.search(file.as_posix())]
        # Qt's wheel for Windows holds only the commercial notice, which is not our licence.
        texts = [file.read_text("utf-8") for file in notices if "Commercial" not in file.name]
        if not texts:
            terms = about.get("License-Expression") or about.get("License")
            texts = [f"{terms}\n\nSee the overview, and the texts of these licences beside it."]
        for file in files:
            if file.name.endswith(".cyclonedx.json"):
                texts += _of_crates(json.loads(file.read_text("utf-8")))
        yield f"{package.name} {package.version}", "\n\n".join(texts)


def _of_crates(bill: dict[str, Any]) -> Iterator[str]:
    """The Rust libraries that are compiled into a package, from its bill of materials."""
    for part in bill["components"]:
        if part.get("purl", "").startswith("pkg:cargo/") and part.get("scope") != "excluded":
            terms = ", ".join(each["expression"] for each in part["licenses"])
            sources = (each["url"] for each in part["externalReferences"] if each["type"] == "vcs")
            authors = part.get("author", f"the authors of {part['name']}")
            lines = [f"It contains {part['name']} {part['version']}: {terms}."]
            yield "\n".join([*lines, f"Copyright {authors}.", *sources])


def _of_system_libraries(sources: set[str]) -> Iterator[tuple[str, str]]:
    """Debian and Ubuntu keep a copyright file for each package."""
    names = [Path(source).name for source in sources if source.startswith(("/lib/", "/usr/lib/"))]
    if not (libraries := [f"*/{name}" for name in names if ".so" in name]):
        return
    if not shutil.which("dpkg-query"):
        raise SystemExit("Build on Debian or Ubuntu, where the libraries' licences can be found.")
    owners = subprocess.check_output(["dpkg-query", "--search", *libraries], text=True)
    for package in {line.partition(":")[0] for line in owners.splitlines()}:
        if (path := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, path.read_text(encoding="utf-8")
