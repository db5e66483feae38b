"""Judges the database's payments and withdrawals against the ledger and the staff log."""

from casino.audit.checks.payments import AMENDED, KINDS, STEPS
from casino.evidence.history.findings import Check, Place, Report
from ledger import cursors, sql

# An erased player's references are gone from the log, and digests in the rows.
_SAME_REFERENCE = """(
    r.reference = coalesce(ledger_opened(l.reference), '')
    OR EXISTS (SELECT FROM players_player WHERE user_id = r.player_id AND erased_at IS NOT NULL)
)"""
REQUESTS_AGAINST_LOG = f"""
    SELECT coalesce(r.id::text, l.id) FROM payments_withdrawalrequest r FULL JOIN (
        SELECT after->>'withdrawal' AS id, min(subject_id) AS player,
            CASE WHEN count(*) FILTER (WHERE after->>'status' = 'requested') * 2 - 1 = count(*)
                THEN 'requested'  -- each approval was recalled
                ELSE (array_agg(
                    after->>'status' ORDER BY array_position(%(steps)s, action::text) DESC
                ) FILTER (WHERE after->>'status' <> 'requested'))[1]
            END AS status,
            min(coalesce(after->>'requested', after->>'amount')) AS amount,
            min(after->>'currency') AS currency,
            min(after->>'provider') AS provider, min(after->>'provider_reference') AS reference
        FROM staff_stafflog WHERE action = ANY(%(steps)s) GROUP BY 1
    ) l ON l.id = r.id::text
    WHERE (r.player_id::text, r.status, r.amount::text, r.currency, r.provider_id::text)
        IS DISTINCT FROM (l.player, l.status, l.amount, l.currency, l.provider)
        OR NOT {_SAME_REFERENCE}
"""
PAYMENTS_AGAINST_LOG = f"""
    SELECT coalesce(r.id::text, l.id) FROM payments_payment r FULL JOIN (
        SELECT after->>'transaction' AS id, %(kinds)s::jsonb->>action AS kind, after,
            CASE subject_type WHEN 'player' THEN subject_id END AS player,
            after->>'provider_reference' AS reference
        FROM staff_stafflog WHERE action = ANY(%(actions)s) AND after->>'provider' IS NOT NULL
    ) l ON l.id = r.id::text
    WHERE (
        r.player_id::text, r.kind, r.amount::text, r.fee::text, r.currency, r.provider_id::text,
        r.origin_id::text, r.at
    ) IS DISTINCT FROM (
        l.player, l.kind, after->>'amount', after->>'fee', after->>'currency',
        after->>'provider', after->>'undoes', (SELECT at FROM ledger_transaction WHERE id = r.id)
    ) OR NOT {_SAME_REFERENCE}
"""
AMENDMENTS_AGAINST_LOG = f"""
    SELECT coalesce(r.id::text, after->>'transaction') FROM payments_amendment r FULL JOIN (
        SELECT after FROM staff_stafflog WHERE action = '{AMENDED}'
    ) l ON after->>'transaction' = r.id::text
    WHERE (r.payment_id::text, r.amount::text, r.fee::text, r.at) IS DISTINCT FROM (
        after->>'amends', after->>'amount', after->>'fee',
        (SELECT at FROM ledger_transaction WHERE id = r.id)
    )
"""
NEVER_SECONDED = """
    SELECT after->>'transaction' FROM staff_stafflog l
    WHERE after ?& ARRAY['seconded', 'transaction'] AND NOT EXISTS (
        SELECT FROM staff_stafflog WHERE subject_id = l.subject_id
            AND after->>'approval' = l.after->>'seconded' AND after->>'status' = 'approved'
    )
"""


def check_against_the_log(report: Report) -> None:
    for (id,) in cursors.stream(REQUESTS_AGAINST_LOG, {"steps": list(STEPS)}):
        detail = f"Withdrawal {id} is gone, or is not as the staff log has it."
        report.fault(Check.STAFF_LOG, Place(), detail)
    kinds = {"kinds": sql.as_json(KINDS), "actions": list(KINDS)}
    for statement, detail in (
        (PAYMENTS_AGAINST_LOG, "Its payment is gone, or is not as the staff log has it."),
        (AMENDMENTS_AGAINST_LOG, "Its amendment is gone, or is not as the staff log has it."),
        (NEVER_SECONDED, "The request that it carries out was never approved."),
    ):
        for (id,) in cursors.stream(statement, kinds):
            report.fault(Check.STAFF_LOG, Place(transaction=id), detail)
