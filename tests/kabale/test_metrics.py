import logging
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from config.celery import app
from hosting.health import warn_of_low_stock, watch_stock
from kabale import metrics
from kabale.days import today
from tests.support.playing import Visitor, make_daily

TOKEN = "token-for-prometheus"
MOVES = "/api/v1/attempts/<attempt_id>/moves"


@pytest.fixture(autouse=True)
def _one_game(settings, db):
    settings.KABALE_METRICS_TOKEN, settings.KABALE_GAMES = TOKEN, ["fan"]
    make_daily("fan")


def scrape(token=TOKEN):
    return Client().get("/metrics", headers={"Authorization": f"Bearer {token}"})


def figures(name, **labels):
    samples = (sample for family in text_string_to_metric_families(scrape().text) for sample in family.samples)
    return [s.value for s in samples if s.name == f"kabale_{name}" and labels.items() <= s.labels.items()]


def test_metrics_need_the_token_and_are_off_without_one(settings):
    assert [scrape(token).status_code for token in (TOKEN, "wrong", "", "æ")] == [200, 401, 401, 401]
    settings.KABALE_METRICS_TOKEN = ""
    assert scrape("").status_code == 404


def test_moves_are_timed_and_refusals_counted_by_route():
    def counts():
        return sum(figures("request_seconds_count", route=MOVES)), sum(figures("refusals_total", route=MOVES))

    visitor = Visitor()
    attempt, (timed, refused) = visitor.start("fan"), counts()
    visitor.offer(attempt, "undo")
    visitor.offer(attempt, attempt["legal"][0])
    assert counts() == (timed + 2, refused + 1)


def test_a_failed_task_is_counted():
    @app.task(name="divide")
    def divide(by):
        return 1 / by

    for by in (1, 0, 2):
        divide.apply([by])
    assert figures("task_runs_total", task="divide") == [3]
    assert figures("task_failures_total", task="divide") == [1]


def test_nothing_that_a_client_sent_becomes_a_label():
    visitor = Visitor().sign_up("telltale")
    attempt = visitor.start("fan")
    for path in (
        "/telltale",
        "/api/v1/attempts/telltale",
        "/api/v1/daily?telltale",
        f"/api/v1/attempts/{attempt['id']}",
    ):
        visitor.client.get(path)
        visitor.client.generic("TELLTALE", path)
    text = scrape().text.lower()
    assert 'route="/api/v1/attempts/<attempt_id>"' in text
    assert [secret for secret in ("telltale", attempt["id"], TOKEN) if secret in text] == []


def test_any_process_reports_for_all_and_for_itself_when_redis_is_down(on_redis, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(metrics, "_process", lambda: "elsewhere:1")
        metrics.share()
    assert len(figures("sockets")) == 2
    assert figures("redis_up") == [1]
    on_redis.stop()
    assert len(figures("sockets")) == 1
    assert figures("redis_up") == [0]


@pytest.mark.parametrize(("ahead", "days"), [([], 0), ([1, 2], 2), ([1, 3, 4, 5], 1), ([1, 2, 3], 3)])
def test_fewer_than_three_unbroken_days_in_stock_is_a_warning(caplog, ahead, days):
    for later in ahead:
        make_daily("fan", today() + timedelta(days=later))
    warn_of_low_stock()
    warned = [(record.levelno, record.fields) for record in caplog.records if record.name == "hosting.health"]
    assert warned == ([(logging.WARNING, {"days_in_stock": days})] if days < 3 else [])
    assert figures("days_in_stock") == [days]


def test_a_web_process_looks_at_the_stock_again_and_again(caplog, monkeypatch):
    monkeypatch.setattr("hosting.health.time", Mock(sleep=Mock(side_effect=[None, None, SystemExit])))
    monkeypatch.setattr("hosting.health.connection", Mock())
    with pytest.raises(SystemExit):
        watch_stock()
    assert caplog.text.count("Fewer than three days") == 2
