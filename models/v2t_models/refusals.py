"""The wording of every refusal: what was wrong, and what would help."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from v2t_models.results import Gap, Measurement, Refusal


class _Wording(NamedTuple):
    detail: str
    remedy: str
    figure: str = ""
    """Follows the detail where there is a measurement, and may use its `value` and `limit`."""


_WORDING = {
    "no_face": _Wording(
        "No face could be followed for long enough to hold a word.",
        "Use footage in which the whole face is in view, lit, and towards the camera.",
    ),
    "face_not_chosen": _Wording(
        "Several faces are in view at once, and none was chosen.",
        "Choose the subject's face, or a time range in which they are alone.",
    ),
    "no_pictures": _Wording(
        "The file has no pictures here.",
        "Ask for a continuous export from the recorder.",
        "There are none for {value:.1f} s.",
    ),
    "lips_too_small": _Wording(
        "The lips are too small or too blurred to read.",
        "Use a nearer or sharper camera, or the recorder's original file. Enlarging adds no detail.",
        "At rest they hold {value:.1f} pixels of true detail from top to bottom, and {limit:g} are needed.",
    ),
    "too_few_pictures": _Wording(
        "There are too few different pictures to follow speech.",
        "Ask for an export at the recorder's full frame rate. Repeating pictures adds nothing.",
        "There are {value:.1f} a second, and {limit:g} are needed.",
    ),
    "too_brief": _Wording(
        "The face is in view too briefly to hold a word.",
        "Choose it together with the same person's tracks before and after it, if there are any.",
        "It lasts {value:.1f} s, and {limit:g} are needed.",
    ),
    "mouth_hidden": _Wording(
        "There is a face, but its mouth is covered or smeared.",
        "Use another camera's view of the same moment or, if the file is damaged, a fresh export.",
    ),
    "turned_away": _Wording(
        "The head is turned or tilted too far from its pose in the enrolment or, in a survey, from head-on."
        " No usable mapping covers this view, or the pose is not held for long enough to use one.",
        "Use a camera that the person faces, or enrol or pair footage taken from this angle.",
        "The difference is about {value:.0f} degrees, and the limit with no mapping is {limit:g}.",
    ),
    "model_does_not_fit": _Wording(
        "The model does not fit these pictures well enough to read them. That can come from the light, the "
        "camera, the pose, a change of appearance, or movement unlike the enrolled speech."
        " It says nothing about who is in the picture.",
        "Check which model and face were chosen, or enrol footage that is more like this clip.",
    ),
    "unknown_speech": _Wording(
        "The lips move, but fit none of the words that were allowed.",
        "Allow more words or leave the grammar out, or enrol footage in which the likely words are said.",
    ),
    "no_speech": _Wording(
        "No speech could be found on the lips. That does not show that nothing was said.",
        "Check that the right face and time were chosen, and that the picture is not frozen.",
    ),
}


def refusal(code: str, measured: Measurement | None = None) -> Refusal:
    detail, remedy, figure = _WORDING[code]
    if measured and figure:
        detail = f"{detail} {figure.format(value=measured.value, limit=measured.limit)}"
    return Refusal(code, detail, remedy, measured)


def gap(start: float, end: float, code: str, measured: Measurement | None = None) -> Gap:
    worded = refusal(code, measured)
    return Gap(start, end, code, worded.detail, worded.remedy, measured)


def whole_clip_refusal(gaps: Sequence[Gap]) -> Refusal:
    """The cause that covers most time, as its longest gap states it. With no gaps, the clip was too short."""
    if not gaps:
        return refusal("no_face")
    code = max(seconds := _seconds_by_reason(gaps), key=seconds.__getitem__)
    longest = max((each for each in gaps if each.reason == code), key=lambda each: each.end - each.start)
    return Refusal(code, longest.detail, longest.remedy, longest.measured)


def _seconds_by_reason(gaps: Sequence[Gap]) -> dict[str, float]:
    seconds: dict[str, float] = defaultdict(float)
    for each in gaps:
        seconds[each.reason] += each.end - each.start
    return seconds
