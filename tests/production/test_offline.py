"""The site as an app: a service worker in Chromium, and a server that goes away."""

import json
import shutil
import signal
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.browser.loading import first_visit
from games.engine.catalog import GAMES, practice_deal
from games.engine.playthrough import Playthrough
from games.solvers.catalog import solver_for
from tests.support.accessibility import assert_accessible
from tests.support.playing import PASSWORD
from tests.support.push import KEYS, wishes
from tests.support.stack import Site, free_port, wait_until
from tests.support.stack.processes import ROOT, answers
from tests.support.table import Table

IS_KEPT = "() => navigator.serviceWorker.controller && localStorage['kabale:practice']"
EVERYTHING_KEPT = """async () => {
    const answers = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).matchAll()));
    return JSON.stringify([localStorage, await Promise.all(answers.flat().map((answer) => answer.text()))]);
}"""
# Chromium would subscribe at Google's.
NO_PUSH_SERVICE = """{
    const device = %s;
    let held = null;
    PushManager.prototype.getSubscription = async () => held;
    PushManager.prototype.subscribe = async () => (held = { ...device, toJSON: () => device, unsubscribe() {} });
}"""
PUSH = """(data) => new Promise((resolve) => {
    self.registration.showNotification = async (...shown) => resolve(shown);
    self.dispatchEvent(new PushEvent("push", { data }));
})"""
BAD_GATEWAY = """() => {
    const headers = { "Content-Type": "text/html" };
    self.fetch = async () => new Response("<h1>Bad Gateway</h1>", { status: 502, headers });
}"""
RELEASES_ON_PAGE = """() => [...new Set(performance.getEntriesByType("resource")
    .flatMap(({ name }) => name.match(/\\/static\\/(\\w+)\\//)?.[1] ?? []))]"""


@pytest.fixture(scope="module")
def _served(embedded):
    return embedded.serve()


@pytest.fixture
def server(_served):
    return _served if _served.running else _served.start()


def visited(page_at, server, address, **options):
    page = page_at(server, reduced_motion="reduce", **options)
    page.goto(address)
    table = Table(page).start()
    page.wait_for_function(IS_KEPT)
    return table


def test_a_first_visit_is_under_100_kb(browser, server):
    visit = first_visit(browser, f"{server.url}/da/regnekabalen/", {"width": 1280, "height": 800})
    assert 30_000 < visit.bytes < 100_000


def test_after_one_visit_calculation_is_won_without_the_server_and_stored_when_it_is_back(page_at, embedded, server):
    page = visited(page_at, server, "/en/fan/").page
    server.stop(signal.SIGKILL)

    for game in GAMES:
        page.goto(f"/en/{game}/?practice=hard")
        expect(Table(page).playing().page.locator(".status h1")).to_have_text(str(GAMES[game].name))
    page.goto("/seasons/")
    expect(page.get_by_role("main")).to_contain_text("Reviews, leaderboards and the other pages need a connection.")
    page.get_by_role("main").get_by_role("link", name="Calculation").click()
    table = Table(page, "keys")
    page.get_by_role("button", name="Practise").click()
    table.playing().tool("tip")
    expect(table.note).to_contain_text("Tip needs a connection.")
    number = int(page.locator("[data-status=deal]").inner_text().split()[-1])
    log = list(solver_for("calculation").prove(practice_deal("calculation", number)).moves)
    for part in (log[:20], log[20:]):
        page.reload()
        table.playing().page.locator("[data-pile=stock]").focus()
        table.play(part)
    expect(page.locator(".ending")).to_contain_text("The review needs a connection.")
    page.wait_for_function("() => localStorage['kabale:wins'] === '1'")

    sent = []
    page.on("requestfinished", lambda request: request.method == "POST" and sent.append(request.url))
    server.start()
    expect(table.over()).to_contain_text("Solved")
    assert embedded.query("SELECT number, log FROM games_attempt WHERE status = 'won'") == [(number, " ".join(log))]
    assert len(sent) == 2


def test_a_deal_begun_online_restarts_offline_and_the_app_reopens_on_the_latest_go(page_at, server):
    table = visited(page_at, server, "/en/fan/?deal=1")
    page, dealt = table.page, Playthrough.start(practice_deal("fan", 1))
    first, second = dealt.legal_moves()[:2]
    page.evaluate("localStorage['kabale:practice'] = '[]'")  # it could happen to be among them
    server.stop(signal.SIGKILL)

    table.by, before = "drag", page.url
    table.tap(first)
    table.menu("restart")
    table.answer()
    expect(page).not_to_have_url(before)
    assert table.piles() == dealt.position.to_json()["piles"]
    table.tap(second)
    address = page.url
    for way_back in (address, address, "/"):
        page.goto("about:blank")
        page.goto(way_back, wait_until="commit")
        expect(page).to_have_url(address)
        assert table.playing().piles() == dealt.extended([second]).position.to_json()["piles"]


def test_neither_a_form_sent_offline_nor_a_proxys_error_strands_the_player(page_at, server):
    page = visited(page_at, server, "/en/fan/").page
    page.goto("/accounts/login/")
    server.stop(signal.SIGKILL)
    page.fill("[name=login]", "Solveig")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("No connection")

    page.context.service_workers[0].evaluate(BAD_GATEWAY)
    page.goto("/seasons/")
    expect(page.get_by_role("heading", level=1)).to_have_text("No connection")


