from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Invitation, Player
from accounts.services import invitations
from accounts.tasks import sweep
from tests.support.accounts import (
    add_authenticator_app,
    choose_password,
    member,
    name_of,
    organiser,
    reauthenticate,
    secret_on,
    tables_holding,
    try_sign_up,
)
from tests.support.playing import PASSWORD, Visitor

pytestmark = pytest.mark.django_db


@pytest.fixture
def olga(settings):
    settings.KABALE_SIGNUP = "invite"
    return organiser()


def invitation_from(staff, places=1):
    return urlsplit(secret_on(staff.submit("/accounts/organiser/", label="The office", places=places))).path


def following(path):
    visitor = Visitor()
    assert visitor.client.get(path).url == "/accounts/signup/"
    return visitor


def printed_by(*command):
    call_command(*command, stdout=(printed := StringIO()))
    return printed.getvalue().strip()


def ask_for_link(staff, name, **more):
    return reauthenticate(staff).submit("/accounts/organiser/reset-link/", name=name, **more)


@pytest.mark.parametrize("mode", ["open", "invite"])
def test_the_first_link_creates_the_organiser_once(settings, mode):
    settings.KABALE_SIGNUP = mode
    earlier, link = invitations.organiser_path(), invitations.organiser_path()
    first, second = following(link), following(link)
    assert try_sign_up(first, "Olga").url == "/accounts/organiser/"
    try_sign_up(second, "Other")
    assert [player.username for player in Player.objects.filter(is_superuser=True, is_staff=True)] == ["Olga"]
    assert Visitor().client.get(link).status_code == Visitor().client.get(earlier).status_code == 410
    assert invitations.organiser_path() is None


def test_one_who_signed_up_first_can_take_the_organisers_link():
    ada, link = member("Ada"), printed_by("organiser_link")
    assert "Make Ada the organiser" in ada.client.get(link).text
    assert not ada.player.is_staff
    ada.submit(link)
    assert ada.player.is_superuser
    assert not Invitation.objects.exists()


def test_without_an_invitation_nobody_signs_up(olga):
    assert "By invitation" in try_sign_up(Visitor(), "Ada").text
    assert Player.objects.named("Ada") is None


def test_an_invitation_admits_as_many_as_it_has_places_and_makes_no_staff(olga):
    link = invitation_from(olga, places=2)
    assert tables_holding(link.split("/")[-2]) == []
    visitors = {name: following(link) for name in ("Ada", "Bea", "Cia")}
    olga.submit(link)
    for name, visitor in visitors.items():
        try_sign_up(visitor, name)
    assert [name_of(visitor) for visitor in visitors.values()] == ["Ada", "Bea", None]
    assert Player.objects.filter(is_staff=True).count() == 1


def test_a_refused_form_spends_no_place(olga):
    visitor = following(invitation_from(olga))
    assert "is taken" in try_sign_up(visitor, "olga").text
    assert name_of(visitor.sign_up("Ada")) == "Ada"


def test_an_invitation_ends_when_withdrawn_or_after_fourteen_days(olga, time_machine):
    withdrawn, kept = invitation_from(olga), invitation_from(olga)
    olga.submit(f"/accounts/organiser/invitations/{Invitation.objects.earliest('pk').pk}/withdraw/")
    assert [Visitor().client.get(link).status_code for link in (withdrawn, kept)] == [410, 302]
    time_machine.move_to(timezone.now() + timedelta(days=14, minutes=1))
    assert "has run out" in Visitor().client.get(kept).text
    sweep()
    assert not Invitation.objects.exists()


def test_the_organiser_can_close_a_members_account_but_not_delete_its_row(olga):
    ada = member("Ada")
    olga.submit(f"/admin/accounts/player/{ada.player.pk}/change/")
    assert ada.get("/daily").status_code == 401
    assert olga.submit(f"/admin/accounts/player/{ada.player.pk}/delete/", post="yes").status_code == 403


def test_staff_moderate_and_close_accounts_but_make_no_staff_and_cannot_close_the_organisers():
    olga, ada, stine = organiser().player, member("Ada").player, member("Stine", is_staff=True)
    assert stine.client.get("/admin/leaderboards/result/").status_code == 200
    for player in (olga, ada):
        stine.submit(f"/admin/accounts/player/{player.pk}/change/", is_staff="on", is_superuser="on")
        player.refresh_from_db()
    assert (olga.is_active, ada.is_active, ada.is_staff, ada.is_superuser) == (True, False, False, False)


@pytest.mark.parametrize("given_up", ["is_active", "is_staff", "is_superuser"])
def test_the_only_organiser_cannot_step_down_until_there_is_another(given_up):
    olga = organiser()
    page = f"/admin/accounts/player/{olga.player.pk}/change/"
    kept = dict.fromkeys({"is_active", "is_staff", "is_superuser"} - {given_up}, "on")
    assert "the only organiser" in olga.submit(page, **kept).text
    assert getattr(Player.objects.named("Olga"), given_up)
    organiser("Otto")
    olga.submit(page, **kept)
    assert not getattr(Player.objects.named("Olga"), given_up)


def test_the_only_organiser_is_warned_before_deleting_the_account():
    olga = organiser()
    assert "the only organiser" in olga.submit("/accounts/delete/", password=PASSWORD).text
    assert name_of(olga) == "Olga"
    olga.submit("/accounts/delete/", password=PASSWORD, abandon="on")
    assert Player.objects.named("Olga") is None


def test_staff_can_make_a_one_time_reset_link_and_it_is_logged():
    member("Søren")
    link = secret_on(ask_for_link(member("Stine", is_staff=True), "SØREN"))
    choose_password(visitor := Visitor(), link)
    assert name_of(visitor) == "Søren"
    assert "no longer works" in choose_password(Visitor(), link).text
    assert [(entry.user.username, entry.object_repr) for entry in LogEntry.objects.all()] == [("Stine", "Søren")]


@pytest.mark.parametrize(("more", "signed_in_as"), [({}, None), ({"remove_second_factors": "on"}, "Ada")])
def test_staff_remove_a_lost_second_factor_only_when_they_say_so(more, signed_in_as):
    add_authenticator_app(member("Ada").player)
    choose_password(visitor := Visitor(), secret_on(ask_for_link(organiser(), "Ada", **more)))
    assert name_of(visitor) == signed_in_as


def test_staff_cannot_let_themselves_into_the_organisers_account():
    organiser("Olga")
    assert "Only the organiser" in ask_for_link(member("Stine", is_staff=True), "Olga").text


def test_the_operator_can_let_the_organiser_back_in():
    add_authenticator_app(organiser("Olga").player)
    choose_password(visitor := Visitor(), printed_by("reset_link", "olga", "--remove-second-factors"))
    assert name_of(visitor) == "Olga"
    with pytest.raises(CommandError, match="Nobody is named"):
        printed_by("reset_link", "Nobody")
