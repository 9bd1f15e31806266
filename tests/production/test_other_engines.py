"""The main journeys in Firefox and WebKit."""

import signal
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from games.engine.catalog import GAMES
from games.engine.moves import is_move_up
from tests.support import engines
from tests.support.playing import PASSWORD
from tests.support.services import skipping_if_missing

FAULTS = (Path(__file__).parents[1] / "browser/table/faults_of_fit.js").read_text().rstrip().removesuffix(";")
SCREENS = [(360, 560), (844, 390), (1280, 800)]


@pytest.fixture(scope="module")
def _served(embedded):
    return embedded.serve()


@pytest.fixture
def server(_served):
    return _served if _served.running else _served.start()


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    with skipping_if_missing(), getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as running:
        yield running


def start(engine, address):
    engine.driver.get(address)
    engine.press("[data-do=start]:enabled")
    engine.shown("[data-phase=playing] .card:not(.back)")


def test_a_player_signs_up_wins_by_tap_and_drag_and_sees_the_live_board(engine, embedded, server):
    name = engine.driver.name
    engine.resize(1280, 800)
    engine.driver.get(f"{server.url}/accounts/signup/?next=/en/fan/")
    for field, text in {"username": name, "password1": PASSWORD, "password2": PASSWORD + Keys.ENTER}.items():
        engine.driver.find_element("name", field).send_keys(text)
    engine.shown(".opening")
    start(engine, engine.driver.current_url)
    embedded.let_players_think()
    day = engine.run("fetch('/api/v1/daily').then((reply) => reply.json())")["day"]
    log = embedded.solution("fan", day)
    for move in log[: max(at for at, move in enumerate(log) if not is_move_up(move)) + 1]:
        engine.move(move)
    engine.press(".note .primary")
    assert engine.shown(".result h2") == "Perfect!"
    assert name in engine.shown(".live-board tr.me")

    engine.resize(360, 560)
    engine.driver.get(f"{server.url}/boards/flower-garden/{day}/")
    engine.until("document.querySelector('.in-a-row [aria-current]').getBoundingClientRect().right <= innerWidth")
    engine.press("[popovertarget]")
    menu = "document.querySelector('.site-menu').getBoundingClientRect()"
    links = "[...document.querySelectorAll('.site-menu a')]"
    last_link = f"Math.max(...{links}.map((a) => a.getBoundingClientRect().bottom))"
    engine.resize(360, 900)
    assert 0 < engine.run(f"{menu}.bottom - {last_link}") < 20


def test_every_table_fits(engine, server):
    for game in GAMES:
        start(engine, f"{server.url}/da/{game}/?deal=12")
        for screen in SCREENS:
            engine.resize(*screen)
            engine.until("!document.getAnimations().length")
            assert engine.run(f"(\n{FAULTS})(16)") == [], (game, screen)


def test_practice_goes_on_without_the_server(engine, server):
    start(engine, f"{server.url}/en/fan/?deal=13")
    engine.until("navigator.serviceWorker.controller?.scriptURL.endsWith('en') && localStorage['kabale:practice']")
    server.stop(signal.SIGKILL)
    engine.driver.get(f"{server.url}/en/calculation/?practice=easy")
    engine.press("[data-phase=playing] [data-pile=stock]")
    engine.press("[data-pile=w1]")
    assert engine.shown("[data-status=moves]") == "1"
