import math
from collections.abc import Sequence
from dataclasses import asdict
from uuid import UUID

from v2t.cases.access import readable, writable
from v2t.clips.tables import Clip
from v2t.enrolments.remedies import confirm_drafts, named
from v2t.enrolments.service import in_use
from v2t.enrolments.tables import Enrolment
from v2t.jobs.service import submit
from v2t.landmarks.service import key_frames_in_use
from v2t.models.pairs import AskedPair, checked_pairs
from v2t.models.tables import Model
from v2t.paging import Page, Paging, page_of
from v2t.subjects.tables import Subject
from v2t.surveys.service import chosen_faces
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError
from v2t_models.language.lexicon import Pronunciations, lexicon_for
from v2t_models.language.script import subject_words
from v2t_models.recipe import Recipe, named_recipe
from v2t_models.segmentation.whole import is_taken_whole
from v2t_models.tracking.points import check_key_frames


def request_model(
    tx: Transaction,
    caller: Caller,
    subject_id: UUID,
    *,
    recipe: Recipe | str,
    pronunciations: Pronunciations,
    match_clip_id: UUID | None,
    match_face_id: UUID | None,
    pairs: Sequence[AskedPair] = (),
) -> Model:
    subject = writable(tx, caller, Subject, subject_id)
    recipe = named_recipe(recipe) if isinstance(recipe, str) else recipe
    if match_clip_id is not None:
        _check_match(tx, readable(tx, caller, Clip, match_clip_id), match_face_id, subject, recipe)
    elif match_face_id is not None:
        raise InputError("invalid_request", "`match_face_id` needs the `match_clip_id` that the face is in.")
    enrolments, drafts = in_use(tx, subject)
    if not enrolments:
        remedy = confirm_drafts([each.id for each in drafts])
        raise InputError("only_drafts", f"The subject's only enrolments are drafts. {remedy}")
    _check_words(enrolments, pronunciations)
    key_frame_ids = key_frames_in_use(tx, enrolments)
    check_key_frames(len(key_frame_ids), recipe)
    model = Model(
        case_id=subject.case_id,
        created_by=caller.id,
        subject_id=subject.id,
        recipe=asdict(recipe),
        pronunciations=pronunciations,
        match_clip_id=match_clip_id,
        match_face_id=match_face_id,
        enrolments=enrolments,
        key_frame_ids=key_frame_ids,
        pairs=checked_pairs(tx, caller, pairs, enrolments),
    )
    return submit(tx, model)


def list_models(tx: Transaction, caller: Caller, subject_id: UUID, paging: Paging) -> Page[Model]:
    return page_of(tx, Model, paging, Model.subject_id == readable(tx, caller, Subject, subject_id).id)


def _check_match(tx: Transaction, clip: Clip, face_id: UUID | None, subject: Subject, recipe: Recipe) -> None:
    if clip.case_id != subject.case_id:
        raise InputError("different_cases", "A model is matched only to a clip of its own case.")
    if recipe.scorer != "network":
        raise InputError("invalid_request", "Only a recipe with a network can be matched to a clip.")
    if face_id is not None:
        chosen_faces(tx, clip.id, [face_id])


def _check_words(enrolments: Sequence[Enrolment], pronunciations: Pronunciations) -> None:
    """A recording that is cut only loses the stretches that hold an unknown word, so it is not refused."""
    needed = {each.id: subject_words(each.script) for each in enrolments if _is_whole(each)}
    try:
        lexicon_for({word for words in needed.values() for word in words}, pronunciations)
    except InputError as error:
        if error.code != "unknown_word":
            raise
        holders = named([key for key, words in needed.items() if not _can_pronounce(words, pronunciations)])
        remedy = f"Enrolments that hold such a word, and can be corrected if it is mistyped: {holders}."
        raise InputError(error.code, f"{error.detail} {remedy}") from None


def _is_whole(enrolment: Enrolment) -> bool:
    """A file that states no length may be long. If it proves short, the job names the word instead."""
    return is_taken_whole(enrolment.script, enrolment.clip.duration or math.inf, *enrolment.span)


def _can_pronounce(words: Sequence[str], pronunciations: Pronunciations) -> bool:
    try:
        lexicon_for(words, pronunciations)
    except InputError:
        return False
    return True
