"""The `whisper` extra, which drafts need."""

from importlib.util import find_spec

_PACKAGES = "ctranslate2", "huggingface_hub", "safetensors", "tokenizers"


def is_installed() -> bool:
    """It imports nothing."""
    return all(map(find_spec, _PACKAGES))
