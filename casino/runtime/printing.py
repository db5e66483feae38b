def printable(text: str) -> str:
    """Somebody else's text must not be able to steer a terminal."""
    return "".join(c if c.isprintable() else "?" for c in text)
