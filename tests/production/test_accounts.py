"""Accounts on PostgreSQL and Redis, with two web processes and a Celery worker."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.accounts import SAME_NAMES, MailServer, link_in
from tests.support.playing import PASSWORD
from tests.support.remote import RemotePlayer
from tests.support.stack import wait_until


@pytest.fixture(scope="module")
def mail_server():
    server = MailServer().start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def environment(mail_server):
    mail = f"smtp://127.0.0.1:{mail_server.port}"
    return {"KABALE_RATE_LIMITS": "on", "KABALE_PROXIES": "1", "KABALE_MAIL_URL": mail}


@pytest.fixture(scope="module")
def servers(stack, environment):
    starting = [stack.serve(wait=False, **environment), stack.web(wait=False, **environment)]
    return [server.wait_until_ready() for server in starting]


def sign_up(player, name, email=""):
    return player.submit("/accounts/signup/", username=name, email=email, password1=PASSWORD, password2=PASSWORD)


def at_once(action, *lists):
    with ThreadPoolExecutor(len(lists[0])) as pool:
        return list(pool.map(action, *lists))


def test_the_first_start_prints_a_link_that_one_of_two_can_use_to_become_the_organiser(stack, servers):
    [path] = wait_until(lambda: re.findall(r"http://localhost:\d+(/accounts/invitation/\S+)", servers[0].log))
    players = [RemotePlayer(server) for server in servers]
    assert [player.send("GET", path).status_code for player in players] == [302, 302]
    at_once(sign_up, players, ["Olga", "Ole"])
    assert stack.query("SELECT count(*) FROM accounts_player WHERE is_superuser") == [(1,)]


@pytest.mark.parametrize("spellings", SAME_NAMES)
def test_of_two_who_ask_for_one_name_at_once_one_gets_it_and_the_other_the_reason(servers, spellings):
    replies = at_once(sign_up, [RemotePlayer(server) for server in servers], spellings)
    [refusal] = [reply for reply in replies if reply.status_code != 302]
    assert "is taken" in refusal.text


def test_a_nul_in_a_name_or_a_cookie_is_no_error(servers):
    player = RemotePlayer(servers[0])
    assert player.submit("/accounts/login/", login="a\x00b", password=PASSWORD).status_code == 200
    assert player.http.get("/accounts/signup/", headers={"Cookie": r'sessionid="a\000bcdefghij"'}).status_code == 200


def test_signing_in_while_the_account_starts_the_same_daily_leaves_one_ranked_try(servers):
    for _round in range(4):
        account, guest = RemotePlayer(servers[0]).sign_up(), RemotePlayer(servers[1])
        guest.start("fan")
        with ThreadPoolExecutor() as pool:
            signing_in = pool.submit(guest.sign_in, account.name)
            ranked = account.start("fan")
        assert signing_in.result().start("fan")["id"] == ranked["id"]
        assert account.setbacks == guest.setbacks == []


def test_wrong_passwords_are_counted_across_processes(servers):
    name = RemotePlayer(servers[0]).sign_up().name
    guessers = [RemotePlayer(server) for server in servers]
    pages = [guessers[n % 2].submit("/accounts/login/", login=name, password="a-guess").text for n in range(12)]
    assert ["Too many wrong tries" in page for page in pages] == [False] * 10 + [True] * 2


def test_an_address_behind_the_proxy_is_counted_across_processes_and_its_neighbour_is_not(servers):
    def behind_proxy(server, forwarded_for):
        return RemotePlayer(server, **{"X-Forwarded-For": forwarded_for})

    askers = [behind_proxy(server, f"198.51.100.{n}, 192.0.2.1") for n, server in enumerate(servers)]
    replies = [askers[n % 2].submit("/accounts/password/reset/", email=f"{n}@example.org") for n in range(61)]
    assert [reply.status_code for reply in replies] == [302] * 60 + [429]
    assert behind_proxy(servers[0], "192.0.2.2").submit("/accounts/password/reset/", email="a@example.org").is_redirect


def test_mail_written_while_redis_and_the_mail_server_are_down_arrives_once(stack, servers, mail_server, environment):
    stack.query("DELETE FROM accounts_letter RETURNING 1")
    mail_server.stop()
    stack.redis.stop()
    player = RemotePlayer(servers[0])
    assert sign_up(player, "Bodil", "bodil@example.org").is_redirect
    assert player.submit("/accounts/password/reset/", email="bodil@example.org").is_redirect
    assert player.setbacks == []

    stack.redis.start()
    stack.worker(**environment)
    beat = stack.beat(**environment)
    wait_until(lambda: stack.query("SELECT 1 FROM accounts_letter WHERE due_at < now() + '1 min' AND tries > 0"))
    beat.stop()

    mail_server.start()
    stack.query("UPDATE accounts_letter SET due_at = now() RETURNING 1")  # in place of waiting for the retry
    beat.start()
    wait_until(lambda: not stack.query("SELECT 1 FROM accounts_letter"), "an empty outbox")
    assert sorted(link_in(mail).split("/")[4] for mail in mail_server.caught) == ["confirm-email", "password"]
