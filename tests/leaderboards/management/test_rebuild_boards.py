from contextlib import suppress
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import F

from games.models import Attempt, Daily
from leaderboards.models import Award, Result, SeasonStep, SeasonTotal, Tally
from tests.support.boards import account, board_of, close, points, visitor_as
from tests.support.playing import Visitor


def rebuild(*arguments):
    """The exit status, and what was printed."""
    printed, status = StringIO(), 1
    with suppress(CommandError):
        call_command("rebuild_boards", *arguments, stdout=printed)
        status = 0
    return status, printed.getvalue()


def lose_results():
    connection.cursor().execute("DELETE FROM leaderboards_result")


@pytest.fixture(autouse=True)
def _closed_day(daily, clock):
    visitor_as(account("Ada")).win(daily)
    bo = visitor_as(account("Bo"))
    attempt = bo.start("fan")
    bo.tip(attempt)
    bo.play(attempt, attempt["legal"][0], "undo")
    Visitor().start("fan", "practice", number=1)
    close(clock, daily)


def test_a_sound_site_has_no_difference():
    assert rebuild() == (0, "No difference: the boards and seasons follow from the logs.\n")


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda: Attempt.objects.filter(status="ended").update(status="won", cards_up=52), "cards_up was 52, not 0"),
        (lambda: Attempt.objects.filter(status="won").update(status="playing"), "status was playing, not won"),
        (lambda: Attempt.objects.update(helps=0), "helps was 0, not 1"),
        (lambda: Attempt.objects.update(checkpoint={}), "its checkpoint was wrong"),
        (lambda: Result.objects.update(key=F("key") + 1), "key was"),
        (lambda: Result.objects.filter(won=True).update(hidden=True), "hidden was True, not False"),
        (lose_results, "it was missing"),
        (lambda: Tally.objects.update(count=2), "counts were wrong"),
        (lambda: Award.objects.update(points=1), "points were wrong"),
        (lambda: SeasonTotal.objects.filter(period="2027-03").update(points=1), "season 2027-03"),
        (lambda: SeasonTotal.objects.filter(period="2027-03").update(period="2020-01"), "season 2020-01"),
        (lambda: SeasonStep.objects.all().delete(), "season all"),
    ],
)
def test_damage_is_reported_and_mended(daily, damage, told):
    def shown():
        return board_of(daily), [points("fan", period) for period in ("2027-W10", "2027-03", "all")]

    sound = shown()
    damage()
    for arguments in (["--check"], ["--check"], []):
        status, printed = rebuild(*arguments)
        assert status == 1
        assert told in printed
    assert rebuild()[0] == 0
    assert shown() == sound


def test_a_result_without_a_ranked_attempt_is_struck_off_with_its_points(daily):
    account("Ada").attempts.update(ranked=False)
    assert "it had no finished, ranked attempt" in rebuild()[1]
    assert (rebuild()[0], board_of(daily)["total"], points()) == (0, 1, [("Bo", 240)])


def test_an_illegal_log_is_reported_each_time_without_naming_a_card():
    account("Bo").attempts.update(log="t1-t1")
    Daily.objects.update(solution="t1-t1")
    told = (
        f"attempt {account('Bo').attempts.get().pk}: entry 0 of its log is illegal, which cannot be mended\n"
        "daily fan 2027-03-10: its solution does not win, which cannot be mended\n"
    )
    assert [rebuild(), rebuild()] == [(1, told)] * 2
