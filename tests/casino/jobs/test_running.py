import threading
from contextlib import contextmanager

import pytest
from django.db import connection

from casino.jobs import kinds, requests, running
from casino.jobs.kinds import File, JobKind
from casino.jobs.models import Chunk, Job
from casino.jobs.requests import download
from games.core.refusals import Forbidden, Refused
from ledger import sql
from tests.support.people import problem
from tests.support.servers import wait_until

pytestmark = pytest.mark.usefixtures("clock")


class Killed(BaseException):
    pass


@pytest.fixture
def start(auditor, monkeypatch):
    """A job whose file is what the given generator function yields."""

    def started(chunks=lambda progress: [b"one ", b"two"], arguments=0, by=auditor):
        def work(_, progress):
            return File("a.txt", "text/plain", chunks(progress))

        kind = JobKind("trial", "ledger.view_entry", int, work)
        monkeypatch.setitem(kinds._kinds, kind.name, kind)
        return requests.start(kind=kind, arguments=arguments, title="Trial", by=by.user)

    return started


def after_a_run(job):
    running.run_queued_jobs()
    return Job.objects.get(id=job.id)


def content(job):
    return b"".join(requests.download(job).streaming_content)


def dying(progress):
    yield b"half"
    raise Killed


def test_a_file_is_served_whole_from_its_chunks(start, auditor, monkeypatch):
    monkeypatch.setattr(running, "CHUNK_BYTES", 3)
    job = start()
    assert problem(auditor.request("GET", f"jobs/{job.id}/file")) == (409, "job_not_done")
    running.run_queued_jobs()
    response = auditor.request("GET", f"jobs/{job.id}/file")
    assert b"".join(response.streaming_content) == b"one two"
    assert list(download(type(job).objects.get(id=job.id)).streaming_content) == [
        b"one",
        b" tw",
        b"o",
    ]
    assert response["Content-Length"] == "7"


def test_a_job_is_only_for_who_asked_while_they_hold_the_role(start, auditor, manager, dealer):
    done, queued = after_a_run(start()), start(arguments=1)
    assert manager.request("GET", f"jobs/{done.id}/file").status_code == 404
    assert (len(auditor.all("jobs")), manager.all("jobs")) == (2, [])
    with pytest.raises(Forbidden):
        start(by=dealer)
    auditor.user.groups.clear()
    assert auditor.request("GET", f"jobs/{done.id}/file").status_code == 403
    assert after_a_run(queued).problem == "Your role no longer allows this."


def test_asking_twice_makes_one_job_and_a_fourth_must_wait(start, auditor):
    first = start()
    assert start() == first
    start(arguments=1), start(arguments=2)
    with pytest.raises(Refused, match="3 jobs under way"):
        start(arguments=3)
    assert auditor.request("POST", f"jobs/{first.id}/delete").status_code == 204
    assert start(arguments=3).status == "queued"


def test_a_persons_jobs_and_files_are_limited(start, monkeypatch):
    monkeypatch.setattr(running, "MOST_BYTES_PER_PERSON", 10)
    monkeypatch.setattr(requests, "MOST_KEPT", 2)
    first, second = after_a_run(start()), after_a_run(start())
    assert (first.status, second.status, second.chunks.count()) == ("done", "failed", 0)
    assert "Delete some" in second.problem
    with pytest.raises(Refused, match="Delete one first"):
        start()
    requests.delete(first)
    assert content(after_a_run(requests.try_again(second, by=second.requested_by))) == b"one two"


def test_a_job_whose_worker_died_starts_again(start, clock):
    job = start(dying)
    with pytest.raises(Killed):
        running.run_queued_jobs()
    start()  # the same job, which will now get through
    clock.advance(seconds=19)
    assert after_a_run(job).status == "running"
    clock.advance(seconds=2)
    assert content(after_a_run(job)) == b"one two"


def test_a_job_that_kills_three_workers_fails(start, clock):
    job = start(dying)
    for _ in range(3):
        with pytest.raises(Killed):
            running.run_queued_jobs()
        clock.advance(minutes=1)
    assert "stopped 3 times" in after_a_run(job).problem


def test_a_worker_taken_for_dead_stores_nothing(start):
    def overtaken(progress):
        Job.objects.update(attempts=2)
        yield b"stale"

    assert (after_a_run(start(overtaken)).status, Chunk.objects.count()) == ("running", 0)


def test_a_fault_is_logged_not_shown_and_holds_up_no_other_job(start, caplog):
    files = [[b"fine"], map({}.__getitem__, ["hidden card"])]
    broken, other = (start(lambda progress: files.pop(), arguments=number) for number in (0, 1))
    assert after_a_run(broken).problem == "Something went wrong on the server. Its log says what."
    assert content(after_a_run(other)) == b"fine"
    assert "hidden card" in caplog.text


def test_a_file_expires_after_a_day(start, auditor, clock):
    job = after_a_run(start())
    clock.advance(hours=24, seconds=-1)
    running.forget_expired_jobs()
    assert content(job) == b"one two"
    clock.advance(seconds=1)
    assert auditor.request("GET", f"jobs/{job.id}/file").status_code == 404
    running.forget_expired_jobs()
    assert (Job.objects.count(), Chunk.objects.count()) == (0, 0)


def endless_in_a_snapshot(progress):
    with sql.consistent_read():
        progress.total = 10
        yield from progress.over([b"row"] * 4)
        while not threading.Event().wait(0.01):
            yield b""


@contextmanager
def worker():
    def work():
        running.run_queued_jobs()
        connection.close()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    yield
    thread.join(30)
    assert not thread.is_alive()


@pytest.mark.django_db(transaction=True)
def test_progress_shows_from_inside_a_snapshot_and_cancelling_stops_the_work(
    start, auditor, monkeypatch
):
    monkeypatch.setattr(running, "REPORT_SECONDS", 0.01)
    route = f"jobs/{start(endless_in_a_snapshot).id}"
    with worker():
        wait_until(lambda: auditor.get(route)["done"] == 4, "progress", seconds=30)
        assert auditor.get(route)["total"] == 10
        auditor.request("POST", f"{route}/delete")
    assert not Job.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("limit", "told"),
    [("LONGEST_MINUTES", "It took over"), ("MOST_BYTES_PER_PERSON", "Your files")],
)
def test_a_limit_ends_a_job_that_is_inside_a_snapshot(start, monkeypatch, limit, told):
    monkeypatch.setattr(running, "REPORT_SECONDS", 0.01)
    monkeypatch.setattr(running, limit, 0)
    assert after_a_run(start(endless_in_a_snapshot)).problem.startswith(told)
