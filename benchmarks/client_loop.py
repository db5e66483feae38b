"""The body of a client process, ours or a peer's. It needs only the standard library."""

import sys
from collections.abc import Callable

# Is given a number of operations, sets up for them untimed, and returns what to time.
Workload = Callable[[int], Callable[[], object]]


def serve_rounds(prepare: Workload) -> None:
    print("started", flush=True)
    while count := sys.stdin.readline():
        work = prepare(int(count))
        print("ready", flush=True)
        sys.stdin.readline()
        work()
        print("done", flush=True)
