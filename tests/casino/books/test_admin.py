from casino.adminkit.references import list_url, page_url
from casino.players.models import Player
from casino.tables.models import Deal, Event, Match, Wager
from ledger.models import Account, Transaction
from tests.support.pages import Seen


def test_a_settlement_names_its_accounts_and_links_to_its_causes(corrected_deal, admin_as, auditor):
    wager = Wager.objects.get(spot="banker")
    posted = Transaction.objects.get(key=f"close:{wager.id}")
    seen = Seen(admin_as(auditor), page_url(Transaction, posted.id))
    assert "Commission: Baccarat (INR) Commission 0.50 INR 0.50 INR" in seen.text
    assert "Wallet: asha (INR) Win 10.00 INR 1,008.00 INR" in seen.text
    causes = {(Event, posted.cause), (Deal, corrected_deal.id), (Wager, wager.id)}
    assert seen.links >= {page_url(*cause) for cause in causes}


def test_a_deposit_names_its_cashier(asha, admin_as, auditor):
    seen = Seen(admin_as(auditor), page_url(Transaction, Transaction.objects.get().id))
    assert "By cashier" in seen.text


def test_accounts_are_named_for_their_owners(abandoned_deal, asha, admin_as, auditor):
    client = admin_as(auditor)
    assert {account.title for account in Seen(client, list_url(Account)).rows} == {
        *("Clearing (INR)", "Wallet: asha (INR)", "Wallet: ravi (INR)", "Stakes: Rummy (INR)"),
        *("Rake: Rummy (INR)", "Chip bank: Match at Rummy", "Chip stack: asha", "Chip stack: ravi"),
    }
    stack = Account.objects.get(kind="chip_stack", owner__endswith=asha.id)
    links = Seen(client, page_url(Account, stack.id)).links
    assert links >= {page_url(Player, asha.id), page_url(Match, abandoned_deal.match_id)}
