"""A Whisper model's files: safetensors and JSON, so that nothing in them can run."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from huggingface_hub import constants, snapshot_download
from huggingface_hub.errors import HFValidationError

from v2t_models.errors import InputError

WEIGHTS, CONFIG, GENERATION, TOKENIZER = FILES = (
    "model.safetensors",
    "config.json",
    "generation_config.json",
    "tokenizer.json",
)


def model_folder(model: str) -> Path:
    """`model` is a folder, or a name on the Hugging Face hub, which is called only if it is not cached."""
    for folder in _places(model):
        if all((folder / name).is_file() for name in FILES):
            return folder
    raise unusable_model("could not be found or downloaded")


def name_of(model: str) -> str:
    """For the record, which holds no path of the server."""
    return Path(model).resolve().name if Path(model).is_dir() else model


def unusable_model(problem: str) -> InputError:
    return InputError(
        "no_whisper_model",
        f"The Whisper model {problem}. Give a transcript, or ask the administrator to name a model that the "
        f"server can download, or a folder that holds its {', '.join(FILES)}.",
    )


def _places(model: str) -> Iterator[Path]:
    if Path(model).is_dir():
        yield Path(model)
        return
    constants.HF_HUB_DISABLE_TELEMETRY = True  # Its variable is read only on the first import.
    for cached in True, False:
        with suppress(OSError, HFValidationError):
            yield Path(
                snapshot_download(model, allow_patterns=[*FILES], local_files_only=cached, token=False)
            )
