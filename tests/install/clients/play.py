"""Plays a deal of each game through openapi-python-client's output, and prints what came of it."""

import json
import sys
from uuid import uuid4

from casino_client import AuthenticatedClient, models
from casino_client.api.deals import deals_retrieve
from casino_client.api.tables import (
    tables_cards,
    tables_close_betting,
    tables_declare,
    tables_discard,
    tables_draw,
    tables_join,
    tables_list,
    tables_open_betting,
    tables_retrieve,
    tables_wagers,
)

url, *tokens = sys.argv[1:]
dealer, *players = (
    AuthenticatedClient(url, token, raise_on_unexpected_status=True) for token in tokens
)
tables = {str(one.game): one.id for one in tables_list.sync(client=players[0]).results}


def play_baccarat(id):
    deal_id = str(
        tables_open_betting.sync(id, client=dealer, body=models.OpenBettingRequest()).deal_id
    )
    slip = models.PlaceWagersRequest(deal_id, [models.Stake(models.Spot.PLAYER, 1000)])
    table = tables_wagers.sync(id, client=players[0], body=slip, idempotency_key=str(uuid4()))
    assert isinstance(table, models.BaccaratTable), table
    tables_close_betting.sync(id, client=dealer, body=models.CloseBettingRequest())
    cards = models.EnterCardsRequest(deal_id=deal_id, cards=["9S", "2H", "KD", "3C"])
    tables_cards.sync(id, client=dealer, body=cards)
    return deals_retrieve.sync(deal_id, client=players[0])


def play_rummy(id):
    for player in players:
        table = tables_join.sync(
            id, client=player, body=models.JoinRequest(), idempotency_key=str(uuid4())
        )
    assert isinstance(table, models.RummyTable), table
    first, second = sorted(
        players, key=lambda one: "draw" not in tables_retrieve.sync(id, client=one).legal_actions
    )
    draw = models.DrawRequest(source=models.DrawSource.CLOSED)
    hand = tables_draw.sync(id, client=first, body=draw).state.hand
    tables_discard.sync(id, client=first, body=models.DiscardRequest(card=hand[0]))
    finish, *kept = tables_draw.sync(id, client=second, body=draw).state.hand
    declaration = models.DeclareRequest(card=finish, groups=[kept])
    tables_declare.sync(id, client=second, body=declaration)
    return deals_retrieve.sync(table.deal_id, client=first)


baccarat, rummy = play_baccarat(tables["baccarat"]), play_rummy(tables["rummy"])
print(json.dumps([baccarat.result.winner, baccarat.wagers[0].payout, rummy.status]))
