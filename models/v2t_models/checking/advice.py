"""What to do about an enrolment, most pressing first."""

from collections import Counter
from collections.abc import Iterator

from v2t_models.checking.results import EnrolmentCheck
from v2t_models.language.text import some_of

_AMPLE_MINUTES = 20
_NAMED = 5


def advice_on(check: EnrolmentCheck, validated: bool) -> Iterator[str]:
    """`validated` is whether training could hold out enough to measure an error rate."""
    if not check.usable.words:
        yield "Nothing can be learned yet. Add footage of the person speaking, with its words."
    if words := [each.word for each in check.unknown_words if each.stops_training]:
        yield f"Training needs {some_of(words, _NAMED)} respelled, or given in `pronunciations`."
    if names := _doubted(check, "face_not_chosen"):
        yield f"Several faces are in view in {names}. Choose the person's face, or that footage is left out."
    if names := _doubted(check, "looks_different"):
        yield (
            f"The face in {names} looks different from the rest: check it. Training would learn from all of "
            "it, so remove whichever footage shows somebody else."
        )
    if check.left_out:
        code, count = Counter(each.code for each in check.left_out).most_common(1)[0]
        first = next(each for each in check.left_out if each.code == code)
        yield (
            f"The commonest reason for leaving footage out is `{code}` ({count} of {len(check.left_out)}), "
            f"as in {some_of([first.name])}: {first.detail}"
        )
    if check.usable.words:
        yield from _on_amount(check, validated)


def _on_amount(check: EnrolmentCheck, validated: bool) -> Iterator[str]:
    if not validated:
        yield "There is too little to hold any out, so results would state no error rate. Add more footage."
    elif check.usable.minutes < _AMPLE_MINUTES:
        yield f"{check.usable.minutes:.1f} minutes can be used. More footage would lower the error."
    if check.scarce_visemes:
        yield f"Add speech with more of these lip shapes: {', '.join(check.scarce_visemes)}."


def _doubted(check: EnrolmentCheck, code: str) -> str:
    return some_of(list(dict.fromkeys(each.name for each in check.other_people if each.code == code)), _NAMED)
