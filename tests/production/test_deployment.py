"""The site that docker-compose.yml's commands make, seen through its TLS proxy."""

import json
import re
import ssl
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from socket import create_connection

import httpx
import pytest

from tests.support.compose import OURS, SECRETS
from tests.support.contract import assert_contract_holds
from tests.support.faults import names_on
from tests.support.playing import PASSWORD
from tests.support.remote import RemotePlayer, Watcher, trust_in
from tests.support.stack import wait_until
from tests.support.stack.processes import ROOT

ENV_FILE = {"KABALE_RATE_LIMITS": "off", "KABALE_LOG_LEVEL": "debug"}


@pytest.mark.parametrize("service", [*OURS, "postgres", "redis"])
def test_each_health_check_passes(production, service):
    assert wait_until(lambda: production.is_healthy(service))


def test_two_preparations_at_once_migrate_an_empty_database_once(production):
    empty = {"DATABASE_URL": production.postgres.create_database("empty"), "KABALE_GAMES": "fan"}
    both = [production.service("prepare", **empty).start(wait=False) for _ in range(2)]
    assert [process.wait() for process in both] == [0, 0]
    assert sum("Setting up the database" in process.log for process in both) == 1
    assert production.postgres.query("SELECT game FROM games_daily", database="empty") == [("fan",)]


def test_djangos_deployment_check_asks_only_for_hsts_on_the_whole_domain(production):
    assert "no issues (2 silenced)" in production.manage("check", "--deploy", "--fail-level", "DEBUG")


def test_the_contract_holds_through_the_proxy(production):
    assert_contract_holds(production.front)


def test_a_win_on_one_web_process_reaches_a_socket_on_another(production):
    other = production.serve(KABALE_PRODUCTION="off", KABALE_HOSTS="127.0.0.1")
    player = RemotePlayer(production.front).sign_up()
    attempt = player.start("trefoil")
    path = f"/ws/leaderboards/trefoil/{attempt['day']}"
    with Watcher(other, path) as elsewhere, Watcher(production.front, path, player) as own:
        assert player.follow_tips(attempt)["status"] == "won"
        elsewhere.wait_for(lambda board: player.name in names_on(board))
        own.wait_for(lambda board: player.name in names_on(board))
    other.stop()
    assert wait_until(lambda: production.total("kabale_task_runs_total"), "the worker's first task")
    assert production.total("kabale_task_failures_total") == 0


def test_plain_http_is_sent_to_https(production):
    reply = httpx.get(f"http://localhost:{production.front.http_port}/en/games/", trust_env=False)
    assert reply.status_code == 308
    assert re.fullmatch(r"https://localhost(:\d+)?/en/games/", reply.headers["Location"])


@pytest.mark.parametrize("path", ["/", "/accounts/signup/", "/admin/login/", "/api/v1/me", "/en/no-such-page/"])
def test_every_kind_of_reply_has_the_security_headers(production, path):
    headers = RemotePlayer(production.front).http.get(path, follow_redirects=True).headers
    assert headers["Strict-Transport-Security"] == "max-age=31536000"
    assert (headers["X-Content-Type-Options"], headers["X-Frame-Options"]) == ("nosniff", "DENY")
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]


def test_every_cookie_is_secure_and_scripts_cannot_read_those_that_identify(production):
    player = RemotePlayer(production.front)
    cookies = {cookie.name: cookie for cookie in player.http.cookies.jar}
    cookies |= {cookie.name: cookie for cookie in player.sign_up().http.cookies.jar}
    assert all(cookie.secure and cookie.get_nonstandard_attr("SameSite") == "Lax" for cookie in cookies.values())
    assert all(cookies[name].has_nonstandard_attr("HttpOnly") for name in ("guest", "sessionid"))


def test_static_files_come_compressed_and_are_kept_for_ever(production):
    http = RemotePlayer(production.front).http
    reply = http.get(re.search(r'href="(/static/[^"]+site\.css)"', http.get("/accounts/signup/").text)[1])
    assert (reply.status_code, reply.headers["Content-Encoding"]) == (200, "br")
    assert "immutable" in reply.headers["Cache-Control"]


def test_the_site_sees_the_clients_address_and_not_what_the_client_claims(production):
    player = RemotePlayer(production.front)
    transport = httpx.HTTPTransport(local_address="127.0.0.7", verify=trust_in(production.front))
    headers = {"Origin": production.front.url, "X-Forwarded-For": "127.0.0.9"}
    player.http = httpx.Client(
        base_url=production.front.url, headers=headers, cookies=player.http.cookies, transport=transport, timeout=90
    )
    player.sign_up()
    devices = (
        "SELECT host(ip) FROM usersessions_usersession s JOIN accounts_player p ON p.id = user_id AND username = %s"
    )
    assert production.query(devices, player.name) == [("127.0.0.7",)]


