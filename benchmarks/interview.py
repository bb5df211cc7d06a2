"""GRID's clips joined into one recording, with a transcript as flawed as a typed record of an interview."""

import subprocess
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.grid import slots_of
from v2t_models.evaluation.corpus import Utterance
from v2t_models.language.lexicon import dictionary_words
from v2t_models.language.script import Script, plain_script
from v2t_models.video.source import Video

CLIP_SECONDS = 3
QUESTIONS = (
    "can you say the next one please",
    "what did he tell you to do",
    "and where were you at that time",
    "thank you now carry on",
    "was it the blue one again",
    "tell me what happened next",
)
_CLIPS_PER_QUESTION = 6
_FLAWED = 0.05


def joined(clips: Sequence[Utterance], scratch: Path) -> Video:
    listing, path = scratch / "joined.txt", scratch / "joined.mp4"
    listing.write_text("".join(f"file '{clip.path.resolve()}'\nduration {CLIP_SECONDS}\n" for clip in clips))
    concat = "-f", "concat", "-safe", "0", "-i", listing, "-c", "copy"
    subprocess.run(["ffmpeg", "-nostdin", "-v", "error", "-y", *concat, path], check=True)
    return Video(path)


def typed_record(clips: Sequence[Utterance]) -> Script:
    """One paragraph, with no labels on the interviewer's questions, which are not in the sound."""
    asking, typing = np.random.default_rng(0), np.random.default_rng(0)
    slots = slots_of(clips)
    dictionary, typed = [word for word in dictionary_words() if word.isalpha()], []

    def flawed(word: str, slot: list[str]) -> list[str]:
        if typing.random() >= _FLAWED:
            return [word]
        choices = {
            "slot": [each for each in slot if each != word],
            "dictionary": dictionary,
            "typo": [f"{word}qx"],
        }
        kind = typing.choice([*choices, "missing"])
        return [] if kind == "missing" else [choices[kind][typing.integers(len(choices[kind]))]]

    for clip in clips:
        if asking.random() < 1 / _CLIPS_PER_QUESTION:
            typed += str(asking.choice(QUESTIONS)).split()
        typed += [each for pair in zip(clip.words, slots, strict=True) for each in flawed(*pair)]
    return plain_script(typed)
