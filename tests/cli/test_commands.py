import json
import re
import socket
import stat
import subprocess
import sys
from datetime import date, timedelta

import pytest

from tests.support.deployment import environment, v2t
from v2t.tables import MODULES
from v2t_cli.processes import free_port
from v2t_models.faces.weights import MESH


@pytest.fixture
def env(tmp_path):
    return environment(home=tmp_path / "new home?")


def imported_by(code):
    script = f"import sys; {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_the_command_and_the_api_load_no_heavy_library():
    heavy = {"av", "cv2", "jax", "numpy", "pocketsphinx"}  # All the other numeric libraries import NumPy.
    assert not imported_by("import v2t_cli.main") & (heavy | {"celery", "fastapi", "sqlalchemy"})
    assert not imported_by("import v2t_cli.startup, v2t_api.server") & heavy


def test_keys_are_made_listed_and_revoked_in_a_new_private_home(env, tmp_path):
    made = v2t("keys", "create", "--name", "Zoë [b]", "--role", "viewer", env=env)
    assert re.fullmatch(r"v2t_[\w-]{43}\n", made.stdout)
    assert made.stderr == ""
    assert stat.S_IMODE((tmp_path / "new home?").stat().st_mode) == 0o700

    v2t("keys", "create", "--name", "robot", "--expires-in-days", "never", env=env)
    key_id, created, expiry, *_ = v2t("keys", "list", env=env).stdout.split()
    assert date.fromisoformat(expiry) - date.fromisoformat(created) == timedelta(days=365)
    v2t("keys", "revoke", key_id, env=env)
    first, second = map(str.split, v2t("keys", "list", env=env).stdout.splitlines())
    assert first[3:] == ["viewer", "revoked", "Zoë", "[b]"]
    assert second[2:] == ["never", "investigator", "valid", "robot"]
    assert (
        "never" in v2t("keys", "create", "--name", "a", "--expires-in-days", 0, env=env, check=False).stderr
    )


@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["keys", "create", "--name", " "], {}, "A name has"),
        (["api"], {}, "v2t migrate"),
        (["migrate"], {"V2T_MAX_ATTEMPTS": "many"}, "V2T_MAX_ATTEMPTS"),
        (["migrate"], {"V2T_DATABASE_URL": "secret"}, "V2T_DATABASE_URL"),
        (["migrate"], {"V2T_DATABASE_URL": "postgresql://v2t:a@secret@127.0.0.1/v2t"}, "%40"),
        (
            ["migrate"],
            {"V2T_DATABASE_URL": f"postgresql://v2t:secret@127.0.0.1:{free_port()}"},
            "not available",
        ),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(env, arguments, settings, message):
    result = v2t(*arguments, env=env | settings, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert not re.search("Traceback|secret", result.stderr)


def test_serve_refuses_a_port_in_use(env):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = v2t("serve", "--port", taken.getsockname()[1], env=env, check=False)
    assert result.returncode == 1
    assert re.fullmatch("v2t: .*already in use.*\n", result.stderr)


def test_check_fails_without_the_broker(env):
    v2t("migrate", env=env)
    assert v2t("check", env=env).returncode == 0
    down = v2t("check", env=env | {"V2T_BROKER_URL": f"redis://127.0.0.1:{free_port()}"}, check=False)
    assert (down.returncode, down.stderr) == (1, "v2t: The broker is not available.\n")


def test_face_models_are_fetched_into_a_folder(env, tmp_path):
    v2t("fetch-face-models", tmp_path / "models", env=env)
    assert (tmp_path / "models" / MESH).stat().st_size > 0


def test_evaluate_scores_a_corpus(env, drawn_corpus):
    folder = drawn_corpus.train[0].path.parents[1]
    report = json.loads(
        v2t("evaluate", folder, "--clips", 30, "--recipe", "word-phones", "--json", env=env).stdout
    )
    assert (report["synthetic"], report["train_clips"], report["test_clips"]) == (
        True,
        30,
        len(drawn_corpus.test),
    )
    assert report["words"]["total"] == sum(len(clip.words) for clip in drawn_corpus.test)
    assert report["words"]["interval"][0] <= report["words"]["error_rate"] < 0.4
    assert report["visemes"]["accuracy"] <= report["visemes"]["correctness"]


def test_a_worker_knows_every_table_that_its_own_refer_to():
    assert {module.__name__ for module in MODULES} <= imported_by("import v2t_worker.main")
