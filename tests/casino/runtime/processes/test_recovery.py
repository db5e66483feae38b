"""Real processes, killed."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress

import httpx
import psutil
import pytest

from tests.casino.runtime import probe
from tests.support.database import throwaway_postgres
from tests.support.servers import CASINO, CHECKOUT, Redis, Server, is_alive, wait_until

pytestmark = pytest.mark.faults

KEYS = {"SECRET_KEY": "s" * 50, "CASINO_SHUFFLE_KEY": "11" * 32, "CASINO_SEAL_KEY": "22" * 32}


@pytest.fixture
def server():
    with Server(environment=probe.ENVIRONMENT) as server:
        yield server


@pytest.fixture
def stopped():
    """Makes servers that are not started yet."""
    with ExitStack() as cleanup:

        def make(*arguments, **environment):
            server = Server("serve", *arguments, environment=probe.ENVIRONMENT | environment)
            cleanup.callback(server.close)
            return server

        yield make


@pytest.fixture
def shared_database(tmp_path):
    with throwaway_postgres(tmp_path / "shared") as postgres:
        yield postgres.url


@pytest.fixture
def redis():
    with Redis() as redis:
        yield redis


def ticks(server):
    try:
        response = httpx.get(f"{server.url}/healthz", timeout=30)
    except httpx.TransportError:
        return 0
    return response.json()["ticks"] if response.is_success else 0


def assert_at_work(server):
    before = wait_until(lambda: ticks(server), "the site to answer")
    wait_until(lambda: ticks(server) > before + 2, "beat and the worker to go on")


def assert_all_end(processes):
    wait_until(lambda: not any(map(is_alive, processes)), "the processes to end", seconds=30)


def test_each_child_that_is_killed_is_replaced_and_leaves_nothing_behind(server):
    for name in ("web", "worker", "lobby", "jobs", "beat", "feed", "postgres"):
        offspring = psutil.Process(server.pids[name]).children(recursive=True)
        server.kill_child(name)
        assert_all_end(offspring)
        assert_at_work(server)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGHUP], ids=lambda how: how.name)
def test_a_signal_stops_every_process_in_good_order(server, how):
    processes = server.descendants()
    assert server.stop(how) == 0
    assert not [process for process in processes if is_alive(process)]
    assert "{" not in server.output
    assert not (server.data_dir / "postgres" / "postmaster.pid").exists()


def test_a_killed_server_takes_its_children_along_and_starts_again_with_its_data(server):
    before = ticks(server)
    processes = server.descendants()
    server.stop(signal.SIGKILL)
    assert_all_end(processes)
    server.start()
    assert ticks(server) >= before
    assert_at_work(server)


def test_it_starts_after_a_power_cut_that_damaged_the_schedule_and_the_queue(server):
    for process in [psutil.Process(server.process.pid), *server.descendants()]:
        with suppress(psutil.NoSuchProcess):  # PostgreSQL's come and go
            process.suspend()
    for process in server.descendants():
        with suppress(psutil.NoSuchProcess):
            process.kill()
    server.stop(signal.SIGKILL)
    schedules = list((server.data_dir / "run").glob("beat-schedule*"))
    assert schedules
    for file in [*schedules, server.data_dir / "broker" / "1_x.celery.msg"]:
        file.write_bytes(b"\0garbage")
    assert_at_work(server.start())


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=lambda how: how.name)
def test_a_first_start_cut_short_does_not_spoil_the_next(stopped, how):
    server = stopped()
    server.launch()
    wait_until(lambda: any(server.data_dir.glob("postgres*/PG_VERSION")), "initdb to begin")
    server.stop(how)
    assert "Traceback" not in server.output
    assert_at_work(server.start())


def test_a_burst_of_tasks_is_worked_off(server):
    httpx.get(f"{server.url}/burst?tasks=1000", timeout=60)
    wait_until(lambda: ticks(server) > 1000, "the worker to catch up")


def test_a_server_with_an_administrator_gives_no_advice(stopped):
    server = stopped()
    result = server.run("createsuperuser", "--no-input", "--username=ada", "--email=a@example.com")
    assert result.returncode == 0, result.stderr
    assert "createsuperuser" not in server.start().output


def test_a_lost_key_is_never_replaced(server):
    server.stop()
    key = server.data_dir / "keys" / "shuffle.key"
    key.unlink()
    for command in (["serve", "--port", "0"], ["migrate"], ["shell", "-c", "pass"]):
        result = server.run(*command)
        assert result.returncode == 1
        assert result.stderr.startswith("The key CASINO_SHUFFLE_KEY is missing")
        assert result.stderr.count("\n") == 1
    assert not key.exists()


def test_commands_at_once_share_a_database_that_ends_with_the_last(stopped):
    server = stopped()
    commands = [
        subprocess.Popen(
            [*CASINO, "dbshell", "--", "-Atc", f"SELECT 'done' FROM pg_sleep({seconds})"],
            env=server.environment,
            stdout=subprocess.PIPE,
        )
        for seconds in (1, 2, 3)
    ]
    assert [command.communicate()[0] for command in commands] == [b"done\n"] * 3
    assert not (server.data_dir / "postgres" / "postmaster.pid").exists()


def test_two_machines_start_at_once_and_share_the_work_through_redis(
    stopped, shared_database, redis
):
    shared = KEYS | {"DATABASE_URL": shared_database, "CELERY_BROKER_URL": redis.url}
    front, back = stopped("--only", "web,beat", **shared), stopped("--only", "worker", **shared)
    front.launch()
    back.launch()
    front.wait_until_ready()
    back.wait_until_ready()
    assert_at_work(front)
    assert (set(front.pids), set(back.pids)) == (
        {"web", "beat"},
        {"worker", "lobby", "jobs", "feed"},
    )
    assert not (front.data_dir / "keys").exists()
    assert (front.stop(), back.stop()) == (0, 0)


def test_work_goes_on_after_a_long_outage_of_redis(redis, stopped):
    server = stopped(CELERY_BROKER_URL=redis.url).start()
    worker = server.pids["worker"]
    redis.kill()
    wait_until(lambda: server.pids.get("worker", worker) != worker, "the worker to give up")
    redis.start()
    assert_at_work(server)
    assert "The broker cannot be reached" in server.output


def test_a_second_machine_does_not_make_keys_of_its_own(stopped, shared_database):
    first, second = (stopped(DATABASE_URL=shared_database) for _ in range(2))
    assert first.run("migrate").returncode == 0
    assert "The key SECRET_KEY is missing" in second.run("migrate").stderr


def test_a_killed_test_run_leaves_no_database_behind(tmp_path):
    data = tmp_path / "data"
    script = (
        "import os, pathlib, sys; from tests.support.database import throwaway_postgres\n"
        "with throwaway_postgres(pathlib.Path(sys.argv[1])) as postgres:\n"
        "    print(postgres.process.pid, flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, data],
        cwd=CHECKOUT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as test_run:
        postgres = psutil.Process(int(test_run.stdout.readline()))
        os.kill(test_run.pid, signal.SIGKILL)
    assert_all_end([postgres])
    wait_until(lambda: not data.exists(), "the data to be removed")


def test_hooks_run_in_order_and_a_companion_is_supervised(stopped):
    server = stopped()
    server.command = "demo"
    server.start()
    assert server.output.splitlines()[:3] == [
        "tables: False; postgres",
        "tables: True; postgres",
        f"at {server.url}",
    ]
    wait_until(lambda: "companion" in server.pids, "the companion to start")
    server.kill_child("companion")
    companion = psutil.Process(server.pids["companion"])
    assert server.stop() == 0
    assert not is_alive(companion)
