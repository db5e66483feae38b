"""The source of an earlier release, from the repository's own history."""

import subprocess

from tests.support.servers import CHECKOUT

COMMITS = {"0.1.0": "b461bdb043d960cfa2592b29d9b00ba860dafcbc"}


def source_of(release, folder):
    """Unpacks it into a new folder in `folder`. A shallow clone fetches it, or this raises."""
    git, commit, source = ["git", "-C", CHECKOUT], COMMITS[release], folder / release
    if subprocess.run([*git, "cat-file", "-e", commit]).returncode:
        subprocess.run([*git, "fetch", "--quiet", "origin", commit], check=True)
    source.mkdir()
    archive = subprocess.check_output([*git, "archive", commit])
    subprocess.run(["tar", "-xC", source], input=archive, check=True)
    return source
