from collections.abc import Sequence

from v2t.clips.targets import Target
from v2t.examinations.enrolled import enrolled_among
from v2t.examinations.service import Reader, new_examination
from v2t.jobs.service import submit
from v2t.keywords.service import details_of
from v2t.searches.tables import Search, SearchTarget
from v2t.transaction import Transaction
from v2t.users.service import Caller
from v2t_models.language.keywords import keywords_of
from v2t_models.spotting.results import DEFAULT_METHOD, Method


def request_search(
    tx: Transaction,
    caller: Caller,
    reader: Reader,
    targets: Sequence[Target],
    keywords: Sequence[str],
    min_confidence: float,
    method: Method = DEFAULT_METHOD,
) -> Search:
    search = new_examination(tx, caller, Search, reader, targets)
    search.keywords = list(keywords)
    search.keyword_details = details_of(keywords_of(keywords, search.pronunciations))
    search.min_confidence = min_confidence
    search.method = method
    enrolled = enrolled_among(tx, search.model_id, (target.clip_id for target in targets))
    search.targets = [
        SearchTarget(position=n, in_enrolment=target.clip_id in enrolled, target=target)
        for n, target in enumerate(targets)
    ]
    return submit(tx, search)
