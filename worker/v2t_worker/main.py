"""A worker process. It runs one job at a time and never forks, which numba's threads would not survive."""

import gc
import logging
from threading import Event, Thread

import cv2
from celery import signals
from threadpoolctl import threadpool_limits

from v2t.checks.work import check_enrolments
from v2t.chores import repeat_until
from v2t.comparisons.work import compare_phrases
from v2t.drafts.work import draft_words
from v2t.files.loaded import forget_erased
from v2t.jobs.broker import RUN_JOBS, name_in_broker
from v2t.jobs.queues import Queue
from v2t.jobs.runner import run_jobs
from v2t.landmarks.work import suggest_frames
from v2t.models.work import train_model
from v2t.playback.work import make_playback, track_mouth
from v2t.runtime import Runtime
from v2t.scores.work import score_offered_part
from v2t.searches.work import search_targets
from v2t.surveys.work import survey_clip
from v2t.transcriptions.work import transcribe_clip
from v2t.validations.work import validate_camera
from v2t_models.warm_up import warm_up

WORK_BY_KIND = {
    "draft": draft_words,
    "check": check_enrolments,
    "suggestion": suggest_frames,
    "model": train_model,
    "survey": survey_clip,
    "scoring": score_offered_part,
    "validation": validate_camera,
    "transcription": transcribe_clip,
    "search": search_targets,
    "comparison": compare_phrases,
    "playback": make_playback,
    "mouth_track": track_mouth,
}

log = logging.getLogger(__name__)


def run_worker(runtime: Runtime, queues: tuple[Queue, ...]) -> None:
    """Run until SIGTERM or SIGINT, which hand the job in progress back to the queue."""
    if Queue.READING in queues:
        _warm_up()
    limit_threads()
    gc.freeze()  # Else a full collection walks all that is loaded, in the middle of a job.
    stopping = Event()
    signals.worker_shutting_down.connect(lambda **_: stopping.set(), weak=False)
    signals.setup_logging.connect(lambda **_: None, weak=False)  # Stops Celery from replacing ours.
    Thread(
        target=repeat_until, args=(forget_erased, runtime, stopping), name="forgetting", daemon=True
    ).start()
    celery = runtime.broker.celery

    @celery.task(name=RUN_JOBS, shared=False)
    def woken() -> None:
        run_jobs(runtime, WORK_BY_KIND, stopping, queues)

    runtime.broker.wake(queues)
    log.info("The worker is ready.")
    celery.Worker(
        queues=list(map(name_in_broker, queues)),
        pool="solo",
        concurrency=1,
        quiet=True,
        redirect_stdouts=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    ).start()


def _warm_up() -> None:
    try:
        warm_up()
    except Exception:
        log.exception("The lip reader could not be loaded. Each job will try again.")


def limit_threads() -> None:
    """The lip reader has small arrays and threads of its own, so the libraries' would only contend."""
    cv2.setNumThreads(1)
    threadpool_limits(1)
