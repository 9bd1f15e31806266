from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.links import reset_path
from accounts.models import Player, Session
from accounts.tasks import sweep
from games.engine.moves import read_log
from games.models import Attempt
from tests.support.accounts import add_authenticator_app, choose_password, code_from_app, name_of, try_sign_in
from tests.support.playing import Visitor, make_daily, took_a_while
from tests.support.provider import through_provider

pytestmark = pytest.mark.django_db


def by_signing_up(guest, request):
    guest.sign_up("Ada")


def by_password(guest, request):
    Visitor().sign_up("Ada")
    guest.sign_in("Ada")


def by_authenticator_code(guest, request):
    secret, _codes = add_authenticator_app(Visitor().sign_up("Ada").player)
    try_sign_in(guest, "Ada")
    guest.submit("/accounts/2fa/authenticate/", code=code_from_app(secret))


def by_recovery_code(guest, request):
    _secret, codes = add_authenticator_app(Visitor().sign_up("Ada").player)
    try_sign_in(guest, "Ada")
    guest.submit("/accounts/2fa/authenticate/", code=codes[0])


def by_reset_link(guest, request):
    choose_password(guest, reset_path(Visitor().sign_up("Ada").player))


def by_signing_up_at_the_provider(guest, request):
    request.getfixturevalue("provider")
    through_provider(guest)
    guest.submit("/accounts/3rdparty/signup/", username="Ada", email="")


def by_the_provider(guest, request):
    by_signing_up_at_the_provider(Visitor(), request)
    through_provider(guest)


@pytest.mark.parametrize(
    "sign_in",
    [
        by_signing_up,
        by_password,
        by_authenticator_code,
        by_recovery_code,
        by_reset_link,
        by_signing_up_at_the_provider,
        by_the_provider,
    ],
)
def test_a_guests_games_and_streak_carry_over_in_mid_game(request, sign_in):
    fan, clock, guest = make_daily("fan"), make_daily("grandfathers-clock"), Visitor()
    won, solution = guest.win(clock), read_log(fan.solution)
    begun = guest.play(took_a_while(guest.start("fan")), *solution[:3])
    guest.client.get("/language/da/")

    sign_in(guest, request)

    assert (name_of(guest), guest.get("/me").json()["streak"]) == ("Ada", 1)
    assert guest.get("/me/options").json() == {"options": {"language": "da"}}
    assert guest.reload(won)["status"] == guest.play(begun, *solution[3:])["status"] == "won"
    for daily in (fan, clock):
        board = guest.get(f"/leaderboards/{daily.game}/{daily.day}").json()
        assert [line["player"] for line in board["entries"]] == ["Ada"]
    assert not Player.objects.filter(guest_id__isnull=False)


def test_a_password_alone_carries_nothing_to_an_account_with_a_second_factor():
    make_daily("fan")
    ada, guest = Visitor().sign_up("Ada").player, Visitor()
    add_authenticator_app(ada)
    attempt = guest.start("fan")
    try_sign_in(guest, "Ada")
    guest.submit("/accounts/2fa/authenticate/", code="wrong")
    guest.submit("/accounts/logout/")
    assert not ada.attempts.exists()
    assert guest.start("fan")["id"] == attempt["id"]


@pytest.mark.parametrize("first_try", [(), ("resign",)], ids=["still open", "given up"])
@pytest.mark.parametrize("moves_as_guest", [3, None], ids=["in mid-game", "after winning"])
def test_signing_in_gives_no_second_ranked_try(first_try, moves_as_guest):
    daily, ada, guest = make_daily("fan"), Visitor().sign_up("Ada"), Visitor()
    own, solution = ada.play(ada.start("fan"), *first_try), read_log(daily.solution)
    second = guest.play(guest.start("fan"), *solution[:moves_as_guest])

    guest.sign_in("Ada")

    assert guest.play(second, *solution[len(second["log"]) :])["status"] == "won"
    assert guest.start("fan")["id"] == own["id"]
    assert 52 not in [line["cards_up"] for line in guest.get(f"/leaderboards/fan/{daily.day}").json()["entries"]]
    assert guest.get("/me").json()["streak"] == 0


def test_the_guests_old_cookie_does_not_lead_to_the_account():
    make_daily("fan")
    guest, copy = Visitor(), Visitor()
    attempt = guest.start("fan")
    copy.client.cookies["guest"] = guest.client.cookies["guest"].value
    assert copy.get(f"/attempts/{attempt['id']}").status_code == 200
    guest.sign_up()
    assert copy.get(f"/attempts/{attempt['id']}").status_code == 404


def test_a_guests_cookie_counts_only_with_its_signature():
    make_daily("fan")
    guest = Visitor()
    attempt = guest.start("fan")
    guest.client.cookies["guest"] = guest.client.cookies["guest"].value.partition(":")[0]
    assert guest.get(f"/attempts/{attempt['id']}").status_code == 404


def be_away(days):
    Player.objects.update(last_seen=timezone.now() - timedelta(days=days))


@pytest.mark.parametrize(("days", "guests_left"), [(89, 1), (91, 0)])
def test_idle_guests_are_swept_away_with_their_games_and_accounts_are_not(days, guests_left):
    daily = make_daily("fan")
    Visitor().win(daily)
    Visitor().sign_up("Ada").win(daily)
    be_away(days)
    sweep()
    assert Player.objects.count() == Attempt.objects.count() == 1 + guests_left
    assert Player.objects.named("Ada")


def test_a_guest_who_comes_back_is_kept_and_gets_another_year_of_cookie():
    make_daily("fan")
    guest = Visitor()
    attempt = guest.start("fan")
    be_away(95)
    assert guest.get(f"/attempts/{attempt['id']}").cookies["guest"]["max-age"] == 365 * 24 * 3600
    sweep()
    assert guest.reload(attempt)["id"] == attempt["id"]


def test_a_sign_in_that_was_only_begun_is_swept_after_a_day(time_machine):
    Visitor().client.get(reset_path(Player.objects.create_user("Ada")))
    assert Session.objects.count() == 1
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    sweep()
    assert Session.objects.count() == 0
