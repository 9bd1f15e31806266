import re
from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from PIL import Image, ImageChops

from accounts.models import Player
from accounts.services.personal_data import erase
from games.models import Attempt
from leaderboards.profiles.card import SIZE, draw_card
from leaderboards.profiles.sharing import SharedResult
from tests.support.playing import Visitor, make_daily, vouched_deal
from tests.support.social import A_CARD, A_MOVE, Group, count_queries, known_race_deals, solution_of

RESULT = SharedResult("Kabale", "The Fan", "3 March 2027", "10 over par", "Solved in 70 moves.", 52, "Ada")


@pytest.fixture(autouse=True)
def clock(db):
    with time_machine.travel("2027-03-03 12:00 +0100") as clock:
        yield clock


@pytest.fixture
def ada(clock):
    return Visitor().sign_up("Ada")


@pytest.fixture
def won(ada):
    return ada.win(make_daily("fan", par=60))


def shared(visitor, attempt, language="en"):
    return visitor.get(f"/attempts/{attempt['id']}/share", headers={"X-Language": language}).json()


def preview(url, **headers):
    page = Visitor().client.get(url, headers=headers).text
    return dict(re.findall(r'<meta property="og:(\w+)" content="([^"]*)"', page))


def test_a_win_is_told_in_two_lines_in_either_language(ada, won):
    moves = won["score"]["moves"]
    assert [shared(ada, won, language)["text"] for language in ("en", "da")] == [
        f"Kabale 276 · The Fan\n{moves - 60} over par · {moves} moves",
        f"Kabale 276 · Viften\n{moves - 60} over par · {moves} træk",
    ]


def test_helps_are_told_and_so_is_the_streak_of_the_results_own_day(ada, won, clock):
    results = [won]
    for _day in range(2):
        clock.shift(timedelta(days=1))
        daily = make_daily("fan")
        ada.tip(ada.start("fan"))
        results.append(ada.win(daily))
    first, second, third = (shared(ada, result)["text"] for result in results)
    assert "in a row" not in first
    assert second.endswith("1 Tip · 2 days in a row")
    assert third.endswith("1 Tip · 3 days in a row")


@pytest.mark.parametrize(("is_fewest", "question"), [(True, "Can you match it?"), (False, "Can you do better?")])
def test_nobody_is_asked_to_beat_a_proven_minimum(ada, is_fewest, question):
    url = shared(ada, ada.win(make_daily("fan", par_is_fewest=is_fewest)))["url"]
    assert f"<h1>{question}</h1>" in Visitor().client.get(url).text


def test_each_kind_of_game_is_named_and_links_to_its_deal_if_anybody_can_get_it(ada, won, monkeypatch):
    known_race_deals(monkeypatch)
    games = [
        (ada.start("fan", "practice", number=1234), "Kabale · Practice deal 1234", "?deal=1234"),
        (ada.start("fan", "archive", day=won["day"]), "Kabale 276, unranked", ""),
        (ada.start("fan", "custom", deal=vouched_deal("fan", 1).deal.to_json()), "Kabale · Own deal", None),
        (Group(ada, Visitor()).begin()[0], "Kabale · Race", None),
    ]
    for attempt, occasion, query in games:
        result = shared(ada, ada.play(attempt, "resign"))
        assert result["text"] == f"{occasion} · The Fan\n0 of 52 cards"
        link = re.search(r'href="[^"?]*([^"]*)">Play the same deal', Visitor().client.get(result["url"]).text)
        assert (link and link[1]) == query


def test_the_link_leads_to_the_archive_once_the_day_has_closed(ada, won, clock):
    url = shared(ada, won)["url"]
    clock.shift(timedelta(days=1))
    assert '?day=2027-03-03">Play the same deal' in Visitor().client.get(url).text


def test_only_its_player_can_share_a_game_and_only_once_it_is_over(ada, won):
    assert Visitor().sign_up().get(f"/attempts/{won['id']}/share").status_code == 404
    assert ada.get(f"/attempts/{ada.start('fan', 'practice')['id']}/share").status_code == 409


