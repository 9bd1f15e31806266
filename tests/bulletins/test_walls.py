from datetime import timedelta
from urllib.parse import urlsplit

import qrcode
from qrcode.image.svg import SvgPathFillImage

from kabale.live.watchers import CLOSE_NOT_FOUND
from tests.support.accounts import organiser
from tests.support.boards import close, finish
from tests.support.playing import Visitor, make_daily, refusal
from tests.support.social import A_CARD, A_MOVE, heard, last_words, open_socket, socket_status, until_cards_up
from tests.support.tournaments import Cup, work


def put_up(owner, league, **body):
    return urlsplit(owner.post(f"{league['path']}/wall", body).json()["url"]).path


def test_anybody_with_the_link_sees_the_day_and_the_week_and_no_way_in(daily, clock, owner, member, league):
    assert refusal(member.post(f"{league['path']}/wall")) == (403, "not_owner")
    wall = put_up(owner, league)
    assert wall == put_up(owner, league)
    for name in ("Søren", "Stranger"):
        finish(daily, name)
    close(clock, daily)
    finish(make_daily("fan"), "Åse")
    pages = [Visitor().client.get(f"{wall}{query}").text for query in ("", "?show=day", "?show=season")]
    assert [[name for name in ("Åse", "Søren", "Stranger") if name in page] for page in pages] == [
        ["Åse", "Søren"],
        ["Åse"],
        ["Søren"],
    ]
    assert not any(league[key] in pages[0] for key in ("id", "invite"))
    assert Visitor().client.get(f"{wall}join.svg").status_code == 404
    assert "on a wall screen" in member.client.get(f"{league['path']}/").text


def test_the_qr_code_is_the_invitation_as_it_is_now(daily, owner, league):
    wall = put_up(owner, league, qr=True)
    assert "join.svg" in Visitor().client.get(wall).text
    link = owner.post(f"{league['path']}/renew").json()["invite_url"]
    assert (
        Visitor().client.get(f"{wall}join.svg").content == qrcode.make(link, image_factory=SvgPathFillImage).to_string()
    )


def test_a_tournament_takes_the_screen_and_gives_it_back_and_no_card_is_shown(daily, clock, owner, member, league):
    wall, cup = put_up(owner, league), Cup(owner, owner, member, league=league["id"], games=["fan"])
    cup.begin(clock)
    attempt = cup.play(owner, *until_cards_up("fan", 7))
    page = Visitor().client.get(wall).text
    assert "<b>7</b>" in page
    assert not any([A_CARD.search(page), A_MOVE.search(page), attempt["id"] in page, cup.id in page])
    cup.win(member)
    clock.shift(timedelta(minutes=5))
    work()
    assert '"step-1"><bdi>Søren' in Visitor().client.get(wall).text
    clock.shift(timedelta(minutes=16))
    assert "This week" in Visitor().client.get(wall).text


def test_it_is_live_until_it_is_revoked_and_the_next_link_is_new(site, dailies, owner, member, league):
    wall = put_up(owner, league)
    with open_socket(site, Visitor(), wall.rstrip("/")) as socket:
        heard(socket)
        member.win(dailies["fan"])
        heard(socket, lambda message: "Søren" in message["html"])
        owner.post(f"{league['path']}/wall/revoke")
        assert last_words(socket)[1] == CLOSE_NOT_FOUND
    assert put_up(owner, league) != wall
    assert Visitor().client.get(wall).status_code == socket_status(site, Visitor(), wall.rstrip("/")) == 404


def test_on_a_site_by_invitation_the_organiser_decides(daily, owner, league, settings):
    staff, earlier = organiser(), put_up(owner, league)
    settings.KABALE_SIGNUP = "invite"
    assert Visitor().client.get(earlier).status_code == 404
    assert refusal(owner.post(f"{league['path']}/wall")) == (403, "no_walls")
    assert "Allow wall screens" in staff.client.get("/accounts/organiser/").text
    staff.submit("/accounts/organiser/walls/", allowed="yes")
    wall = put_up(owner, league)
    assert Visitor().client.get(wall).status_code == 200
    for allowed in ("no", "yes"):
        staff.submit("/accounts/organiser/walls/", allowed=allowed)
        assert Visitor().client.get(wall).status_code == 404
