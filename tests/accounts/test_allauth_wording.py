"""Our catalog is checked with the others. These are the strings that allauth brings to our pages and mails."""

import ast
import re
from pathlib import Path

import allauth
from allauth.account.adapter import get_adapter
from allauth.mfa.adapter import get_adapter as get_mfa_adapter
from allauth.socialaccount.adapter import get_adapter as get_provider_adapter
from django.template.loader import get_template
from django.utils import translation
from django.utils.translation.template import templatize

from tests.support.accounts import try_sign_up
from tests.support.playing import Visitor

TEMPLATES = Path(allauth.__file__).parent / "templates"
TURNED_OFF = re.compile(
    r"phone|_code[_.]|code_sent|by_passkey|webauthn/signup|trust|already_exists|verified_email_required|warn_no_email"
    r"|account/email\.html|login_redirect|email_confirm_(subject|message)|/snippets/(already|login|provider)"
    r"|(totp|webauthn|recovery_codes)/base|cannot_delete_primary|primary_email|email_confirmation_failed"
)
STRING = r"""u?'(?:[^'\\]|\\.)*'|u?"(?:[^"\\]|\\.)*\""""
CALL = re.compile(rf"\b(gettext|ngettext|pgettext)\(((?:{STRING}|, )+?)(?:, count)?\)")


def allauth_strings():
    for path in sorted(TEMPLATES.glob("*/**/*.*")):
        name = str(path.relative_to(TEMPLATES))
        used = name.startswith(("account/", "mfa/", "socialaccount/", "usersessions/")) and not TURNED_OFF.search(name)
        if used and get_template(name).origin.name == str(path):
            for function, arguments in CALL.findall(templatize(path.read_text())):
                yield function, ast.literal_eval(f"({arguments},)")


def test_allauths_pages_and_mails_are_all_in_danish():
    strings = list(allauth_strings())
    assert len(strings) > 40
    with translation.override("da"):
        said = {
            getattr(translation, function)(*arguments, *([2] if function == "ngettext" else [])): arguments[-1]
            for function, arguments in strings
        }
    assert [english for danish, english in said.items() if danish == english] == []
    assert [danish for danish in said if re.search(r"(?i)(?<![(_])email|password|autentificer", danish)] == []


def test_allauths_english_headings_and_subjects_have_one_capital_like_ours():
    with translation.override("en"):
        said = [translation.gettext(*arguments) for function, arguments in allauth_strings() if function == "gettext"]
    assert "Change password" in said
    assert [english for english in said if re.match(r"[A-Z]\w+ [A-Z][a-z]", english)] == []


def test_allauths_errors_are_all_in_danish():
    for adapter in (get_adapter(), get_mfa_adapter(), get_provider_adapter()):
        english = {code: str(message) for code, message in adapter.error_messages.items() if "phone" not in code}
        with translation.override("da"):
            assert [message for code, message in english.items() if adapter.error_messages[code] == message] == []


def test_a_mail_is_in_the_language_of_the_page(db, mail_server):
    try_sign_up(Visitor(headers={"Accept-Language": "da"}), "Søren", "soren@example.org")
    [mail] = mail_server.deliver()
    assert mail["Subject"] == "Kabale: Bekræft din e-mailadresse"
    assert "Søren" in mail.get_content()
