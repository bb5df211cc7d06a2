"""What a reader must be told wherever a result is shown."""

from v2t.comparisons.tables import Comparison
from v2t.exports.bands import LEGEND, error_percent, percent
from v2t.exports.dossier import Dossier
from v2t.exports.findings import Look, Reach
from v2t.exports.writing import counted, one_line, stretch
from v2t.searches.tables import Search
from v2t.transcriptions.tables import Transcription
from v2t_models.results import Gap

FALLIBLE = (
    "This is machine lip-reading: a computer's estimate from pictures alone, with no sound. It is fallible, "
    "as many different words look the same on the lips. It is not proof of what was said, and it needs "
    "corroboration by other evidence."
)
STANDING = "Machine lip-reading, not proof."

_DISPUTED = "What is marked as disputed was rejected or corrected by a reviewer."
_MEASURED = {"simulated": "simulated test", "camera": "tested on this camera"}
_DOUBTED_CLOCKS = "assumed_rate", "override"


def cautions(dossier: Dossier) -> list[str]:
    """All of them, each as one line."""
    looks = [
        line if len(dossier.clips) == 1 else f"{dossier.clip_names[look.clip.id]}: {line}"
        for look in dossier.looks
        for line in cautions_on(dossier, look)
    ]
    return [one_line(line) for line in (FALLIBLE, *general_cautions(dossier), *looks)]


def general_cautions(dossier: Dossier) -> list[str]:
    notes = [dossier.job.note] if isinstance(dossier.job, Search) else []
    is_disputed = any(mark.is_disputed for mark in dossier.marks)
    return notes + [LEGEND] * bool(dossier.marks) + [_DISPUTED] * is_disputed


def cautions_on(dossier: Dossier, look: Look, is_brief: bool = False) -> list[str]:
    """If brief, they leave out what the error rate rests on."""
    reach, timing = look.reach, look.clip.timing
    lines = [
        look.enrolment_warning,
        coverage(reach),
        None if reach.reason else (error_rate if is_brief else expectation)(dossier, reach),
        timing.detail if timing and timing.source in _DOUBTED_CLOCKS else None,
    ]
    return list(filter(None, lines))


def coverage(reach: Reach) -> str:
    covered = f"It covers {stretch(reach.start, reach.end)} of the clip."
    if reach.reason:
        return f"{covered} UNREADABLE: none of it could be read. {reach.reason.detail}"
    if not reach.gaps:
        return covered
    return (
        f"{covered} Of that, {reach.seconds_unread:.2f} s in {counted(len(reach.gaps), 'gap')} could not be "
        "read. Anything may have been said there."
    )


def expectation(dossier: Dossier, reach: Reach) -> str:
    basis, spread = reach.basis, ""
    if basis and basis.interval and reach.expected_word_error_rate is not None:
        spread = f" Its 95% interval is {percent(basis.interval[0])} to {error_percent(basis.interval[1])}."
    if 0 in (reach.expected_word_error_rate, reach.expected_miss_rate) and dossier.kind != "comparison":
        spread += " A test with no errors does not show that none are made."
    return f"{error_rate(dossier, reach)}{spread} {basis.detail if basis else ''}".strip()


def error_rate(dossier: Dossier, reach: Reach) -> str:
    if isinstance(dossier.job, Comparison):
        return "No error rate is measured for a comparison."
    is_words = isinstance(dossier.job, Transcription)
    name = "word error rate" if is_words else "miss rate"
    rate = reach.expected_word_error_rate if is_words else reach.expected_miss_rate
    if rate is None or reach.basis is None or reach.basis.kind == "none":
        return f"The {name} is unknown."
    test = f"{_MEASURED[reach.basis.kind]}, {counted(reach.basis.words, 'word')}"
    return f"Expected {name}: {error_percent(rate)} ({test})."


def standing_notice(dossier: Dossier) -> str:
    """Short enough to stay on the screen. Of several looks, it gives the least favourable."""
    read = [look.reach for look in dossier.looks if not look.reach.reason]
    if not read:
        return f"{STANDING} UNREADABLE: nothing could be read."
    worst = max(read, key=lambda reach: 2 if reach.expected_miss_rate is None else reach.expected_miss_rate)
    rate = error_rate(dossier, worst)
    if any(look.enrolment_warning for look in dossier.looks):
        rate = "The model was trained on this file, so its confidences and error rate do not apply."
    searched = " Keyword search: having no hit does not show that a word was not said."
    return f"{STANDING} {rate}{searched * isinstance(dossier.job, Search)}"


def not_read(gap: Gap) -> str:
    return f"[not read: {gap.reason.replace('_', ' ')}]"


def comments(dossier: Dossier) -> list[str]:
    """For a format that has no other place for cautions, gaps and disputes."""
    unread = [(gap.start, gap.end, not_read(gap)) for gap in dossier.gaps]
    disputed = [(mark.start, mark.end, mark.shown) for mark in dossier.marks if mark.is_disputed]
    timed = (f"{start:.3f} to {end:.3f} s: {text}" for start, end, text in sorted(unread + disputed))
    return list(map(one_line, (dossier.origin, FALLIBLE, *cautions_on(dossier, dossier.looks[0]), *timed)))
