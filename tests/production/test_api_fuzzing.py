"""Schemathesis against our own schema. FUZZ_EXAMPLES=100 makes a long run of it, with new examples."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.remote import RemotePlayer
from tests.support.tournaments import plan_for

EXAMPLES = os.environ.get("FUZZ_EXAMPLES")
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def things_that_exist(player):
    """Without these, nearly every request would end at a 404."""
    attempts = [player.start("fan"), player.start("calculation"), player.play(player.start("trefoil"), "resign")]
    games = ["fan", "calculation", "trefoil"]
    return {
        "path.attempt_id": [attempt["id"] for attempt in attempts],
        "path.game": games,
        "path.day": [attempts[0]["day"]],
        "path.period": ["all", attempts[0]["day"][:7]],
        "path.name": [player.name],
        "path.league_id": [player.post("/leagues", {"name": "Fuzz"})["id"] for _ in range(3)],
        "path.race_id": [player.post("/races", {"game": game})["id"] for game in games],
        "path.puzzle_id": [player.post("/puzzles/next", {"game": game})["id"] for game in games],
        "path.tournament_id": [player.post("/tournaments", plan_for())["id"] for _ in range(3)],
        "body.game": games,
        "body.move": ["h-w1", "h-w2", "t1-t2", "turn"],
        "body.at": [0, 1],
        "body.moves[*]": ["turn", "undo", "h-w1", "resign", *attempts[0]["legal"]],
    }


def config_with(known):
    dictionaries = [f"[dictionaries.d{index}]\nvalues = {values}" for index, values in enumerate(known.values())]
    uses = [f'"{name}" = {{dictionary = "d{index}", probability = 0.8}}' for index, name in enumerate(known)]
    # A made-up token would override the player's cookie, and end the request at a 401.
    return "\n".join([*dictionaries, "[parameters]", *uses, "[generation]", "with-security-parameters = false"])


@pytest.mark.timeout(3600 if EXAMPLES else 600)
def test_no_generated_request_gets_a_500_or_a_reply_outside_the_schema(stack, tmp_path):
    server = stack.web()
    player = RemotePlayer(server).sign_up()
    (tmp_path / "schemathesis.toml").write_text(config_with(things_that_exist(player)))
    cookies = "; ".join(f"{name}={value}" for name, value in player.cookies.items())
    argv = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/v1/openapi.json"]
    argv += ["-H", f"Cookie: {cookies}", "-H", f"X-CSRFToken: {player.cookies['csrftoken']}", "--checks", CHECKS]
    argv += ["--request-timeout", "90", "--suppress-health-check", "all", "--max-examples", EXAMPLES or "10"]
    argv += [] if EXAMPLES else ["--seed", "1", "--phases", "fuzzing"]
    done = subprocess.run(argv, cwd=tmp_path, capture_output=True, text=True)
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    assert player.get("/me")["player"] == player.name, "the run lost its sign-in on the way"
    assert stack.query("SELECT count(*) FROM games_attempt") > [(3,)], "no request got as far as starting a game"
    assert "ERROR" not in server.log
