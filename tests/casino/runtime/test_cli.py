import pytest

from tests.casino.runtime import probe
from tests.support.servers import Server, free_port


@pytest.fixture
def casino(tmp_path):
    server = Server(data_dir=tmp_path / "data")
    yield server
    server.close()


def test_production_settings_pass_the_deployment_check_and_it_creates_nothing(casino):
    production = {"CASINO_HTTPS": "true", "ALLOWED_HOSTS": "casino.example.com"}
    result = casino.run("check", "--deploy", "--fail-level=WARNING", environment=production)
    assert result.returncode == 0, result.stderr
    assert not casino.data_dir.exists()


@pytest.mark.parametrize("arguments", [["migrate", "--help"], ["no-such-command"]], ids=" ".join)
def test_asking_for_help_creates_nothing(casino, arguments):
    result = casino.run(*arguments, environment=probe.ENVIRONMENT)
    assert "usage" in result.stdout + result.stderr
    assert not casino.data_dir.exists()


@pytest.mark.parametrize(
    ("command", "name", "value", "sentence"),
    [
        ("migrate", "DATABASE_URL", "postgresql://a:hunter2@127.0.0.1:{}/b", "Cannot reach the da"),
        ("migrate", "DATABASE_URL", "mysql://a:hunter2@127.0.0.1:{}/b", "DATABASE_URL must look"),
        ("serve", "CELERY_BROKER_URL", "redis://:hunter2@127.0.0.1:{}", "Cannot reach the broker"),
        ("serve", "CASINO_WEB_THREADS", "many", "CASINO_WEB_THREADS must be a whole number"),
        ("serve", "CASINO_DATA_DIR", __file__, "Cannot use"),
    ],
    ids=["database down", "not postgresql", "broker down", "not a number", "not a folder"],
)
def test_a_wrong_setting_gets_one_sentence(casino, command, name, value, sentence):
    arguments = ["--port", "0"] if command == "serve" else []
    environment = probe.ENVIRONMENT | {name: value.format(free_port())}
    result = casino.run(command, *arguments, environment=environment)
    assert result.returncode == 1
    assert result.stderr.startswith(sentence)
    assert result.stderr.count("\n") == 1
    assert "hunter2" not in result.stderr
