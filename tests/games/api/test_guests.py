from games.models import Attempt
from tests.support.playing import Visitor, refusal, took_a_while


def board(visitor, daily):
    return visitor.get(f"/leaderboards/{daily.game}/{daily.day}").json()


def test_a_guest_who_wins_and_then_signs_up_is_on_the_board(guest, dailies):
    won = guest.win(dailies["fan"])
    before = board(guest, dailies["fan"])
    assert (before["entries"], before["me"]["rank"]) == ([], 1)
    guest.sign_up("ada")
    [line] = board(Visitor(), dailies["fan"])["entries"]
    assert (line["player"], line["net"], line["time_ms"]) == ("ada", 52, won["score"]["time_ms"])
    assert guest.reload(won) == won


def test_a_game_goes_on_across_signing_up(guest, dailies):
    log = dailies["fan"].solution.split()
    attempt = guest.play(took_a_while(guest.start("fan")), *log[:10])
    assert guest.sign_up().play(attempt, *log[10:])["status"] == "won"
    assert board(guest, dailies["fan"])["total"] == 1


def test_the_accounts_own_try_stands_and_the_guests_may_not_coach_it(guest, dailies):
    ada = Visitor().sign_up()
    own, rehearsal = ada.start("fan"), guest.win(dailies["fan"])
    guest.sign_in(ada.name)
    assert (guest.reload(rehearsal)["ranked"], guest.start("fan")["id"]) == (False, own["id"])
    assert board(ada, dailies["fan"])["entries"] == []
    assert refusal(guest.get(f"/attempts/{rehearsal['id']}/review")) == (409, "day_open")
    assert Attempt.objects.count() == 2
