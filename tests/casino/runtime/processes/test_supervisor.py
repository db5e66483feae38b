import json
import signal

import psutil

from casino.runtime.processes.children import Forked
from casino.runtime.processes.supervisor import Child, Supervisor
from tests.support.servers import wait_until


def test_a_child_that_ends_while_another_is_being_replaced_is_replaced_too(tmp_path):
    supervisor = Supervisor(tmp_path / "children.json")
    try:
        supervisor.add(first := Child("first", lambda: Forked("first", lambda: None)))
        ended = psutil.Process(first.process.pid)
        wait_until(lambda: ended.status() == psutil.STATUS_ZOMBIE, "the first to end")
        first.launch = lambda: Forked("first", signal.pause)
        supervisor.add(Child("second", lambda: Forked("second", signal.pause)))

        def both_run():
            supervisor.tend()
            return json.loads(supervisor.record.read_text()).keys() == {"first", "second"}

        wait_until(both_run, "both to be running")
    finally:
        supervisor.stop()
