"""Results with planted words and hits, for tests that need no model."""

from uuid import UUID

from sqlalchemy import insert, update

from v2t.jobs.tables import Job
from v2t.searches.tables import Hit
from v2t.transcriptions.tables import Transcription, Word


def plant_results(runtime, ids):
    """End the transcription and the search of `ids`, each with "set" and "blue"."""
    transcription, search = UUID(ids.transcription_id), UUID(ids.search_id)
    with runtime.transaction() as tx:
        tx.execute(update(Job).where(Job.id.in_([transcription, search])).values(status="succeeded"))
        tx.get_one(Transcription, transcription).duration = 0.4
        for place, word in enumerate(["set", "blue"]):
            both = {"position": place, "start": place / 5, "end": (place + 1) / 5, "confidence": 0.8}
            tx.execute(
                insert(Word), both | {"transcription_id": transcription, "word": word, "alternatives": []}
            )
            hit = {"search_id": search, "clip_id": UUID(ids.clip_id), "keyword": word, "likelihood_ratio": 9}
            tx.execute(insert(Hit), both | hit)
