import json
import os
import shlex
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.bots import JANTAKU, script
from tests.support.matches import files, run_match, untimed

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

PROGRAMS = {"jantaku": JANTAKU, "ray": [sys.executable, "-m", "ray.scripts.scripts"]}
ALONE = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # else it finds its own address by way of a public one
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_USAGE_STATS_REPORT_URL": "nowhere",  # else it reports that statistics are off
}
# Ray would take a busy machine for a dead one, and kill workers when other tests fill the memory.
PATIENT = {
    "RAY_NUM_REDIS_GET_RETRIES": "300",
    "RAY_agent_register_timeout_ms": "600000",
    "RAY_gcs_rpc_server_connect_timeout_s": "300",
    "RAY_health_check_failure_threshold": "1000",
    "RAY_memory_monitor_refresh_ms": "0",
    "RAY_py_gcs_connect_timeout_s": "300",
    "RAY_raylet_start_wait_time_s": "300",
    "RAY_worker_register_timeout_seconds": "300",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def settings():
    """The environment for a Ray that contacts nothing but loopback, in a home of its own."""
    pytest.importorskip("ray")
    # Not under tmp_path: the paths of Ray's sockets must be short.
    with tempfile.TemporaryDirectory(prefix="ray", ignore_cleanup_errors=True) as home:
        # Without this file, Ray asks the clouds' metadata addresses where it runs, even with statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
        yield inherited | ALONE | PATIENT | {"HOME": home, "PYTHONUNBUFFERED": "1"}


@contextmanager
def cluster(start, settings):
    """Gives the address. A start is tried again, since another test may take its port, and Ray allows it only 30 s."""
    for _ in range(3):
        port = free_port()
        options = f"""--block --node-ip-address=127.0.0.1 --port={port} --no-monitor --num-cpus=2 --num-gpus=0
            --include-dashboard=false --dashboard-port={free_port()} --dashboard-agent-listen-port=0
            --include-log-monitor=false --min-worker-port=0 --max-worker-port=0 --object-store-memory=80000000"""
        command = [*start, *options.split(), f"--temp-dir={settings['HOME']}"]
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True, process_group=0) as head:
            try:
                if any("--block" in line for line in head.stdout):
                    yield f"127.0.0.1:{port}"
                    return
            finally:
                head.terminate()  # `ray stop` would end every cluster on the machine
                with suppress(subprocess.TimeoutExpired):
                    head.wait(5)
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(head.pid, signal.SIGKILL)
    pytest.fail("Ray did not start")


def output(command, settings):
    done = subprocess.run(command, env=settings, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_cluster_plays_each_game_once_though_it_loses_a_worker(examples, settings, east, east_file, tmp_path, scale):
    make_token, start, example = (PROGRAMS[line[0]] + line[1:] for line in map(shlex.split, examples[0].splitlines()))
    games = scale(5, 60)
    bots = [script("kill-worker", tmp_path / "killed"), "novice", "random", "random"]
    options = [f"--games={games}", "--rules", east_file, "--logs", tmp_path / "ray", "--move-time=60", "--json"]
    output(make_token, settings)
    with cluster(start, settings) as address:
        there = json.loads(output([*JANTAKU, "arena", *bots, *options, "--ray", address], settings))
        assert output(example, settings | {"RAY_ADDRESS": address}).startswith("8 games of ema2008")
    assert (tmp_path / "killed").exists()
    here = run_match(bots, games, rules=east, jobs=1, logs=tmp_path / "here")
    assert untimed(there) == untimed(here) and here.games == games
    assert files(tmp_path / "ray") == files(tmp_path / "here") and len(files(tmp_path / "ray")) == games


def test_an_address_without_a_cluster_is_refused_at_once(cli):
    pytest.importorskip("ray")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address in (f"127.0.0.1:{unused.getsockname()[1]}", "no port"):
            code, _, err = cli("arena", *["random"] * 4, "--games", 1, "--ray", address)
            assert code == 2 and f"there is no Ray cluster at '{address}'" in err
