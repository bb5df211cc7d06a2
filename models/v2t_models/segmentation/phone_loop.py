"""A decoder that may hear any phone between its words, so that it need not force words onto other speech."""

from pathlib import Path
from tempfile import TemporaryDirectory

from pocketsphinx import Decoder

from v2t_models.language.phones import PHONES
from v2t_models.recognition.hearing import new_decoder

_SILENCES = "<s>", "</s>", "<sil>"


def looping_decoder(phone_probability: float, **settings: float) -> Decoder:
    """The phones are fillers, which pocketsphinx allows anywhere and scores without their context."""
    lines = [*(f"{name} SIL" for name in _SILENCES), *(f"[{phone}] {phone}" for phone in PHONES)]
    with TemporaryDirectory() as folder:
        fillers = Path(folder, "fillers")
        fillers.write_text("\n".join(lines) + "\n")
        return new_decoder(fdict=str(fillers), fillprob=phone_probability, **settings)


def is_silence(name: str) -> bool:
    return name in _SILENCES
