"""A bigram language model, for reading without a grammar."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log

from v2t_models.errors import InputError
from v2t_models.language.word_graph import WordArc, WordGraph


def bigram_graph(sentences: Sequence[Sequence[str]]) -> WordGraph:
    """A Witten-Bell bigram that allows any sequence of the words of `sentences`.

    P(w | v) = (count(v, w) + T(v) P(w)) / (count(v) + T(v)), where T(v) counts the different words seen
    after v. The first term is a null arc of its own and the second goes through the back-off node, so a seen
    bigram has two paths, which sum to its probability.

    The nodes are, in order: the start, one after each word, the back-off, one before each word, the end.
    """
    sentences = [sentence for sentence in sentences if sentence]
    counts = Counter(word for sentence in sentences for word in sentence)
    if not counts:
        raise InputError("no_words", "A language model needs words. Enrol footage with its text.")
    after = {word: node for node, word in enumerate(sorted(counts), 1)}
    back_off = len(after) + 1
    before = {word: back_off + node for word, node in after.items()}
    end = 2 * back_off

    followers: list[Counter[int]] = [Counter() for _ in range(back_off)]
    for sentence in sentences:
        followers[0][before[sentence[0]]] += 1
        for word, following in pairwise(sentence):
            followers[after[word]][before[following]] += 1
        followers[after[sentence[-1]]][end] += 1

    total = counts.total()
    ending = len(sentences) / (total + len(sentences))
    arcs = [WordArc(before[word], after[word], word, 0.0) for word in after]
    arcs += [WordArc(back_off, before[word], None, log(counts[word] / total)) for word in after]
    for node, seen in enumerate(followers):
        arcs += _history_arcs(node, seen, back_off, end, ending if node else 0.0)
    return WordGraph(end + 1, tuple(arcs))


def _history_arcs(node: int, seen: Counter[int], back_off: int, end: int, ending: float) -> Iterator[WordArc]:
    """The null arcs out of one history. `ending` is the unigram probability of the end of a sentence.

    That share goes straight to the end: by way of the back-off node it would let a sentence be empty.
    """
    shares = {target: float(count) for target, count in seen.items()}
    shares[back_off] = len(seen) * (1 - ending)
    if ending:
        shares[end] = seen[end] + len(seen) * ending
    total = seen.total() + len(seen)
    return (WordArc(node, target, None, log(share / total)) for target, share in sorted(shares.items()))
