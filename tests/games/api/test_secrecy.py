"""Two deals that differ only in unseen cards give identical replies, in every route and page."""

from hashlib import sha256
from itertools import product

import pytest
from django.urls import reverse

from games.engine.playthrough import replay
from tests.support.playing import Visitor, make_daily, refusal, requests_for, vouched_deal
from tests.support.secrecy import CHANCE, HIDING, first_part, rolled_back, with_other_secrets


def visit(game, deal, log, **secrets):
    """Every reply that one player can get about this daily before its close, short of seeing more cards."""
    daily = make_daily(game, cards=deal.to_json(), **secrets)
    ada, replies = Visitor().sign_up("ada"), []

    def look_around(attempt):
        day, mine = daily.day, f"/attempts/{attempt['id']}"
        routes = ["/me", "/me/export", "/daily", f"/daily/{game}/{day}", f"/leaderboards/{game}/{day}"]
        replies.extend(ada.get(route) for route in [*routes, mine, f"{mine}/review"])
        play = reverse("play", args=[game])
        pages = ["/", play, f"{play}?attempt={attempt['id']}", f"{play}?day={day}", f"/review/{attempt['id']}/"]
        pages += [reverse(name) for name in ("today", "archive", "account")] + [reverse("profile", args=["ada"])]
        replies.extend(ada.client.get(page) for page in pages)

    attempt = ada.start(game)
    for batch in requests_for(log):
        replies.append(ada.tip(attempt))
        attempt = ada.play(attempt, *batch)
    replies.append(ada.tip(attempt))
    look_around(attempt)
    reveal, piles = "turn" if deal.stock else "redeal", [*attempt["position"]["piles"]][3:9]
    for source, target in product(piles, piles):
        probe = ada.offer(attempt, reveal, f"{source}-{target}")
        assert refusal(probe) == (422, "reveal_not_last")
        replies += [probe, ada.offer(attempt, f"{source}-{target}", "nonsense")]
    replies.append(ada.offer(attempt, "resign"))
    look_around(attempt)
    replies.append(ada.post(f"/attempts/{attempt['id']}/retry", {"at": 1}))
    assert not any(daily.seed in reply.text or daily.solution in reply.text for reply in replies)
    return [(reply.status_code, CHANCE.sub("…", reply.text)) for reply in replies]


@pytest.mark.parametrize("game", HIDING)
def test_unseen_cards_change_no_reply_refusal_tip_review_or_page(db, settings, time_machine, game):
    settings.KABALE_GAMES = [game]
    time_machine.move_to("2026-12-25T12:00:00Z", tick=False)
    deal, log = vouched_deal(game).deal, first_part(game)
    other = with_other_secrets(deal, log)
    assert other != deal
    assert replay(other, log).position == replay(deal, log).position
    first = rolled_back(visit, game, deal, log)
    second = rolled_back(visit, game, other, log, seed=sha256(b"other").hexdigest(), solution="t9-t8 t7-t6 t5-t4")
    assert {status for status, _text in first} == {200, 201, 409, 422}
    for one, another in zip(first, second, strict=True):
        assert one == another


@pytest.mark.parametrize("game", HIDING)
def test_an_export_withholds_a_deal_for_as_long_as_it_is_secret(dailies, time_machine, game):
    ada = Visitor().sign_up()
    ada.play(ada.start(game), "resign")
    practice = ada.start(game, "practice", number=1)
    export = ada.get("/me/export").json()
    [withheld] = export["withheld"]
    assert [record["id"] for record in export["attempts"]] == [practice["id"]]
    assert not {"fans", "stock", "redeals"} & set(withheld)
    time_machine.move_to(dailies[game].closes_at)
    export = ada.get("/me/export").json()
    assert export["attempts"][0].items() >= dailies[game].cards.items()
    assert export["withheld"] == []
