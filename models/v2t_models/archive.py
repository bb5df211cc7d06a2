"""Saving frozen dataclasses: one zip of NumPy arrays and a JSON manifest. Nothing in it is pickled or run."""

import json
import zipfile
from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np
from pydantic import ConfigDict, TypeAdapter

from v2t_models.errors import InputError

Value = TypeVar("Value")
Upgrade = Callable[[type, dict[str, Any]], dict[str, Any]]
"""From the kind of a value, and its fields in one format, to its fields in the next."""

FORMAT_VERSION = 2
UPGRADES: dict[int, Upgrade] = {}
"""By the format that each starts from. They run at every load, since a stored file never changes."""
_MANIFEST = "manifest.json"
_ARRAY = "$array"
"""In the manifest, {"$array": NAME} stands for the archive's member NAME."""


def save_archive(value: Any, file: Path | IO[bytes]) -> None:
    """The same value gives the same bytes."""
    with zipfile.ZipFile(file, "w") as archive:

        def store(array: np.ndarray) -> dict[str, str]:
            name = f"{len(archive.filelist)}.npy"
            with archive.open(zipfile.ZipInfo(name), "w") as member:
                np.save(member, array, allow_pickle=False)
            return {_ARRAY: name}

        manifest = json.dumps({"format_version": FORMAT_VERSION, "value": asdict(value)}, default=store)
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest)


def load_archive(kind: type[Value], file: Path | IO[bytes]) -> Value:
    with np.load(file, allow_pickle=False) as archive:
        manifest = json.loads(
            archive[_MANIFEST], object_hook=lambda it: archive[it[_ARRAY]] if _ARRAY in it else it
        )
    steps, fields = _upgrades_from(manifest["format_version"]), manifest["value"]
    for step in steps:
        fields = step(kind, fields)
    value: Value = _adapter(kind).validate_python([fields])[0]  # type: ignore[arg-type]
    return value


def _upgrades_from(version: int) -> list[Upgrade]:
    if version == FORMAT_VERSION:
        return []
    if version in UPGRADES:
        return [UPGRADES[version], *_upgrades_from(version + 1)]
    remedy = "A later release wrote it. Upgrade v2t." if version > FORMAT_VERSION else "Train another model."
    detail = f"The file has format {version}, and this release reads {FORMAT_VERSION}. {remedy}"
    raise InputError("model_format", detail)


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """pydantic takes settings for a tuple, but not for a bare dataclass."""
    return TypeAdapter(tuple[kind], config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[valid-type]
