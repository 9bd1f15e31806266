"""Reviews, and trying again. What a review finds is tested with the solvers."""

import pytest

from games import receivers
from games.engine.cards import BY_NOTATION
from games.engine.messages import _
from games.engine.playthrough import replay
from games.models import Attempt, KeptReview
from games.services import reviews
from games.solvers import jobs
from games.solvers.answers import Remark, Review
from tests.support.playing import Visitor, refusal
from tests.support.recorded import RECORDED, recorded_game


def retry(visitor, attempt, at):
    return visitor.post(f"/attempts/{attempt['id']}/retry", {"at": at})


def test_a_review_and_a_retry_wait_for_the_end(guest):
    attempt = guest.start("fan")
    assert refusal(guest.get(f"/attempts/{attempt['id']}/review")) == (409, "not_over")
    assert refusal(retry(guest, attempt, 0)) == (409, "not_over")


def test_a_won_game_was_lost_nowhere_and_has_its_par(guest, dailies):
    review = guest.get(f"/attempts/{guest.win(dailies['fan'])['id']}/review").json()
    assert (review["lost_at"], review["better"], review["par"]) == (None, None, dailies["fan"].par)


def test_a_review_is_worked_out_once_and_read_in_any_language(guest, monkeypatch):
    text = _("%(card)s lies there already", card=BY_NOTATION["QH"])
    answers = iter([(Review(0, "t1-t2", (Remark(0, "lost", text),)), None)])
    monkeypatch.setattr(jobs, "review", lambda *_question: next(answers))
    address = f"/attempts/{guest.play(guest.start('fan'), 'resign')['id']}/review"
    asked = [{}, {"X-Indexes": "da"}, {"X-Language": "da"}]
    assert [guest.get(address, headers=headers).json()["remarks"][0]["text"] for headers in asked] == [
        "Q♥ lies there already",
        "D♥ lies there already",
        "D♥ ligger der allerede",
    ]


def test_a_kept_review_of_another_edition_is_worked_out_anew(guest, monkeypatch):
    address = f"/attempts/{guest.play(guest.start('fan'), 'resign')['id']}/review"
    fresh = guest.get(address).json()
    KeptReview.objects.update(findings={"lost_at": 7, "remarks": []})
    assert guest.get(address).json() == fresh
    monkeypatch.setitem(reviews.INDEXES, "other", reviews.INDEXES["en"])
    assert guest.get(address, headers={"X-Indexes": "other"}).json() == fresh


def test_a_tip_and_a_review_of_calculation_give_the_plan_for_the_waste_cards(guest):
    _deal, log = recorded_game("calculation")
    played = guest.play(guest.start("calculation", "practice", number=RECORDED["calculation"]["number"]), *log[:20])
    tip = guest.post(f"/attempts/{played['id']}/tip", {"at": 20}).json()
    waiting = {card for name, cards in played["position"]["piles"].items() if name[0] != "f" for card in cards}
    assert set(tip["plan"]) == waiting != set()
    assert guest.get(f"/attempts/{guest.play(played, 'resign')['id']}/review").json()["plans"][20] == tip["plan"]


@pytest.mark.parametrize("at", [0, 3, 30])
def test_trying_again_opens_a_game_from_there_with_no_helps(guest, at):
    deal, log = recorded_game("calculation")
    played = guest.play(guest.start("calculation", "practice", number=RECORDED["calculation"]["number"]), *log[:30])
    response = retry(guest, guest.play(played, "resign"), at)
    again, there = response.json(), replay(deal, log[:at])
    assert (response.status_code, again["status"], again["score"]["helps"]) == (201, "playing", 0)
    assert (again["position"], again["log"]) == (there.position.to_json(), list(there.standing))


def test_a_daily_tried_again_is_unranked_and_leaves_the_board_alone(dailies):
    ada, log = Visitor().sign_up(), dailies["fan"].solution.split()
    again = retry(ada, ada.play(ada.start("fan"), *log[:-1], "resign"), len(log) - 1).json()
    assert (again["ranked"], ada.play(again, log[-1])["status"]) == (False, "won")
    assert ada.get(f"/leaderboards/fan/{again['day']}").json()["me"]["cards_up"] == 51


def test_there_is_no_trying_again_from_a_win_or_beyond_the_log(guest, dailies):
    won = guest.win(dailies["fan"])
    for at in (len(won["log"]), 10**30):
        assert refusal(retry(guest, won, at)) == (422, "invalid")


def test_erasing_keeps_only_an_accounts_ranked_games_of_closed_days(guest, dailies, time_machine):
    for visitor in (guest, Visitor().sign_up("ada")):
        visitor.play(visitor.start("fan"), "resign")
        visitor.start("fan", "practice", number=1)
    time_machine.move_to(dailies["fan"].closes_at)
    for player in {attempt.player for attempt in Attempt.objects.all()}:
        receivers.erase_attempts(player)
    assert list(Attempt.objects.values_list("player__username", "mode")) == [("ada", "daily")]
