"""What may be said with no grammar: the enrolment's words, general English, and the caller's hints."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from v2t_models.errors import InputError
from v2t_models.language.bigram import mixture_graph, unigram, witten_bell
from v2t_models.language.english import general_english
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.text import sentences_of, words_of
from v2t_models.language.word_graph import WordGraph
from v2t_models.recipe import LanguageKind

MAX_HINTED_WORDS = 10_000

Sentences = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Hints:
    """Words and phrases that the caller expects, and text like what may have been said."""

    phrases: Sentences = ()
    text: Sentences = ()

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(word for sentence in self.phrases + self.text for word in sentence)

    def weights(self, kind: LanguageKind) -> dict[str, float]:
        """Each source's share of the language model."""
        shares = {
            "enrolment": 1,
            "general_english": kind == "open",
            "vocabulary": bool(self.phrases),
            "language_text": 2 * bool(self.text),
        }
        return {source: share / sum(shares.values()) for source, share in shares.items() if share}


def language_of(
    grammar: str | None, vocabulary: Sequence[str] | None, language_text: str | None
) -> WordGraph | Hints:
    """What a request says may have been spoken: a grammar, or else hints, which may be empty."""
    hints = Hints(
        tuple(dict.fromkeys(words_of(entry) for entry in vocabulary or ())),
        sentences_of(language_text) if language_text else (),
    )
    if len(hints.vocabulary) > MAX_HINTED_WORDS:
        detail = (
            f"`vocabulary` and `language_text` hold over {MAX_HINTED_WORDS:,} different words. Give fewer."
        )
        raise InputError("text_too_long", detail)
    if grammar is not None and hints.vocabulary:
        detail = "A grammar lists all that may be said, so it cannot go with `vocabulary` or `language_text`."
        raise InputError("invalid_request", detail)
    return hints if grammar is None else parse_jsgf(grammar)


def open_language(enrolment: Sentences, hints: Hints, kind: LanguageKind = "open") -> WordGraph:
    estimate = unigram if kind == "unigram" else witten_bell
    texts = {"enrolment": enrolment, "vocabulary": hints.phrases, "language_text": hints.text}
    return mixture_graph(
        [
            (weight, estimate(texts[source]) if source in texts else general_english())
            for source, weight in hints.weights(kind).items()
        ]
    )
