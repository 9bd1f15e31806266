"""The table's mirror of the rules against the engine."""

import json
from random import Random

import pytest

from games.engine.catalog import GAMES, practice_deal
from games.engine.moves import REVEALS, UNDO
from games.engine.playthrough import Playthrough
from tests.support.recorded import recorded_game

GAMES_OF_EACH_KIND = 60
ENTRIES = 60

# The table is given a position only where the server alone can know it, and works out all others itself.
DISAGREEMENTS = """async ([slug, games]) => {
    const { legalMoves } = await import("/static/games/table/rules/mirror.js");
    const { project } = await import("/static/games/table/sync/projection.js");
    const { loadGame } = await import("/static/games/table/catalog.js");
    await loadGame(slug);
    const found = [];
    for (const [number, steps] of JSON.parse(games).entries()) {
        let [attempt, log] = [null, []];
        for (const [entry, legal, known] of steps) {
            if (entry) log.push(entry);
            if (known) attempt = { log: [...log], position: known, status: "playing", score: { helps: 0 } };
            const mirrored = legalMoves(project(attempt, log.slice(attempt.log.length), {}).position).join(" ");
            if (mirrored !== legal) found.push({ number, log: log.join(" "), legal, mirrored });
        }
    }
    return found.slice(0, 3);
}"""


def generated(game, number):
    """Random play with undos. Every fourth game first follows a win for a while, to reach late positions."""
    random = Random(f"{game}/{number}")
    deal, lead = recorded_game(game) if number % 4 == 0 else (practice_deal(game, number), [])
    lead = lead[: random.randint(0, len(lead))]
    played = Playthrough.start(deal)
    steps = [(None, " ".join(played.legal_moves()), played.position.to_json())]
    for index in range(len(lead) + ENTRIES):
        legal = played.legal_moves()
        if played.over or not (legal or played.standing):
            break
        cards = [move for move in legal if move not in REVEALS]
        entry = lead[index] if index < len(lead) else random.choice(cards * 9 + legal + [UNDO] * bool(played.standing))
        is_hidden = entry in REVEALS or (entry == UNDO and played.standing[-1] == "redeal")
        played = played.extended([entry])
        steps.append((entry, " ".join(played.legal_moves()), played.position.to_json() if is_hidden else None))
    return steps


@pytest.mark.parametrize("game", GAMES)
def test_the_mirror_lists_the_same_moves_as_the_engine_at_every_step(new_page, game):
    games = [generated(game, number) for number in range(1, GAMES_OF_EACH_KIND + 1)]
    assert sum(map(len, games)) > 50 * GAMES_OF_EACH_KIND
    page = new_page()
    page.goto("/en/games/")
    assert page.evaluate(DISAGREEMENTS, [game, json.dumps(games)]) == []
