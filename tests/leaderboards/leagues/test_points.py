"""A league's own games, points and champions, and its results as a file."""

import csv
from datetime import timedelta
from importlib import import_module
from io import StringIO

import pytest
from django.apps import apps

from games.models import Daily, Edition
from leaderboards.leagues.models import League
from leaderboards.models import Champion, LeagueAward
from leaderboards.scoring import week_of
from leaderboards.services import awarding, moderation
from leaderboards.services.rebuilding import rebuild
from leaderboards.spreadsheets import as_text
from tests.support.boards import account, clock, close, daily, finish, points, staff, visitor_as
from tests.support.playing import make_daily, refusal
from tests.support.recomputing import points_of
from tests.support.social import make_league

__all__ = ["clock", "daily", "staff"]


def table(visitor, league, game="all", period="all"):
    season = visitor.get(f"/seasons/{game}/{period}?league={league['id']}").json()
    return {line["player"]: line["points"] for line in season["entries"]}


def test_points_come_from_placing_among_the_members_and_the_house_players(clock, owner, member, league):
    daily = make_daily("fan", with_house=True)
    scores = {"Åse": (52, 0, 70), "Søren": (30, 1, 40)}
    for name, (cards_up, helps, moves) in [*scores.items(), ("Stranger", (52, 0, 53)), ("Another", (40, 0, 45))]:
        finish(daily, name, cards_up, helps, moves)
    wanted = points_of(scores, [(game.score.cards_up, 0, game.score.moves) for game in daily.house_games])
    assert owner.get(f"/leaderboards/fan/{daily.day}?league={league['id']}").json()["me"]["points"] == wanted["Åse"]
    close(clock, daily)
    assert table(owner, league) == wanted != {name: given for name, given in points() if name in scores}


def test_a_closed_day_keeps_its_points_whoever_comes_or_goes_and_a_rebuild_agrees(clock, owner, member, league, staff):
    daily, newcomer = make_daily("fan"), visitor_as(account("Ny"))
    member.win(daily)
    newcomer.win(daily)
    owner.play(owner.start("fan"), "resign")
    close(clock, daily)
    newcomer.post("/leagues/join", {"invite": league["invite"]})
    member.post(f"/leagues/{league['id']}/leave")
    owner.post(f"/leagues/{league['id']}/games", {"games": ["trefoil"]})
    assert (table(owner, league), list(rebuild())) == ({"Åse": 160}, [])
    LeagueAward.objects.update(points=1)
    assert (list(rebuild()), table(owner, league)) == ([f"daily {daily}: its points were wrong"], {"Åse": 160})
    moderation.hide(member.player.results.get(), staff)
    awarding.catch_up()
    assert table(owner, league) == {"Åse": 240}


def test_only_the_leagues_games_count(dailies, clock, owner):
    league, featured = make_league(owner, every_game=False), Daily.objects.get(featured=True)
    assert league["games"] == "featured"
    other = Daily.objects.filter(featured=False).first()
    chosen = make_league(owner)
    assert owner.post(f"/leagues/{chosen['id']}/games", {"games": [other.game]}).json()["games"] == [other.game]
    finish(featured, "Åse", cards_up=4)
    finish(other, "Åse")
    close(clock, featured)
    assert (
        table(owner, league)
        == table(owner, league, featured.game)
        != table(owner, chosen)
        == table(owner, league, other.game)
    )


@pytest.mark.parametrize("games", [[], ["chess"], "fan", "", None, ["fan", 1]])
def test_games_that_the_site_does_not_have_are_refused(owner, league, games):
    assert refusal(owner.post(f"/leagues/{league['id']}/games", {"games": games})) == (422, "invalid")


def play_week(clock, daily, **fields):
    """Søren wins each day from `daily`'s until Sunday. Gives the week."""
    week = week_of(daily.day)
    for day in (daily.day + timedelta(days=ahead) for ahead in range((week.last - daily.day).days + 1)):
        assert not Champion.objects.exists()
        Daily.objects.filter(day=day).delete()
        played = make_daily("fan", day, **fields)
        for name, moves in (("Stranger", 55), ("Søren", 60), ("Åse", 70)):
            finish(played, name, moves=moves)
        close(clock, played)
    return week


def test_the_weeks_champion_is_named_after_sunday_and_remembered_after_leaving(daily, clock, owner, member, league):
    week = play_week(clock, daily)
    most = table(owner, league, period=week.name)["Søren"]
    make_daily("fan")
    member.post(f"/leagues/{league['id']}/leave")
    awarding.mark_days_stale([week.last])
    awarding.catch_up()
    assert list(Champion.objects.values_list("player__username", "points")) == [("Søren", most)]
    for page in ("", "history/"):
        assert "Won by </span><bdi>Søren" in owner.client.get(f"/leagues/{league['id']}/{page}").text


@pytest.mark.parametrize("edition", Edition)
def test_days_that_closed_before_the_upgrade_keep_the_points_from_among_all_accounts(
    daily, clock, owner, league, edition
):
    League.objects.update(games="")
    week = play_week(clock, daily, edition=edition)
    LeagueAward.objects.all().delete()
    Champion.objects.all().delete()
    import_module("leaderboards.migrations.0005_leagues_keep_their_points").keep_points(apps, None)
    before = {name: given for name, given in points(period=week.name) if name != "Stranger"}
    assert list(Champion.objects.values_list("player__username", "points")) == [("Søren", before["Søren"])]
    awarding.mark_days_stale([daily.day, week.last])
    awarding.catch_up()
    assert table(owner, league, period=week.name) == before


@pytest.mark.parametrize(
    ("query", "language", "encoding", "delimiter"),
    [("", "en", "utf-8-sig", ","), ("", "da", "utf-8-sig", ";"), ("&separator=tab", "da", "utf-16", "\t")],
)
def test_the_csv_has_a_row_for_each_members_result(daily, clock, owner, league, query, language, encoding, delimiter):
    for name, cards_up in (("Åse", 20), ("Søren", 52), ("Stranger", 52)):
        finish(daily, name, cards_up)
    close(clock, daily)
    today = make_daily("fan")
    finish(today, "Åse", helps=1)
    reply = owner.get(f"/leagues/{league['id']}/results.csv?period=all{query}", headers={"Accept-Language": language})
    assert reply.content.startswith("".encode(encoding))
    assert list(csv.reader(StringIO(reply.content.decode(encoding)), delimiter=delimiter)) == [
        ["day", "game", "player", "rank", "score", "moves", "points"],
        [str(daily.day), "fan", "Søren", "1", "52", "60", "840"],
        [str(daily.day), "fan", "Åse", "2", "20", "60", "360"],
        [str(today.day), "fan", "Åse", "1", "49", "60", ""],
    ]
    assert owner.get(f"/leagues/{league['id']}/results.csv?period=2020-W02").content.count(b"\n") == 1
    assert owner.get(f"/leagues/{league['id']}/results.csv?period=soon").status_code == 404


@pytest.mark.parametrize("name", ["=A1", "+1", "-A1", "@x", "\t=1", "＝1", "1-2", "007"])
def test_no_name_is_a_formula_a_number_or_a_date(name):
    assert as_text(name) == f"'{name}"
