"""Wins that are set aside, and those that must not be."""

from datetime import timedelta

import pytest

from accounts.models import Player
from games.engine.moves import read_log
from games.engine.playthrough import replay
from leaderboards.models import Result
from leaderboards.services import moderation
from leaderboards.services.rebuilding import rebuild
from tests.support.boards import board_of, close, points
from tests.support.playing import PASSWORD, Visitor, make_daily, refusal, requests_for
from tests.support.social import make_league


def solution(daily):
    return read_log(daily.solution)


def verdict(daily, visitor):
    return board_of(daily, visitor)["me"]["set_aside"]


def at_a_persons_pace(clock, visitor, attempt, log):
    for batch in requests_for(log):
        clock.shift(timedelta(seconds=len(batch)))
        attempt = visitor.play(attempt, *batch)
    return attempt


def delete_data(visitor):
    assert visitor.submit("/accounts/delete/", password=PASSWORD).status_code == 302
    visitor.get("/me")


def sign_out(visitor):
    visitor.submit("/accounts/logout/")
    visitor.get("/me")


def test_an_instant_win_stands_with_the_bots_gives_no_points_and_keeps_the_streak(daily, clock):
    ada, bo = Visitor().sign_up("Ada"), Visitor().sign_up("Bo")
    league = make_league(ada, bo)
    ada.play(ada.start("fan"), *solution(daily))
    bo.win(daily)
    board = board_of(daily, ada)
    assert (board["me"]["set_aside"], board["me"]["listed"], board["me"]["points"]) == ("too_fast", False, None)
    assert [row["player"] for row in board["entries"]] == ["Bo"]
    assert [row["player"] for row in board_of(daily, bots=True)["entries"]] == ["Ada"]
    assert [row["player"] for row in board_of(daily, ada, league=league["id"])["entries"]] == ["Bo"]
    assert "Your streak is safe" in ada.client.get(f"/boards/fan/{daily.day}/").text
    close(clock, daily)
    assert [name for name, _points in points()] == ["Bo"]
    assert [row["player"] for row in ada.get(f"/seasons/all/all?league={league['id']}").json()["entries"]] == ["Bo"]
    assert ada.get("/me").json()["streak"] == 1


@pytest.mark.parametrize(("seconds", "wanted"), [(6, "too_fast"), (11, None)])
def test_a_win_must_take_more_than_ten_seconds(daily, clock, seconds, wanted):
    ada = Visitor().sign_up()
    attempt = ada.start("fan")
    clock.shift(timedelta(seconds=seconds))
    ada.play(attempt, *solution(daily))
    assert (verdict(daily, ada), Result.objects.get().too_fast) == (wanted, False)


def test_a_loss_a_win_that_scores_nothing_and_a_day_under_the_old_rules_are_not_judged(daily, settings):
    quitter, helped, early = (Visitor().sign_up() for _player in range(3))
    quitter.play(quitter.start("fan"), *solution(daily)[:-1], "resign")
    attempt = helped.start("fan")
    while attempt["status"] == "playing":
        attempt = helped.play(attempt, helped.tip(attempt).json()["move"])
    assert attempt["score"]["net"] == 0
    settings.KABALE_GAMES = []
    old = make_daily("flower-garden", edition=1, house=None)
    early.play(early.start(old.game), *solution(old))
    assert [verdict(daily, quitter), verdict(daily, helped), verdict(old, early)] == [None] * 3


def test_one_who_stays_off_the_public_boards_is_not_put_on_the_bots(daily):
    ada = Visitor().sign_up()
    Player.objects.update(on_public_boards=False)
    ada.play(ada.start("fan"), *solution(daily))
    assert verdict(daily, ada) == "too_fast"
    assert board_of(daily, bots=True)["entries"] == []


def test_staff_bring_a_win_back_even_after_the_close_and_its_players_leaving(daily, clock, staff):
    ada = Visitor().sign_up("Ada")
    ada.play(ada.start("fan"), *solution(daily))
    close(clock, daily)
    delete_data(ada)
    decision = moderation.accept(Result.objects.get(), staff)
    close(clock, daily)
    assert (board_of(daily)["total"], board_of(daily, bots=True)["total"], len(points())) == (1, 0, 1)
    moderation.undo(decision, staff)
    close(clock, daily)
    assert (board_of(daily)["total"], board_of(daily, bots=True)["total"], points()) == (0, 1, [])
    assert list(rebuild(mend=False)) == []


@pytest.mark.parametrize("wastes", ["1234", "3142"])
def test_tips_own_game_of_calculation_is_a_copy_however_the_wastes_are_named(db, clock, wastes):
    daily, ada = make_daily("calculation"), Visitor().sign_up()
    renamed = daily.solution.replace("w", "W")
    for old, new in zip("1234", wastes, strict=True):
        renamed = renamed.replace(f"W{old}", f"w{new}")
    assert at_a_persons_pace(clock, ada, ada.start("calculation"), renamed.split())["status"] == "won"
    assert verdict(daily, ada) == "copied"


