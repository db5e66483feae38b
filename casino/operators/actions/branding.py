"""Setting an operator's branding. The API takes it in parts, and the form whole."""

from dataclasses import replace
from typing import Annotated, Any

from django import forms
from django.conf import settings
from msgspec import UNSET, Meta, Struct, UnsetType, to_builtins
from msgspec.structs import asdict

from casino.adminkit.record_forms import look
from casino.brand import LONGEST_NAME, Colours
from casino.operators import branding
from casino.operators.actions.operators import OPERATORS
from casino.players.models import Operator
from casino.staff.actions import Action
from casino.users.models import MANAGE_OPERATORS

_MOST_ORIGINS = 50
_Origins = Annotated[
    tuple[Annotated[str, Meta(max_length=255, examples=["https://example.com"])], ...],
    Meta(max_length=_MOST_ORIGINS),
]


class ColourChoices(Struct, frozen=True, forbid_unknown_fields=True):
    """Each is #rrggbb. One that is left out becomes what the site's is now."""

    background: str | None = None
    panel: str | None = None
    text: str | None = None
    accent: str | None = None
    baccarat_cloth: str | None = None
    rummy_cloth: str | None = None


class LinkChoice(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    url: Annotated[str, Meta(examples=["https://example.com/safer"])]


class BrandingChanges(Struct, frozen=True):
    """What is left out stays as it is, and what is null or empty goes back to the site."""

    name: str | UnsetType | None = UNSET
    logo: str | UnsetType | None = UNSET
    colours: ColourChoices | UnsetType | None = UNSET
    help_links: tuple[LinkChoice, ...] | UnsetType | None = UNSET
    frame_origins: _Origins | UnsetType | None = UNSET


class _Lines(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": 3}), **kwargs)

    def clean(self, value: Any) -> Any:
        return [line.strip() for line in super().clean(value).splitlines() if line.strip()]


class _HelpLinks(_Lines):
    def clean(self, value: Any) -> Any:
        pairs = [line.partition("=") for line in super().clean(value)]
        if lone := [label for label, equals, _ in pairs if not equals]:
            raise forms.ValidationError(f"Write LABEL=ADDRESS on each line, not {lone[0]!r}.")
        return [{"label": label.strip(), "url": url.strip()} for label, _, url in pairs]


def _colour(name: str, label: str) -> Meta:
    usual = getattr(settings.CASINO_BRAND.colours, name)
    return look(label=label, widget=forms.TextInput({"placeholder": usual}))


class BrandingForm(Struct, frozen=True):
    name: Annotated[str | None, look(help=f"In the masthead. Up to {LONGEST_NAME} characters.")] = (
        None
    )
    logo: Annotated[str | None, look(help="An image's address.")] = None
    background: Annotated[str | None, _colour("background", "Background colour")] = None
    panel: Annotated[str | None, _colour("panel", "Panel colour")] = None
    text: Annotated[str | None, _colour("text", "Text colour")] = None
    accent: Annotated[str | None, _colour("accent", "Accent colour")] = None
    baccarat_cloth: Annotated[str | None, _colour("baccarat_cloth", "Baccarat cloth")] = None
    rummy_cloth: Annotated[str | None, _colour("rummy_cloth", "Rummy cloth")] = None
    help_links: Annotated[
        tuple[LinkChoice, ...],
        look(field=_HelpLinks, help="One a line, like Safer gambling=https://example.com/safer"),
    ] = ()
    frame_origins: Annotated[
        _Origins,
        look(
            field=_Lines,
            help="Its sites that may put the client in a frame, and hear of its players' balances. "
            "One a line, like https://example.com",
        ),
    ] = ()


def _change(*, operator: Operator, by: Any, **given: Any) -> branding.OperatorBranding:
    if loose := {name: given.pop(name) for name in Colours.__struct_fields__ if name in given}:
        given["colours"] = ColourChoices(**loose)
    if colours := given.get("colours"):
        given["colours"] = {name: one for name, one in asdict(colours).items() if one}
    if links := given.get("help_links"):
        given["help_links"] = [asdict(one) for one in links]
    return branding.change(operator=operator, by=by, **given)


def _as_typed(operator: Operator, user: Any) -> dict[str, Any]:
    own = branding.chosen_by(operator.code)
    return {
        "name": own.name,
        "logo": own.logo,
        **(asdict(own.colours) if own.colours else {}),
        "help_links": "\n".join(f"{one.label}={one.url}" for one in own.help_links or ()),
        "frame_origins": "\n".join(own.frame_origins or ()),
    }


Action(
    on=replace(
        OPERATORS,
        state=lambda operator: to_builtins(branding.chosen_by(operator.code)),
        lock=branding.lock,
    ),
    name="branding",
    title="Branding",
    permission=MANAGE_OPERATORS,
    in_person=True,
    run=_change,
    takes=BrandingChanges,
    form=BrandingForm,
    route="operators/<str:code>/branding",
    summary="Set an operator's name, logo, colours, help links and frame origins",
    answer=branding.OperatorBranding,
    initial=_as_typed,
    intro="How the client looks to this operator's players, from their next visit. What you leave "
    "blank is as the site's settings have it, except that the site's frame origins are only the "
    "first operator's.",
    submit="Save",
    done="Saved.",
)
