"""What somebody pastes into Search or into a list's box, read in the same way for both."""

import re
from functools import cached_property
from uuid import UUID

from django.contrib import admin

from casino.adminkit.names import ID_PATTERN, as_uuid
from ledger.short_ids import SHORT_ID_LENGTH, quoted_as

LONGEST = 500
_MOST_ALIKE = 50
_ID = re.compile(rf"{ID_PATTERN}|^[0-9a-f]{{32}}$")
# Alone, or after what it is the id of: "Complaint …3f9a1c2e", "Salon (3f9a1c2e)".
_SHORT_ID = re.compile(rf"(?:^|[ (…]|\.\.\.)([0-9a-f]{{{SHORT_ID_LENGTH}}})\)?$")


class Quote:
    """`text` is without the line breaks and invisible marks that come along with a paste."""

    def __init__(self, pasted: str) -> None:
        spaced = re.sub(r"\s", " ", pasted[:LONGEST])
        self.text = "".join(filter(str.isprintable, spaced)).strip()
        self.squeezed = self.text.replace(" ", "").lower()
        whole, short = _ID.search(self.squeezed), _SHORT_ID.search(self.text.lower())
        self.id = UUID(whole[0]) if whole else None
        self.short_id = short[1] if short and not whole else ""

    @cached_property
    def ids(self) -> list[UUID]:
        """All that it may stand for, whoever asks. Look them up only among what they may see."""
        if not self.short_id:
            return [self.id] if self.id else []
        found: list[object] = []
        for model, listing in admin.site._registry.items():
            if field := getattr(listing, "printed_short", ""):
                alike = model._default_manager.filter(quoted_as(field, self.short_id))
                found += alike.values_list(field, flat=True)[:_MOST_ALIKE]
        return list(dict.fromkeys(filter(None, map(as_uuid, found))))
