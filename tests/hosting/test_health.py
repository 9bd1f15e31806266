"""What /readyz, /metrics and the organiser's page say of a site that is well, and of one that is not."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from accounts.services import outbox
from games.services import closing
from games.tasks import close_days
from hosting import health, writable
from hosting.templatetags import health_tags
from kabale.days import today
from tests.support.accounts import mail_server, organiser  # noqa: F401
from tests.support.playing import make_daily


@pytest.fixture(autouse=True)
def _one_game(settings, db, monkeypatch):
    settings.KABALE_GAMES, settings.KABALE_METRICS_TOKEN = ["fan"], "token"
    make_daily("fan")
    for module in (health, health_tags):
        monkeypatch.setattr(module, "can_write", writable.WriteProbe().succeeds)


@pytest.fixture
def page():
    olga = organiser()
    return lambda: olga.client.get("/accounts/organiser/").text


def run_from_beat():
    close_days.apply(headers={"celery_beat_task": True})


def metrics(client):
    return client.get("/metrics", headers={"Authorization": "Bearer token"}).text


def test_without_tasks_the_site_stays_in_the_load_balancer_and_says_what_is_wrong(client, page, time_machine):
    run_from_beat()
    assert client.get("/readyz").text == "ok\n"
    assert "Background tasks are running" in page()
    assert "kabale_tasks_up 1" in metrics(client)
    time_machine.move_to(timezone.now() + timedelta(minutes=3))
    close_days.apply()  # as a request would queue it, while beat is dead
    ready = client.get("/readyz")
    assert (ready.status_code, ready.text.partition(",")[0]) == (200, "degraded: no periodic task runs")
    assert "Background tasks are not running" in page()
    assert "kabale_tasks_up 0" in metrics(client)


def test_the_organiser_sees_a_task_that_fails_until_it_succeeds(page, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(closing, "close_days", lambda: 1 / 0)
        run_from_beat()
    assert "Look for games.tasks.close_days." in page()
    run_from_beat()
    assert "Background tasks are running" in page()


def test_the_organiser_sees_how_many_days_are_stocked(page):
    assert "Deals are running out" in page()
    run_from_beat()
    assert "More deals are being made" in page()
    for ahead in (1, 2, 3):
        make_daily("fan", today() + timedelta(days=ahead))
    assert "Deals are in stock<small>Ready for 3 days after today." in page()


def test_the_organiser_sees_whether_mail_leaves(page, mail_server, settings, time_machine):  # noqa: F811
    outbox.post("ada@example.org", "Hello", "Hello")
    assert "No mail is held up" in page()
    time_machine.move_to(timezone.now() + timedelta(minutes=3))
    assert "1 mail is held up" in page()
    mail_server.stop()
    mail_server.deliver()
    assert "The mail server cannot be reached" in page()
    time_machine.shift(timedelta(minutes=1))
    mail_server.start().deliver()
    assert "No mail is held up" in page()
    settings.ALLOWED_HOSTS = ["*"]
    assert "Set KABALE_SITE_URL" in page()
    settings.EMAIL_HOST = ""
    assert "Mail is not set up" in page()


def test_a_database_that_takes_no_write_is_reported_everywhere(client, page):
    connection.cursor().execute("PRAGMA query_only = ON")
    try:
        assert client.get("/readyz").status_code == 503
        assert "kabale_database_writable 0" in metrics(client)
        assert "Moves cannot be saved" in page()
    finally:
        connection.cursor().execute("PRAGMA query_only = OFF")


def test_asking_again_and_again_costs_no_more_writes(client, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(writable, "SECONDS_BETWEEN_WRITES", 600)
    assert health.can_write()
    with django_assert_num_queries(0):
        assert health.can_write()
