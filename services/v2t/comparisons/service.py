from collections.abc import Sequence
from itertools import combinations

from v2t.clips.targets import Target
from v2t.comparisons.tables import Comparison
from v2t.examinations.enrolled import enrolled_among
from v2t.examinations.service import Reader, new_examination
from v2t.jobs.service import submit
from v2t.keywords.service import details_of
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.errors import InputError
from v2t_models.language.keywords import Keyword, keywords_of

MAX_PHRASES = 10


def request_comparison(
    tx: Transaction, caller: Caller, reader: Reader, target: Target, phrases: Sequence[str]
) -> Comparison:
    comparison = new_examination(tx, caller, Comparison, reader, [target])
    by_text = {phrase.text: phrase for phrase in keywords_of(phrases, comparison.pronunciations)}
    resolved = [by_text[text] for text in phrases]
    _refuse_same_words(resolved)
    comparison.target = target
    comparison.in_enrolment = target.clip_id in enrolled_among(tx, reader.model_id, [target.clip_id])
    comparison.phrases = list(phrases)
    comparison.phrase_details = details_of(resolved)
    return submit(tx, comparison)


def _refuse_same_words(phrases: Sequence[Keyword]) -> None:
    for one, other in combinations(phrases, 2):
        if common := [form for form in one.forms if form in other.forms]:
            said = " ".join(word.word for word in common[0])
            detail = (
                f"{one.text!r} and {other.text!r} can both be said as {said!r}. Give phrases that differ."
            )
            raise InputError("same_phrases", detail)
