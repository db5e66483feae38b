"""A real SMTP server on loopback, which keeps what it is sent."""

from email import message_from_bytes, policy

from aiosmtpd.controller import Controller

from tests.support.servers import free_port


class MailServer:
    """Set `answer` to a function of a message that gives a refusal, or None."""

    def __init__(self):
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.messages = []
        self.answer = lambda message: None
        self._controller = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        self._controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        message = message_from_bytes(envelope.content, policy=policy.default)
        if refusal := self.answer(message):
            return refusal
        self.messages.append(message)
        return "250 OK"

    def subjects(self, to=None):
        wanted = (one for one in self.messages if to in (None, one["To"]))
        return [one["Subject"].removeprefix("[Casino] ") for one in wanted]


def words_of(message):
    return f"{message['Subject']}\n{message.get_body().get_content()}"
