"""The ways a request is turned down. A code is stable; the sentence is for people."""


class Rejection(Exception):
    def __init__(self, code: str, detail: str, attr: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.attr = attr


class Malformed(Rejection):
    """The request could never be right."""


class Forbidden(Rejection):
    """The request is not this person's to make."""


class Missing(Rejection):
    """The request names something that does not exist."""


class Refused(Rejection):
    """The rules or a balance forbid the request now."""


def quoted(text: str, limit: int = 40) -> str:
    """Somebody's input, short enough to repeat in an error."""
    return repr(text if len(text) <= limit else f"{text[:limit]}...")
