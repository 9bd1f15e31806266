"""The two requests of a double tap, at once in two web processes."""

from functools import partial

import httpx

from tests.support.forms import token_on
from tests.support.playing import PASSWORD
from tests.support.threads import at_once


def test_two_processes_give_one_answer(stack):
    addresses = [stack.web().url for _process in range(2)]
    with httpx.Client(base_url=addresses[0], timeout=60, trust_env=False) as browser:

        def double_tap(path, **fields):
            fields["csrfmiddlewaretoken"] = token_on(browser.get(path))
            taps = [browser.build_request("POST", address + path, data=fields) for address in addresses]
            first, second = at_once(*(partial(browser.send, tap) for tap in taps))
            assert first.status_code == second.status_code == 302
            assert first.headers["Location"] == second.headers["Location"]
            assert dict(first.cookies) == dict(second.cookies)

        double_tap("/accounts/signup/", username="Ada", password1=PASSWORD, password2=PASSWORD)
        assert browser.get("/api/v1/me").json()["player"] == "Ada"
        double_tap("/leagues/", name="Ours")
    assert stack.query("SELECT count(*) FROM leagues_league") == [(1,)]
