"""A saved model, and how it describes itself."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from v2t_models.archive import FORMAT_VERSION, load_archive, save_archive
from v2t_models.lip_model import LipModel
from v2t_models.validation.summary import sheet_of


def manifest_of(model: LipModel) -> dict[str, Any]:
    """JSON values."""
    summary = {
        "format_version": FORMAT_VERSION,
        "vocabulary": sorted(model.word_counts),
        "validation": asdict(sheet_of(model)),
        "paired_views": [
            asdict(view.name) | {"explained": view.mapping.explained, "pairs": list(map(asdict, view.pairs))}
            for view in model.paired_views
        ],
    }
    return dict(json.loads(json.dumps(summary | asdict(model.provenance))))


def save_model(model: LipModel, path: Path) -> None:
    save_archive(model, path)


def load_model(path: Path) -> LipModel:
    return load_archive(LipModel, path)