def test_the_site_keeps_an_idle_connection_for_longer_than_the_proxy_does(production):
    """Or the proxy could send a move on a connection that the site is closing."""
    seconds = int(re.search(r"keepalive (\d+)s", (ROOT / "deploy/Caddyfile").read_text())[1])
    with closing(HTTPConnection("127.0.0.1", production.ports["web"])) as connection:
        for pause in (0, seconds + 1):
            time.sleep(pause)
            connection.request("GET", "/healthz")
            with connection.getresponse() as reply:
                assert (reply.status, reply.will_close) == (200, False)
                reply.read()


def test_senders_who_stall_in_mid_request_hold_nobody_up(production):
    player, front = RemotePlayer(production.front), production.front
    head = (
        f"POST /accounts/login/ HTTP/1.1\r\nHost: localhost:{front.port}\r\nOrigin: {front.url}\r\n"
        f"Cookie: csrftoken={player.cookies['csrftoken']}\r\nContent-Type: application/x-www-form-urlencoded\r\n"
        "Content-Length: 900\r\n\r\nlogin="
    )
    with ExitStack() as endings:
        stalled = []
        for _ in range(150):  # more than the web processes have threads
            plain = create_connection(("127.0.0.1", front.port))
            stalled.append(endings.enter_context(trust_in(front).wrap_socket(plain, server_hostname="localhost")))
            stalled[-1].sendall(head.encode())
        for _ in range(5):
            RemotePlayer(front).start("fan")
        stalled[-1].setblocking(False)
        with pytest.raises(ssl.SSLWantReadError):  # the proxy has not given up on it yet
            stalled[-1].recv(1)


def test_no_secret_reaches_a_log_an_error_page_or_a_metric(production):
    player = RemotePlayer(production.front).sign_up()
    attempt = player.start("calculation")
    [(seed, cards, solution)] = production.query(
        "SELECT seed, cards, solution FROM games_daily WHERE game = 'calculation' AND day = %s", attempt["day"]
    )
    invitation = re.search(r"/accounts/invitation/([\w-]+)/", production.manage("organiser_link"))
    RemotePlayer(production.front).send("GET", invitation[0])
    replies = [RemotePlayer(production.front).submit("/accounts/login/", login="nobody", password=PASSWORD)]
    replies.append(player.send("GET", "/api/v1/me", headers={"Authorization": "Bearer a-mistyped-token"}))

    # PostgreSQL quotes the whole failing row in such an error, and a custom attempt's row holds its deal.
    production.query("ALTER TABLE games_attempt ADD CONSTRAINT broken CHECK (cards IS NULL) NOT VALID")
    replies.append(player.offer("/attempts", {"game": "calculation", "mode": "custom", "deal": cards}))
    production.query("ALTER TABLE games_attempt DROP CONSTRAINT broken")
    assert replies[-1].status_code == 500

    production.running["web"].stop()
    assert not production.is_healthy("web")
    replies.append(player.http.get(invitation[0], headers={"X-CSRFToken": player.cookies["csrftoken"]}))
    production.running["web"].start()
    assert replies[-1].status_code == 502

    logs = production.logs()
    assert "IntegrityError" in logs
    assert '"status":502' in logs
    told = "\n".join([logs, production.metrics(), *(reply.text for reply in replies)])
    secrets = [seed, solution, invitation[1], PASSWORD, "a-mistyped-token", player.cookies["sessionid"]]
    secrets += [
        player.cookies["csrftoken"],
        *(production.env_file[name] for name in (*SECRETS, "KABALE_METRICS_TOKEN")),
    ]
    assert [line for line in told.splitlines() if any(secret in line for secret in secrets)] == []
    assert not re.search(r"\W{1,8}".join(cards["stock"][:3]), told)


def test_the_web_processes_log_json_lines(production):
    RemotePlayer(production.front).start("fan")
    lines = [json.loads(line) for line in production.running["web"].log.splitlines()]
    assert any((line.get("route"), line.get("status")) == ("/api/v1/attempts", 201) for line in lines)


def test_each_process_ends_cleanly_when_asked_to(production):
    for name, process in production.running.items():
        process.stop(seconds=60)
        assert process.wait() == 0, name
        process.start(wait=False)
    for process in production.running.values():
        process.wait_until_ready()
