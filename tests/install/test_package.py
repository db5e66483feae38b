"""The package, installed into a clean environment. Under root, `nobody` runs the demo too."""

import os
import pwd
import re
import shutil
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.install.environments import PIP, install, new_environment
from tests.support.servers import CHECKOUT, SETTINGS, Redis, free_port, wait_until

pytestmark = pytest.mark.install


@pytest.fixture(scope="module", params=["wheel", "git"])
def installed(request):
    with new_environment() as folder:
        source = f"git+{CHECKOUT.as_uri()}"
        if request.param == "wheel":
            subprocess.run([*PIP, "wheel", "--no-deps", "-w", folder, CHECKOUT], check=True)
            [source] = folder.glob("*.whl")
        install(source, folder)
        yield folder


def identity(user, python):
    if user == "self":
        return {}
    if os.geteuid() != 0:
        pytest.skip("Only root can run the demo as somebody else.")
    nobody = pwd.getpwnam("nobody")
    who = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    if subprocess.run(["test", "-x", python], **who).returncode:
        pytest.skip("This interpreter is private to root; name another in INSTALL_PYTHON.")
    return who


def digest_by_the_manual(folder, name):
    """Of the folder's wheel."""
    page = (CHECKOUT / "docs/test-lab.md").read_text()
    script = re.search(r"```sh\n(python3 -m zipfile.*?)```", page, re.DOTALL)[1]
    (place := folder / f"auditor {name}").mkdir()
    shutil.copy(next(folder.glob("*.whl")), place)
    return subprocess.check_output(["sh", "-ec", script], cwd=place, text=True).split()[0]


@pytest.mark.parametrize("user", ["self", "nobody"])
def test_the_installed_command_runs_the_demo_with_its_pages_and_files(installed, user):
    who = identity(user, installed / "env/bin/python")
    home = installed / f"home of {user}"
    home.mkdir()
    if who:
        shutil.chown(home, who["user"])
    kept = {name: text for name, text in os.environ.items() if not SETTINGS.fullmatch(name)}
    environment = kept | {"HOME": str(home), "XDG_DATA_HOME": str(home), "PYTHONPATH": ""}
    casino, port = installed / "env/bin/casino", free_port()
    options = {"cwd": home, "env": environment, **who}

    with subprocess.Popen([casino, "demo", "--port", str(port)], **options) as demo:
        try:
            ready = home / "casino-demo/demo.json"
            wait_until(lambda: ready.exists() or demo.poll() is not None, "the demo")
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60) as http:
                for page in ("/admin/login/", "/play", "/api/docs"):
                    text = http.get(page).raise_for_status().text
                    files = re.findall(r'"(/static/[^"]+)"', text)
                    assert files
                    for file in files:
                        http.get(file).raise_for_status()
                assert http.post("/api/v1/demo/guest").status_code == 201
                digest = http.get("/api/v1/evidence/software").json()["digest"]
            if any(installed.glob("*.whl")):
                assert digest == digest_by_the_manual(installed, user)
            environment["CASINO_DATA_DIR"] = str(ready.parent)
            assert subprocess.run([casino, "audit"], **options).returncode == 0
        finally:
            demo.terminate()
    assert demo.returncode == 0


def test_the_redis_extra_is_all_that_a_worker_needs_to_sweep_through_redis():
    with new_environment() as folder, Redis() as redis:
        install(f"{CHECKOUT}[redis]", folder)
        environment = {"CASINO_DATA_DIR": str(folder / "data"), "CELERY_BROKER_URL": redis.url}
        port = free_port()
        command = [folder / "env/bin/casino", "serve", "--port", str(port)]
        with subprocess.Popen(command, cwd=folder, env=environment) as serve:

            def is_swept():
                assert serve.poll() is None, "casino serve ended."
                with suppress(httpx.TransportError):
                    health = httpx.get(f"http://127.0.0.1:{port}/healthz", trust_env=False)
                    return health.status_code == 200

            try:
                wait_until(is_swept, "a worker to sweep", pause=0.5)
            finally:
                serve.terminate()