def test_one_card_placed_otherwise_is_no_copy(db, clock):
    daily, ada = make_daily("calculation"), Visitor().sign_up()
    log = solution(daily)
    at = next(at for at, move in enumerate(log) if move.startswith("h-f"))
    own = [*log[:at], "h-w1", log[at].replace("h", "w1"), *log[at + 1 :]]
    assert replay(daily.deal, own).won
    at_a_persons_pace(clock, ada, ada.start("calculation"), own)
    assert verdict(daily, ada) is None


def resign(visitor, game):
    visitor.play(visitor.start(game), "resign")


def take_a_tip(visitor, game):
    assert visitor.tip(visitor.start(game)).json()["helps"] == 1


def redeal(visitor, game):
    visitor.play(visitor.start(game), "redeal")


@pytest.mark.parametrize("peek", [resign, take_a_tip, redeal])
@pytest.mark.parametrize("as_account", [False, True])
def test_a_browser_that_saw_into_the_deal_and_deleted_its_data_has_rehearsed(db, clock, peek, as_account):
    daily, browser = make_daily("trefoil"), Visitor()
    peek(browser.sign_up() if as_account else browser, "trefoil")
    delete_data(browser)
    at_a_persons_pace(clock, browser, browser.sign_up().start("trefoil"), solution(daily))
    assert verdict(daily, browser) == "rehearsed"


@pytest.mark.parametrize("peek", [resign, take_a_tip, redeal])
def test_a_guest_who_saw_into_the_deal_and_signs_in_beside_the_accounts_game_has_rehearsed(db, clock, peek):
    daily, phone, laptop = make_daily("trefoil"), Visitor().sign_up("Ada"), Visitor()
    ranked = phone.start("trefoil")
    peek(laptop, "trefoil")
    laptop.sign_in("Ada")
    at_a_persons_pace(clock, phone, ranked, solution(daily))
    assert verdict(daily, phone) == "rehearsed"


@pytest.mark.parametrize(("entry", "wanted"), [("resign", None), ("redeal", "rehearsed")])
@pytest.mark.parametrize("device", ["phone", "laptop"])
def test_a_guests_game_beside_the_accounts_gives_no_tip_and_counts_if_it_shows_cards(db, clock, entry, wanted, device):
    daily, devices = make_daily("trefoil"), {"phone": Visitor().sign_up("Ada"), "laptop": (laptop := Visitor())}
    ranked, guests = devices["phone"].start("trefoil"), laptop.start("trefoil")
    laptop.sign_in("Ada")
    assert refusal(laptop.tip(guests)) == (409, "day_open")
    laptop.play(guests, entry)
    at_a_persons_pace(clock, devices[device], ranked, solution(daily))
    assert verdict(daily, laptop) == wanted


def test_a_guests_untouched_game_that_the_close_ends_first_is_no_rehearsal(daily, clock):
    phone, laptop = Visitor().sign_up("Ada"), Visitor()
    ranked, guests = phone.start("fan"), laptop.start("fan")
    laptop.sign_in("Ada")
    at_a_persons_pace(clock, phone, ranked, solution(daily)[:-1])
    clock.move_to(daily.closes_at + timedelta(minutes=1))
    assert [laptop.reload(attempt)["status"] for attempt in (guests, ranked)] == ["ended", "won"]
    assert verdict(daily, phone) is None


def test_a_family_shares_a_tablet(daily):
    Visitor().sign_up("Far")
    tablet = Visitor()
    resign(tablet, "fan")
    sign_out(tablet.sign_up("Mor"))
    tablet.sign_in("Far").win(daily)
    assert verdict(daily, tablet) is None


def test_a_guest_takes_a_tip_and_signs_up_in_the_middle_of_the_game(daily):
    guest = Visitor()
    take_a_tip(guest, "fan")
    guest.sign_up().win(daily)
    assert verdict(daily, guest) is None


def test_looking_at_the_cards_and_moving_some_is_no_rehearsal(daily):
    browser = Visitor()
    browser.play(browser.start("fan"), *solution(daily)[:3])
    delete_data(browser)
    browser.sign_up().win(daily)
    assert verdict(daily, browser) is None


def test_the_browser_remembers_only_until_the_close(daily):
    guest = Visitor()
    resign(guest, "fan")
    [cookie] = [cookie for name, cookie in guest.client.cookies.items() if name.startswith("seen-")]
    assert abs(cookie["max-age"] - 13 * 3600) < 60
