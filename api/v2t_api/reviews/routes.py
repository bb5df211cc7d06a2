from uuid import UUID

from v2t.clips.targets import Target
from v2t.reviews import blindness, results, service
from v2t.searches.tables import Search
from v2t.transcriptions.tables import Transcription
from v2t_api.guard import Calling, guarded_router
from v2t_api.lists import Listed
from v2t_api.reviews.schemas import (
    Blindness,
    NewHitReview,
    NewReading,
    NewReview,
    Reading,
    Result,
    ResultsListed,
    Review,
)
from v2t_api.schemas import Page

router = guarded_router("Reviews")


@router.get("/cases/{case_id}/results")
async def list_results(case_id: UUID, listing: ResultsListed, call: Calling) -> Page[Result]:
    """Transcriptions, searches and comparisons, with no words or outcomes, so that the caller stays blind."""
    return await call.show(Page[Result], results.list_results, case_id, listing.paging)


@router.post("/transcriptions/{transcription_id}/reviews", status_code=201)
async def review_transcription(transcription_id: UUID, body: NewReview, call: Calling) -> Review:
    """Decide on a word, a stretch or the whole. The machine's result does not change."""
    return await call.show(Review, service.add_review, Transcription, transcription_id, body.verdict)


@router.get("/transcriptions/{transcription_id}/reviews")
async def list_transcription_reviews(transcription_id: UUID, listing: Listed, call: Calling) -> Page[Review]:
    return await call.show(
        Page[Review], service.list_reviews, Transcription, transcription_id, listing.paging
    )


@router.post("/searches/{search_id}/reviews", status_code=201)
async def review_hit(search_id: UUID, body: NewHitReview, call: Calling) -> Review:
    return await call.show(Review, service.add_review, Search, search_id, body.verdict)


@router.get("/searches/{search_id}/reviews")
async def list_hit_reviews(search_id: UUID, listing: Listed, call: Calling) -> Page[Review]:
    return await call.show(Page[Review], service.list_reviews, Search, search_id, listing.paging)


@router.get("/clips/{clip_id}/blindness")
async def get_blindness(clip_id: UUID, call: Calling) -> Blindness:
    """Whether a reading of yours would be blind, if you recorded it now."""
    return await call.show(Blindness, blindness.blindness_to, clip_id)


@router.post("/clips/{clip_id}/readings", status_code=201)
async def add_reading(clip_id: UUID, body: NewReading, call: Calling) -> Reading:
    """Record your own reading. The audit log decides whether it is blind."""
    target = Target(clip_id, body.faces, body.start, body.end)
    return await call.show(Reading, service.add_reading, target, body.text, body.note)


@router.get("/clips/{clip_id}/readings")
async def list_readings(clip_id: UUID, listing: Listed, call: Calling) -> Page[Reading]:
    """Being given another person's ends your blindness. To stay blind, send your own id as `created_by`."""
    return await call.show(Page[Reading], service.list_readings, clip_id, listing.paging)
