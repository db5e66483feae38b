import pytest

from tests.support.mail import MailServer


@pytest.fixture
def smtp(settings):
    with MailServer() as server:
        settings.CASINO_SENDS_MAIL, settings.CASINO_SITE_URL = True, "https://casino.example"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server
