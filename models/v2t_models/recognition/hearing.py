"""When each phone of an enrolment was said, from its sound, by pocketsphinx's English acoustic model."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock

import numpy as np
from pocketsphinx import Decoder

from v2t_models.arrays import Floats, Integers
from v2t_models.features.timeline import Timeline
from v2t_models.language.lexicon import Lexicon, Pronunciation
from v2t_models.recognition.composite import Alignment
from v2t_models.recognition.units import SILENCE_STATES, Spoken, Units

_FRAME_SECONDS = 0.01
_SETTLING = 0.12
"""Seconds of a long pause that belong to its first state, and to its last."""
_WIDE_BEAM = 1e-80


@dataclass(frozen=True)
class HeardWord:
    spoken: Spoken
    edges: Floats
    """(3 x phones + 1,), seconds: where each state of each phone begins, and where the last ends."""

    def later(self, seconds: float) -> "HeardWord":
        return HeardWord(self.spoken, self.edges + seconds)


class Listener:
    def __init__(self, lexicon: Lexicon) -> None:
        self._decoder = new_decoder(**dict.fromkeys(("beam", "wbeam", "pbeam"), _WIDE_BEAM))
        self._lock = Lock()
        self._names, self._spoken = add_lexicon(self._decoder, lexicon)

    def align(self, sound: Integers, words: Sequence[str]) -> list[HeardWord] | None:
        """None if the words cannot be fitted to the sound. A fit does not prove that they are in it."""
        with self._lock:
            self._decoder.set_align_text(" ".join(self._names[word] for word in words))
            found = timed_states(self._decoder, sound)
        heard = [HeardWord(self._spoken[name], edges) for name, edges in found if name in self._spoken]
        return heard if len(heard) == len(words) else None


def new_decoder(**settings: float | str) -> Decoder:
    """It knows no words yet."""
    return Decoder(lm=None, dict=None, bestpath=False, loglevel="FATAL", **settings)


def add_lexicon(decoder: Decoder, lexicon: Lexicon) -> tuple[dict[str, str], dict[str, Spoken]]:
    """Each word's name, and what the decoder means by each name that it reports.

    Words go by number, since users' spellings mean things to pocketsphinx.
    """
    names = {word: f"w{number}" for number, word in enumerate(lexicon)}
    spoken: dict[str, Spoken] = {}
    for word, name in names.items():
        spoken |= add_word(decoder, name, word, lexicon[word])
    return names, spoken


def add_word(decoder: Decoder, name: str, word: str, variants: Sequence[Pronunciation]) -> dict[str, Spoken]:
    """Gives the names under which the decoder reports each variant."""
    entries = {f"{name}({number})" if number > 1 else name: said for number, said in enumerate(variants, 1)}
    for entry, said in entries.items():
        decoder.add_word(entry, " ".join(said), False)
    return {entry: (word, said) for entry, said in entries.items()}


def listen(decoder: Decoder, sound: Integers) -> None:
    decoder.reinit_feat()  # Or its estimate of the noise would carry over from the last sound.
    decoder.start_utt()
    decoder.process_raw(sound.tobytes(), full_utt=True)
    decoder.end_utt()


def timed_states(decoder: Decoder, sound: Integers) -> list[tuple[str, Floats]]:
    """The name and the `edges` of each word and filler on the search's best path, if it has one."""
    try:
        listen(decoder, sound)
        decoder.set_alignment()
        listen(decoder, sound)
    except RuntimeError:
        return []
    found = []
    for word in decoder.get_alignment():
        starts = [state.start for phone in word for state in phone]
        found.append((word.name, np.array([*starts, word.start + word.duration]) * _FRAME_SECONDS))
    return found


def heard_alignment(
    heard: Sequence[HeardWord], timeline: Timeline, lexicon: Lexicon, units: Units
) -> Alignment:
    """The heard times as states. A variant that has no units is stretched over the one that has."""
    centres, times = timeline.centres, np.array([word.edges[[0, -1]] for word in heard])
    states, spoken = _pauses(centres, times), []
    for each in heard:
        word, said = each.spoken
        spellings = units.spellings(word, lexicon[word])
        said = said if said in spellings else next(iter(spellings))
        places = np.linspace(0, len(each.edges) - 1, len(spellings[said]) + 1)
        frames = np.searchsorted(centres, np.interp(places, np.arange(len(each.edges)), each.edges))
        states[frames[0] : frames[-1]] = np.repeat(spellings[said], np.diff(frames))
        spoken.append((word, said))
    return Alignment(states, spoken, np.searchsorted(centres, times))


def _pauses(centres: Floats, times: Floats) -> Integers:
    """(frames,): the state of silence that each frame has, if it is not in one of the (words, 2) `times`."""
    closing, resting, opening = SILENCE_STATES
    following = np.searchsorted(times[:, 0], centres)
    since = centres - np.append(-np.inf, times[:, 1])[following]
    until = np.append(times[:, 0], np.inf)[following] - centres
    return np.select(
        [since + until < 3 * _SETTLING, since < _SETTLING, until < _SETTLING],
        [resting, closing, opening],
        resting,
    )
