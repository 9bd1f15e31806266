import unicodedata
from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import KEY_LENGTH, Player
from accounts.names import clean_name, name_key
from tests.support.accounts import SAME_NAMES, name_of, try_sign_in, try_sign_up
from tests.support.playing import Visitor


@pytest.mark.parametrize(
    "name", ["Søren", "Åse-Marie", "Bo", "x" * 24, "Anne B. Holm", "O'Neill", "2pac", "Мария", "山田たろう", "प्रिया"]
)
def test_a_good_name_is_kept_as_typed(name):
    assert clean_name(name) == name


def test_an_accent_typed_apart_counts_with_its_letter():
    assert clean_name("A\u030a" * 24) == "Å" * 24


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("A", "length"),
        ("x" * 25, "length"),
        ("Sø\u200bren", "invisible"),
        ("\u202eneros", "invisible"),
        ("Ada\u3164", "invisible"),
        ("Ad\ufe0fa", "invisible"),
        ("Ad\na", "invisible"),
        ("Pеter", "mixed_scripts"),
        ("Οle", "mixed_scripts"),
        ("ADMIN", "reserved"),
        ("a.d-min", "reserved"),
        ("Gæst", "reserved"),
        ("Slettet spiller", "reserved"),
        ("<b>Ada", "character"),
        ("a/b", "character"),
        ("ada@example.org", "character"),
        ("-ada", "signs"),
        ("..", "signs"),
        ("a  b", "signs"),
        ("ax\u0301\u0302\u0303\u0304", "accents"),
    ],
)
def test_a_bad_name_is_refused_with_its_reason(name, reason):
    with pytest.raises(ValidationError) as refusal:
        clean_name(name)
    assert refusal.value.code == reason


def test_the_clubs_own_name_is_reserved(settings):
    settings.KABALE_SITE_NAME = "Fredags Kabale"
    with pytest.raises(ValidationError, match="reserved"):
        clean_name("fredags-kabale")


@given(st.text(st.characters(categories=["L", "M", "Nd", "Zs"], max_codepoint=0x2200), min_size=2, max_size=5))
def test_an_accepted_name_has_one_key_in_every_unicode_form(typed):
    with suppress(ValidationError):
        name = clean_name(typed)
        forms = [unicodedata.normalize(form, name) for form in ("NFC", "NFD", "NFKD")]
        assert {name_key(form) for form in [*forms, name.casefold()]} == {name_key(name)}


def test_the_name_that_grows_most_when_folded_fits_its_column():
    growth = max(
        len(name_key(letter)) for letter in map(chr, range(0x2200)) if unicodedata.is_normalized("NFKC", letter)
    )
    assert 24 * growth <= KEY_LENGTH


@pytest.mark.parametrize(("first", "second"), SAME_NAMES)
def test_a_name_is_taken_in_every_spelling_and_signs_in_by_each(db, first, second):
    Visitor().sign_up(first)
    other = Visitor()
    assert "is taken" in try_sign_up(other, second).text
    try_sign_in(other, second)
    assert name_of(other) == first


def test_names_that_differ_by_a_danish_letter_are_different(db):
    assert [name_of(Visitor().sign_up(name)) for name in ("Søren", "Soren", "Åse", "Ase")] == [
        *("Søren", "Soren", "Åse", "Ase")
    ]


def test_the_database_itself_refuses_a_second_spelling(db):
    Player.objects.create_user("Søren")
    with pytest.raises(IntegrityError):
        Player.objects.bulk_create([Player(username="SØREN")])


def test_the_form_names_the_invisible_character_in_the_players_language(db):
    page = try_sign_up(Visitor(headers={"Accept-Language": "da"}), "Sø\u200bren").text
    assert "usynlige" in page
    assert "U+200B" in page
