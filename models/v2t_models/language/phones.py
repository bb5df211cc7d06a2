"""The phones of English, and the visemes that they fall into on the lips.

The visemes are the 13 classes known as Fisher's map (Bowden 2012, after Fisher 1968). One of them holds only
the British vowel of "hot", which ARPAbet writes as AA, so 12 are in use. Phones of one class are hard to tell
apart by eye, which does not make them identical to a model of one person.

A recipe may train on the classes of Bear et al. (2014, table 3) instead. That table also has /h/, /j/, /i/,
/u/ and /ax/, which CMUdict does not use. HH and IY are put where the table has them under those names.
"""

from collections.abc import Iterable

from v2t_models.recipe import VisemeMap

SILENCE = "sil"
"""The label of a pause, among phones and among visemes. It is in neither `PHONES` nor `VISEME_OF`."""

_FISHER = (
    "P B M",
    "F V",
    "T D S Z TH DH",
    "W R",
    "K G N L NG HH Y",
    "CH JH SH ZH",
    "EH EY AE AW ER",
    "UH UW",
    "IY IH",
    "AH AY",
    "AO OY OW",
    "AA",
)
_BEAR = (
    *("P B M", "F V", "TH DH", "T D N K G NG Y", "S Z", "L", "R", "SH ZH CH JH", "W"),
    *("IH", "EH AE EY AY", "AA AO AH", "UH ER", "UW", "OY", "IY HH", "AW OW"),
)


def _viseme_of(classes: Iterable[str]) -> dict[str, str]:
    return {phone: phones.lower().replace(" ", "-") for phones in classes for phone in phones.split()}


VISEME_MAPS: dict[VisemeMap, dict[str, str]] = {"fisher": _viseme_of(_FISHER), "bear": _viseme_of(_BEAR)}
VISEME_OF = VISEME_MAPS["fisher"]
"""Each phone's viseme, labelled by the phones that it holds: "B" gives "p-b-m"."""

_VOICING = {"P": "B", "F": "V", "T": "D", "S": "Z", "TH": "DH", "K": "G", "CH": "JH", "SH": "ZH"}
VOICING_TWIN = _VOICING | {voiced: voiceless for voiceless, voiced in _VOICING.items()}
"""The phone that differs only in the larynx, which cannot be seen."""

PHONES: tuple[str, ...] = tuple(sorted(VISEME_OF))
"""The 39 ARPAbet phones of CMUdict, in capitals and without stress."""


def visemes_of(phones: Iterable[str]) -> tuple[str, ...]:
    return tuple(VISEME_OF[phone] for phone in phones)
