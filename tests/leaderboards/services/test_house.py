"""House players on the boards, and the points that they are part of."""

import re
from datetime import timedelta

import pytest

from games.engine.playthrough import replay
from games.models import Daily
from leaderboards.services.rebuilding import rebuild
from tests.support.boards import board_of, close, finish, points, visitor_as
from tests.support.playing import Visitor, make_daily
from tests.support.social import make_league

SCORES = {"tip": (52, 62), "steady": (30, 45), "beginner": (8, 12)}


@pytest.fixture
def known(daily):
    """The house players have just these scores."""
    daily.house = {role: {"log": "resign", "cards_up": up, "moves": moves} for role, (up, moves) in SCORES.items()}
    daily.save()
    return daily


def names_on(page):
    return re.findall(r'data-part="player">([^<]+)', page.text.split("<template")[0])


def test_they_stand_between_the_rows_and_take_no_rank(known):
    ada = finish(known, "Ada", cards_up=40).player
    finish(known, "Bo", cards_up=3)
    board = board_of(known, visitor_as(ada))
    assert [(row["player"], row["net"]) for row in board["house"]] == [
        ("Tip (computer)", 52),
        ("Steady (computer)", 30),
        ("Beginner (computer)", 8),
    ]
    assert (board["total"], board["won"], [row["rank"] for row in board["entries"]]) == (2, 0, [1, 2])
    assert board["me"]["beat"] == ["steady", "beginner"]
    assert names_on(Visitor().client.get(f"/boards/fan/{known.day}/")) == ["Tip", "Ada", "Steady", "Beginner", "Bo"]


@pytest.mark.parametrize(
    ("score", "wanted"),
    [
        ({"moves": 60}, 520 + 384),
        ({"moves": 62}, 520 + 336),
        ({"moves": 70, "helps": 1}, 490 + 288),
        ({"cards_up": 0, "moves": 0}, 96),
    ],
)
def test_a_lone_players_points_are_shown_at_once_and_given_at_the_close(known, clock, score, wanted):
    ada = visitor_as(finish(known, "Ada", **score).player)
    assert board_of(known, ada)["me"]["points"] == wanted
    close(clock, known)
    assert points() == points("featured") == [("Ada", wanted)]


def test_a_guest_sees_their_row_at_its_place_and_no_place_among_the_bots(known):
    for number in range(12):
        finish(known, f"Player {number}", moves=100 + number)
    guest = Visitor()
    guest.win(known)
    assert names_on(guest.client.get(f"/boards/fan/{known.day}/")).index("You") < 2
    among_bots = guest.client.get(f"/boards/fan/{known.day}/?bots=true")
    assert "You" not in names_on(among_bots)
    assert "take your place" not in among_bots.text
    assert "Be the first" not in among_bots.text


def test_their_games_are_secret_until_the_close_and_then_replay_to_their_scores(db, clock):
    daily = make_daily("fan", with_house=True)
    visitor, page = Visitor(), f"/boards/fan/{daily.day}/house/steady/"
    assert "house" not in visitor.get(f"/daily/fan/{daily.day}").json()
    assert visitor.client.get(page).status_code == 404
    close(clock, daily)
    logs = visitor.get(f"/daily/fan/{daily.day}").json()["house"]
    assert len(logs) == 3
    for row in board_of(daily)["house"]:
        score = replay(daily.deal, logs[row["role"]]).score()
        assert (score.cards_up, score.moves) == (row["cards_up"], row["moves"])
    assert "Steady (computer)" in visitor.client.get(page).text
    assert page in visitor.client.get(f"/boards/fan/{daily.day}/").text


def test_a_rebuild_notices_a_score_that_a_house_players_log_does_not_give(known):
    assert len([line for line in rebuild(mend=False) if "house player" in line]) == 3


def test_a_season_has_a_podium_last_weeks_champion_and_my_own_row(daily, clock):
    finish(daily, "Champion")
    close(clock, daily)
    later = make_daily("fan", daily.day + timedelta(days=7))
    clock.move_to(later.opens_at)
    results = [finish(later, f"Player {number}", cards_up=52 - number, moves=60 + number) for number in range(52)]
    close(clock, later)
    page = visitor_as(results[-1].player).client.get("/seasons/")
    assert names_on(page)[:5] == ["Champion", "Player 0", "Player 1", "Player 2", "Player 0"]
    assert names_on(page)[-2:] == ["Player 49", "Player 51"]


def test_all_who_tie_are_champions_and_stand_on_the_podium_together_or_not_at_all(daily, clock):
    names = ["Ada", "Bo", "Cy", "Di"]
    for name in names:
        finish(daily, name)
    close(clock, daily)
    assert 'class="podium"' not in Visitor().client.get(f"/seasons/all/{daily.day:%G-W%V}/").text
    clock.move_to(make_daily("fan", daily.day + timedelta(days=7)).opens_at)
    assert sorted(names_on(Visitor().client.get("/seasons/"))) == names


def test_a_new_league_plays_the_deal_of_the_day_until_its_owner_chooses_every_game(dailies, clock):
    ada = Visitor().sign_up("Ada")
    league, featured = make_league(ada, every_game=False), Daily.objects.get(featured=True)
    address = f"/leagues/{league['id']}/"
    assert re.findall(r'id="board-([\w-]+)"', ada.client.get(address).text) == [featured.game]
    ada.submit(f"{address}members/", action="games", plays="chosen", games=list(dailies))
    assert ada.client.get(address).text.count('id="board-') == len(dailies)
