"""Punto banco, from the rule sheet."""

from collections import Counter, deque
from dataclasses import dataclass
from functools import partial

from tests.simulator.model import agree, require
from tests.simulator.model.protection import Sum
from tests.simulator.model.table import RUNNING, TableModel

PIPS = {"A": 1} | {str(pips): pips for pips in range(2, 10)}
# By Banker's total, the values of Player's third card on which Banker draws.
BANKER_DRAWS_ON = {
    "standard": {3: "012345679", 4: "234567", 5: "4567", 6: "67", 7: ""},
    "inverted": {3: "012345679", 4: "01789", 5: "012389", 6: "01234589", 7: ""},
}
ALWAYS_OFFERED = ("player", "banker", "tie", "player_pair", "banker_pair")
BONUS_BY_LEAD = {4: 1, 5: 2, 6: 4, 7: 6, 8: 10, 9: 30}
# Player by 9, Banker by 9 and a tie, each with a pair in both hands. Nothing pays more on any spot.
COSTLIEST_DEALS = ("2S KS 2{} KH 5S QS", "KS AS K{} AH QS 7S", "4S 9S 4{} 9H")
DEALERS_ACTIONS = ("open-betting", "close-betting", "cards", "new-shoe")


def total(cards):
    return sum(PIPS.get(card[0], 0) for card in cards) % 10


def deal_out(cards, tableau):
    """Player's and Banker's hands from the top of `cards`, or None if those run out."""
    rest = iter(cards)
    try:
        four = [next(rest), next(rest), next(rest), next(rest)]
        player, banker = four[0::2], four[1::2]
        if max(total(player), total(banker)) < 8:
            banker_draws = total(banker) <= 5
            if total(player) <= 5:
                player.append(next(rest))
                draws_on = BANKER_DRAWS_ON[tableau].get(total(banker), "0123456789")
                banker_draws = str(total(player[2:])) in draws_on
            if banker_draws:
                banker.append(next(rest))
    except StopIteration:
        return None
    return player, banker


def is_one_deal(cards, rules, seen):
    hands = deal_out(cards, rules["tableau"])
    complete = hands is not None and sum(map(len, hands)) == len(cards)
    return complete and max((seen + Counter(cards)).values()) <= rules["decks"]


