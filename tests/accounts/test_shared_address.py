"""A family with one mailbox."""

import pytest

from tests.support.accounts import choose_password, link_in, member, name_of, try_sign_up
from tests.support.playing import Visitor

pytestmark = pytest.mark.django_db
HOME = "home@example.org"


def send_again(visitor):
    return visitor.client.get(visitor.submit("/accounts/email/", email=HOME, action_send="").url).text


def test_each_account_gets_a_reset_mail_whether_or_not_it_has_confirmed_the_address(mail_server):
    member("Ada", HOME)
    try_sign_up(Visitor(), "Bea", HOME)
    mail_server.deliver()
    Visitor().submit("/accounts/password/reset/", email=HOME.upper())
    visitors = {link_in(mail): Visitor() for mail in mail_server.deliver()}
    for link, visitor in visitors.items():
        choose_password(visitor, link)
    assert sorted(map(name_of, visitors.values())) == ["Ada", "Bea"]


def test_a_confirmation_is_sent_or_the_page_says_why_not(mail_server, settings, monkeypatch):
    settings.ACCOUNT_RATE_LIMITS = settings.SIGN_IN_LIMITS
    monkeypatch.setattr("accounts.adapters.CONFIRMATIONS_AN_HOUR", 3)
    try_sign_up(Visitor(), "Ada", HOME)
    try_sign_up(bea := Visitor(), "Bea", HOME)
    assert "on its way" in send_again(bea)
    assert len(mail_server.deliver()) == 3
    page = send_again(bea)
    assert "none was sent now" in page
    assert "on its way" not in page
    assert mail_server.deliver() == []


def test_a_site_without_mail_does_not_claim_to_have_sent_any():
    ada = member("Ada")
    assert "on its way" not in ada.client.get(ada.submit("/accounts/email/", email=HOME, action_add="").url).text
