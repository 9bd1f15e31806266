import time

import pytest
from django.db import OperationalError, connection
from django.test import Client

from hosting.admission import LONGEST_WAIT_SECONDS
from tests.support.playing import refusal


def stamped(seconds_ago):
    return {"X-Request-Start": f"t={(time.time() - seconds_ago) * 1000:.0f}"}


@pytest.fixture
def behind_a_proxy(settings, db):
    settings.KABALE_PROXIES = 1
    return Client()


@pytest.fixture
def no_database(db):
    def refuse(*call):
        raise OperationalError("the server closed the connection")

    with connection.execute_wrapper(refuse):
        yield Client(raise_request_exception=False)


def test_a_request_that_has_queued_too_long_is_refused_at_no_cost(behind_a_proxy, django_assert_num_queries):
    with django_assert_num_queries(0):
        refused = behind_a_proxy.get("/api/v1/daily", headers=stamped(LONGEST_WAIT_SECONDS + 1))
    assert refusal(refused) == (503, "busy")
    assert 1 <= int(refused["Retry-After"]) <= 4
    assert behind_a_proxy.get("/api/v1/me", headers=stamped(-10)).status_code == 200


def test_a_busy_site_says_so_in_the_visitors_language_and_still_answers_its_probe(behind_a_proxy):
    page = behind_a_proxy.get("/", headers={**stamped(10), "Accept-Language": "da"})
    assert (page.status_code, page["Cache-Control"]) == (503, "no-store")
    assert page["Content-Security-Policy"] == "default-src 'none'"
    assert "Der er travlt" in page.text
    assert "Der er travlt" in behind_a_proxy.get("/api/v1/me", headers={**stamped(10), "X-Language": "da"}).text
    assert behind_a_proxy.get("/healthz", headers=stamped(10)).status_code == 200


@pytest.mark.parametrize("stamp", ["", "t=", "soon", "t=nan", "t=-inf", "t=1", "t=1e400"])
def test_a_stamp_that_makes_no_sense_refuses_nobody(behind_a_proxy, stamp):
    assert behind_a_proxy.get("/api/v1/me", headers={"X-Request-Start": stamp}).status_code == 200


def test_without_a_proxy_a_stamp_is_not_believed(client, db):
    assert client.get("/api/v1/me", headers=stamped(10)).status_code == 200


def test_a_database_that_is_away_gives_a_clear_503(no_database):
    assert refusal(no_database.get("/api/v1/daily")) == (503, "unavailable")
    page = no_database.get("/")
    assert (page.status_code, "Retry-After" in page) == (503, True)
    assert "cannot reach its database" in page.text
    assert [no_database.get(probe).status_code for probe in ("/healthz", "/readyz")] == [200, 503]


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/admin/login/", "/api/v1/me", "/no/such/page"])
def test_every_response_allows_only_this_sites_own_files(client, dailies, path):
    header = client.get(path)["Content-Security-Policy"]
    policy = {name: sources for name, *sources in map(str.split, header.split(";"))}
    assert policy["default-src"] == ["'self'"]
    assert policy["frame-ancestors"] == policy["object-src"] == policy["base-uri"] == ["'none'"]
    assert {source for name in policy.keys() - {"img-src"} for source in policy[name]} == {"'self'", "'none'"}


def test_pages_are_compressed_and_the_api_is_not(client, dailies):
    responses = [client.get(path, headers={"Accept-Encoding": "gzip"}) for path in ("/", "/api/v1/daily")]
    assert [response.get("Content-Encoding") for response in responses] == ["gzip", None]
