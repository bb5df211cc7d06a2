"""When each phone of an enrolment was said, from its sound, by pocketsphinx's English acoustic model."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock

import numpy as np
from pocketsphinx import Decoder

from v2t_models.arrays import Floats, Integers
from v2t_models.features.timeline import Timeline
from v2t_models.language.lexicon import Lexicon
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


class Listener:
    """Words go by number, since users' spellings mean things to pocketsphinx."""

    def __init__(self, lexicon: Lexicon) -> None:
        beams = dict.fromkeys(("beam", "wbeam", "pbeam"), _WIDE_BEAM)
        self._decoder = Decoder(lm=None, dict=None, bestpath=False, loglevel="FATAL", **beams)
        self._lock = Lock()
        self._names = {word: f"w{number}" for number, word in enumerate(lexicon)}
        self._spoken: dict[str, Spoken] = {}
        for word, name in self._names.items():
            for variant, said in enumerate(lexicon[word], 1):
                entry = name if variant == 1 else f"{name}({variant})"
                self._spoken[entry] = word, said
                self._decoder.add_word(entry, " ".join(said), False)

    def align(self, sound: Integers, words: Sequence[str]) -> list[HeardWord] | None:
        """None if the words cannot be fitted to the sound. A fit does not prove that they are in it."""
        with self._lock:
            return self._align(sound, words)

    def _align(self, sound: Integers, words: Sequence[str]) -> list[HeardWord] | None:
        try:
            self._decoder.set_align_text(" ".join(self._names[word] for word in words))
            self._listen(sound)
            self._decoder.set_alignment()
            self._listen(sound)
        except RuntimeError:
            return None
        heard = []
        for word in self._decoder.get_alignment():
            if word.name in self._spoken:
                starts = [state.start for phone in word for state in phone]
                edges = np.array([*starts, word.start + word.duration]) * _FRAME_SECONDS
                heard.append(HeardWord(self._spoken[word.name], edges))
        return heard if len(heard) == len(words) else None

    def _listen(self, sound: Integers) -> None:
        self._decoder.reinit_feat()  # Or its estimate of the noise would carry over from the last take.
        self._decoder.start_utt()
        self._decoder.process_raw(sound.tobytes(), full_utt=True)
        self._decoder.end_utt()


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
    since, until = (
        centres - np.append(-np.inf, times[:, 1])[following],
        np.append(times[:, 0], np.inf)[following] - centres,
    )
    return np.select(
        [since + until < 3 * _SETTLING, since < _SETTLING, until < _SETTLING],
        [resting, closing, opening],
        resting,
    )
