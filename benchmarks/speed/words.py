"""What was said in the clips, so that no speed is given without its word error."""

from collections import Counter
from collections.abc import Sequence

from v2t_cli.client import Json
from v2t_models.evaluation.corpus import Utterance
from v2t_models.evaluation.scoring import score


def words_of(clips: Sequence[Utterance]) -> list[str]:
    return [word for clip in clips for word in clip.words]


def common_words(clips: Sequence[Utterance], count: int) -> list[str]:
    return [word for word, _ in Counter(words_of(clips)).most_common(count)]


def word_error(said: Sequence[Sequence[str]], transcriptions: Sequence[Json]) -> str:
    return error_in(said, [each["text"] for each in transcriptions])


def error_in(said: Sequence[Sequence[str]], texts: Sequence[str]) -> str:
    return f"word error {score(said, [text.split() for text in texts]).error_rate:.1%}"
