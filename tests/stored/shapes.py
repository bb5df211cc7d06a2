"""The fields of every dataclass that is stored in an archive."""

import json
import re
from dataclasses import MISSING, fields, is_dataclass
from importlib import import_module
from pathlib import Path
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

import v2t
from v2t_models.archive import FORMAT_VERSION
from v2t_models.lip_model import LipModel

FROZEN = Path(__file__).with_name(f"format-{FORMAT_VERSION}.json")


def archived_kinds():
    """The model, and whatever the services load."""
    yield LipModel
    root = Path(v2t.__file__).parent
    for path in sorted(root.rglob("*.py")):
        module = ".".join(path.relative_to(root.parent).with_suffix("").parts)
        for name in re.findall(r"load_archive\(\s*(\w+)", path.read_text()):
            yield getattr(import_module(module), name)


def shapes_of(*kinds):
    """By the name of each dataclass that they hold: its fields' types, with `=` after those with defaults."""
    shapes = {}
    for kind in kinds:
        _name_of(kind, shapes)
    return shapes


def _name_of(kind, shapes):
    origin, arguments = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return _described(kind, shapes)
    if np.ndarray in (origin, kind) or "NDArray" in str(origin):
        return "array"
    if origin is Annotated:
        return _name_of(arguments[0], shapes)
    names = [repr(each) if origin is Literal else _name_of(each, shapes) for each in arguments]
    if origin in (Union, UnionType, Literal):
        return " | ".join(sorted(names))
    return f"{origin.__name__}[{', '.join(names)}]" if origin else getattr(kind, "__name__", "...")


def _described(kind, shapes):
    name = f"{kind.__module__.rpartition('.')[2]}.{kind.__name__}"
    if name not in shapes:
        shapes[name], hints = {}, get_type_hints(kind)
        for field in fields(kind):
            is_optional = field.default is not MISSING or field.default_factory is not MISSING
            shapes[name][field.name] = _name_of(hints[field.name], shapes) + " =" * is_optional
    return name


def freeze_shapes():
    """It adds new dataclasses, and never changes one that is frozen."""
    frozen = json.loads(FROZEN.read_text()) if FROZEN.exists() else {}
    lines = (
        f"{json.dumps(name)}: {json.dumps(shape)}"
        for name, shape in sorted((shapes_of(*archived_kinds()) | frozen).items())
    )
    FROZEN.write_text("{\n" + ",\n".join(lines) + "\n}\n")
