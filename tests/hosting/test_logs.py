import json
import logging

import pytest
from django.db import OperationalError, connection
from django.test import Client

from config.celery import app
from games.api import attempts
from games.engine.messages import InputError, Message
from games.engine.parsing import read_card
from games.engine.playthrough import IllegalEntryError
from hosting import outages
from hosting.backups.archive import BackupError
from hosting.logs import DiscreetFormatter, NewsFilter
from kabale.refusals import RefusalError
from tests.support.playing import PASSWORD, Visitor

KEY = "q7" * 20


@pytest.fixture
def log(caplog):
    """Gives the lines so far, as production writes them at its most talkative."""
    caplog.set_level(logging.DEBUG, "hosting")
    caplog.handler.setFormatter(DiscreetFormatter(as_json=True))
    caplog.handler.addFilter(news := NewsFilter())
    yield lambda: [json.loads(line) for line in caplog.text.splitlines()]
    caplog.handler.removeFilter(news)
    caplog.handler.setFormatter(logging.Formatter())


def failing_with(error):
    def fail(*args, **kwargs):
        raise error

    return fail


def test_a_request_is_one_line_of_json_that_names_its_route_and_not_its_address(log, db):
    Client().get("/api/v1/attempts/hush?hush")
    [line] = [line for line in log() if line["message"] == "Answered"]
    assert {"level": "debug", "route": "/api/v1/attempts/<attempt_id>", "status": 404}.items() <= line.items()
    assert "hush" not in str(log())


@pytest.mark.parametrize("kind", [KeyError, ValueError, TypeError, OSError, RuntimeError, BackupError])
def test_a_crash_shows_where_it_was_and_no_secret_in_the_log_or_the_reply(log, dailies, monkeypatch, kind):
    daily, visitor = dailies["calculation"], Visitor(raise_request_exception=False).sign_up()
    attempt, session = visitor.start("calculation"), visitor.client.cookies["sessionid"].value
    stock = daily.cards["stock"]
    error = kind(f"{daily.seed} {stock} {' '.join(stock)} {KEY} redis://:{PASSWORD}@cache")
    error.__cause__ = LookupError(PASSWORD, stock[0], session)
    error.add_note(PASSWORD)
    monkeypatch.setattr(attempts, "show_attempt", failing_with(error))
    reply = visitor.offer(attempt, "turn")
    [crash] = [line for line in log() if line["logger"] == "django.request"]
    assert reply.status_code == 500
    assert "append_moves" in crash["exception"]
    assert kind.__name__ in crash["exception"]
    secrets = [daily.seed, KEY, PASSWORD, session, attempt["id"], *(f"'{card}'" for card in stock), " ".join(stock[:2])]
    assert [secret for secret in secrets if secret in f"{log()}{reply.text}"] == []


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (
            RuntimeError("the solver of fan gave a log that does not win"),
            "the solver of fan gave a log that does not win",
        ),
        (BackupError("The backup lacks the table games_daily."), "The backup lacks the table games_daily."),
        (InputError(Message("%(card)s lies there already", {"card": read_card("TH")})), "… lies there already"),
        (InputError(Message("%(card)s is missing", {"card": "7H"})), "… is missing"),
        (InputError(Message("“my ”secret” is not a move")), "“…” is not a move"),
    ],
)
def test_our_own_exceptions_keep_their_text_less_cards_and_what_somebody_typed(log, error, text):
    logging.getLogger("games").error("It failed", exc_info=error)
    assert log()[-1]["exception"] == f"{type(error).__name__}: {text}"


def test_a_refused_form_does_not_log_the_link_that_led_to_it(log, db):
    page = "/accounts/password/reset/key/1-hush/"
    reply = Client(enforce_csrf_checks=True).post(page, secure=True, headers={"Referer": f"https://example.org{page}"})
    assert reply.status_code == 403
    assert "Referer checking failed" in str(log())
    assert "hush" not in str(log())


def test_a_failed_task_is_logged_without_its_arguments(log):
    @app.task(name="look_up")
    def look_up(word):
        return {}[word]

    look_up.apply([PASSWORD])
    assert "Task look_up raised unexpected" in [line["message"] for line in log()]
    assert PASSWORD not in str(log())


@pytest.mark.parametrize(
    "error", [IllegalEntryError(Message("it is over"), 3, None), RefusalError(409, "", "it is over")]
)
def test_a_failed_task_keeps_the_text_of_an_exception_that_celery_cannot_pickle(log, error):
    @app.task(name=f"raise_{type(error).__name__}")
    def fail():
        raise error

    fail.apply()
    assert log()[-1]["exception"].endswith("Error: it is over")


def test_a_message_that_quotes_its_exception_gives_no_more_away(log):
    error = KeyError(PASSWORD)
    logging.getLogger("celery.worker").critical("Unrecoverable error: %r", error, exc_info=error)
    assert log()[-1]["message"] == "Unrecoverable error: KeyError"


def test_an_outage_is_one_line_however_many_meet_it(log, db, monkeypatch):
    monkeypatch.setattr(outages, "_last_logged", {})
    monkeypatch.setattr(outages, "_SECONDS_BETWEEN_LINES", 600)
    with connection.execute_wrapper(failing_with(OperationalError("connection refused"))):
        for _ in range(5):
            Client(raise_request_exception=False).get("/api/v1/daily")
    [line] = [line for line in log() if line["level"] == "error" and "redis" not in line["logger"]]
    assert line["message"] == "The database does not answer"
    assert line["exception"].endswith("OperationalError: connection refused")
