"""The check alone, on values. Nothing here connects, or asks a name server."""

import pytest

from casino.runtime.outbound.addresses import check_address, check_url
from games.core.refusals import Malformed

NOT_PUBLIC = """
    127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.100 192.0.2.1
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fec0::1 fd00::1
    ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1
    2001:db8::1
"""


def refusal(check, *arguments):
    try:
        return check(*arguments)
    except Malformed as why:
        return why.code


def test_only_a_public_address_passes():
    verdicts = {one: refusal(check_address, "receiver.test", one) for one in NOT_PUBLIC.split()}
    assert verdicts == dict.fromkeys(verdicts, "private_address")
    for address in ("93.184.215.14", "::ffff:93.184.215.14", "64:ff9b::5db8:d70e", "2606:2800::1"):
        assert refusal(check_address, "receiver.test", address) is None


def test_the_setting_admits_its_addresses_networks_and_names_and_no_others(settings):
    settings.CASINO_WEBHOOK_PRIVATE_HOSTS = ["127.0.0.1", " 10.1.0.0/16", "CRM.test"]
    admitted = [("a.test", "127.0.0.1"), ("a.test", "10.1.2.3"), ("crm.test", "192.168.0.9")]
    refused = [("a.test", "127.0.0.2"), ("a.test", "10.2.0.1"), ("x.crm.test", "192.168.0.9")]
    assert [refusal(check_address, *one) for one in admitted] == [None] * 3
    assert [refusal(check_address, *one) for one in refused] == ["private_address"] * 3


@pytest.mark.parametrize(
    ("code", "urls"),
    [
        (None, ["https://receiver.test/a?b=c", "http://93.184.215.14:8080"]),
        ("private_address", ["http://127.0.0.1", "http://2130706433/", "http://0x7f.1/"]),
        ("private_address", ["http://[::1]:80/", "http://LOCALHOST./", "https://10.0.0.1/"]),
        ("invalid_url", ["", "receiver.test", "ftp://a.test", "http://", "http://a:b@a.test/"]),
        ("invalid_url", ["http://a.test:0", "http://a.test:70000", "http://a.test/\r\nX: y"]),
        ("invalid_url", ["http://a b.test", "http://[", "http://xn--/", "http://a/" + "a" * 1000]),
    ],
)
def test_an_address_is_judged_as_it_is_given(code, urls):
    assert {url: refusal(check_url, url) for url in urls} == dict.fromkeys(urls, code)
