from uuid import UUID

from v2t.keywords import service
from v2t_api.guard import Calling, guarded_router
from v2t_api.keywords.schemas import KeywordDetail, KeywordsToCheck
from v2t_api.schemas import Page

router = guarded_router("Searches")


@router.post("/models/{model_id}/keywords")
async def check_keywords(model_id: UUID, body: KeywordsToCheck, call: Calling) -> Page[KeywordDetail]:
    """How each keyword would be pronounced, how well it may be found, and what looks like it.

    Nothing is stored, so a viewer may ask. The answer is always one page.
    """
    return await call.show(
        Page[KeywordDetail], service.check_keywords, model_id, body.keywords, body.pronunciations or {}
    )
