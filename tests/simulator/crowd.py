"""What players and staff try next. Mostly it is legal; the model says when it is not."""

from games.rummy.hands.scoring import best_discard
from tests.simulator.model.baccarat import deal_out, outcome
from tests.simulator.model.house import CURRENCIES, Move
from tests.simulator.model.table import DECK

SPOTS = ["player", "banker", "banker", "tie", "player_pair", "banker_pair"]
SIDE_BETS = ["player_bonus", "banker_bonus", "either_pair", "perfect_pair"]
SHARED = ("wagers", "cancel-wager", "cancel-wagers", "seed")
# Only these few set limits, so that most play goes on however long the run.
CAREFUL_PLAYERS = 4
SETTINGS = {
    "baccarat": {
        "dealing": ["automatic", "dealer"],
        "decks": [1, 2, 8],
        "tableau": ["standard", "standard", "inverted"],
        "commission_bp": [500, 500, 400, 0],
        "tie_pays": [8, 9],
        "pair_pays": [11, 10],
        "stake_step": [100],
        "min_stake": [100, 300],
        "max_stake": [5000, 1_000_000],
        "max_side_stake": [1000, 100_000],
        "betting_seconds": [3, 8],
        "pause_seconds": [0, 1],
        "allow_negative_edge": [True],
        "banker_six_pays_half": [False, False, True],
        "side_bets": [[], SIDE_BETS, SIDE_BETS, SIDE_BETS[1:3]],
        "side_bets_until_deal": [None, None, 3],
        "max_exposure": [None, 15_000, 60_000],
    },
    "rummy": {
        "seats": [2, 2, 2, 3, 4, 6],
        "deals": [1, 2, 2, 2, 3],
        "entry_fee": [0, 333, 1000, 2501],
        "rake_bp": [0, 777, 1000, 10_000],
        "wait_seconds": [4, 60],
        "turn_seconds": [2, 6, 30],
        "pause_seconds": [0, 1],
        "tiebreak_seconds": [1, 2],
        "max_turns": [1, 3, 8, 20, 60],
    },
}


