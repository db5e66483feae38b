"""Records of a seamless operator whose wallet is never called."""

from casino import days
from casino.jobs.uploads.store import SentFile
from casino.operators import records
from casino.operators.wallets.reconciling.requests import WALLET_FILES
from casino.operators.wallets.reconciling.running import NewReconciliation
from casino.players.seamless import hub88
from casino.players.seamless.models import Movement
from ledger import clock
from ledger.identifiers import new_id


def outbox_in_hand(manager, player):
    """The ids of a rollback that waits, and of an upload that has errors once it is read."""
    link = {"wallet_url": "http://127.0.0.1:9/", "public_key": hub88.new_keys("hub")[0]}
    operator, now = records.add(code="hub", name="Hub", by=manager.user, **link), clock.now()
    terms = {"kind": "rollback", "state": "waiting", "currency": "INR", "amount": 100}
    where = {"operator": operator, "player": player, "round": new_id(), "attempts": 1}
    movement = Movement.objects.create(**terms, **where, is_held=False, created_at=now, due_at=now)
    given = NewReconciliation(operator="hub", day=days.today(), unit="major")
    upload = WALLET_FILES.upload(file=SentFile("faulty.csv", b"a,b"), given=given, by=manager.user)
    return {"movement": movement.id, "reconciliation": upload.id}
