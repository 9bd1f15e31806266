from datetime import timedelta

import pytest
from django.db.models import F

from accounts.models import NameChange
from tests.support.accounts import close, name_of, try_sign_in, try_sign_up
from tests.support.playing import Visitor, make_daily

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