class Crowd:
    def __init__(self, dice, house, *, players, managers, dealer, cashier):
        self.dice, self.house = dice, house
        self.players, self.managers, self.dealer, self.cashier = players, managers, dealer, cashier
        self.roles = dict.fromkeys(players, "player") | dict.fromkeys(managers, "manager")
        self.roles |= {dealer: "dealer", cashier: "cashier"}
        self.plot = iter(())

    def chance(self, probability):
        return self.dice.random() < probability

    def settings(self, game):
        chosen = {name: self.dice.choice(values) for name, values in SETTINGS[game].items()}
        if chosen.get("decks") == 1:  # which holds no perfect pair
            chosen["side_bets"] = [spot for spot in chosen["side_bets"] if spot != "perfect_pair"]
        return chosen

    def move(self, person, action, body, table=None):
        return Move(person, self.roles[person], action, body, table and table.id)

    def at_table(self, table):
        if self.chance(0.015 if table.status in ("open", "closing") else 0.5):
            person, action, body = self._manage(table)
        elif self.chance(0.02):
            person, action, body = self._anybody(), "seed", {"client_seed": str(self.dice.random())}
        elif table.game == "baccarat":
            person, action, body = self._baccarat(table)
        else:
            person, action, body = self._rummy(table)
        if self.chance(0.03) and action != "correct-deal":
            person = self.dice.choice(list(self.roles))
        return self.move(person, action, body, table)

    def rush(self, table):
        """Wagers, cancellations and seeds of different players, which can share a commit."""
        moves = {}
        for _ in range(self.dice.randint(2, 12)):
            move = self.at_table(table)
            if move.role == "player" and move.action in SHARED:
                moves[move.person] = move
        return list(moves.values())

    def at_desk(self):
        dice, player, currency = self.dice, self._anybody(), self.dice.choice(CURRENCIES)
        manager, amount = dice.choice(self.managers), dice.randint(1, 20_000)
        body = {"player": player, "currency": currency, "amount": amount}
        if self.house.floor_stopped:
            return self.move(manager, "restart-floor", {})
        if self.house.suspended and self.chance(0.1):
            return self.move(manager, "reinstate", {"player": min(self.house.suspended)})
        if (debt := self.house.debt(player, currency)) and self.chance(0.5):
            return self.move(self.cashier, "repay", body | {"amount": dice.randint(1, debt + 9)})
        if self.house.rejected and self.chance(0.1):
            cleared = {"player": min(self.house.rejected), "verification": "verified"}
            return self.move(self.cashier, "check-identity", cleared)
        at_the_desk = {"deposit": 45, "withdraw": 25, "transfer-in": 12, "transfer-out": 6}
        weights = at_the_desk | {"check-identity": 4, "adjust": 10, "suspend": 4, "stop-floor": 1}
        [action] = dice.choices(list(weights), list(weights.values()))
        if action == "check-identity":
            return self.move(self.cashier, action, {"player": player, "verification": "rejected"})
        if action.startswith("transfer-"):
            body["reference"] = f"T-{dice.getrandbits(64)}"
        if action == "withdraw" and self.chance(0.5):
            body["amount"] = self.house.wallet(player, currency) or 1
        if action == "adjust":
            body |= {"amount": dice.choice([amount, -amount])}
            body |= {"approver": dice.choice(self.managers)}
        return self.move(self.cashier if action in at_the_desk else manager, action, body)

    def protecting(self):
        """A limit or an exclusion, set by the player or for them."""
        dice = self.dice
        action, body = self._exclusion() if self.chance(0.15) else self._limit()
        person = dice.choice([body["player"], body["player"], self.cashier])
        return self.move(person, action, body)

    def _limit(self):
        dice = self.dice
        body = {
            "player": dice.choice(self.players[:CAREFUL_PLAYERS]),
            "kind": dice.choice(["deposit", "wager", "loss"]),
            "period": dice.choice(["day", "day", "day", "week", "month"]),
            "currency": dice.choice([*CURRENCIES, CURRENCIES[0]]),
        }
        if (existing := list(self.house.protection[body["player"]].limits)) and self.chance(0.4):
            body |= dict(zip(("kind", "period", "currency"), dice.choice(existing), strict=False))
        return "limit", body | {"amount": dice.choice([None, 0, 1000, 3000, 8000, 25_000])}

    def _exclusion(self):
        waiting = [player for table in self.house.tables for player in table.waiting]
        excluded = [player for player in self.players if self.house.protection[player].excluded]
        # A few at a time, and only one for good, or the floor would empty.
        player = self.dice.choice(excluded if len(excluded) >= 3 else waiting or self.players)
        if player == self.players[-1] and self.chance(0.2):
            kind, days = "self_exclusion", self.dice.choice([None, 179, 180])
        else:
            kind, days = "time_out", self.dice.choice([0, 1, 1, 1, 1, 2])
        return "exclude", {"player": player, "kind": kind, "days": days}

    def plotting(self):
        """The next move of a story that chance alone would seldom tell."""
        if move := next(self.plot, None):
            return move
        self.plot = self._cash_out_and_correct()
        return next(self.plot, None) or self.at_desk()

    def _cash_out_and_correct(self):
        """A winner empties their wallet, the deal is corrected, and often corrected back."""
        wins = [
            (table, deal, bet)
            for table in self.house.tables
            if table.game == "baccarat"
            for deal in table.entered
            for bet in deal.bets
            if outcome(bet.spot, bet.amount, deal.cards, deal.rules)[0] > 0
        ]
        if not wins:
            return
        table, deal, bet = self.dice.choice(wins)
        player = bet.player
        # The worst of a few draws, so that there is nearly always a debt for the way back to repay.
        worse = min(
            (self.dice.sample(DECK, 6) for _ in range(6)),
            key=lambda cards: outcome(bet.spot, bet.amount, cards, deal.rules)[0],
        )
        worse = worse[: sum(map(len, deal_out(worse, deal.rules["tableau"])))]
        first_cards, money = deal.cards, {"player": player, "currency": bet.currency}
        everything = self.house.wallet(player, bet.currency) or 1
        yield self.move(self.cashier, "withdraw", money | {"amount": everything})
        for cards in [worse, first_cards][: self.dice.choice([1, 2, 2])]:
            if deal in table.entered:
                yield self.move(*self._correction(deal, cards), table)
        yield self.move(self.cashier, "deposit", money | {"amount": everything})

    def _correction(self, deal, cards):
        body = {"deal_id": deal.id, "cards": cards, "number": deal.corrections + 1}
        return self.managers[0], "correct-deal", body

    def _anybody(self):
        return self.dice.choice(self.players)

    def _manage(self, table):
        manager = self.dice.choice(self.managers)
        way_back = {"closed": "open", "paused": "resume"}.get(table.status)
        if way_back and self.chance(0.7):
            return manager, way_back, {}
        action = self.dice.choice(["open", "pause", "resume", "close", "void", "rules", "rules"])
        if action == "rules":
            changes = {"no_such_setting": 1} if self.chance(0.1) else self.settings(table.game)
            return manager, action, {"changes": changes}
        choice = {"running": "play_on"} if action == "close" and self.chance(0.7) else {}
        return manager, action, {"reason": "" if self.chance(0.1) else "Simulated"} | choice

    def _baccarat(self, table):
        dice = self.dice
        if table.entered and self.chance(0.03):
            deal = dice.choice(table.entered)
            return self._correction(deal, self._cards(deal.rules, DECK))
        if self.chance(0.04 if table.betting else 0.1 if table.automatic else 0.9):
            return self.dealer, *self._deal(table)
        if table.bets and self.chance(0.1):
            bet = dice.choice(table.bets)
            if self.chance(0.4):
                own = [one.id for one in table.bets if one.player == bet.player]
                ids = dice.choice([None, dice.sample(own, min(2, len(own)))])
                return bet.player, "cancel-wagers", {"deal_id": table.running, "wager_ids": ids}
            return bet.player, "cancel-wager", {"wager_id": bet.id}
        stale = table.entered[0].id if table.entered else table.id
        deal_id = stale if self.chance(0.02) else table.running or stale
        wagers = [self._wager(table) for _ in range(dice.choice([1, 1, 1, 2, 3]))]
        player = dice.choice(table.bets).player if table.bets and self.chance(0.2) else None
        slip = {"deal_id": deal_id, "wagers": wagers}
        if "currencies" in table.settings and self.chance(0.6):
            slip["currency"] = "USD" if self.chance(0.03) else dice.choice(CURRENCIES)
        return player or self._anybody(), "wagers", slip

    def _wager(self, table):
        amount = 100 * self.dice.choice([1, 3, 4, 5, 7, 10, 30]) + (50 if self.chance(0.02) else 0)
        side_bets = SIDE_BETS if self.chance(0.05) else table.rules["side_bets"]
        return {"spot": self.dice.choice(SPOTS + side_bets), "amount": amount}

    def _deal(self, table):
        left = [card for card in DECK if table.seen[card] < table.rules["decks"]]
        if not table.running:
            return "new-shoe" if self.chance(
                0.5 if len(left) < 12 else 0.05
            ) else "open-betting", {}
        if table.betting and self.chance(0.7):
            return "close-betting", {}
        pack = left if len(left) >= 6 and self.chance(0.9) else DECK
        return "cards", {"deal_id": table.running, "cards": self._cards(table.rules, pack)}

    def _cards(self, rules, pack):
        cards = self.dice.sample(pack, 6)
        needed = sum(map(len, deal_out(cards, rules["tableau"])))
        return cards[: self.dice.randint(3, 6) if self.chance(0.1) else needed]

    def _rummy(self, table):
        deal, dice = table.deal, self.dice
        if table.seats and self.chance(0.02 if table.started else 0.1):
            return dice.choice(table.seats), "leave", {}
        if deal is None or self.chance(0.01):
            return self._anybody(), "join", {"client_seed": dice.choice([None, "lucky"])}
        if bool(deal.drawn) != self.chance(0.03):
            return deal.turn, *self._end_turn(deal)
        if self.chance(0.04):
            return deal.turn, "drop", {}
        return deal.turn, "draw", {"source": "open" if self.chance(0.15) else "closed"}

    def _end_turn(self, deal):
        if deal.drawn and deal.max_turns > 20:
            # Deals this long are played to win. The model judges the declaration by itself.
            card, kept = best_discard(deal.hand, deal.wild_rank)
            if kept.valid:
                groups = [list(group) for group in kept.groups] if self.chance(0.5) else None
                return "declare", {"card": card, "groups": groups}
            return "discard", {"card": card}
        card, *kept = self.dice.sample(deal.hand, len(deal.hand))
        if self.chance(0.03):
            card = self.dice.choice(DECK)
        if self.chance(0.15):
            groups = [kept[:4], kept[4:7], kept[7:10], kept[10:]] if self.chance(0.5) else None
            return "declare", {"card": card, "groups": groups}
        return "discard", {"card": card}
