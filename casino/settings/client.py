"""How the reference client looks and speaks."""

import os
from pathlib import Path

_words = os.environ.get("CASINO_WORDS_DIR")
CASINO_WORDS_DIR = Path(_words).expanduser().resolve() if _words else None
