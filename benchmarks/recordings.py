"""The same footage as investigators have it, which should change neither the words nor their times."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from benchmarks import interview as interviews
from benchmarks import reports
from benchmarks.grid import Bench
from v2t_models.evaluation.corpus import Utterance
from v2t_models.evaluation.evaluate import read_all
from v2t_models.faces.survey import survey
from v2t_models.reading import read
from v2t_models.recipe import Recipe
from v2t_models.results import Reading
from v2t_models.training import Recording, train
from v2t_models.video.source import Video

EXPORTS = "interlaced non-square padded variable-rate late-clock raw-h264 program-stream hevc mjpeg wmv"


def exports(bench: Bench) -> None:
    test = bench.corpus.test
    reports.word_error("600 clips, plain", test, bench.plain)
    for recipe in EXPORTS.split():
        _beside_plain(
            bench, f"Exported {recipe}", read_all(bench.model, bench.filmed(recipe, test), bench.grammar)
        )
    _beside_plain(
        bench, "Simulated scene", [_on_the_right(bench, clip) for clip in bench.filmed("scene", test)]
    )


def _on_the_right(bench: Bench, clip: Utterance) -> Reading:
    video = Video(clip.path)
    faces = [face.track for face in survey(video) if face.track.box[0] > 960]
    if not faces:
        return replace(bench.plain[0], words=())
    return read(bench.model, video, bench.grammar, faces=faces)


def joined(bench: Bench) -> None:
    """The test list as one clip. A word counts for the sentence in whose three seconds its middle lies."""
    test, step = bench.corpus.test, interviews.CLIP_SECONDS
    whole = read(bench.model, interviews.joined(test, bench.scratch), bench.grammar)
    readings = []
    for start in range(0, step * len(test), step):
        inside = (word for word in whole.words if start <= (word.start + word.end) / 2 < start + step)
        words = tuple(replace(word, start=word.start - start, end=word.end - start) for word in inside)
        readings.append(replace(whole, words=words))
    reports.word_error("600 clips, plain", test, bench.plain)
    _beside_plain(bench, "Joined into one clip", readings)
    reports.confidence(test, readings)
    print(f"    gaps: {dict(Counter(gap.reason for gap in whole.gaps))}")


def interview(bench: Bench) -> None:
    """The train list as one recording, with one flawed paragraph that also has an interviewer's questions."""
    clips = bench.corpus.train
    recording = Recording(
        interviews.joined(clips, bench.scratch), interviews.typed_record(clips), "interview"
    )
    started = time.perf_counter()
    model = train([recording], Recipe())
    seconds, takes = time.perf_counter() - started, model.provenance.takes
    words = sum(len(take.words) for take in takes)
    print(f"Trained in {seconds:.0f} s on {words} words in {len(takes)} takes")
    print(f"    stretches left out: {dict(Counter(each.code for each in model.provenance.left_out))}")
    readings = read_all(model, bench.corpus.test, bench.grammar)
    reports.word_error("One recording, plain", bench.corpus.test, readings)
    reports.confidence(bench.corpus.test, readings)


def _beside_plain(bench: Bench, label: str, readings: Sequence[Reading]) -> None:
    reports.word_error(label, bench.corpus.test, readings)
    reports.word_times(bench.plain, readings)
