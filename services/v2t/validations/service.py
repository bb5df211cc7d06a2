from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from v2t.cases.access import readable
from v2t.clips.tables import Clip
from v2t.clips.targets import Target, naming_clip
from v2t.jobs.service import refuse_unsuccessful, submit
from v2t.models.tables import Model
from v2t.models.use import clips_of, laid_over, usable_model
from v2t.paging import Page, Paging, page_of
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t.validations.tables import Validation, ValidationClip
from v2t_models.errors import InputError
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.language.text import words_of
from v2t_models.limits import MAX_TAKE_SECONDS, MAX_VALIDATION_SECONDS, MIN_WORDS

MAX_CLIPS = 1000

_ENROLLED = ("clip_in_enrolment", "is in the model's enrolment, which would flatter the score. Leave it out")
_VALIDATED = (
    "clip_in_validation",
    "is in the validation, which would flatter its confidences. Leave out the clip, or `validation_id`",
)


@dataclass(frozen=True)
class KnownClip:
    clip_id: UUID
    face_ids: tuple[UUID, ...]
    text: str


def request_validation(
    tx: Transaction,
    caller: Caller,
    model_id: UUID,
    *,
    camera: str,
    known: Sequence[KnownClip],
    pronunciations: Pronunciations,
) -> Validation:
    model = usable_model(tx, caller, model_id)
    clips = clips_of(tx, caller, model, [Target(each.clip_id, each.face_ids) for each in known])
    taught = [enrolment.clip for enrolment in model.enrolments] + [pair.clip for pair in model.pairs]
    _refuse_known_footage(clips, taught, _ENROLLED)
    _refuse_repeats(clips)
    if sum(clip.duration or 0 for clip in clips) > MAX_VALIDATION_SECONDS:
        raise InputError("too_long", f"The clips last over {MAX_VALIDATION_SECONDS} s in all. Give fewer.")
    takes = [_take(position, *pair) for position, pair in enumerate(zip(clips, known, strict=True))]
    pronunciations = laid_over(model, pronunciations)
    _check_words([word for take in takes for word in take.words], pronunciations)
    validation = Validation(
        case_id=model.case_id,
        created_by=caller.id,
        waits_for_id=model.id,
        model_id=model.id,
        pronunciations=pronunciations,
        camera=camera,
        clips=takes,
    )
    return submit(tx, validation)


def list_validations(tx: Transaction, caller: Caller, model_id: UUID, paging: Paging) -> Page[Validation]:
    return page_of(tx, Validation, paging, Validation.model_id == readable(tx, caller, Model, model_id).id)


def check_validation(validation: Validation, model: Model, clips: Sequence[Clip]) -> None:
    """Raise unless the validation can speak for the model on these clips. It may still be running."""
    if validation.model_id != model.id:
        raise InputError("different_models", "The validation is of another model, and says nothing of this.")
    refuse_unvalidated(validation)
    _refuse_known_footage(clips, [take.clip for take in validation.clips], _VALIDATED)


def refuse_unvalidated(validation: Validation) -> None:
    refuse_unsuccessful(validation, "validation_failed", "The validation")


def _refuse_known_footage(clips: Sequence[Clip], known: Sequence[Clip], refusal: tuple[str, str]) -> None:
    """By their bytes, as a second upload has a new id."""
    hashes, (code, problem) = {clip.file.sha256 for clip in known}, refusal
    for clip in clips:
        if clip.file.sha256 in hashes:
            raise InputError(code, f"Clip {clip.id}: The same file {problem}.")


def _refuse_repeats(clips: Sequence[Clip]) -> None:
    first: dict[str, UUID] = {}
    for clip in clips:
        if earlier := first.get(clip.file.sha256):
            detail = f"The same file is already listed as {earlier}, which would flatter the score."
            raise InputError("repeated_clip", f"Clip {clip.id}: {detail} List it once.")
        first[clip.file.sha256] = clip.id


def _take(position: int, clip: Clip, known: KnownClip) -> ValidationClip:
    with naming_clip(clip.id):
        if (clip.duration or 0) > MAX_TAKE_SECONDS:
            raise InputError("too_long", f"It is over {MAX_TAKE_SECONDS} s. Cut it into shorter clips.")
        words = list(words_of(known.text))
    return ValidationClip(position=position, clip=clip, face_ids=known.face_ids, text=known.text, words=words)


def _check_words(words: Sequence[str], pronunciations: Pronunciations) -> None:
    lexicon_for(words, pronunciations)
    if len(words) < MIN_WORDS:
        detail = f"A validation needs {MIN_WORDS} words, and these clips hold {len(words)}. Add more clips."
        raise InputError("too_few_words", detail)
