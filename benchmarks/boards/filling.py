"""A board of any size, written straight into PostgreSQL. Its finished attempts are left out: no board reads them."""

from random import Random
from uuid import uuid4

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import Player
from games.engine.score import Score
from games.models import Attempt, Daily
from games.services.starting import start_daily
from leaderboards.models import Listing, Result
from leaderboards.scoring import ALL_CARDS, key_of
from leaderboards.services import tallies
from leaderboards.services.results import DERIVED

WIN_SHARE, HELPED_SHARE = 0.4, 0.2
ONE_PLAYING_TO = 100  # results
UNFOLDED = 500  # finishes since the tallies were last folded


def add_players(ids: range) -> None:
    model = Player.objects.get_or_create(pk=0, username="Generated")[0]
    _copies(model, ids, id="n", username="'Generated ' || n", name_key="'generated ' || n")


def add_playing(daily: Daily, player_ids: range) -> None:
    """Attempts under way, for “playing now”."""
    model, _new = start_daily(Player.objects.get(pk=0), daily.game)
    Attempt.objects.filter(daily=daily).exclude(pk=model.pk).delete()
    _copies(model, player_ids[: len(player_ids) // ONE_PLAYING_TO], id="gen_random_uuid()", player_id="n")


def add_results(daily: Daily, player_ids: range) -> None:
    random = Random(player_ids.start)
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # checks no foreign key
        with cursor.copy(f"COPY leaderboards_result (attempt_id, {', '.join(DERIVED)}) FROM STDIN") as table:
            for player_id in player_ids:
                score, time_ms = _score(random, daily.par), random.randrange(60_000, 900_000)
                facts = (key_of(score), time_ms, score.cards_up == ALL_CARDS, False, "", Listing.PEOPLE.value, False)
                table.write_row((uuid4(), player_id, daily.pk, daily.day, *facts))
    tallies.fold()
    tallies.record(Result.objects.filter(player__in=player_ids[-UNFOLDED:], daily=daily))
    tallies.add(tallies.shortfall(daily.pk), folded=True)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def _score(random: Random, par: int) -> Score:
    """Wins crowd together just above par, so that thousands share a rank."""
    helps = 1 + int(random.expovariate(0.25)) if random.random() < HELPED_SHARE else 0
    if random.random() < WIN_SHARE:
        return Score(ALL_CARDS, helps, par + int(random.gammavariate(3, 4)))
    cards_up = random.randrange(ALL_CARDS)
    return Score(cards_up, helps, cards_up + random.randrange(40))


def _copies(row: Model, numbers: range, **changed: str) -> None:
    """A copy of `row` for each number. `changed` gives columns as SQL, in which the number is `n`."""
    table, columns = row._meta.db_table, [str(field.column) for field in row._meta.concrete_fields]
    values = ", ".join(changed.get(column, column) for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} "
            f"FROM (SELECT * FROM {table} WHERE id = %s) AS model, generate_series(%s::int, %s::int) AS n",
            [row.pk, numbers.start, numbers.stop - 1],
        )
