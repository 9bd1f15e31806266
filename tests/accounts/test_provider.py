import pytest

from accounts.models import Player
from tests.support.accounts import member, name_of, reauthenticate, tables_holding
from tests.support.playing import Visitor
from tests.support.provider import come_back_address, through_provider

pytestmark = pytest.mark.django_db


def sign_up_through_provider(name):
    visitor = Visitor()
    assert through_provider(visitor).url == "/accounts/3rdparty/signup/"
    return visitor, visitor.submit("/accounts/3rdparty/signup/", username=name, email="ada@example.org")


def test_without_the_settings_there_is_no_provider():
    visitor = Visitor()
    assert "Continue with" not in visitor.client.get("/accounts/login/").text
    assert visitor.submit("/accounts/oidc/sso/login/").status_code == 404


def test_the_settings_alone_put_the_provider_on_both_pages(provider, client):
    assert all("Continue with Office" in client.get(f"/accounts/{page}/").text for page in ("login", "signup"))


def test_a_newcomer_from_the_provider_chooses_a_name_by_our_rules(provider):
    Visitor().sign_up("Søren")
    assert "is taken" in sign_up_through_provider("SØREN")[1].text
    assert name_of(sign_up_through_provider("Åse")[0]) == "Åse"


def test_the_same_address_at_the_provider_does_not_open_an_account(provider):
    member("Ada", "ada@example.org")
    assert name_of(sign_up_through_provider("Other")[0]) == "Other"


def test_an_account_can_connect_the_provider_and_sign_in_by_it(provider):
    through_provider(reauthenticate(member("Ada")), process="connect")
    elsewhere = Visitor()
    through_provider(elsewhere)
    assert name_of(elsewhere) == "Ada"
    assert elsewhere.submit("/accounts/tokens/", label="Solver").url.startswith("/accounts/reauthenticate/")


def test_the_provider_is_no_way_round_an_invitation(provider, settings):
    settings.KABALE_SIGNUP = "invite"
    visitor = Visitor()
    assert "By invitation" in through_provider(visitor).text
    visitor.submit("/accounts/3rdparty/signup/", username="Ada")
    assert not Player.objects.exists()


def test_a_provider_that_is_down_gets_a_page_that_says_so(provider):
    visitor = Visitor()
    address = come_back_address(visitor)
    provider.stop()
    for response in (visitor.client.get(address), visitor.submit("/accounts/oidc/sso/login/")):
        assert response.status_code == 503
        assert "does not answer" in response.text


def test_an_account_without_a_password_is_deleted_by_typing_its_name(provider):
    ada, _response = sign_up_through_provider("Adalbjørg")
    assert "not your name" in ada.submit("/accounts/delete/", name="Bea").text
    ada.submit("/accounts/delete/", name="adalbjørg")
    assert tables_holding("Adalbjørg") == tables_holding("ada@example.org") == []
