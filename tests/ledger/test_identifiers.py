import os

from ledger.identifiers import random_bytes


def test_no_bytes_are_given_twice():
    assert len({random_bytes(16) for _ in range(1000)}) == 1000
    assert [len(random_bytes(count)) for count in (8, 16, 17)] == [8, 16, 17]


def test_a_forked_process_does_not_share_its_parents_bytes(tmp_path):
    random_bytes(16)
    if not (child := os.fork()):
        (tmp_path / "drawn").write_bytes(random_bytes(16))
        os._exit(0)
    os.waitpid(child, 0)
    assert (tmp_path / "drawn").read_bytes() != random_bytes(16)
