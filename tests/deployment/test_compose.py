"""docker-compose.yml, as Compose itself reads it. No container is started."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.deployment import Deployment, environment, v2t
from tests.support.servers import redis_server

ROOT = Path(__file__).parents[2]
OURS = ("migrate", "worker", "trainer", "viewer", "scheduler", "api")


@pytest.fixture(scope="module")
def compose_config():
    for command in (["docker", "compose"], ["docker-compose"]):
        if (
            shutil.which(command[0])
            and not subprocess.run([*command, "version"], capture_output=True).returncode
        ):
            break
    else:
        pytest.skip("Docker Compose is not installed")

    def config(postgres_password="a", redis_password="b"):
        passwords = {"POSTGRES_PASSWORD": postgres_password, "REDIS_PASSWORD": redis_password}
        arguments = ["--env-file", ".env.example", "config", "--format", "json"]
        env = {name: value for name, value in (os.environ | passwords).items() if value}
        return json.loads(subprocess.check_output([*command, *arguments], cwd=ROOT, env=env))

    return config


@pytest.mark.parametrize("missing", ["postgres_password", "redis_password"])
def test_there_is_no_default_password(compose_config, missing, capfd):
    with pytest.raises(subprocess.CalledProcessError):
        compose_config(**{missing: ""})
    assert missing.upper() in capfd.readouterr().err


def test_only_the_api_is_published_and_only_on_loopback(compose_config):
    config = compose_config()
    services = config["services"]
    assert set(services) == {*OURS, "postgres", "redis"}
    assert [(name, port["host_ip"]) for name, each in services.items() for port in each.get("ports", [])] == [
        ("api", "127.0.0.1")
    ]
    assert config["networks"]["inside"]["internal"]
    assert [name for name, each in services.items() if list(each["networks"]) != ["inside"]] == ["api"]
    assert all("test" in each["healthcheck"] for name, each in services.items() if name != "migrate")


def test_its_commands_and_health_checks_work_as_plain_processes(
    compose_config, postgres, tmp_path, faceless_video
):
    postgres.new_database("v2t")
    with redis_server() as redis, ExitStack() as stack:
        service = Deployment({}, stack)
        text = json.dumps(compose_config(postgres.password, redis.password)["services"])
        addresses = {
            "@postgres:5432": f"@127.0.0.1:{postgres.port}",
            "@redis:6379": f"@127.0.0.1:{redis.port}",
            '"0.0.0.0"': '"127.0.0.1"',
            '"8000"': f'"{service.port}"',
            ":8000/": f":{service.port}/",
        }
        for in_compose, here in addresses.items():
            text = text.replace(in_compose, here)
        services, processes = json.loads(text), {}

        for name in OURS:
            service.env = environment(home=tmp_path) | services[name]["environment"]
            if name == "migrate":
                v2t(*services[name]["command"], env=service.env)
            else:
                processes[name] = service.start(*services[name]["command"])
        service.connect(service.processes["api"])

        assert service.client.result(service.survey_path(faceless_video))["attempts"] == 1
        for name, process in processes.items():
            _, program, *arguments = services[name]["healthcheck"]["test"]
            subprocess.run([Path(sys.executable).with_name(program), *arguments], env=service.env, check=True)
            assert process.poll() is None
