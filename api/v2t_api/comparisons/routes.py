from uuid import UUID

from v2t.cases.access import readable
from v2t.comparisons import service, tables
from v2t.jobs.service import cancel, list_jobs
from v2t_api.comparisons.schemas import Comparison, ComparisonSummary, NewComparison
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import ExaminationsListed
from v2t_api.schemas import Page, Wait

router = guarded_router("Comparisons")


@router.post("/comparisons", status_code=202)
async def compare(body: NewComparison, call: Calling) -> Comparison:
    """Weigh competing phrases for a stretch of a clip, against each other and against none of them."""
    return await call.show(Comparison, service.request_comparison, body.reader, body.target, body.phrases)


@router.get("/cases/{case_id}/comparisons")
async def list_comparisons(
    case_id: UUID, listing: ExaminationsListed, call: Calling
) -> Page[ComparisonSummary]:
    return await call.show(Page[ComparisonSummary], list_jobs, tables.Comparison, case_id, listing.paging)


@router.get("/comparisons/{comparison_id}")
async def get_comparison(comparison_id: UUID, call: Calling, wait: Wait = 0) -> Comparison:
    return await call.show_job(wait, Comparison, readable, tables.Comparison, comparison_id)


@router.post("/comparisons/{comparison_id}/cancel")
async def cancel_comparison(comparison_id: UUID, call: Calling) -> Comparison:
    return await call.show(Comparison, cancel, tables.Comparison, comparison_id)
