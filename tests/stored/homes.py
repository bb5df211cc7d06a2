"""Frozen homes: for each release, a backup of one small case, and what the API answered about it."""

import json
import tarfile
from pathlib import Path
from types import SimpleNamespace

FOLDER = Path(__file__).parent
ARCHIVES = sorted(FOLDER.glob("*.tar.xz"))
FACTS = "facts.json"


def unpacked(archive, folder):
    """Its `folder`, the ids of its records, the words `said`, and the `answers` by path."""
    with tarfile.open(archive) as members:
        for member in filter(tarfile.TarInfo.isfile, members):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(members.extractfile(member).read())
    return SimpleNamespace(folder=folder, **json.loads((folder / FACTS).read_text()))
