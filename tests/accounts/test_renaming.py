from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import NameChange
from leaderboards.services import moderation
from tests.support.accounts import close, member, name_of, organiser, tables_holding, try_sign_in, try_sign_up
from tests.support.playing import PASSWORD, Visitor, make_daily

pytestmark = pytest.mark.django_db


def rename(visitor, name):
    return visitor.submit("/accounts/name/", name=name)


def let_days_pass(days):
    NameChange.objects.update(changed_at=F("changed_at") - timedelta(days=days))


def test_history_follows_a_new_name():
    daily, ada = make_daily("fan"), Visitor().sign_up("Ada")
    ada.win(daily)
    close(daily)
    rename(ada, "Åse-Marie")
    for path in (f"/leaderboards/fan/{daily.day}", "/seasons/fan/all"):
        assert [line["player"] for line in Visitor().get(path).json()["entries"]] == ["Åse-Marie"]
    assert ada.get("/me").json()["streak"] == 1
    assert Visitor().get("/players/Åse-Marie").status_code == 200
    assert Visitor().get("/players/Ada").status_code == 404


def test_the_new_name_signs_in_and_the_old_one_does_not():
    rename(Visitor().sign_up("Ada"), "Bea")
    assert try_sign_in(Visitor(), "Ada").status_code == 200
    assert name_of(Visitor().sign_in("Bea")) == "Bea"


def test_a_name_is_changed_once_a_month():
    ada = Visitor().sign_up("Ada")
    rename(ada, "Bea")
    let_days_pass(29)
    assert "You can change yours again on" in rename(ada, "Cia").text
    assert name_of(ada) == "Bea"
    let_days_pass(1)
    rename(ada, "Cia")
    assert name_of(ada) == "Cia"


def test_a_name_given_up_is_kept_from_others_for_a_month():
    rename(Visitor().sign_up("Ada"), "Bea")
    assert "is taken" in try_sign_up(Visitor(), "ADA").text
    let_days_pass(30)
    assert try_sign_up(Visitor(), "ADA").status_code == 302


@pytest.mark.parametrize(("name", "reason"), [("BEA", "is taken"), ("admin", "reserved"), ("Ada", "already")])
def test_a_refused_name_does_not_use_up_the_change(name, reason):
    Visitor().sign_up("Bea")
    ada = Visitor().sign_up("Ada")
    assert reason in rename(ada, name).text
    rename(ada, "ADA")
    assert name_of(ada) == "ADA"


def is_told(visitor):
    return "Staff have changed your name" in visitor.client.get("/").text


def test_one_whom_staff_rename_is_told_and_signs_in_by_the_old_name_until_then(dailies):
    staff, player = organiser().player, member("Rude").player
    for name in ("Player 7", "Player 8"):
        moderation.rename(player, staff, name=name)
    device = Visitor().sign_in("RUDE")
    assert name_of(device) == "Player 8"
    assert [is_told(device), is_told(device)] == [True, True]
    assert device.submit("/accounts/name/accept/", next="/en/fan/").url == "/en/fan/"
    assert not is_told(device)
    assert "is wrong" in try_sign_in(Visitor(), "Rude").text


@pytest.mark.parametrize("seen", [False, True])
def test_an_undone_renaming_is_news_only_to_one_who_saw_it(dailies, seen):
    staff, ada = organiser().player, member("Ada")
    decision = moderation.rename(ada.player, staff, name="Player 7")
    if seen:
        ada.submit("/accounts/name/accept/")
    moderation.undo(decision, staff)
    assert is_told(ada) == seen


def test_a_name_that_staff_removed_outlasts_the_account():
    rude = member("Rude")
    moderation.rename(rude.player, organiser().player, name="Player 7")
    rude.submit("/accounts/delete/", password=PASSWORD)
    assert tables_holding("rude") == []
    assert "is taken" in try_sign_up(Visitor(), "RUDE").text
    assert try_sign_up(Visitor(), "Player 7").status_code == 302
