"""A saved model: one NumPy archive of arrays and a JSON manifest. Nothing in it is pickled or run."""

import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ConfigDict, TypeAdapter

from v2t_models.errors import InputError
from v2t_models.lip_model import LipModel

FORMAT_VERSION = 1
_MANIFEST = "manifest.json"
_ARRAY = "$array"
"""In the manifest, {"$array": NAME} stands for the archive's member NAME."""
_MODEL = TypeAdapter(tuple[LipModel], config=ConfigDict(arbitrary_types_allowed=True))


def manifest_of(model: LipModel) -> dict[str, Any]:
    """How the model describes itself, as JSON values."""
    summary = {
        "format_version": FORMAT_VERSION,
        "vocabulary": sorted({word for words in model.sentences for word in words}),
    }
    return dict(json.loads(json.dumps(summary | asdict(model.provenance))))


def save_model(model: LipModel, path: Path) -> None:
    """The same model gives the same bytes."""
    with zipfile.ZipFile(path, "w") as archive:

        def store(array: np.ndarray) -> dict[str, str]:
            name = f"{len(archive.filelist)}.npy"
            with archive.open(zipfile.ZipInfo(name), "w") as member:
                np.save(member, array, allow_pickle=False)
            return {_ARRAY: name}

        manifest = json.dumps({"format_version": FORMAT_VERSION, "model": asdict(model)}, default=store)
        archive.writestr(zipfile.ZipInfo(_MANIFEST), manifest)


def load_model(path: Path) -> LipModel:
    with np.load(path, allow_pickle=False) as archive:
        manifest = json.loads(
            archive[_MANIFEST], object_hook=lambda it: archive[it[_ARRAY]] if _ARRAY in it else it
        )
    if manifest["format_version"] != FORMAT_VERSION:
        detail = f"The model has format {manifest['format_version']}, which needs a later release of v2t."
        raise InputError("model_format", detail)
    return _MODEL.validate_python([manifest["model"]])[0]
