"""The service as real processes, with a case to work in."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from benchmarks.speed.stock import Stock
from tests.support.deployment import Deployment, environment, v2t
from tests.support.servers import eventually, postgres_server, redis_server
from tests.support.trained import install_model
from v2t.runtime import Runtime
from v2t.settings import BUCKET_SETTINGS, Settings
from v2t_cli.client import Json
from v2t_cli.trial import Trial
from v2t_models.model_file import load_model, manifest_of


@dataclass
class Rig:
    service: Deployment
    runtime: Runtime
    trial: Trial
    log: Path
    model_id: str = ""

    def add_worker(self) -> None:
        ready = self._ready_workers()
        self.service.start("worker")
        eventually(lambda: self._ready_workers() > ready)

    def read_together(self, videos: Sequence[Path]) -> list[Json]:
        """All are uploaded and queued before the first result is asked for."""
        jobs = [self.trial.start_reading(self.model_id, self.trial.upload(video)) for video in videos]
        return [self.trial.client.result(f"/v1/transcriptions/{job}") for job in jobs]

    def _ready_workers(self) -> int:
        return self.log.read_text().count("The worker is ready.")


@contextmanager
def bare(stock: Stock, embedded: bool = False) -> Iterator[Rig]:
    """On Postgres and Redis unless `embedded`. It has an API and a scheduler, and as yet no worker."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(TemporaryDirectory(dir=stock.scratch)))
        settings = dict.fromkeys(("database_url", "broker_url", *BUCKET_SETTINGS)) | {"home": home}
        if not embedded:
            settings["database_url"] = stack.enter_context(postgres_server()).new_database()
            settings["broker_url"] = stack.enter_context(redis_server()).url
        log = stack.enter_context((home / "log").open("ab"))
        service = Deployment(environment(**settings), stack, log)
        v2t("migrate", env=service.env)
        service.start("scheduler")
        service.connect(service.start("api", "--port", str(service.port)))
        yield Rig(service, Runtime(Settings(**settings)), Trial(service.client, stock.corpus), home / "log")


@contextmanager
def warm(stock: Stock, embedded: bool = False, workers: int = 1) -> Iterator[Rig]:
    """With the stock's model, and workers that have read with it."""
    with bare(stock, embedded) as rig:
        rig.trial.corpus = replace(stock.corpus, train=stock.corpus.train[:1])
        rig.trial.enrol()
        rig.model_id = rig.trial.start_training()
        saved = SimpleNamespace(path=stock.model, manifest=manifest_of(load_model(stock.model)))
        install_model(rig.runtime, rig.model_id, saved)
        for _ in range(workers):
            rig.add_worker()
        rig.read_together([clip.path for clip in stock.corpus.train[: 3 * workers]])
        yield rig
