import pytest
from django.core.signals import request_finished, request_started
from django.test import RequestFactory
from django.urls import Resolver404, resolve

from casino.runtime.http.handler import Handler

TABLE = "/api/v1/tables/01940000-0000-7000-8000-00000000000"


def request_for(path, **options):
    return Handler.request_class(RequestFactory().post(path, **options).environ)


def test_djangos_own_receivers_stay_connected():
    before = [list(signal.receivers) for signal in (request_started, request_finished)]
    Handler()
    assert [signal.receivers for signal in (request_started, request_finished)] == before


def test_a_remembered_route_keeps_each_paths_own_arguments():
    handler = Handler.__new__(Handler)
    for path in (f"{TABLE}1/wagers", f"{TABLE}2/wagers", f"{TABLE}1/wagers", f"{TABLE}1/draw"):
        found, due = handler.resolve_request(request_for(path)), resolve(path)
        assert (found.func, found.kwargs) == (due.func, due.kwargs)
    with pytest.raises(Resolver404):
        handler.resolve_request(request_for(f"{TABLE}1/nothing"))
