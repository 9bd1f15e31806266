import base64
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
import time_machine
from django.contrib.admin.models import LogEntry
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.links import reset_path
from accounts.models import Invitation, Player, Token
from accounts.services.invitations import invite
from accounts.services.tokens import MOST_TOKENS, issue_token
from games.engine.moves import read_log
from hosting import act_once
from leaderboards.leagues.models import League
from races.models import Race
from tests.support.accounts import NEW_PASSWORD, member, name_of, organiser, reauthenticate, secret_on
from tests.support.forms import Form
from tests.support.playing import PASSWORD, Visitor, requests_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def olga(settings):
    settings.KABALE_SIGNUP = "invite"
    return organiser()


def sign_up_form(visitor, page="/accounts/signup/"):
    return Form(visitor, page, username="Ada", password1=PASSWORD, password2=PASSWORD)


def invitation_form(staff):
    return Form(staff, "/accounts/organiser/", label="The office", places=1)


def token_form(visitor):
    return Form(reauthenticate(visitor), "/accounts/tokens/", label="Solver")


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


def test_a_double_tap_on_sign_up_leaves_the_player_signed_in_with_their_win(dailies):
    guest = Visitor()
    attempt = guest.start("fan")
    for moves in requests_for(read_log(dailies["fan"].solution)):
        attempt = guest.post(f"/attempts/{attempt['id']}/moves", {"at": len(attempt["log"]), "moves": moves}).json()
    sign_up_form(guest).double_tap()
    assert name_of(guest) == "Ada"
    assert guest.get(f"/attempts/{attempt['id']}").json()["status"] == "won"
    assert Player.objects.count() == 1


def test_a_second_tap_may_come_with_the_cookies_of_the_first_answer():
    form = sign_up_form(guest := Visitor())
    assert form.send()["Location"] == form.send()["Location"]
    assert name_of(guest) == "Ada"


def test_a_double_tap_spends_one_place_of_an_invitation(settings):
    settings.KABALE_SIGNUP = "invite"
    sign_up_form(guest := Visitor(), invite("For Ada", 1)).double_tap()
    assert name_of(guest) == "Ada"


def test_a_double_tap_on_a_new_password_signs_in():
    link, visitor = reset_path(member("Ada").player), Visitor()
    Form(visitor, link, password1=NEW_PASSWORD, password2=NEW_PASSWORD).double_tap()
    assert name_of(visitor) == "Ada"


def test_a_double_tap_makes_one_league():
    answer = Form(member("Ada"), "/leagues/", name="Ours").double_tap()
    assert answer["Location"] == f"/leagues/{League.objects.get().pk}/"


def test_double_taps_make_one_lobby_and_seat_no_ghost():
    host, guest = Visitor(), Visitor()
    for newcomer in (host, guest):
        newcomer.client.cookies.clear()
    lobby = Form(host, "/races/", "/races/new/", game="fan").double_tap()["Location"]
    Form(guest, lobby, f"{lobby}join/").double_tap()
    assert Race.objects.get().racers.count() == Player.objects.count() == 2
    assert "Start the race" in host.client.get(lobby).text
    assert "Waiting for the host" in guest.client.get(lobby).text


def test_the_admins_forms_act_once_too():
    form = Form(organiser(), f"/admin/accounts/player/{member('Ada').player.pk}/change/", is_active="on", is_staff="on")
    assert form.double_tap()["Location"] == "/admin/accounts/player/"
    assert LogEntry.objects.count() == 1


@pytest.mark.parametrize(("form_of", "model"), [(invitation_form, Invitation), (token_form, Token)])
def test_a_reload_shows_the_same_secret_and_later_none(olga, form_of, model):
    form = form_of(olga)
    secret = secret_on(form.send())
    assert secret_on(form.send()) == secret
    with later(seconds=act_once.ANSWER_SECONDS + 1):
        page = olga.client.get(form.send().url).text
    assert "You had already sent that form" in page
    assert secret not in page
    assert model.objects.count() == 1


def test_a_reload_after_another_tabs_form_makes_nothing(olga):
    form = invitation_form(olga)
    form.send()
    Form(olga, "/leagues/", name="Ours").send()
    assert form.send().url == "/accounts/organiser/"
    assert Invitation.objects.count() == 1


def test_other_words_or_a_page_drawn_anew_are_a_new_form(olga):
    form = invitation_form(olga)
    answers = [form.send(), form.send(label="The choir"), invitation_form(olga).send()]
    assert len(set(map(secret_on, answers))) == Invitation.objects.count() == 3


def test_another_file_is_a_new_form(olga):
    form = invitation_form(olga)
    for content in (b"one", b"one", b"two"):
        form.send(file=SimpleUploadedFile("list.txt", content))
    assert Invitation.objects.count() == 2


def test_a_player_can_go_back_and_change_their_mind_twice():
    form = Form(ada := member("Ada"), "/accounts/", "/accounts/visibility/")
    switch = next(iter(ada.client.get("/accounts/").context["form"].fields))
    seen = []
    for changes in ({switch: "on"}, {}, {switch: "on"}):
        form.send(**changes)
        seen.append(getattr(ada.player, switch))
    assert seen == [True, False, True]


def test_a_corrected_form_is_taken():
    form = sign_up_form(guest := Visitor())
    assert form.send(password2="a slip").status_code == 200
    form.send()
    assert name_of(guest) == "Ada"


def test_a_refused_form_is_judged_again():
    form = token_form(ada := member("Ada"))
    for _token in range(MOST_TOKENS):
        issue_token(ada.player, "Old")
    assert "Revoke one first" in form.send().text
    Token.objects.first().delete()
    assert secret_on(form.send())


@pytest.mark.parametrize("session", ["none", "their own"])
def test_a_stranger_with_the_page_and_its_csrf_cookie_gets_no_stored_answer(session):
    form = token_form(ada := member("Ada"))
    secret = secret_on(form.send())
    stranger = Visitor() if session == "none" else reauthenticate(member("Eve"))
    stranger.client.cookies["csrftoken"] = ada.client.cookies["csrftoken"].value
    answer = stranger.client.post(form.action, form.fields)
    assert secret not in answer.text
    assert name_of(stranger) != "Ada"


def test_the_next_person_at_the_device_cannot_send_the_sign_in_again():
    member("Ada")
    form = Form(device := Visitor(), "/accounts/login/", login="Ada", password=PASSWORD)
    form.send()
    device.submit("/accounts/logout/")
    assert form.send().status_code == 403
    assert name_of(device) is None


def test_the_cache_holds_no_secret_that_can_be_read(olga):
    form = invitation_form(olga)
    secret = urlsplit(secret_on(form.send())).path.encode()
    names = [name.split(":", 2)[2] for name in cache._cache if ":form:" in name]
    [answer] = [cache.get(name) for name in names if name.startswith("form:answer:")]
    assert secret not in answer + base64.urlsafe_b64decode(answer)


def test_a_repeat_that_waits_too_long_is_told_so_and_does_nothing(olga, monkeypatch):
    form, real, repeats = invitation_form(olga), invite, []

    def slow_invite(**details):
        repeats.append(form.send_and_drop())
        return real(**details)

    monkeypatch.setattr(act_once, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr("accounts.services.invitations.invite", slow_invite)
    assert secret_on(form.send())
    assert [(repeat.status_code, repeat["Retry-After"]) for repeat in repeats] == [(503, "5")]
    assert Invitation.objects.count() == 1
