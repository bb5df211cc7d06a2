"""The first pass: where in the script each utterance lies.

The sound is recognised under a trigram of the script itself (Moreno et al. 1998). Runs of words that were
both heard and written are matched longest first, so no word need be unique, and either side may lack pages.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from pocketsphinx import Decoder
from pocketsphinx.lm import ArpaBoLM

from v2t_models.language.lexicon import Lexicon
from v2t_models.recognition.hearing import add_lexicon, listen
from v2t_models.segmentation.phone_loop import looping_decoder
from v2t_models.segmentation.utterances import Utterance
from v2t_models.segmentation.written import Item

_RUN = 3
"""The fewest words that anchor."""
_PHONE_PROBABILITY = 1e-25


@dataclass(frozen=True)
class Sketch:
    """What the first pass makes of one utterance."""

    seconds: float
    anchors: list[int]
    """The items that were heard in it, in order."""
    rivals: list[str]
    """The other words that were heard."""


def sketches_of(utterances: Iterable[Utterance], items: Sequence[Item], lexicon: Lexicon) -> list[Sketch]:
    heard = list(_recognised(utterances, items, lexicon))
    said = [(number, word) for number, (_, words) in enumerate(heard) for word in words]
    written = [(place, word) for place, item in enumerate(items) for word in (*item.readings, ())[0]]
    matches = _matches([word for _, word in said], [word for _, word in written])
    sketches = [Sketch(seconds, [], []) for seconds, _ in heard]
    for position, (number, word) in enumerate(said):
        if position in matches:
            sketches[number].anchors.append(written[matches[position]][0])
        else:
            sketches[number].rivals.append(word)
    return sketches


def _recognised(
    utterances: Iterable[Utterance], items: Sequence[Item], lexicon: Lexicon
) -> Iterator[tuple[float, list[str]]]:
    """Each utterance's length and words."""
    decoder = looping_decoder(_PHONE_PROBABILITY, fwdflat=False)
    names, spoken = add_lexicon(decoder, lexicon)
    _bias(decoder, [" ".join(names[word] for word in line) for line in _lines(items)], names.values())
    for utterance in utterances:
        listen(decoder, utterance.sound)
        words = [spoken[each.word][0] for each in decoder.seg() or () if each.word in spoken]
        yield utterance.end - utterance.start, words


def _lines(items: Sequence[Item]) -> Iterator[Sequence[str]]:
    """The turns in their likeliest readings, and then each other reading alone."""
    for _, turn in groupby(items, lambda item: item.number):
        yield [word for item in turn if item.readings for word in item.readings[0]]
    yield from (reading for item in items for reading in item.readings[1:])


def _bias(decoder: Decoder, lines: Sequence[str], vocabulary: Iterable[str]) -> None:
    """A word that is in no line counts as written once."""
    with TemporaryDirectory() as folder:
        (words := Path(folder, "words")).write_text("\n".join(vocabulary))
        trigram = ArpaBoLM(text="\n".join(lines), add_start=True, word_file=str(words))
        trigram.compute()
        with Path(folder, "trigram").open("w") as file:
            trigram.write(file)
        decoder.add_lm_file("script", file.name)
    decoder.activate_search("script")


def _matches(said: Sequence[str], written: Sequence[str]) -> dict[int, int]:
    """Positions in `said` to positions in `written`, both rising."""
    matcher = SequenceMatcher(None, _runs(said), _runs(written), autojunk=False)
    matches: dict[int, int] = {}
    free_said = free_written = 0
    for first, second, size in matcher.get_matching_blocks()[:-1]:
        length, overlap = size + _RUN - 1, max(free_said - first, free_written - second, 0)
        matches |= {first + step: second + step for step in range(overlap, length)}
        free_said, free_written = first + length, second + length
    return matches


def _runs(words: Sequence[str]) -> list[tuple[str, ...]]:
    return [tuple(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)]
