from uuid import UUID

from v2t.cases.access import readable
from v2t.jobs.service import cancel, list_jobs
from v2t.searches import service, tables
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import ExaminationsListed
from v2t_api.schemas import Page, Wait
from v2t_api.searches.schemas import NewSearch, Search, SearchSummary
from v2t_models.spotting.results import DEFAULT_METHOD, DEFAULT_MIN_CONFIDENCE

router = guarded_router("Searches")


@router.post("/searches", status_code=202)
async def search(body: NewSearch, call: Calling) -> Search:
    """Find where any of the keywords may have been said, in one clip or many."""
    targets = [each.target for each in body.targets]
    least = DEFAULT_MIN_CONFIDENCE if body.min_confidence is None else body.min_confidence
    asked = body.keywords, least, body.method or DEFAULT_METHOD
    return await call.show(Search, service.request_search, body.reader, targets, *asked)


@router.get("/cases/{case_id}/searches")
async def list_searches(case_id: UUID, listing: ExaminationsListed, call: Calling) -> Page[SearchSummary]:
    """Every search that was accepted, including those that found nothing."""
    return await call.show(Page[SearchSummary], list_jobs, tables.Search, case_id, listing.paging)


@router.get("/searches/{search_id}")
async def get_search(search_id: UUID, call: Calling, wait: Wait = 0) -> Search:
    return await call.show_job(wait, Search, readable, tables.Search, search_id)


@router.post("/searches/{search_id}/cancel")
async def cancel_search(search_id: UUID, call: Calling) -> Search:
    return await call.show(Search, cancel, tables.Search, search_id)
