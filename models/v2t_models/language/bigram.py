"""Bigram language models, and their mixture as a word graph."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import log

from v2t_models.errors import InputError
from v2t_models.language.word_graph import WordArc, WordGraph

START, END = "<s>", "</s>"


@dataclass(frozen=True)
class Bigram:
    """P(w | v) = direct[v][w] + (what `direct[v]` leaves) x P(w)."""

    unigram: Mapping[str, float]
    """Of words, given that the sentence goes on."""
    ending: float
    """The unigram probability that it does not."""
    direct: Mapping[str, Mapping[str, float]]


def witten_bell(sentences: Sequence[Sequence[str]]) -> Bigram:
    """P(w | v) = (count(v, w) + T(v) P(w)) / (count(v) + T(v)), where T(v) counts the words seen after v."""
    sentences = [sentence for sentence in sentences if sentence]
    counts = Counter(word for sentence in sentences for word in sentence)
    if not counts:
        raise InputError("no_words", "A language model needs words. Enrol footage with its text.")
    followers: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        for word, following in pairwise([START, *sentence, END]):
            followers[word][following] += 1
    direct = {word: _shares(seen, len(seen)) for word, seen in followers.items()}
    return Bigram(_shares(counts), len(sentences) / (counts.total() + len(sentences)), direct)


def unigram(sentences: Sequence[Sequence[str]]) -> Bigram:
    """Each word's probability is the same after any word."""
    return replace(witten_bell(sentences), direct={})


def mixture_graph(parts: Sequence[tuple[float, Bigram]]) -> WordGraph:
    """The weighted sum of bigrams, which allows any sequence of their words.

    The nodes are, in order: the start, one after each word, a back-off for each part, one before each word,
    the end. A pair of words may have several paths, which sum to its probability. The commonest words
    come first, so that those which a beam keeps lie together in memory.
    """
    shares = sum((Counter(bigram.unigram) for _, bigram in parts), Counter[str]())
    words = sorted(shares, key=lambda word: (-shares[word], word))
    after = {word: node for node, word in enumerate([START, *words])}
    before = {word: node for node, word in enumerate([*words, END], len(after) + len(parts))}
    nulls: dict[tuple[int, int], float] = defaultdict(float)
    for back_off, (weight, bigram) in enumerate(parts, len(after)):
        nulls.update({(back_off, before[word]): share for word, share in bigram.unigram.items()})
        for word, node in after.items():
            direct = bigram.direct.get(word, {})
            for following, share in direct.items():
                nulls[node, before[following]] += weight * share
            # The end is not reached by way of the back-off, which would let a sentence be empty.
            left, ending = weight * (1 - sum(direct.values())), bigram.ending if node else 0
            nulls[node, back_off] = left * (1 - ending)
            nulls[node, before[END]] += left * ending
    arcs = [WordArc(before[word], after[word], word, 0.0) for word in words]
    arcs += [
        WordArc(source, target, None, log(share)) for (source, target), share in nulls.items() if share > 0
    ]
    return WordGraph(before[END] + 1, tuple(arcs))


def bigram_graph(sentences: Sequence[Sequence[str]]) -> WordGraph:
    return mixture_graph([(1, witten_bell(sentences))])


def _shares(counts: Counter[str], kept_back: int = 0) -> dict[str, float]:
    total = counts.total() + kept_back
    return {word: count / total for word, count in counts.items()}
