"""From a Django user to what game rules know of them."""

from typing import Any

from games.core.actors import Actor, Power

PERMISSIONS = {
    Power.MANAGE: "tables.manage_table",
    Power.DEAL: "tables.deal_cards",
    Power.OVERSEE: "tables.view_deal",
    Power.AUDIT: "tables.audit_log",
}


def actor_for(user: Any) -> Actor:
    if user.is_staff or user.is_superuser:
        powers = {power for power, name in PERMISSIONS.items() if user.has_perm(name)}
    else:
        powers = {Power.PLAY} if hasattr(user, "player") else set()
    return Actor(str(user.pk), user.get_username(), frozenset(powers))


def operator_of(user: Any) -> str | None:
    """Whose tables and tiers the user is offered. Staff are offered all."""
    return user.player.operator_id if hasattr(user, "player") else user.operator
