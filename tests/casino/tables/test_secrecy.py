"""Plays random matches, records all that everyone is sent, and looks for what they must not see."""

import random
import re
from urllib.parse import urlencode

import pytest

from casino.adminkit.templatetags.kit import card as drawn
from casino.tables.models import Event
from casino.tables.path import vault
from casino.tables.storage import event_store
from games.core.cards import DECK, JOKER

CARDS = {*DECK, JOKER}
LABELS = {re.search(r'aria-label="[^"]+"', drawn(card))[0]: card for card in CARDS}


def cards_in(text):
    written = set(re.findall(r"(?<![\w%-])(?:[A2-9TJQK][SHDC]|JK)(?![\w-])", text))
    return written | {card for label, card in LABELS.items() if label in text}


class Eavesdropper:
    """Works out what each person may know from the true state, not from any redaction."""

    def __init__(self, table, people, pages):
        self.table, self.people, self.pages = table, people, pages
        self.face_up, self.held = set(), {person.id: set() for person in people}
        self.deal = None

    def watch(self):
        deal = self.table.row.state.play.deal
        if self.deal and self.deal.id != deal.id:
            # The match's record still names the earlier deals' cut cards.
            results = self.table.row.state.play.match.results
            self.face_up = {result.cut_card for result in results}
            self.held = {player: set() for player in self.held}
        self.deal = deal
        self.face_up |= {deal.cut_card, deal.open_card}
        for player, known in self.held.items():
            known.update(hand.cards if (hand := deal.hand_of(player)) else ())

    def check(self, person, text):
        assert cards_in(text) <= self.face_up | self.held[person.id]

    def everything_sent_to(self, person, with_pages):
        seen = self.table.seen_by(person)
        [dealt] = event_store.load(Event.objects.filter(deal_id=self.deal.id, type="hands_dealt"))
        this_deal = urlencode({"since": dealt.at.isoformat()})
        routes = [
            self.table.route,
            f"{self.table.route}/events?after={dealt.version - 1}",
            f"{self.table.route}/stream?after={dealt.version - 1}",
            f"deals/{self.deal.id}",
            f"deals/{self.deal.id}/events",
            f"matches/{seen['match_id']}",
            *("tables", "matches", f"deals?{this_deal}", "wagers", "ledger/transactions"),
            *("me", "me/tables", "me/matches", f"me/deals?{this_deal}", "me/statement"),
        ]
        texts = [person.request("GET", route).text for route in routes]
        if with_pages and person.id in self.pages:
            pages = (f"table/{self.table.id}", f"deal/{self.deal.id}", f"event/{dealt.id}")
            texts += [
                self.pages[person.id].get(f"/admin/tables/{one}/change/").text for one in pages
            ]
        # A form's random token could spell a card.
        return re.sub(r'value="[\w-]{20,}"', "", "\n".join(texts)), dealt.salt

    def check_everyone(self, with_pages):
        state = self.table.row.state
        live = (self.deal.commitment, *state.commitments)
        secrets = [vault.DatabaseVault().secret(commitment) for commitment in live]
        for person in self.people:
            text, salt = self.everything_sent_to(person, with_pages)
            self.check(person, text)
            assert not [hidden for hidden in (*secrets, salt) if hidden in text]
            assert self.deal.cut_card in cards_in(text)


def move(table, dice, spy):
    person = table.on_turn
    legal = table.seen_by(person)["legal_actions"]
    if dice.random() < 0.15:
        return table.expire()
    if "draw" in legal:
        return person.request(
            "POST", f"{table.route}/draw", {"source": dice.choice(("open", "closed"))}
        )
    card = dice.choice(table.seen_by(person)["state"]["hand"])
    spy.check(person, person.request("POST", f"{table.route}/draw", {"source": "closed"}).text)
    return table.do(person, "declare" if dice.random() < 0.45 else "discard", card=card)


@pytest.mark.parametrize("seats", [2, pytest.param(3, marks=pytest.mark.slow)])
def test_nobody_is_sent_a_hidden_card_or_a_live_secret(
    new_rummy,
    new_player,
    manager,
    dealer,
    cashier,
    auditor,
    administrator,
    admin_as,
    monkeypatch,
    seats,
):
    dice = random.Random(seats)
    monkeypatch.setattr(vault, "new_secret", lambda: dice.randbytes(32))
    table = new_rummy(seats=seats)
    players = [new_player() for _ in range(seats)]
    staff = [manager, dealer, cashier, auditor, administrator]
    spy = Eavesdropper(
        table, [*players, new_player(), *staff], {one.id: admin_as(one) for one in staff}
    )
    table.seat(*players)
    for moves in range(200):
        if table.row.state.play.match is None:
            break
        if table.row.state.play.deal is None:
            table.expire()
        spy.watch()
        if moves % 8 == 3:
            spy.check_everyone(with_pages=moves == 3)
        move(table, dice, spy)
    assert table.seen_by()["last_match_id"]
    assert moves > 3
