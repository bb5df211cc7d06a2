"""A guess at how a word is said from its spelling, by eSpeak NG's rules for American English.

The rules know nothing of local usage or of a name's language, so let the user see the guess and correct it.
"""

import re
from functools import cache, lru_cache
from threading import Lock
from typing import Any

from v2t_models.language.lexicon import Pronunciation

MAX_LETTERS = 60
"""eSpeak NG cuts much longer words short without saying so."""

_PAIRS = (
    "p:P b:B t:T d:D k:K ɡ:G f:F v:V θ:TH ð:DH s:S z:Z ʃ:SH ʒ:ZH h:HH tʃ:CH dʒ:JH m:M n:N ŋ:NG l:L ɹ:R "
    "r:R w:W j:Y ɾ:T ʔ:T x:K ɬ:L i:IY ɪ:IH ᵻ:IH e:EH ɛ:EH æ:AE a:AE ɑ:AA ɔ:AO o:AO ʊ:UH u:UW ʌ:AH ə:AH "
    "ɐ:AH ɚ:ER ɜ:ER eɪ:EY aɪ:AY ɔɪ:OY aʊ:AW oʊ:OW"
)
_PHONE_OF = dict(pair.split(":") for pair in _PAIRS.split())
_SOUND = re.compile("|".join(sorted(_PHONE_OF, key=len, reverse=True)))
_STRESS_AND_LENGTH = re.compile("[ˈˌː]")
_LINKING_R = re.compile("(?<=[ɚɜɹ])_ɹ")
_SYLLABIC_N = "n\u0329"
_ROMAN_NUMERAL = re.compile("^ɹ_oʊ_m_ə_n_* ")
_WORD = re.compile(r"[a-z]+('[a-z]+)*")
_ONE_AT_A_TIME = Lock()  # eSpeak NG keeps its state in globals.


def can_be_sounded_out(word: str) -> bool:
    return len(word) <= MAX_LETTERS and bool(_WORD.fullmatch(word))


@lru_cache(maxsize=10_000)
def sounded_out(word: str) -> Pronunciation:
    """The ARPAbet phones of one word in lower-case ASCII letters."""
    if not can_be_sounded_out(word):
        raise ValueError(f"{word!r} is not one word of up to {MAX_LETTERS} lower-case letters")
    with _ONE_AT_A_TIME:
        ipa = _espeak().text_to_phonemes(word)
    return _arpabet(ipa)


def _arpabet(ipa: str) -> Pronunciation:
    """`ipa` has "_" between sounds. eSpeak NG reads "iii" as "roman three", which no speaker does."""
    bare = _ROMAN_NUMERAL.sub("", _STRESS_AND_LENGTH.sub("", ipa))
    bare = _LINKING_R.sub("", bare).replace(_SYLLABIC_N, "ən")
    return tuple(_PHONE_OF[sound] for sound in _SOUND.findall(bare))


@cache
def _espeak() -> Any:
    import espeakng_loader
    from phonemizer.backend.espeak.wrapper import EspeakWrapper

    EspeakWrapper.set_library(espeakng_loader.get_library_path())
    EspeakWrapper.set_data_path(espeakng_loader.get_data_path())
    espeak = EspeakWrapper()
    espeak.set_voice("en-us")
    return espeak
