"""People who use the product through its API, as a frontend would."""

from uuid import uuid4

import factory
from django.contrib.auth.models import Group
from django.test import Client

from casino.players.models import Player
from casino.tables.actors import actor_for
from casino.users.models import User
from casino.users.roles import install_roles
from casino.users.tokens import issue_token

PASSWORD = "correct horse battery"
NEW_KEY = object()


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence("user{}".format)
    password = factory.django.Password(PASSWORD)


class Person:
    def __init__(self, user):
        self.user = user
        self.id = str(user.pk)
        self.token = issue_token(user)

    @property
    def actor(self):
        return actor_for(self.user)

    def request(self, method, route, body=None, key=NEW_KEY):
        """The response, whatever its status. Safe to call from several threads."""
        headers = {"Authorization": f"Bearer {self.token}"}
        if method == "POST" and key is not None:
            headers["Idempotency-Key"] = str(uuid4()) if key is NEW_KEY else key
        url = route if route.startswith(("/", "http")) else f"/api/v1/{route}"
        return self.send(method, url, {} if body is None and method == "POST" else body, headers)

    def send(self, method, url, body, headers):
        if method == "GET":
            return Client().get(url, body, headers=headers)
        return Client().post(url, body, content_type="application/json", headers=headers)

    def get(self, route, **parameters):
        return accepted(self.request("GET", route, parameters or None))

    def post(self, route, **body):
        return accepted(self.request("POST", route, body))

    def refusal(self, route, **body):
        """The status and code with which a POST is turned down."""
        return problem(self.request("POST", route, body))

    def all(self, route, **parameters):
        page = self.get(route, **parameters)
        return page["results"] + (self.all(page["next"]) if page["next"] else [])


class Punter(Person):
    opening_balance = 0

    def wallet(self, currency="INR"):
        wallets = [one for one in self.get("me")["wallets"] if one["currency"] == currency]
        return wallets[0] if wallets else {"balance": 0, "in_play": 0}

    @property
    def balance(self):
        return self.wallet()["balance"]

    @property
    def in_play(self):
        return self.wallet()["in_play"]

    @property
    def net(self):
        return self.balance - self.opening_balance


def accepted(response):
    assert response.status_code in (200, 201), response.content
    return response.json()


def problem(response):
    assert response.status_code >= 400, response.content
    return response.status_code, response.json()["errors"][0]["code"]


def staff(role, username=None):
    if not Group.objects.filter(name=role).exists():
        install_roles()
    user = UserFactory(**({"username": username} if username else {}))
    user.groups.add(Group.objects.get(name=role))
    user.is_staff = True  # last, so that the staff log has one row for them
    user.save()
    return Person(user)


def punter(cashier, username=None, balance=100_000, currency="INR"):
    user = UserFactory(**({"username": username} if username else {}))
    Player.objects.create(user=user)
    person = Punter(user)
    if balance:
        cashier.post(f"players/{person.id}/deposits", amount=balance, currency=currency)
        person.opening_balance = balance
    return person
