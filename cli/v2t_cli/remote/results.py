"""Results as lines of text. Doubt is marked in plain characters, which survive a copy or a pipe."""

from collections.abc import Iterator, Mapping, Sequence

from v2t.exports.bands import LEGEND, Band, band_of, error_percent, flagged, marked, percent, ratio
from v2t_cli.remote.server import Json

CAUTION = ("This is machine lip-reading. It is fallible, and it is not proof of what was said.", LEGEND)

_PAUSE_SECONDS = 0.6
_WORDS_IN_A_LINE = 10
_RIVALS = 3


def clock(seconds: float) -> str:
    """As `--start` takes it."""
    minutes, hundredths = divmod(round(seconds * 100), 6000)
    hours = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else minutes
    return f"{hours}:{hundredths / 100:05.2f}"


def stretch(span: Json) -> str:
    return f"{clock(span['start'])} to {clock(span['end'])}"


def error_range(rate: float, interval: Sequence[float] | None) -> str:
    spread = f" (95% interval {percent(interval[0])} to {error_percent(interval[1])})" if interval else ""
    return error_percent(rate) + spread


def failure_lines(error: Json) -> Iterator[str]:
    yield from f"FAILED: {error['detail']}".split("\n")
    if error["code"] == "face_not_chosen":
        yield "List the faces with `v2t faces`, and give the subject's as --face."


def transcription_lines(job: Json) -> Iterator[str]:
    if job["reason"]:
        yield _unreadable(job["reason"])
        return
    for line in _phrases(job["words"], job["gaps"]):
        if "reason" in line[0]:
            yield _gap(line[0])
        else:
            yield f"{_moment(line[0])}  {' '.join(marked(each['word'], each['confidence']) for each in line)}"
            yield from filter(None, map(_rivals, line))
    if not job["words"]:
        yield "No words were read. That does not show that nothing was said."
    yield from _expectation("word error rate", job["expected_word_error_rate"], job)


def search_lines(job: Json, names: Mapping[str, str]) -> Iterator[str]:
    """`names` has what the user called each clip."""
    yield from ("", f"Search {job['id']}. Hits, best first: {job['hit_count']:,}")
    for hit in job["hits"]:
        found, odds = flagged(hit["keyword"], hit["confidence"]), ratio(hit["likelihood_ratio"])
        yield f"  {found}  {names[hit['clip_id']]}  {_moment(hit)}  likelihood ratio {odds}"
    yield job["note"]
    for each in job["keyword_details"]:
        if (rated := each["spottability"])["rating"] != "good":
            yield f"{each['keyword']!r} is rated {rated['rating']} for this subject. {rated['detail']}"
    for each in job["coverage"]:
        seconds = f"{each['seconds_searched']:.1f} s searched, {each['seconds_unreadable']:.1f} s unreadable"
        yield from ("", f"{names[each['clip_id']]}, {stretch(each)}: {seconds}")
        yield from (f"  {line}" for line in _coverage(each))


def _coverage(coverage: Json) -> Iterator[str]:
    if coverage["reason"]:
        yield _unreadable(coverage["reason"])
    else:
        yield from map(_gap, coverage["gaps"])
        yield from _expectation("miss rate", coverage["expected_miss_rate"], coverage)


def _phrases(words: Sequence[Json], gaps: Sequence[Json]) -> list[list[Json]]:
    """In order of time: each gap alone, and the words between pauses together."""
    lines: list[list[Json]] = []
    for each in sorted([*words, *gaps], key=lambda span: span["start"]):
        last = lines[-1][-1] if lines else {}
        is_close = "word" in each and "word" in last and each["start"] - last["end"] < _PAUSE_SECONDS
        if is_close and len(lines[-1]) < _WORDS_IN_A_LINE:
            lines[-1].append(each)
        else:
            lines.append([each])
    return lines


def _rivals(word: Json) -> str | None:
    rivals = [each for each in word["alternatives"][:_RIVALS] if each["confidence"] >= 0.01]
    if not rivals or band_of(word["confidence"]) is Band.SURE:
        return None
    others = " ".join(flagged(each["word"], each["confidence"]) for each in rivals)
    return f"    {flagged(word['word'], word['confidence'])} could also be {others}"


def _moment(span: Json) -> str:
    return clock(span["start"]) + (f" ({span['clock_start']})" if span["clock_start"] else "")


def _gap(gap: Json) -> str:
    cause = gap["reason"].replace("_", " ")
    return f"{_moment(gap)}  [not read until {clock(gap['end'])}: {cause}] {gap['detail']}".rstrip()


def _unreadable(reason: Json) -> str:
    return f"UNREADABLE: {reason['detail']} {reason['remedy']}".rstrip()


def _expectation(name: str, rate: float | None, result: Json) -> Iterator[str]:
    basis, timing = result["basis"], result["timing"]
    if rate is None:
        yield f"The {name} is UNKNOWN. {basis['detail'] if basis else ''}".rstrip()
    else:
        shown = error_range(rate, basis["interval"] if "words" in result else None)
        yield f"Expected {name}: {shown}. {basis['detail']}"
    if result["enrolment_warning"]:
        yield f"WARNING: {result['enrolment_warning']}"
    if timing and timing["source"] == "assumed_rate":
        yield f"WARNING: {timing['detail']}"
