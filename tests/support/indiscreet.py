"""The `v2t` command, with a survey that fails in every way that quotes a case's words."""

import logging
import warnings
from contextlib import suppress
from threading import Thread

import av
from pydantic import TypeAdapter

from v2t.surveys.tables import Survey
from v2t_cli.main import main
from v2t_worker import main as worker


def survey(attempt):
    with attempt.runtime.transaction() as tx:
        word = tx.get_one(Survey, attempt.job_id).caller_metadata["word"]
    warnings.warn(word, stacklevel=1)
    logging.getLogger("library").error(f"No pronunciation for {word}")
    logging.getLogger("v2t.mistaken").error("%d", word)
    thread = Thread(target=int, args=(word,))
    thread.start()
    thread.join()
    with suppress(av.FFmpegError):
        av.filter.Graph().add("scale", f"{word}=1")  # FFmpeg's own log names the option.
    try:
        TypeAdapter(int).validate_python(word)
    except ValueError:
        {}[word]


worker.WORK_BY_KIND["survey"] = survey
worker.warm_up = lambda: None
main()
