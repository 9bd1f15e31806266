import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.test import Client
from django.urls import path

from config import urls
from kabale.refusals import RefusalError, not_found

FAULTS = {
    "bad": BadRequest("a secret"),
    "forbidden": PermissionDenied("a secret"),
    "hidden": not_found(),
    "early": RefusalError(409, "not_over", "Not <b>yet</b>."),
    "fast": RefusalError(429, "too_many", "Wait.", retry_after=17),
    "away": RefusalError(503, "busy", "Soon."),
    "broken": ZeroDivisionError("a secret"),
}


def fail(request, fault):
    raise FAULTS[fault]


class FailingSite:
    urlpatterns = [path("fail/<fault>/", fail), *urls.urlpatterns]
    handler400, handler403, handler404, handler500 = urls.handler400, urls.handler403, urls.handler404, urls.handler500


@pytest.fixture
def client(settings):
    settings.ROOT_URLCONF = FailingSite
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


@pytest.mark.parametrize(
    ("fault", "status", "english", "danish"),
    [
        ("bad", 400, "made no sense", "forstod vi ikke"),
        ("forbidden", 403, "not allowed", "ikke tilladt"),
        ("hidden", 404, "not in the pack", "ikke med i spillet"),
        ("early", 409, "Not just now", "Ikke lige nu"),
        ("fast", 429, "too fast", "for stærkt"),
        ("broken", 500, "dropped the cards", "tabte kortene"),
        ("away", 503, "shuffling", "blander"),
    ],
)
def test_each_error_has_a_page_in_both_languages_that_needs_no_database(client, fault, status, english, danish):
    for language, words in (("en", english), ("da", danish)):
        response = client.get(f"/fail/{fault}/", headers={"Accept-Language": language})
        assert response.status_code == status
        assert words in response.text
        assert 'content="noindex"' in response.text
        assert "a secret" not in response.text


def test_a_refusals_message_is_shown_as_text(client):
    assert "Not &lt;b&gt;yet&lt;/b&gt;." in client.get("/fail/early/").text


def test_a_rate_limit_says_when_to_return(client):
    assert client.get("/fail/fast/")["Retry-After"] == "17"


def test_someone_elses_page_reads_like_one_that_does_not_exist(client):
    def main(address):
        return client.get(address).text.partition("<main")[2].partition("</main>")[0]

    assert main("/fail/hidden/") == main("/no/such/page/") != ""


def test_a_stale_form_says_what_to_do(client):
    response = client.post("/en/own-deal/", {"game": "fan"})
    assert response.status_code == 403
    assert "reload the page" in response.text
