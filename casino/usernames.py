"""What a username may be, and when two spellings are the same name."""

import re
import string
import unicodedata
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import lookups
from precis_i18n import get_profile

_PROFILE = get_profile("UsernameCaseMapped:CaseFold")  # RFC 8265
_PUNCTUATION = "@.+-_"
_BARRED = frozenset(string.punctuation) - frozenset(_PUNCTUATION)
# Most names are, and PRECIS is slow to find them in order.
_PLAIN = re.compile(f"[A-Za-z0-9{re.escape(_PUNCTUATION)}]+")
_INVISIBLE = ("Cc", "Cf")


def fold(name: str) -> str:
    """The form by which a name is compared. Any text has one, also a name that `validate` refuses.

    It is stored, so a change here needs a migration that folds every name again.
    """
    if _PLAIN.fullmatch(name):
        return name.lower()
    visible = "".join(c for c in name if unicodedata.category(c) not in _INVISIBLE)
    caseless = _PROFILE.case_mapping_rule(unicodedata.normalize("NFKC", visible).strip())
    # Turkish pairs its dotted and dotless i with other capitals than English does.
    one_i = caseless.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i").replace("i\u0307", "i")
    return _PROFILE.normalization_rule(one_i)


def validate(name: str) -> None:
    if _PLAIN.fullmatch(name):
        return
    advice = f"Use letters and digits of any script, and {' '.join(_PUNCTUATION)}, with no spaces."
    try:
        _PROFILE.enforce(name)
    except UnicodeEncodeError as error:
        if "bidi" in error.reason:
            advice = (
                "A name that is written from right to left starts with a letter, ends with a "
                "letter or digit, and has no left-to-right letters."
            )
        raise ValidationError(advice, "invalid") from None
    if _BARRED.intersection(name):
        raise ValidationError(advice, "invalid")


class FoldedName(models.CharField):
    """Follows its row's `username`. `exact`, `startswith` and `contains` take any spelling."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        setattr(model_instance, self.attname, folded := fold(model_instance.username))
        return folded


class _Folding(lookups.Lookup):
    def get_prep_lookup(self) -> Any:
        return fold(self.rhs) if isinstance(self.rhs, str) else super().get_prep_lookup()


@FoldedName.register_lookup
class _Exact(_Folding, lookups.Exact):
    pass


@FoldedName.register_lookup
class _StartsWith(_Folding, lookups.StartsWith):
    pass


@FoldedName.register_lookup
class _Contains(_Folding, lookups.Contains):
    pass
