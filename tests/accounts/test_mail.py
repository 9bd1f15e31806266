from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.utils import timezone

from accounts.models import Letter
from accounts.services import outbox
from accounts.tasks import sweep
from tests.support.accounts import choose_password, link_in, member, name_of, reauthenticate, try_sign_up
from tests.support.playing import Visitor

pytestmark = pytest.mark.django_db


def ask_for_reset(address, visitor=None):
    return (visitor or Visitor()).submit("/accounts/password/reset/", email=address)


def confirm(visitor, mail):
    visitor.submit(urlsplit(link_in(mail)).path)


def recipients(mails):
    return [mail["To"] for mail in mails]


def test_an_address_is_confirmed_by_the_link_in_a_mail(mail_server, settings):
    settings.KABALE_SITE_NAME = "Læseklubben"
    visitor = Visitor()
    try_sign_up(visitor, "O'Neill", "neill@example.org")
    [mail] = mail_server.deliver()
    assert mail["Subject"] == "Læseklubben: Confirm your e-mail address"
    assert "The player O'Neill" in mail.get_content()
    assert "Not confirmed yet" in visitor.client.get("/accounts/").text
    confirm(visitor, mail)
    assert "Not confirmed yet" not in visitor.client.get("/accounts/").text


def test_the_old_address_holds_until_the_new_is_confirmed_and_is_then_told(mail_server):
    ada = reauthenticate(member("Ada", "old@example.org"))
    ada.submit("/accounts/email/", email="new@example.org", action_add="")
    [mail] = mail_server.deliver()
    assert ada.player.email == "old@example.org"
    confirm(ada, mail)
    assert ada.player.email == "new@example.org"
    assert recipients(mail_server.deliver()) == ["old@example.org"]


def test_a_removed_address_is_gone(mail_server):
    ada = reauthenticate(member("Ada", "ada@example.org"))
    ada.submit("/accounts/email/", email="ada@example.org", action_remove="")
    assert (ada.player.email, ada.player.emailaddress_set.count()) == ("", 0)


def test_a_family_can_share_an_address(mail_server):
    member("Ada", "family@example.org")
    try_sign_up(bea := Visitor(), "Bea", "family@example.org")
    confirm(bea, *mail_server.deliver())
    ask_for_reset("family@example.org")
    assert sorted(mail.get_content()[:10] for mail in mail_server.deliver()) == ["Hello Ada,", "Hello Bea,"]


def test_a_reset_link_works_once_and_signs_the_other_devices_out(mail_server):
    old, new, late = member("Ada", "ada@example.org"), Visitor(), Visitor()
    ask_for_reset("ADA@example.org")
    link = link_in(*mail_server.deliver())
    choose_password(new, link)
    assert "no longer works" in choose_password(late, link).text
    assert [name_of(device) for device in (old, new, late)] == [None, "Ada", None]


def test_a_reset_link_runs_out_after_three_days(mail_server, time_machine):
    member("Ada", "ada@example.org")
    ask_for_reset("ada@example.org")
    link = link_in(*mail_server.deliver())
    time_machine.move_to(timezone.now() + timedelta(days=3, hours=2))
    assert "no longer works" in choose_password(Visitor(), link).text


def test_links_lead_to_the_sites_own_address_whatever_host_was_asked(mail_server, settings):
    settings.ALLOWED_HOSTS = ["*"]
    member("Ada", "ada@example.org")
    visitor = Visitor(headers={"Host": "elsewhere.example"})
    ask_for_reset("ada@example.org", visitor)
    assert mail_server.deliver() == []
    settings.KABALE_SITE_URL = "https://kabale.example"
    ask_for_reset("ada@example.org", visitor)
    assert link_in(*mail_server.deliver()).startswith("https://kabale.example/accounts/")


def test_with_no_mail_set_up_the_reset_page_says_to_ask_the_organiser(client, settings):
    settings.KABALE_CONTACT = "olga@example.org"
    page = client.get("/accounts/password/reset/").text
    assert "Ask the organiser" in page
    assert "mailto:olga@example.org" in page
    assert 'name="email"' not in page
    assert try_sign_up(Visitor(), "Ada", "ada@example.org").status_code == 302
    assert not Letter.objects.exists()


def test_mail_waits_out_a_week_without_a_mail_server_and_goes_once(mail_server, time_machine):
    mail_server.stop()
    time_machine.move_to(timezone.now())
    for address in ("ada@example.org", "bea@example.org"):
        assert ask_for_reset(address).status_code == 302
    for _day in range(7):
        assert mail_server.deliver() == []
        time_machine.shift(timedelta(days=1))
        sweep()
    mail_server.start()
    assert sorted(recipients(mail_server.deliver())) == ["ada@example.org", "bea@example.org"]
    assert not Letter.objects.exists()


def test_a_full_mailbox_is_tried_again_an_unknown_one_is_not_and_neither_holds_up_the_rest(mail_server, time_machine):
    mail_server.refusals = {"full@example.org": "452 4.2.2 Full", "nobody@example.org": "550 5.1.1 Unknown"}
    for address in [*mail_server.refusals, "ada@example.org"]:
        outbox.post(address, "Hello", "Hello")
    assert recipients(mail_server.deliver()) == ["ada@example.org"]
    mail_server.refusals = {}
    assert mail_server.deliver() == []
    time_machine.move_to(timezone.now() + timedelta(minutes=1))
    assert recipients(mail_server.deliver()) == ["full@example.org"]


def test_a_second_worker_leaves_a_letter_that_is_being_sent_alone(mail_server, monkeypatch):
    compose = outbox._message

    def compose_while_another_worker_runs(letter):
        monkeypatch.setattr(outbox, "_message", compose)
        outbox.send_due()
        return compose(letter)

    monkeypatch.setattr(outbox, "_message", compose_while_another_worker_runs)
    for address in ("ada@example.org", "bea@example.org"):
        outbox.post(address, "Hello", "Hello")
    assert sorted(recipients(mail_server.deliver())) == ["ada@example.org", "bea@example.org"]


def test_mail_that_nobody_takes_is_given_up_after_thirty_days(time_machine):
    outbox.post("ada@example.org", "Hello", "Hello")
    time_machine.move_to(timezone.now() + timedelta(days=30, minutes=1))
    sweep()
    assert not Letter.objects.exists()
