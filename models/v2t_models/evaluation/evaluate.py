"""Train on a corpus's train list and score its test list, with the code that the workers run."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from v2t_models.errors import InputError
from v2t_models.evaluation.corpus import Corpus, Utterance
from v2t_models.evaluation.scoring import Score, score
from v2t_models.language.jsgf import parse_jsgf
from v2t_models.language.lexicon import Lexicon, Pronunciations, lexicon_for, visemes_said
from v2t_models.language.word_graph import WordGraph
from v2t_models.lip_model import LipModel
from v2t_models.progress import Progress, counted, part, unreported
from v2t_models.reading import read
from v2t_models.recipe import Recipe
from v2t_models.results import Reading, Refusal, TimedLattice
from v2t_models.training import train
from v2t_models.video.source import Video

_TRAINING_SHARE = 0.85


@dataclass(frozen=True)
class Evaluation:
    words: Score
    visemes: Score
    """Of the words read, each by its first pronunciation. It is not the score of a viseme recogniser."""
    refused: int
    """Test clips that were refused or could not be opened. All their words count as deletions."""
    training_seconds: float
    reading_seconds: float
    footage_seconds: float
    """Of the test clips that could be opened."""
    reasons: dict[str, Refusal]
    """Why each was refused, by its name."""


def evaluate(corpus: Corpus, recipe: Recipe, progress: Progress = unreported) -> Evaluation:
    """A word that has no pronunciation, in either list or in the grammar, is named before training."""
    grammar = parse_jsgf(corpus.grammar) if corpus.grammar else None
    spoken = {word for utterance in corpus.train + corpus.test for word in utterance.words}
    lexicon = lexicon_for(spoken.union(grammar.vocabulary if grammar else ()), corpus.pronunciations)
    recordings = [utterance.recording() for utterance in corpus.train]

    started = perf_counter()
    model = train(recordings, recipe, corpus.pronunciations, part(progress, 0, _TRAINING_SHARE))
    trained = perf_counter()
    readings = read_all(
        model, corpus.test, grammar, corpus.pronunciations, part(progress, _TRAINING_SHARE, 1)
    )
    finished = perf_counter()

    truth = [utterance.words for utterance in corpus.test]
    found = [[] if reading.reason else reading.text.split() for reading in readings]
    refused = [
        (clip.name, each.reason) for clip, each in zip(corpus.test, readings, strict=True) if each.reason
    ]
    return Evaluation(
        words=score(truth, found),
        visemes=score(_visemes(truth, lexicon), _visemes(found, lexicon)),
        refused=len(refused),
        training_seconds=trained - started,
        reading_seconds=finished - trained,
        footage_seconds=sum(reading.duration for reading in readings),
        reasons=dict(refused),
    )


def read_all(
    model: LipModel,
    clips: Sequence[Utterance],
    grammar: WordGraph | None,
    pronunciations: Pronunciations | None = None,
    progress: Progress = unreported,
) -> list[Reading]:
    """A clip that cannot be opened is given as a refusal."""

    def attempt(path: Path) -> Reading:
        try:
            return read(model, Video(path), grammar, pronunciations)
        except InputError as error:
            return Reading(
                (), (), TimedLattice(), TimedLattice(), 0.0, 0.0, Refusal(error.code, error.detail)
            )

    return [attempt(clip.path) for clip in counted(clips, progress)]


def _visemes(sentences: Sequence[Sequence[str]], lexicon: Lexicon) -> list[list[str]]:
    return [visemes_said(words, lexicon) for words in sentences]