def test_a_daily_reopens_offline_and_no_hidden_card_or_name_is_on_the_device(page_at, embedded, server):
    page = page_at(server, reduced_motion="reduce")
    page.goto("/accounts/signup/?next=/en/calculation/")
    for field, text in {"username": "Solveig", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", text)
    page.keyboard.press("Enter")
    table = Table(page).start().play(["turn"]).settled()
    page.wait_for_function(IS_KEPT)
    kept, day = (
        page.evaluate(EVERYTHING_KEPT),
        page.evaluate("fetch('/api/v1/daily').then((reply) => reply.json())")["day"],
    )
    [(cards,)] = embedded.query("SELECT cards FROM games_daily WHERE game = 'calculation' AND day = %s", day)
    hidden = cards.replace(" ", "").partition('"stock":[')[2][5:40]
    assert hidden.replace('"', "") not in kept.replace("\\", "").replace('"', "")
    assert "Solveig" not in kept

    server.stop(signal.SIGKILL)
    page.goto("/")
    table.playing().tap("h-w1")
    table.tap_pile("stock")
    expect(table.note).to_contain_text("The cards come as soon as it is back.")
    server.start()
    expect(page.locator(".cards .back")).to_have_count(0)
    assert ("turn h-w1 turn",) in embedded.query("SELECT log FROM games_attempt")

    page.goto("/accounts/logout/")
    with page.expect_navigation():
        page.get_by_role("main").get_by_role("button", name="Sign out").click()
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('kabale:game:'))")


class Unmade(Site):
    def _prepare(self):
        """The first release to be served makes the database."""


def test_an_upgrade_under_an_open_game_loses_no_move_and_mixes_no_files(page_at, released_code, tmp_path):
    later = tmp_path / "later"
    sources = shutil.ignore_patterns(".*", "node_modules", "tests", "docs", "benchmarks")
    shutil.copytree(ROOT, later, ignore=sources)
    with (later / "games/table/static/games/table/page.js").open("a") as script:
        script.write("document.body.dataset.later = '';\n")
    game, log, port = Playthrough.start(practice_deal("fan", 1)), [], free_port()
    for _move in range(3):
        log.append(game.legal_moves()[0])
        game = game.extended(log[-1:])

    with Unmade(KABALE_GAMES="fan") as site:

        def serve(code, module="hosting.cli"):
            argv, probe = [sys.executable, "-m", module, "serve", "--port", port], f"http://127.0.0.1:{port}/healthz"
            options = {"ready": lambda: answers(probe), "port": port, "cwd": code}
            return site.launch("web", argv, {"PYTHONPATH": str(code)}, **options).start()

        def upgrade(server, code, move):
            server.stop(signal.SIGKILL)
            table.tap(move)
            page.goto("about:blank")
            server = serve(code)
            page.goto("/en/fan/?deal=1")
            table.playing().settled()
            return server

        server = serve(released_code, "config.cli")
        page = page_at(server, reduced_motion="reduce")
        page.goto("/en/fan/?deal=1")
        table = Table(page, "drag").start()
        server = upgrade(server, ROOT, log[0])
        page.wait_for_function(IS_KEPT)
        [before] = page.evaluate(RELEASES_ON_PAGE)
        server = upgrade(server, later, log[1])
        [after] = page.evaluate(RELEASES_ON_PAGE)
        assert after != before
        assert site.query("SELECT log FROM games_attempt") == [(" ".join(log[:2]),)]

        page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")
        is_taken_over = "navigator.serviceWorker.ready.then((it) => !it.installing && !it.waiting && caches.keys())"
        wait_until(lambda: len(page.evaluate(is_taken_over) or ()) == 2, "the later release to take over")
        server.stop(signal.SIGKILL)
        page.reload()
        assert (
            table.playing().piles()
            == Playthrough.start(practice_deal("fan", 1)).extended(log[:2]).position.to_json()["piles"]
        )
        assert page.evaluate(RELEASES_ON_PAGE) == [after]
        expect(page.locator("body[data-later]")).to_be_attached()


def test_reminders_are_asked_for_shown_and_stopped(page_at, embedded, server):
    page = page_at(server, permissions=["notifications"], timezone_id="Europe/Copenhagen")
    page.add_init_script(NO_PUSH_SERVICE % json.dumps({"endpoint": wishes()["endpoint"], "keys": KEYS}))
    page.goto("/reminders/")
    page.get_by_label("Today’s deal, if").select_option("")
    page.get_by_label("When my streak").uncheck()
    page.get_by_role("button", name="Remind me").dblclick()
    expect(page.get_by_role("status")).to_have_text("Reminders are on.")
    assert_accessible(page)
    stored = "SELECT hour, zone, streak, tournaments FROM reminders_subscription"
    assert embedded.query(stored) == [(None, "Europe/Copenhagen", False, True)]

    message = {"title": "Kabale", "text": "Soon.", "page": "/en/", "stop": "Stop"}
    [worker] = page.context.service_workers
    title, shown = worker.evaluate(PUSH, json.dumps(message))
    assert (title, shown["body"], shown["data"], shown["actions"][0]["action"]) == ("Kabale", "Soon.", "/en/", "stop")

    page.get_by_role("button", name="Stop reminders").click()
    wait_until(lambda: not embedded.query(stored), "the subscription to go")