def outcome(spot, stake, cards, rules):
    """What the house loses on a wager (negative if it wins), and the commission."""
    player, banker = deal_out(cards, rules["tableau"])
    lead = total(player) - total(banker)
    if spot == "tie":
        return (stake * rules["tie_pays"] if lead == 0 else -stake), 0
    if spot == "either_pair":
        paired = player[0][0] == player[1][0] or banker[0][0] == banker[1][0]
        return (stake * 5 if paired else -stake), 0
    if spot == "perfect_pair":
        return (stake * 25 if player[0] == player[1] or banker[0] == banker[1] else -stake), 0
    if spot.endswith("bonus"):
        hand, ahead = (player, lead) if spot == "player_bonus" else (banker, -lead)
        if len(hand) == 2 and total(hand) >= 8 and ahead >= 0:
            return (stake if ahead else 0), 0
        return (stake * BONUS_BY_LEAD[ahead] if ahead >= 4 else -stake), 0
    if spot.endswith("pair"):
        first, second = (player if spot == "player_pair" else banker)[:2]
        return (stake * rules["pair_pays"] if first[0] == second[0] else -stake), 0
    if lead == 0:
        return 0, 0
    if (lead > 0) != (spot == "player"):
        return -stake, 0
    if spot == "banker" and rules["banker_six_pays_half"]:
        return (stake // 2 if total(banker) == 6 else stake), 0
    return stake, stake * rules["commission_bp"] // 10_000 if spot == "banker" else 0


def most_in_wins(stakes, rules):
    """`stakes` are pairs of a spot and an amount."""
    deals = [deal.format("S" if rules["decks"] > 1 else "D").split() for deal in COSTLIEST_DEALS]
    return max(
        sum(max(0, outcome(spot, amount, cards, rules)[0]) for spot, amount in stakes)
        for cards in deals
    )


@dataclass(eq=False)
class Bet:
    player: str
    spot: str
    amount: int
    stake: Sum
    id: str | None = None

    @property
    def currency(self):
        return self.stake.currency


@dataclass
class EnteredDeal:
    id: str
    shoe: int
    rules: dict
    bets: list
    cards: list
    corrections: int = 0


class BaccaratModel(TableModel):
    game = "baccarat"

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.rules = self.settings
        self.shoe, self.shoe_in_use, self.seen = 0, False, Counter()
        self.running, self.betting, self.bets = None, False, []
        self.deals_of_shoe, self.kept_to, self.have_wagered = 0, [], set()
        self.entered = deque(maxlen=12)

    @property
    def automatic(self):
        return self.rules["dealing"] == "automatic"

    def entered_deal(self, deal_id):
        return next((deal for deal in self.entered if deal.id == deal_id), None)

    def allows(self, move):
        is_seed = (move.role, move.action) == ("player", "seed")
        if is_seed and not (self._welcomes(move.person) or move.person in self.have_wagered):
            return False
        return super().allows(move)

    def _welcomes(self, player):
        return not self.kept_to or self.house.operators.of(player) in self.kept_to

    def allows_play(self, move):
        body = move.body
        if move.action in DEALERS_ACTIONS:
            by_hand = self.shoe_in_use and not self.automatic and self.status in RUNNING
            return move.role == "dealer" and by_hand and self._allows_dealer(move.action, body)
        match move.role, move.action:
            case "player", "wagers":
                in_time = self.betting and body["deal_id"] == self.running
                return in_time and self.status in RUNNING and self._takes(move.person, body)
            case "player", "cancel-wager":
                own = [bet.id for bet in self.bets if bet.player == move.person]
                return self.betting and body["wager_id"] in own
            case "player", "cancel-wagers":
                own = {bet.id for bet in self.bets if bet.player == move.person}
                in_time = self.betting and body["deal_id"] == self.running
                return in_time and bool(own) and own >= set(body["wager_ids"] or ())
            case "manager", "operators":
                return True
            case "manager", "correct-deal" if deal := self.entered_deal(body["deal_id"]):
                others = self.seen - Counter(deal.cards) if deal.shoe == self.shoe else Counter()
                return body["cards"] != deal.cards and is_one_deal(
                    body["cards"], deal.rules, others
                )
        return False

    def _allows_dealer(self, action, body):
        if action == "close-betting":
            return self.betting
        if action == "cards":
            awaited = not self.betting and body["deal_id"] == self.running
            return awaited and is_one_deal(body["cards"], self.rules, self.seen)
        enough_cards = self.rules["decks"] * 52 - self.seen.total() >= 6
        return self.status == "open" and not self.running and (action == "new-shoe" or enough_cards)

    def _takes(self, player, slip):
        currency, wagers = slip.get("currency", self.currency), slip["wagers"]
        if not (self._welcomes(player) and (rules := self._rules_in(currency))):
            return False
        for wager in wagers:
            spot = wager["spot"]
            late = self.deals_of_shoe >= (rules["side_bets_until_deal"] or 1000)
            offered = ALWAYS_OFFERED[:3] if late else (*ALWAYS_OFFERED, *rules["side_bets"])
            if spot not in offered:
                return False
            on_spot = sum(bet.amount for bet in self._bets_on(spot, player, currency))
            on_spot += sum(other["amount"] for other in wagers if other["spot"] == spot)
            most = rules["max_stake" if spot in ("player", "banker") else "max_side_stake"]
            if wager["amount"] % rules["stake_step"] or not rules["min_stake"] <= on_spot <= most:
                return False
        stakes = [(bet.spot, bet.amount) for bet in self.bets if bet.currency == currency]
        stakes += [(wager["spot"], wager["amount"]) for wager in wagers]
        if rules["max_exposure"] and most_in_wins(stakes, rules) > rules["max_exposure"]:
            return False
        return self.house.admits(player, currency, sum(one["amount"] for one in wagers))

    def _rules_in(self, currency):
        """None if the deal does not take it."""
        limits = {self.currency: {}, **self.rules.get("currencies", {})}
        return self.rules | limits[currency] if currency in limits else None

    def _bets_on(self, *where):
        return [bet for bet in self.bets if (bet.spot, bet.player, bet.currency) == where]

    def _cancel(self, named):
        """With whatever they would leave below the minimum."""
        self._refund(named)
        for bet in named:
            rest = self._bets_on(bet.spot, bet.player, bet.currency)
            if sum(other.amount for other in rest) < self._rules_in(bet.currency)["min_stake"]:
                self._refund(rest)

    def obey_play(self, move):
        match move.action:
            case "wagers":
                self.have_wagered.add(move.person)
                for wager in move.body["wagers"]:
                    stake = self.hold(move.person, wager["amount"], move.body.get("currency"))
                    self.bets.append(Bet(move.person, stake=stake, **wager))
                    if stake.currency != self.currency:
                        self.house.seen["second currency"] += 1
            case "cancel-wager":
                self._cancel([bet for bet in self.bets if bet.id == move.body["wager_id"]])
            case "cancel-wagers":
                own = [bet for bet in self.bets if bet.player == move.person]
                self._cancel([bet for bet in own if bet.id in (move.body["wager_ids"] or [bet.id])])
            case "operators":
                self.kept_to = move.body["operators"]
            case "void":
                self._refund(self.bets)
                self.running, self.betting = None, False
                self.wait(self.rules["pause_seconds"] if self.automatic else None)
            case "cards":
                cards = move.body["cards"]
                self.entered.append(
                    EnteredDeal(self.running, self.shoe, self.rules, self.bets, cards)
                )
                self._settle(cards)
            case "correct-deal":
                self._correct(self.entered_deal(move.body["deal_id"]), move.body["cards"])

    def _refund(self, bets):
        for bet in bets:
            self.call_off(bet.player, bet.stake)
        self.bets = [bet for bet in self.bets if bet not in bets]

    def _settle(self, cards):
        self._pay(self.bets, cards, self.rules)
        for bet in self.bets:
            self.give_back(bet.player, bet.amount, bet.currency)
        self.bets = []
        self.seen += Counter(cards)
        self.deals_of_shoe += 1
        self.running = None
        self.wait(self.rules["pause_seconds"] or None if self.automatic else None)

    def _pay(self, bets, cards, rules, sign=1):
        for bet in bets:
            won, commission = outcome(bet.spot, bet.amount, cards, rules)
            account = partial(self.account, currency=bet.currency)
            wallet = account("wallet", bet.player)
            self.house.pay(account("house"), wallet, sign * won)
            self.house.pay(wallet, account("commission"), sign * commission)
            bet.stake.paid = bet.amount + won - commission

    def _correct(self, deal, cards):
        house, purses = self.house, [(bet.player, bet.currency) for bet in deal.bets]
        before = {purse: house.wallet(*purse) for purse in purses}
        self._pay(deal.bets, deal.cards, deal.rules, sign=-1)
        self._pay(deal.bets, cards, deal.rules)
        for (player, currency), held in before.items():
            wallet = self.account("wallet", player, currency)
            receivable = self.account("receivable", player, currency)
            holds = house.wallet(player, currency)
            if holds < 0:
                house.pay(receivable, wallet, -holds)
                house.operators.take_back(player, currency, -holds)
                house.seen["shortfall"] += 1
            elif holds > held and (debt := house.debt(player, currency)):
                house.pay(wallet, receivable, min(holds - held, debt))
                house.seen["repaid by a correction"] += 1
        if deal.shoe == self.shoe:
            self.seen = self.seen - Counter(deal.cards) + Counter(cards)
        deal.cards, deal.corrections = cards, deal.corrections + 1

    def on_shoe_started(self, event):
        require(not (self.shoe_in_use or self.running), "A shoe began before the last had ended.")
        self.rules, self.shoe, self.shoe_in_use = self.settings, self.shoe + 1, True
        self.deals_of_shoe = 0
        self.seen = Counter([event["burn"]["shown"]] if self.automatic else [])

    def on_shoe_ended(self, event):
        self.shoe_in_use = False

    def on_betting_opened(self, event):
        require(self.shoe_in_use and not self.running, "A deal began out of turn.")
        self.running, self.betting = event["deal_id"], True
        self.wait(self.rules["betting_seconds"])

    def on_wagers_placed(self, event):
        unnamed = [bet for bet in self.bets if bet.id is None]
        agree("The number of new wagers", len(unnamed), len(event["wagers"]))
        for bet, placed in zip(unnamed, event["wagers"], strict=True):
            bet.id = placed["wager_id"]

    def on_betting_closed(self, event):
        self.betting = False
        self.wait(None)

    def on_deal_settled(self, event):
        if not self.asked("cards"):
            cards = event["result"]["cards"]
            require(self.automatic and not self.betting, "A deal was settled before its time.")
            agree("The deal to settle", self.running, event["deal_id"])
            require(is_one_deal(cards, self.rules, self.seen), f"{cards} is no deal of this shoe.")
            self._settle(cards)

    def on_interval_ended(self, event):
        self.wait(None)
