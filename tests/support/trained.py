"""A model of the drawn talker, trained once, and a case that holds it as if a worker had trained it."""

import shutil
from types import SimpleNamespace
from uuid import UUID

import pytest

from v2t.files.service import Draft, keep
from v2t.jobs import leases
from v2t.jobs.endings import record_end
from v2t.jobs.queues import Queue
from v2t.models.tables import Model
from v2t_cli.trial import Trial
from v2t_models.model_file import manifest_of, save_model
from v2t_models.recipe import Recipe
from v2t_models.training import train


@pytest.fixture(scope="session")
def drawn_takes(drawn_corpus):
    return [clip.recording() for clip in drawn_corpus.train]


@pytest.fixture(scope="session")
def drawn_model(drawn_takes):
    return train(drawn_takes, Recipe(effort=0.5))


@pytest.fixture(scope="session")
def saved_model(drawn_model, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "drawn.model"
    save_model(drawn_model, path)
    return SimpleNamespace(path=path, manifest=manifest_of(drawn_model))


@pytest.fixture
def trained(runtime, client, drawn_corpus, saved_model):
    """A trial with one enrolment, and the `model_id` of a model that really reads."""
    trial = Trial(client, drawn_corpus)
    take = drawn_corpus.train[0]
    client.upload(f"/v1/subjects/{trial.subject_id}/enrolments", take.path, text=" ".join(take.words))
    trial.model_id = trial.start_training()
    install_model(runtime, trial.model_id, saved_model)
    return trial


def install_model(runtime, model_id, saved):
    """End the model's job with this file. It must be the oldest in the training queue, with no worker running."""
    with runtime.store.draft() as path, runtime.transaction() as tx:
        shutil.copyfile(saved.path, path)
        lease = leases.claim(tx, 60, (Queue.TRAINING,))
        assert lease.job_id == UUID(model_id)
        leases.succeed(tx, lease)
        job = tx.get_one(Model, lease.job_id)
        job.file, job.manifest = keep(tx, Draft.of(path), job.case_id, job.created_by), saved.manifest
        record_end(tx, job.id)
