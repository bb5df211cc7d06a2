"""Which keywords each method of search can judge."""

from collections.abc import Sequence

from v2t_models.boosting.classifier import FEWEST_EXAMPLES, Said, example_count
from v2t_models.errors import InputError
from v2t_models.language.keywords import Keyword
from v2t_models.language.text import some_of
from v2t_models.lip_model import LipModel
from v2t_models.spotting.results import Method
from v2t_models.validation.folds import KEPT


def has_classifier(model: LipModel, said: Said, without: int = KEPT) -> bool:
    return example_count(model, said, without) >= FEWEST_EXAMPLES


def left_to_hmm(model: LipModel, keywords: Sequence[Keyword], method: Method) -> tuple[str, ...]:
    """The keywords with a word that `combined` has no classifier for. `boosted` refuses them.

    One such way to say a keyword is enough, or no hits would seem to speak for that way too.
    """
    if method == "hmm":
        return ()
    lacking = [
        (keyword.text, word.word)
        for keyword in keywords
        for form in keyword.forms
        for word in form
        if not has_classifier(model, frozenset(word.phones))
    ]
    if lacking and method == "boosted":
        texts, words = (list(dict.fromkeys(each)) for each in zip(*lacking, strict=True))
        raise InputError(
            "too_few_examples",
            f"The boosted method cannot search for {some_of(texts)}: the enrolment has fewer than "
            f"{FEWEST_EXAMPLES} examples of {some_of(words)}. Use the method 'hmm' or 'combined', or enrol "
            "more.",
        )
    return tuple(dict.fromkeys(text for text, _ in lacking))
