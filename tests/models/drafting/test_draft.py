import hashlib
import socket
import subprocess
import sys

import jiwer
import pytest

from v2t_models.drafting.draft import draft_transcript, segments_of
from v2t_models.drafting.extra import is_installed
from v2t_models.drafting.segments import Draft, Segment
from v2t_models.drafting.weights import FILES, WEIGHTS, model_folder
from v2t_models.errors import InputError
from v2t_models.progress import unreported
from v2t_models.video.sound import SAMPLE_RATE
from v2t_models.video.source import Video

TINY = "openai/whisper-tiny"
SAID = "the train was late so we bought some coffee and talked about the weather"
SPEECH = f"flite=voice=rms:text={SAID}"


def filmed(folder, sound, seconds):
    """A blank picture, with the sound of an FFmpeg filter graph."""
    sources = ["-f", "lavfi", "-i", "color=s=32x32:r=2", "-f", "lavfi", "-i", f"{sound},apad"]
    command = ["ffmpeg", "-v", "error", *sources, "-t", str(seconds), "-c:a", "pcm_s16le", folder / "a.mkv"]
    subprocess.run(command, check=True)
    return Video(folder / "a.mkv")


def refusal(*arguments, **options):
    with pytest.raises(InputError) as caught:
        draft_transcript(*arguments, **options)
    return caught.value


@pytest.fixture(scope="module")
def late_speech(tmp_path_factory):
    """Very quiet, and after 40 s of silence."""
    return filmed(tmp_path_factory.mktemp("late"), f"{SPEECH},volume=0.02,adelay=40s", 50)


def test_speech_is_drafted_at_its_time_with_no_connection_once_cached(late_speech, monkeypatch):
    weights, calls, shares = model_folder(TINY) / WEIGHTS, [], []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: calls.append(address) or [])
    draft = draft_transcript(late_speech, 5, 50, TINY, shares.append)
    text = jiwer.RemovePunctuation()(" ".join(each.text for each in draft.segments).lower())
    assert jiwer.wer(SAID, text) < 0.1
    assert 39 < draft.segments[0].start < 40.5
    assert 43 < draft.segments[-1].end < 47
    assert all(0.6 < each.confidence <= 1 for each in draft.segments)
    assert (draft.model, draft.model_sha256) == (TINY, hashlib.sha256(weights.read_bytes()).hexdigest())
    assert (calls, shares, shares[-1]) == ([], sorted(shares), 1)


def test_knocks_give_no_words_and_a_folder_is_recorded_without_its_path(tmp_path):
    knocks = filmed(tmp_path, "aevalsrc='(random(0)-0.5)*(0.01+exp(-12*mod(t,2.3)))':s=16000", 8)
    draft = draft_transcript(knocks, model=str(model_folder(TINY)))
    assert {each.text for each in draft.segments} <= {"[inaudible]"}
    assert draft.model == model_folder(TINY).name


@pytest.mark.parametrize("sound", ["anoisesrc=a=0.3:seed=1", "anoisesrc=a=0.003:c=pink:seed=1", "sine=100"])
def test_whisper_is_never_given_hiss_or_hum(tmp_path, sound):
    assert not list(segments_of(filmed(tmp_path, sound, 10), 0, 10, pytest.fail, unreported))


def test_a_long_recording_is_heard_once_in_windows_that_end_in_pauses(tmp_path):
    video, windows = filmed(tmp_path, f"{SPEECH},apad=whole_dur=7,aloop=-1:{7 * SAMPLE_RATE}", 70), []

    def hear(sound):
        windows.append(sound)
        return [Segment(0, len(sound) / SAMPLE_RATE, "words", 1)]

    heard = list(segments_of(video, 0, 70, hear, unreported))
    assert [each.start for each in heard] == [0, *(each.end for each in heard[:-1])]
    assert (len(heard), heard[-1].end) == (3, 70)
    assert all(abs(sound[-1600:]).max() < 300 for sound in windows)


def test_speech_that_whisper_stops_short_of_is_heard_again(late_speech):
    heard = segments_of(late_speech, 39.8, 50, lambda _: [Segment(0, 2, "words", 1)], unreported)
    assert [each.start for each in heard][:2] == [39.8, 41.8]


def test_progress_can_stop_it(late_speech):
    with pytest.raises(ZeroDivisionError):
        list(segments_of(late_speech, 0, 50, pytest.fail, lambda share: 1 / 0))


def test_no_sound_is_refused_before_any_model_is_sought(faceless_video, late_speech):
    assert refusal(Video(faceless_video), model="/nowhere").code == "no_sound"
    assert refusal(late_speech, 0, 35, "/nowhere").code == "no_sound"


def test_a_missing_extra_is_named(late_speech, monkeypatch):
    assert is_installed()
    monkeypatch.setitem(sys.modules, "ctranslate2", None)
    assert refusal(late_speech, model=TINY).code == "whisper_not_installed"


@pytest.mark.parametrize("name", FILES)
def test_a_missing_or_damaged_file_of_the_model_is_refused(late_speech, tmp_path, name):
    for other in set(FILES) - {name}:
        (tmp_path / other).symlink_to(model_folder(TINY) / other)
    missing = refusal(late_speech, model=str(tmp_path))
    (tmp_path / name).write_text("{")
    for error in missing, refusal(late_speech, model=str(tmp_path)):
        assert error.code == "no_whisper_model"
        assert str(tmp_path) not in error.detail


def test_webvtt_is_marked_as_a_draft_and_keeps_text_as_text():
    segments = Segment(59.9996, 61.5, "Fish & <chips> --> it's", 0.9), Segment(3601, 3602.25, "No.", 0.4)
    header, notice, *rest = Draft(segments, TINY, "").as_webvtt().split("\n\n")
    assert (header, notice.startswith("NOTE This is a machine's draft.")) == ("WEBVTT", True)
    assert rest == [
        "00:01:00.000 --> 00:01:01.500\nFish &amp; &lt;chips&gt; --&gt; it's",
        "NOTE The next line is doubtful.",
        "01:00:01.000 --> 01:00:02.250\nNo.\n",
    ]
