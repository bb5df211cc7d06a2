"""GRID's clips joined into one recording, with a transcript as flawed as a typed record of an interview."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np

from v2t_models.evaluation.corpus import Utterance
from v2t_models.language.lexicon import dictionary_words
from v2t_models.language.script import Script, Turn, plain_script
from v2t_models.segmentation.takes import Recording, Take
from v2t_models.synthetic.voice import voiced
from v2t_models.video.sound import SAMPLE_RATE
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
_SLACK = 0.1
_FFMPEG = "ffmpeg", "-nostdin", "-v", "error", "-y"


@dataclass(frozen=True)
class Interview:
    video: Video
    lines: list[Utterance | str]
    """The subject's clips and the interviewer's questions, in order."""
    said: list[tuple[str, float, float]]
    """The subject's words, with the corpus's times for them."""


@dataclass(frozen=True)
class Yield:
    kept: float
    """The share of the subject's words that are in a take, rightly."""
    wrong: float
    """The share of the takes' words that the subject did not say there."""
    timing: float
    """Seconds: the median error of a right word's edges."""


def joined(clips: Sequence[Utterance], scratch: Path, audible: bool = False, seed: int = 0) -> Interview:
    """The questions are not in the recording unless `audible`, when the subject sits still through each."""
    rng = np.random.default_rng(seed)
    lines, parts, said = [], [], []
    for place, clip in enumerate(clips):
        if rng.random() < 1 / _CLIPS_PER_QUESTION:
            lines.append(question := str(rng.choice(QUESTIONS)))
            parts += [_asking(question, clip, scratch / f"question-{place}.mp4")] if audible else []
        said += _timed_words(clip, CLIP_SECONDS * len(parts))
        lines.append(clip)
        parts.append(clip.path)
    listing, path = scratch / "interview.txt", scratch / "interview.mp4"
    listing.write_text("".join(f"file '{part.resolve()}'\nduration {CLIP_SECONDS}\n" for part in parts))
    subprocess.run([*_FFMPEG, "-f", "concat", "-safe", "0", "-i", listing, "-c", "copy", path], check=True)
    return Interview(Video(path), lines, said)


def transcribed(
    interview: Interview, labelled: bool = False, wrong: str = "mixed", seed: int = 0
) -> Recording:
    """The transcript is one paragraph unless `labelled`. `wrong` is slot, dictionary, typo or mixed."""
    rng = np.random.default_rng(seed)
    clips = [line for line in interview.lines if isinstance(line, Utterance)]
    slots = [sorted(set(words)) for words in zip(*(clip.words for clip in clips), strict=True)]
    dictionary = [word for word in dictionary_words() if word.isalpha()]

    def flawed(word: str, slot: list[str]) -> list[str]:
        if rng.random() >= _FLAWED:
            return [word]
        kind = rng.choice(
            ["slot", "dictionary", "typo", "missing"] if wrong == "mixed" else [wrong, "missing"]
        )
        choices = {
            "slot": [each for each in slot if each != word],
            "dictionary": dictionary,
            "typo": [f"{word}qx"],
        }
        return [] if kind == "missing" else [choices[kind][rng.integers(len(choices[kind]))]]

    def turn(line: Utterance | str) -> Turn:
        if isinstance(line, str):
            return Turn(plain_script(line.split())[0].tokens, is_subject=False)
        return plain_script(each for pair in zip(line.words, slots, strict=True) for each in flawed(*pair))[0]

    script: Script = tuple(map(turn, interview.lines))
    if not labelled:
        script = (Turn(tuple(token for each in script for token in each.tokens)),)
    return Recording(interview.video, script, "interview")


def yield_of(interview: Interview, takes: Sequence[Take]) -> Yield:
    """A heard word is right if it comes within `_SLACK` seconds of that word in the corpus's timings."""
    times = np.array([(start, end) for _, start, end in interview.said])
    heard, errors = [word for take in takes for word in take.heard], {}
    for word in heard:
        edges = word.edges[[0, -1]]
        overlaps = np.minimum(times[:, 1], edges[1]) - np.maximum(times[:, 0], edges[0])
        for place in np.flatnonzero(overlaps > -_SLACK):
            if interview.said[place][0] == word.spoken[0]:
                errors[place] = np.abs(edges - times[place])
    return Yield(len(errors) / len(times), 1 - len(errors) / len(heard), float(np.median([*errors.values()])))


def _timed_words(clip: Utterance, start: float) -> list[tuple[str, float, float]]:
    rows = (line.split() for line in clip.path.with_suffix(".align").read_text().splitlines())
    return [
        (word, start + int(on) / 25000, start + int(off) / 25000)
        for on, off, word in rows
        if word not in ("sil", "sp")
    ]


def _asking(question: str, clip: Utterance, path: Path) -> Path:
    """The clip's first pictures, played to and fro under a synthetic voice."""
    still = "[0:v]trim=end_frame=6,split[a][b];[b]reverse[c];[a][c]concat,loop=-1:12,setpts=N/25/TB"
    inputs = "-i", clip.path, "-f", "s16le", "-ar", str(SAMPLE_RATE), "-i", "-"
    filters = "-filter_complex", f"{still};[1:a]adelay=300,apad,aresample={_sample_rate(clip)}"
    command = [*_FFMPEG, *inputs, *filters, "-t", str(CLIP_SECONDS), "-r", "25", "-crf", "18", path]
    subprocess.run(command, input=voiced([question])[0].tobytes(), check=True)
    return path


def _sample_rate(clip: Utterance) -> int:
    with av.open(str(clip.path)) as container:
        return container.streams.audio[0].rate
