"""How the review and hits pages bear an hour-long clip, and what a part of 1080p costs to make.

python -m benchmarks.review

The footage is the drawn talker, looped. The hour's words, lattices and hits are planted.
"""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, expect

from tests.support.browser import chromium, key_of, log_in, watched_page
from tests.support.deployment import Deployment, deployed
from tests.support.hour import looped, plant_hits, plant_transcription
from v2t.runtime import Runtime
from v2t.settings import Settings
from v2t_cli.trial import Trial
from v2t_models.synthetic.corpus import draw_corpus

_OBSERVE = """window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });"""
_STEPS = """async (count) => {
  const [readout, times] = [document.querySelector(".readout .strong"), []];
  while (times.length < count) {
    const shown = new Promise((done) => new MutationObserver(done).observe(readout, { childList: true }));
    const started = performance.now();
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await shown;
    times.push(performance.now() - started);
  }
  return times;
}"""
_FULL_HD = "scale=720:-2,pad=1920:1080:600:200:gray,noise=alls=4:allf=t"


def main() -> None:
    with (
        TemporaryDirectory(prefix="v2t-benchmark-") as scratch,
        Path(scratch, "log").open("wb") as log,
        deployed(log, home=scratch) as service,
    ):
        trial = Trial(service.client, draw_corpus(Path(scratch, "drawn"), train=10, test=1), "quick")
        trial.enrol()
        model_id, short = trial.train()["id"], trial.corpus.test[0].path
        measure_parts(service, trial, model_id, short)
        runtime = Runtime(Settings(home=Path(scratch), database_url=None, broker_url=None))
        transcription, search = planted(service, runtime, trial, model_id, looped(short))
        with chromium() as browser, watched_page(browser, str(service.client.http.base_url)) as page:
            page.set_viewport_size({"width": 1440, "height": 900})
            page.emulate_media(reduced_motion="no-preference")
            page.add_init_script(_OBSERVE)
            log_in(page, key_of(service.client))
            measure_pages(page, transcription, search)


def measure_parts(service: Deployment, trial: Trial, model_id: str, short: Path) -> None:
    worker, large = psutil.Process(service.processes["worker"].pid), short.with_stem("large")
    subprocess.run(
        ["ffmpeg", "-v", "error", "-i", short, "-vf", _FULL_HD, "-preset", "veryfast", large], check=True
    )
    for name, video in ("The drawn talker", short), ("1080p", large):
        part = f"/v1/clips/{trial.upload(looped(video, 30))}/playback/1"
        spent = []
        for path, query in (part, {}), (f"{part}/mouth", {"model_id": model_id}):
            before = sum(worker.cpu_times()[:2])
            assert trial.client.get(path, wait=60, **query)["status"] == "succeeded"
            spent.append(sum(worker.cpu_times()[:2]) - before)
        size = len(trial.client.http.get(f"{part}/video").content) / 1e6
        print(f"{name}, a part: {spent[0]:.1f} CPU s and {size:.1f} MB; its mouth track {spent[1]:.1f} CPU s")


def planted(
    service: Deployment, runtime: Runtime, trial: Trial, model_id: str, video: Path
) -> tuple[str, str]:
    """The ids of a transcription and a search, which no worker has had."""
    service.processes["worker"].terminate()
    service.processes["worker"].wait()
    clip_id = trial.upload(video)
    transcription = trial.start_reading(model_id, clip_id)
    search = trial.client.post(
        "/v1/searches", model_id=model_id, targets=[{"clip_id": clip_id}], keywords=["a"]
    )
    plant_transcription(runtime, transcription)
    plant_hits(runtime, search["id"], clip_id)
    service.start("worker")
    trial.client.result(f"/v1/clips/{clip_id}/playback/0")
    return transcription, search["id"]


def measure_pages(page: Page, transcription: str, search: str) -> None:
    def find(position: int) -> None:
        page.get_by_label("Find a word").fill(f"w{position}")
        page.keyboard.press("Enter")
        expect(page.locator(".readout")).to_contain_text(f"Frame {position * 25 // 2 + 1}")

    def load() -> None:
        page.goto(f"./#/transcriptions/{transcription}")
        expect(page.locator(".readout")).to_contain_text("Frame 1")

    def play() -> None:
        page.get_by_role("button", name="Play").click()
        page.wait_for_timeout(15_000)
        page.get_by_role("button", name="Pause").click()

    def hits() -> None:
        page.goto(f"./#/searches/{search}")
        expect(page.locator(".during").first).to_be_visible()

    report(page, "Load, to the first frame", load)
    report(page, "Seek to minute 40, whose part is not yet made", lambda: find(4800))
    expect(page.locator(".screen-note:not(:empty)")).to_have_count(0)
    report(page, "Seek within the part", lambda: find(4810))
    print(f"A frame's step: median {median(page.evaluate(_STEPS, 30)):.0f} ms")
    report(page, "Play for 15 s", play)
    report(page, "Load 5,000 hits, to the first loop", hits)


def report(page: Page, name: str, action: Callable[[], None]) -> None:
    """The main thread's CPU time does not depend on what else the machine is doing. The rest does."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    started = time.perf_counter()
    action()
    seconds, tasks = time.perf_counter() - started, page.evaluate("longTasks.splice(0)")
    metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    print(
        f"{name}: {seconds:.2f} s; main thread {metrics['TaskDuration']:.2f} CPU s; {len(tasks)} long tasks, "
        f"the longest {max(tasks, default=0):.0f} ms; {page.locator('*').count()} elements; "
        f"heap {metrics['JSHeapUsedSize'] / 1e6:.0f} MB",
        flush=True,
    )


if __name__ == "__main__":
    main()
