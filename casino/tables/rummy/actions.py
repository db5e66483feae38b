"""What managers do with tiers, and with pairs that are kept apart."""

from functools import partial
from typing import Annotated, Any
from uuid import UUID

import msgspec
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.urls import reverse
from msgspec import Meta, Struct

from casino.adminkit.forms import ReadField, StaffReason
from casino.adminkit.pages import Parent
from casino.adminkit.record_forms import look
from casino.players import operators
from casino.players.finding import player_with_id
from casino.players.models import Player
from casino.staff.actions import Action, Resource
from casino.tables.actions import MANAGE
from casino.tables.rummy import answers, separations, tiers
from casino.tables.rummy.models import Separation, Tier
from games.rummy.rules import RummyRules

LOBBY = Parent("Rummy lobby", "rummy_lobby")


def _id_of(username: str) -> UUID:
    users: Any = get_user_model().objects
    if player := Player.objects.filter(user__in=users.named(username)).first():
        return player.pk
    raise ValidationError("No player has that username.")


def _keep_apart(*, player: UUID, rival: UUID, **terms: Any) -> Separation:
    return separations.keep_apart(
        player=player_with_id(player, "player"), rival=player_with_id(rival, "rival"), **terms
    )


class NewTier(tiers.TierChanges, frozen=True, kw_only=True):
    name: tiers.TierName
    currency: Annotated[str, Meta(examples=["INR"])]
    rules: dict[str, Any] = {}


class NewSeparation(Struct, frozen=True):
    player: Annotated[UUID, look(field=partial(ReadField, _id_of), help="A username.")]
    rival: Annotated[UUID, look(field=partial(ReadField, _id_of), help="The other's username.")]
    reason: StaffReason


class SeparationLifting(Struct, frozen=True):
    reason: StaffReason


Resource(
    records=Tier.objects.all(),
    name="rummy_tier",
    route="rummy/tiers",
    page="rummy/tier",
    answer=answers.tier,
    parent=LOBBY,
)
Action(
    on=Tier,
    name="",
    title="Make a tier, open unless `is_open` is false",
    permission=MANAGE,
    run=tiers.create,
    takes=NewTier,
    of_record=False,
    status=201,
    described_as=msgspec.defstruct(
        "NewRummyTier", [("rules", RummyRules, msgspec.UNSET)], bases=(NewTier,), kw_only=True
    ),
    page=None,  # it is a table's settings page
)
Action(
    on=Tier,
    name="",
    title="Change or close",
    permission=MANAGE,
    run=tiers.change,
    takes=tiers.TierChanges,
    summary="Change, close or open a tier. Its currency and rules never change",
    operation_id="rummy_tiers_change",
    page="settings",
    intro="For another fee or other table settings, close this tier and make a new one.",
    submit="Save",
    choices={"operators": lambda tier, user: operators.choices()},
    initial=lambda tier, user: tiers.options_of(tier),
    done="Saved {result}.",
)

Resource(
    records=Separation.objects.filter(by_staff=True),
    name="rummy_apart",
    route="rummy/separations",
    page="rummy/apart",
    passed_as="separation",
    open_when=lambda separation: separation.by_staff,
    parent=Parent("Kept apart", "rummy_apart"),
    url=lambda separation: reverse("admin:rummy_apart"),
)
Action(
    on=Separation,
    name="",
    title="Keep a pair apart",
    permission=MANAGE,
    run=_keep_apart,
    takes=NewSeparation,
    of_record=False,
    description="If both wait for one match to start, the later seat is given back.",
    answer=answers.separation,
    status=201,
    leads=True,
    intro="Neither is told. They are not seated together, in the lobby or at a fixed table. If "
    "both wait for one match to start, the later seat is given back.",
    submit="Keep them apart",
    done="They are kept apart.",
)
Action(
    on=Separation,
    name="lift",
    title="Let them meet",
    permission=MANAGE,
    run=separations.lift,
    in_person=True,  # a token that runs tables gets no say in whether a pair colludes
    takes=SeparationLifting,
    summary="Let a pair that staff kept apart meet again",
    answer=answers.separation,
    done="They may meet, unless the report flags them.",
)
