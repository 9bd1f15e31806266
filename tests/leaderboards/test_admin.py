"""Moderation, through the admin's own forms."""

from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.services.naming import rename
from accounts.services.personal_data import erase
from games.engine.moves import read_log
from leaderboards.models import Decision
from leaderboards.services.awarding import catch_up
from leaderboards.services.days import streak_of
from leaderboards.services.results import refresh
from tests.support.boards import account, board_of, close, finish, points, ranks, visitor_as
from tests.support.playing import Visitor, make_daily

LISTS = ["result", "fastwin", "day", "competitor", "decision"]


def address(name):
    return reverse(f"admin:leaderboards_{name}_changelist")


@pytest.fixture
def moderator(staff):
    return visitor_as(staff)


@pytest.fixture
def act(moderator):
    """Chooses rows and an action, confirms it, and gives the page that follows."""

    def submit(name, action, /, *rows, **answers):
        chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
        decisions = list(Decision.objects.values())
        response = moderator.submit(address(name), index=0, **chosen)
        assert list(Decision.objects.values()) == decisions
        if response.status_code == 200:
            response = moderator.submit(address(name), confirmed="yes", **chosen, **answers)
        catch_up()
        return moderator.client.get(response.url).text if response.status_code == 302 else response.text

    return submit


def test_hiding_a_result_reranks_a_closed_board_and_its_seasons_until_it_is_undone(daily, clock, act, staff):
    cheat = finish(daily, "Cheat")
    finish(daily, "Ada", moves=70)
    close(clock, daily)
    assert "Done for 1 row." in act("result", "hide", cheat, reason="A solver")
    assert (ranks(board_of(daily)), points()) == ([(1, "Ada")], [("Ada", 760)])
    assert board_of(daily, visitor_as(cheat.player))["me"]["hidden"] is True
    act("decision", "undo", Decision.objects.get())
    assert (ranks(board_of(daily)), points()) == ([(1, "Cheat"), (2, "Ada")], [("Cheat", 840), ("Ada", 680)])
    assert Decision.objects.values_list("reason", "made_by", "undone_by").get() == ("A solver", staff.pk, staff.pk)


def test_a_barred_player_leaves_past_and_coming_boards_until_it_is_undone(daily, clock, act):
    cheat = finish(daily, "Cheat").player
    close(clock, daily)
    assert "<strong>Barred</strong>" in act("competitor", "bar", cheat)
    later = make_daily("fan")
    visitor_as(cheat).win(later)
    assert (board_of(daily)["total"], board_of(later)["total"], points()) == (0, 0, [])
    act("decision", "undo", Decision.objects.get())
    assert (board_of(daily)["total"], board_of(later)["total"], points()) == (1, 1, [("Cheat", 760)])


def test_lifting_a_bar_leaves_a_result_that_was_hidden_on_its_own(daily, act):
    result = finish(daily, "Cheat")
    act("result", "hide", result)
    act("result", "bar", result)
    act("decision", "undo", Decision.objects.get(verdict="bar"))
    assert board_of(daily)["entries"] == []


def test_dates_without_a_deal_are_excused_for_streaks_until_it_is_undone(daily, moderator, act):
    ada = finish(daily, "Ada").player
    finish(make_daily("fan", daily.day - timedelta(days=3)), "Ada")
    page = reverse("admin:leaderboards_day_excuse")
    assert page in moderator.client.get(address("day")).text
    assert moderator.submit(page, first="2027-03-08", reason="Power cut").status_code == 302
    assert streak_of(ada).current == 1
    assert moderator.submit(page, first="2027-03-08", last="2027-03-09").status_code == 302
    assert (streak_of(ada).current, Decision.objects.count()) == (2, 2)
    act("decision", "undo", Decision.objects.get(reason="Power cut"))
    assert streak_of(ada).current == 1


@pytest.mark.parametrize(
    ("first", "last", "told"),
    [
        ("", "2027-03-08", "is required"),
        ("2027-02-30", "", "valid date"),
        ("2027-03-08", "2027-03-07", "before the first"),
        ("0001-01-01", "9999-12-31", "at most 100 dates"),
    ],
)
def test_dates_that_make_no_sense_are_not_excused(moderator, first, last, told):
    assert told in moderator.submit(reverse("admin:leaderboards_day_excuse"), first=first, last=last).text
    assert not Decision.objects.exists()


def test_a_name_is_changed_on_the_board_and_changed_back(daily, act):
    player = finish(daily, "Rude").player
    act("competitor", "rename", player, name="Player 1")
    assert ranks(board_of(daily)) == [(1, "Player 1")]
    assert "Rude → Player 1" in act("decision", "undo", Decision.objects.get())
    assert ranks(board_of(daily)) == [(1, "Rude")]


