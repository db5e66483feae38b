"""Who dealt a deal from a physical shoe, as its events say."""

from django.db.models import QuerySet, UUIDField
from django.db.models.expressions import RawSQL

from casino.tables.models import Deal

# SQL about a row of tables_deal. Whoever entered the cards dealt it; until then, or if it was
# voided, whoever opened its betting. Found by its time, since the deal's index has every wager too.
BY_A_DEALER = "tables_deal.rules ->> 'dealing' = 'dealer'"
DEALER = f"""(
    SELECT actor_id FROM (
        SELECT actor_id, deal_id, type FROM tables_event WHERE {BY_A_DEALER} AND at = CASE
            tables_deal.status WHEN 'finished' THEN tables_deal.ended_at ELSE tables_deal.started_at
        END OFFSET 0
    ) e WHERE deal_id = tables_deal.id AND type = CASE
        tables_deal.status WHEN 'finished' THEN 'deal_settled' ELSE 'betting_opened'
    END
)"""
_NAME = f"(SELECT username FROM users_user WHERE id = {DEALER})"


def with_dealers(deals: QuerySet[Deal]) -> QuerySet[Deal]:
    """Adds `dealer_id` and `dealer_name`, which are None where the server dealt."""
    return deals.annotate(dealer_id=RawSQL(DEALER, (), UUIDField()), dealer_name=RawSQL(_NAME, ()))