def test_neither_the_text_nor_the_page_spoils_the_deal(ada):
    make_daily("calculation")
    result = shared(ada, ada.play(ada.start("calculation"), *solution_of("calculation")))
    text = result["text"] + Visitor().client.get(result["url"]).text
    assert not A_CARD.search(text)
    assert not A_MOVE.search(text)
    assert re.fullmatch(r"[\w ·\n]+", result["text"])


def test_a_crawler_gets_a_preview_card_in_the_senders_language_and_a_reader_their_own(ada, won):
    url = shared(ada, won, "da")["url"]
    assert preview(url, **{"Accept-Language": "en"})["title"] == "Ada: The Fan · 3 March 2027"
    tags = preview(url)
    assert (tags["title"], "Den gik op" in tags["description"]) == ("Ada: Viften · 3. marts 2027", True)
    card = Visitor().client.get(tags["image"])
    assert (card["Content-Type"], Image.open(BytesIO(card.content)).size) == ("image/png", SIZE)
    assert len(card.content) < 300_000  # some chats drop a larger one
    assert Visitor().client.get(tags["image"], headers={"If-None-Match": card["ETag"]}).status_code == 304
    assert [count_queries(Visitor(), address) for address in (url, tags["image"])] == [1, 1]


def test_no_cache_may_keep_a_card_on_a_site_for_members(ada, won, settings):
    url = shared(ada, won)["url"]
    card = preview(url)["image"]
    assert ada.client.get(card)["Cache-Control"] == "public, max-age=3600"
    settings.KABALE_SIGNUP = "invite"
    assert ada.client.get(card)["Cache-Control"] == "private, no-store"
    assert Visitor().client.get(card).status_code == 302
    assert "you need no account" not in ada.client.get(url).text


@pytest.mark.parametrize("setting", ["profile_is_public", "on_public_boards", "is_active"])
def test_a_player_who_goes_private_is_not_named_by_links_already_sent(ada, won, setting):
    url = shared(ada, won)["url"]
    card = preview(url)["image"]
    named = Visitor().client.get(card).content
    Player.objects.update(**{setting: False})
    assert "Ada" not in Visitor().client.get(url).text
    assert Visitor().client.get(card).content != named


def test_a_link_dies_with_the_account_also_where_its_line_stays_on_a_closed_board(ada, won, clock):
    url = shared(ada, won)["url"]
    clock.shift(timedelta(days=1))
    erase(ada.player)
    assert Attempt.objects.exists()
    assert Visitor().client.get(url).status_code == 404


def test_a_link_outlives_a_change_of_key_while_the_old_one_is_honoured(ada, won, settings):
    url = shared(ada, won)["url"]
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "another key", [settings.SECRET_KEY]
    assert Visitor().client.get(url).status_code == 200
    settings.SECRET_KEY_FALLBACKS = []
    assert Visitor().client.get(url).status_code == 404


def test_a_link_that_was_not_handed_out_is_404(ada, won):
    token = shared(ada, won)["url"].split("/")[-2]
    forged = token[:-1] + ("A" if token[-1] != "A" else "B")
    for path in (f"en/{forged}", f"en/{token[:22]}", f"en/{won['id']}", "en/x", f"xx/{token}"):
        assert [Visitor().client.get(f"/r/{path}{end}").status_code for end in ("/", ".png")] == [404, 404]


def test_a_name_that_the_font_lacks_is_left_off_the_card():
    nameless = draw_card(replace(RESULT, name=None))
    assert draw_card(replace(RESULT, name="太郎")) == nameless
    assert draw_card(replace(RESULT, name="Åse Ø")) != nameless


def test_long_lines_shrink_and_stay_clear_of_the_playing_cards():
    wordy = replace(RESULT, game="W" * 30, outcome="W" * 40, details="W" * 60)
    short, long = (Image.open(BytesIO(draw_card(result))) for result in (RESULT, wordy))
    assert ImageChops.difference(short, long).getbbox()[2] < 785