def test_a_new_name_must_be_free_and_is_given_to_one_player(daily, act):
    rude, other = account("Rude"), account("Ada")
    assert "is taken" in act("competitor", "rename", rude, name="ADA")
    assert "Choose one at a time." in act("competitor", "rename", rude, other, name="Player 1")
    assert not Decision.objects.exists()


@pytest.mark.parametrize(
    ("since", "told"), [(lambda player: rename(player, "Polite"), "changed again"), (erase, "has been deleted")]
)
def test_a_renaming_that_has_been_overtaken_is_not_undone(daily, act, since, told):
    player = account("Rude")
    act("competitor", "rename", player, name="Player 1")
    since(player)
    assert told in act("decision", "undo", Decision.objects.get())
    assert Decision.objects.get().undone_at is None


@pytest.mark.parametrize("while_open", [True, False])
def test_a_voided_day_gives_no_points_until_it_is_undone(daily, clock, act, while_open):
    finish(daily, "Ada")
    if not while_open:
        close(clock, daily)
    act("day", "void", daily)
    close(clock, daily)
    assert (board_of(daily)["voided"], ranks(board_of(daily)), points()) == (True, [(1, "Ada")], [])
    act("decision", "undo", Decision.objects.get())
    assert (board_of(daily)["voided"], points()) == (False, [("Ada", 760)])


def test_deciding_or_undoing_twice_is_said_and_changes_nothing(daily, act):
    act("day", "void", daily)
    assert "The Fan, 10 March 2027: That has been decided already." in act("day", "void", daily)
    act("decision", "undo", Decision.objects.get())
    assert "undone already" in act("decision", "undo", Decision.objects.get())


@pytest.mark.parametrize(("edition", "listed"), [(1, 2), (2, 1)])
def test_a_win_faster_than_a_hand_is_listed_for_review(daily, clock, act, moderator, edition, listed):
    daily.edition = edition
    daily.save()
    visitor_as(account("Flash")).win(daily)
    visitor_as(account("Robot", is_bot=True)).win(daily)
    offline = visitor_as(account("Offline"))
    attempt = offline.start("fan")
    clock.shift(timedelta(minutes=3))
    offline.play(attempt, *read_log(daily.solution))
    # However long the test took over it.
    flash = account("Flash").attempts
    flash.update(arrivals=f"100:{len(read_log(daily.solution))}")
    refresh(flash.all())

    def to_review():
        return [win.player.username for win in moderator.client.get(address("fastwin")).context["cl"].result_list]

    assert to_review() == ["Flash"]
    assert board_of(daily)["total"] == listed
    act("fastwin", "accept", flash.get())
    assert (to_review(), board_of(daily)["total"]) == ([], 2)
    act("decision", "undo", Decision.objects.get())
    assert to_review() == ["Flash"]


def test_results_are_found_by_name_game_and_day(daily, moderator):
    finish(daily, "Åse")
    finish(daily, "Ada")
    finish(make_daily("trefoil"), "Åse")
    query = {"q": "åSE", "game": "fan", "day__year": 2027, "day__month": 3, "day__day": 10, "hidden__exact": 0}
    assert moderator.client.get(address("result"), query).context["cl"].result_count == 1


@pytest.mark.parametrize(
    ("name", "lookup"),
    [
        ("day", "seed__startswith"),
        ("day", "solution__contains"),
        ("day", "cards__icontains"),
        ("result", "attempt__log__contains"),
        ("decision", "daily__seed__gt"),
        ("competitor", "password__startswith"),
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(daily, moderator, name, lookup):
    assert moderator.client.get(address(name), {lookup: "a"}).status_code == 400


def test_a_day_has_no_page_of_its_own_and_coming_days_are_not_listed(daily, moderator):
    make_daily("fan", daily.day + timedelta(days=1))
    assert moderator.client.get(f"{address('day')}{daily.pk}/change/").status_code == 404
    assert moderator.client.get(address("day")).context["cl"].result_count == 1


@pytest.mark.parametrize("name", LISTS)
def test_only_staff_reach_a_list(daily, moderator, name):
    for visitor in (Visitor(), visitor_as(account())):
        assert visitor.client.get(address(name)).status_code == 302
    index = moderator.client.get("/admin/").text
    assert address(name) in index
    assert "<title>Players and moderation | Kabale</title>" in index


def test_a_player_cannot_decide_anything(daily):
    visitor_as(account()).submit(address("day"), action="void", _selected_action=daily.pk, confirmed="yes")
    assert not Decision.objects.exists()
