import json
from html import escape

import pytest
from django.utils import translation

from accounts.models import Player
from games.engine.catalog import GAMES, practice_deal
from games.models import Attempt
from pages.own_deal import MOST_CHARACTERS, example
from tests.support.playing import Visitor

pytestmark = pytest.mark.django_db


def fault_of(response):
    assert response.status_code == 200
    assert not Attempt.objects.exists()
    return " ".join(error for errors in response.context["form"].errors.values() for error in errors)


@pytest.mark.parametrize("language", ["en", "da"])
@pytest.mark.parametrize("game", GAMES)
def test_each_example_opens_on_the_table(game, language):
    visitor = Visitor()
    with translation.override(language):
        text = example(game)
    response = visitor.submit("/en/own-deal/", game=game, text=text, seen=True)
    attempt = Attempt.objects.get()
    assert response["Location"] == f"/en/{game}/?attempt={attempt.pk}"
    assert attempt.playthrough.position == GAMES[game].opening(practice_deal(game, 1))
    assert visitor.get(f"/attempts/{attempt.pk}").json()["mode"] == "custom"


def test_the_longest_deal_lies_well_within_the_limit_and_keeps_its_redeals():
    deal = practice_deal("la-belle-lucie", 5)
    text = json.dumps(deal.to_json(), indent=4).replace("\n", "\r\n")
    assert len(text) < MOST_CHARACTERS / 4
    Visitor().submit("/en/own-deal/", game=deal.game, text=text)
    assert Attempt.objects.get().deal == deal


@pytest.mark.parametrize(
    ("address", "fault"),
    [("/en/own-deal/", "9♣ appears twice, 9♠ is missing"), ("/da/eget-udlaeg/", "9♠ mangler")],
)
def test_a_slip_is_named_and_the_text_is_kept(address, fault):
    text = example("fan").replace("9S", "9C")
    response = Visitor().submit(address, game="fan", text=text)
    assert fault in fault_of(response)
    assert text in response.text
    assert 'aria-invalid="true"' in response.text


@pytest.mark.parametrize(
    "text", ["", "  \n", "</textarea><script>", "\0", "[" * 9000, "9" * 9000, "AH " * 6000, "x" * 30_000, '{"fans": 1}']
)
def test_nonsense_is_refused_in_words_and_stores_nothing(text):
    response = Visitor().submit("/en/own-deal/", game="fan", text=text)
    assert fault_of(response)
    assert "</textarea><script>" not in response.text
    assert escape(text) in response.text
    assert not Player.objects.exists()


def test_a_line_may_be_indented_by_any_amount():
    Visitor().submit("/en/own-deal/", game="fan", text=" " * 19_000 + example("fan"))
    assert Attempt.objects.get().deal == practice_deal("fan", 1)


def test_a_game_that_is_not_offered_is_refused(settings):
    settings.KABALE_GAMES = ["calculation"]
    assert "valid choice" in fault_of(Visitor().submit("/en/own-deal/", game="fan", text=example("fan")))


def test_a_guides_link_chooses_its_game(client):
    assert '<option value="trefoil" selected>' in client.get("/en/own-deal/?game=trefoil").text


@pytest.mark.parametrize("columns", [False, True])
def test_a_square_board_is_shown_before_it_is_played(columns):
    visitor, deal = Visitor(), practice_deal("flower-garden", 1)
    fans = tuple(zip(*deal.fans, strict=True)) if columns else deal.fans
    asked = {"game": deal.game, "text": example(deal.game), "columns": columns}
    shown = visitor.submit("/en/own-deal/", **asked)
    assert f"<li>{' '.join(card.label() for card in fans[0])}</li>" in shown.text
    assert not Player.objects.exists()
    visitor.submit("/en/own-deal/", **asked, seen=True)
    assert Attempt.objects.get().deal.fans == fans


def test_a_deal_of_another_game_is_offered_as_that_game_where_the_site_has_it(settings):
    asked = {"game": "trefoil", "text": example("la-belle-lucie")}
    response = Visitor().submit("/en/own-deal/", **asked)
    assert fault_of(response) == "This is a deal of The Fan or La Belle Lucie, not Trefoil."
    assert "Play it as The Fan" in response.text
    settings.KABALE_GAMES = ["trefoil", "la-belle-lucie"]
    text = Visitor().submit("/en/own-deal/", **asked).text
    assert ("Play it as The Fan" in text, "Play it as La Belle Lucie" in text) == (False, True)


@pytest.mark.parametrize(("given", "redeals"), [({}, 2), ({"redeals": []}, 0)])
def test_redeals_are_shuffled_unless_the_deal_says_that_there_are_none(given, redeals):
    visitor, deal = Visitor(), {"fans": practice_deal("trefoil", 1).fans, **given}
    visitor.submit("/en/own-deal/", game="trefoil", text=json.dumps(deal))
    for form in (deal, json.dumps(deal)):
        visitor.post("/attempts", {"game": "trefoil", "mode": "custom", "deal": form})
    assert [len(attempt.deal.redeals) for attempt in Attempt.objects.all()] == [redeals] * 3
