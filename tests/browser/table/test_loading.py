"""A page names its scripts at once, and loads no other game than its own."""

import pytest

from games.engine.catalog import GAMES

NAMED = "[...document.querySelectorAll('[rel=modulepreload], script[src]')].map((tag) => tag.href ?? tag.src)"
FETCHED = "performance.getEntriesByType('resource').map(({ name }) => name)"


@pytest.mark.parametrize("game", GAMES)
def test_only_the_game_on_the_table_is_loaded_and_nothing_is_found_late(sit, game):
    page = sit(game).page
    fetched = {url for url in page.evaluate(FETCHED) if "/games/table/" in url and url.endswith(".js")}
    assert fetched <= set(page.evaluate(NAMED))
    assert [url.rpartition("/")[2] for url in fetched if "/table/games/" in url] == [f"{game}.js"]
