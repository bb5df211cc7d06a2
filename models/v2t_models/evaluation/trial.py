"""Training mixtures on some of the takes and reading others, with nothing withheld, as the papers score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sklearn.model_selection import KFold

from v2t_models.decoding.best_words import Recognition
from v2t_models.decoding.network import Network, compile_network
from v2t_models.errors import InputError
from v2t_models.evaluation.corpus import split
from v2t_models.evaluation.footage import Footage
from v2t_models.evaluation.scoring import Score, score
from v2t_models.features.aam import Aam
from v2t_models.features.observation import Observation
from v2t_models.language.lexicon import Lexicon, lexicon_for, visemes_said
from v2t_models.language.open_language import Hints, open_language
from v2t_models.limits import LEAST_SEEN
from v2t_models.lip_model import LipModel
from v2t_models.recipe import RECIPES, LanguageKind, Recipe
from v2t_models.recogniser import for_talker, recognise, sentence_of, train_recogniser
from v2t_models.recognition.composite import check_fits
from v2t_models.recognition.schedule import Sentence, TrainedHmms

Language = LanguageKind | Literal["grammar"]
Sentences = Sequence[Sentence | None]
"""One for each take: None where no face was seen."""

LEAST_TAKES = 3
"""To train on."""
NOTHING_READ = Recognition((), ())


class Fold(NamedTuple):
    """Places among the takes. Those tested are all one talker's."""

    train: tuple[int, ...]
    test: tuple[int, ...]


@dataclass(frozen=True)
class Outcome:
    words: Score
    visemes: Score
    """Of the pronunciations that were read, in the recipe's classes."""


def random_folds(takes: int, count: int, seed: int) -> list[Fold]:
    """Each take is tested once."""
    if takes < (least := max(count, 2 * LEAST_TAKES)):
        detail = f"{count} folds need {least} clips, and {takes} can be used. Give more clips or fewer folds."
        raise InputError("too_few_clips", detail)
    splits = KFold(count, shuffle=True, random_state=seed).split(range(takes))
    return [Fold(tuple(train.tolist()), tuple(test.tolist())) for train, test in splits]


def talker_folds(footage: Footage, pooled: bool = False) -> dict[str, Fold]:
    """Each talker is left out in turn or, if `pooled`, tested on their last takes after all have taught."""
    places = footage.places
    if pooled:
        train = tuple(place for own in places.values() for place in split(own)[0])
        folds = {name: Fold(train, test) for name, own in places.items() if (test := split(own)[1])}
    else:
        every = range(len(footage.takes))
        folds = {name: Fold(tuple(sorted({*every} - {*own})), own) for name, own in places.items()}
    if not folds or min(len(fold.train) for fold in folds.values()) < LEAST_TAKES:
        raise InputError("too_few_clips", "Too few clips can be used. Give two talkers five or more each.")
    return folds


def require_mixtures(recipe: Recipe, purpose: str) -> None:
    if recipe.scorer != "mixtures":
        names = ", ".join(name for name, each in RECIPES.items() if each.scorer == "mixtures")
        detail = (
            f"{purpose} needs Gaussian mixtures, and {recipe.base!r} trains a network. Use one of: {names}."
        )
        raise InputError("needs_mixtures", detail)


def usual_language(footage: Footage, recipe: Recipe) -> Language:
    return "grammar" if footage.grammar else recipe.language


def sentence_or_none(words: Sequence[str], seen: Observation, recipe: Recipe) -> Sentence | None:
    return sentence_of(words, seen, recipe) if seen.seen_frames else None


def sentences_of(footage: Footage, observations: Sequence[Observation], recipe: Recipe) -> Sentences:
    pairs = zip(footage.takes, observations, strict=True)
    return [sentence_or_none(take.words, seen, recipe) for take, seen in pairs]


def trained(
    footage: Footage, sentences: Sentences, places: Sequence[int], aam: Aam, recipe: Recipe
) -> TrainedHmms | None:
    """None if too few of the takes at those `places` can be learned from."""
    lexicon = _lexicon(footage)
    talkers: dict[str, list[Sentence]] = {}
    for place in places:
        if (sentence := sentences[place]) and _teaches(sentence, lexicon, recipe):
            talkers.setdefault(footage.talkers[place], []).append(sentence)
    if sum(map(len, talkers.values())) < LEAST_TAKES:
        return None
    return train_recogniser(list(talkers.values()), aam, lexicon, recipe)


def adapted(
    footage: Footage, hmms: TrainedHmms | None, sentences: Sentences, fold: Fold
) -> TrainedHmms | None:
    """To the tested talker's own statistics: those of their training takes, or else of their tested ones."""
    talker = footage.talkers[fold.test[0]]
    places = [place for place in fold.train if footage.talkers[place] == talker] or fold.test
    own = [sentence for place in places if (sentence := sentences[place])]
    return for_talker(hmms, own) if hmms and own else hmms


def tested(
    footage: Footage, hmms: TrainedHmms | None, sentences: Sentences, fold: Fold, language: Language
) -> Outcome:
    """Every word of a take that shows no face is a deletion, and so is every word if there are no `hmms`."""
    if hmms is None:
        said = [footage.takes[place].words for place in fold.test]
        unread = [()] * len(said)
        lexicon = _lexicon(footage)
        return Outcome(score(said, unread), score([visemes_said(words, lexicon) for words in said], unread))

    def read(network: Network, place: int) -> Recognition:
        return recognise(hmms, network, sentence) if (sentence := sentences[place]) else NOTHING_READ

    return outcome_of(footage, hmms, fold, language, read)


def outcome_of(
    footage: Footage,
    model: TrainedHmms | LipModel,
    fold: Fold,
    language: Language,
    read: Callable[[Network, int], Recognition],
) -> Outcome:
    """`read` is given each tested take's place. A language model knows only the fold's training words."""
    known = tuple(footage.takes[place].words for place in fold.train)
    graph = footage.grammar if language == "grammar" else open_language(known, Hints(), language)
    assert graph is not None
    lexicon = _lexicon(footage, *graph.vocabulary)
    network = compile_network(graph, lexicon, model.units, model.stay)
    said = [footage.takes[place].words for place in fold.test]
    found = [read(network, place) for place in fold.test]
    visemes = [model.units.visemes_of(lexicon[word][0] for word in words) for words in said]
    return Outcome(
        score(said, [each.words for each in found]), score(visemes, [each.visemes for each in found])
    )


def _lexicon(footage: Footage, *others: str) -> Lexicon:
    return lexicon_for(
        {word for take in footage.takes for word in take.words}.union(others), footage.pronunciations
    )


def _teaches(sentence: Sentence, lexicon: Lexicon, recipe: Recipe) -> bool:
    try:
        check_fits(sentence.words, lexicon, len(sentence.timeline.seen), recipe.states)
    except InputError:
        return False
    return bool(sentence.timeline.seen.mean() >= LEAST_SEEN)
