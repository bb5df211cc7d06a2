"""The second pass: which of the written words were really said, and when.

Each utterance is decoded under a grammar of the items around its anchors. At a price, the grammar may skip
items, and may hear the first pass's rival words or loose phones. A word survives only if it beats them.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise, product

from v2t_models.language.lexicon import Lexicon
from v2t_models.language.script import Turn
from v2t_models.recognition.hearing import HeardWord, add_word, timed_states
from v2t_models.recognition.units import Spoken
from v2t_models.segmentation.anchors import Sketch
from v2t_models.segmentation.phone_loop import is_silence, looping_decoder
from v2t_models.segmentation.utterances import Utterance
from v2t_models.segmentation.written import Item

_REACH = 8
"""Items on either side of an anchor that its utterance may also hold."""
_FEW = 36
_ROUGHNESS = 2.0
"""Seconds, of a transcript's times."""
_LONGEST_SKIP = 3
_SKIP, _RIVAL, _PHONE, _SILENCE = 1e-30, 1e-25, 1e-9, 0.5
"""Prices, as probabilities. pocketsphinx raises the last two to its language weight, which is 6.5."""
_BEAM = 1e-100

_Arc = tuple[int, int, float, str]


@dataclass(frozen=True)
class Sound:
    """A word or a loose phone, with its seconds in the recording."""

    start: float
    end: float
    place: int | None = None
    """The item that it is, or is part of. None for speech that is not in the script."""
    word: HeardWord | None = None


def verified(
    utterances: Iterable[Utterance], sketches: Sequence[Sketch], items: Sequence[Item], lexicon: Lexicon
) -> list[Sound]:
    """All the speech, in order."""
    verifier = _Verifier(items, lexicon)
    return [
        sound
        for utterance, sketch, unclaimed in zip(
            utterances, sketches, _unclaimed(sketches, len(items)), strict=True
        )
        for sound in verifier.sounds(utterance, _window(utterance, sketch, items, unclaimed), sketch)
    ]


def _unclaimed(sketches: Sequence[Sketch], items: int) -> list[range]:
    """For each utterance, the items between those anchored in earlier ones and those in later ones."""
    firsts, limits = [0], [items]
    for sketch, mirror in zip(sketches, reversed(sketches), strict=True):
        firsts.append(sketch.anchors[-1] + 1 if sketch.anchors else firsts[-1])
        limits.append(mirror.anchors[0] if mirror.anchors else limits[-1])
    return list(map(range, firsts, limits[-2::-1]))


def _window(utterance: Utterance, sketch: Sketch, items: Sequence[Item], unclaimed: range) -> Sequence[int]:
    """An utterance with no anchors is placed only if its neighbours, or the turns' times, leave few items."""
    if sketch.anchors:
        near = {anchor + step for anchor in sketch.anchors for step in range(-_REACH, _REACH + 1)}
        return sorted(place for place in near if place in unclaimed)
    if len(unclaimed) <= _FEW:
        return unclaimed
    timely = [place for place in unclaimed if _is_timely(items[place].turn, utterance)]
    return timely if len(timely) <= _FEW else []


def _is_timely(turn: Turn, utterance: Utterance) -> bool:
    if turn.start is None:
        return False
    return turn.start - _ROUGHNESS < utterance.end and utterance.start < (turn.end or turn.start) + _ROUGHNESS


class _Verifier:
    """Each written word has a name of its own, so that the result says which item was heard."""

    def __init__(self, items: Sequence[Item], lexicon: Lexicon) -> None:
        self._items, self._lexicon = items, lexicon
        self._decoder = looping_decoder(_PHONE, silprob=_SILENCE, beam=_BEAM, pbeam=_BEAM, wbeam=_BEAM)
        self._names: dict[tuple[int | None, str], str] = {}
        self._meanings: dict[str, tuple[int | None, Spoken]] = {}

    def sounds(self, utterance: Utterance, window: Sequence[int], sketch: Sketch) -> list[Sound]:
        found = []
        if any(self._items[place].readings for place in window):
            arcs = list(self._arcs(window, sketch))
            self._decoder.add_fsg("window", self._decoder.create_fsg("window", 0, len(window) + 1, arcs))
            self._decoder.activate_search("window")
            found = timed_states(self._decoder, utterance.sound)
        if not found:
            return [Sound(utterance.start, utterance.end)]
        sounds = []
        for name, edges in found:
            times = edges + utterance.start
            place, spoken = self._meanings.get(name, (None, None))
            if not is_silence(name):
                word = HeardWord(spoken, times) if spoken and place is not None else None
                sounds.append(Sound(float(times[0]), float(times[-1]), place, word))
            elif loud := utterance.loud_part(times[0], times[-1]):  # Silence costs less than many phones.
                sounds.append(Sound(*loud))
        return sounds

    def _arcs(self, window: Sequence[int], sketch: Sketch) -> Iterator[_Arc]:
        """State n comes before the nth item of the window. Sub-word alignment allows no empty arcs."""
        final, inner = len(window) + 1, count(len(window) + 2)
        anchors = [state for state, place in enumerate(window) if place in sketch.anchors]
        jumps = {later: earlier + 1 for earlier, later in pairwise(anchors)}
        first, last = (anchors[0], anchors[-1]) if anchors else (len(window), 0)
        for state, place in enumerate(window):
            sources = dict.fromkeys(
                [*range(max(state - _LONGEST_SKIP, 0), state), jumps.get(state, state)], _SKIP
            )
            sources |= {0: 1} if state <= first + 1 else {}
            sources[state] = 1
            targets = [state + 1, *([final] if state >= last - 1 else [])]
            for reading in self._items[place].readings:
                entries = sources
                for number, word in enumerate(reading, 1):
                    ends, name = targets if number == len(reading) else [next(inner)], self._name(place, word)
                    yield from (
                        (source, end, price, name) for source, price in entries.items() for end in ends
                    )
                    entries = {ends[0]: 1}
        added, replaced = ((state, state) for state in range(final + 1)), pairwise(range(final + 1))
        for (source, end), word in product([*added, *replaced], dict.fromkeys(sketch.rivals)):
            yield source, end, _RIVAL, self._name(None, word)

    def _name(self, place: int | None, word: str) -> str:
        if (place, word) not in self._names:
            name = self._names[place, word] = f"w{len(self._names)}"
            entries = add_word(self._decoder, name, word, self._lexicon[word])
            self._meanings |= {entry: (place, spoken) for entry, spoken in entries.items()}
        return self._names[place, word]
