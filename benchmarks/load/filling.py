"""Accounts and finished games in bulk. It runs in the site's environment, with Django set up."""

import json
import time
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.device import RENEWED_AT
from accounts.models import Player, Session
from accounts.sessions import SessionStore
from benchmarks.load.client import PASSWORD
from games.engine.moves import RESIGN, read_log
from games.models import Attempt, Daily
from games.services import playing, starting
from kabale.days import times_of, today
from leaderboards.models import Result
from leaderboards.services import tallies


def print_accounts(prefix: str, count: int) -> None:
    """Makes accounts that are signed in already, and prints their cookies by name."""
    password, expires = make_password(PASSWORD), timezone.now() + timedelta(days=30)
    players = [Player(username=f"{prefix}{n}", password=password) for n in range(count)]
    Player.objects.bulk_create(players, batch_size=500)
    sessions = [
        Session(session_key=get_random_string(32), player=player, session_data=_signed_in(player), expire_date=expires)
        for player in players
    ]
    Session.objects.bulk_create(sessions, batch_size=500)
    cookies = [{"sessionid": session.session_key, "csrftoken": get_random_string(32)} for session in sessions]
    print(json.dumps(dict(zip((player.username for player in players), cookies, strict=True))))


def _signed_in(player: Player) -> str:
    data = {
        auth.SESSION_KEY: str(player.pk),
        auth.BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        auth.HASH_SESSION_KEY: player.get_session_auth_hash(),
        RENEWED_AT: int(time.time()),
    }
    return SessionStore().encode(data)


def add_history(prefix: str, game: str, players: int, days: int) -> None:
    """New players, each with a finished game on each of the last `days` days. These are copies of 40 real ones."""
    todays = Daily.objects.get(game=game, day=today())
    originals = [_played(todays, f"{prefix}-original{n}", share=min(1, n / 30)) for n in range(1, 41)]
    with transaction.atomic():
        name = f"'{prefix}' || n"
        source = (
            f"{Player._meta.db_table} original, generate_series(1, {players}) n WHERE id = {originals[0].player_id}"
        )
        _copy(Player, source, {"id": "nextval('accounts_player_id_seq')", "username": name, "name_key": name})
        for ago in reversed(range(days)):
            _copy_games(originals, prefix, _daily_before(todays, ago), ago)
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def _played(daily: Daily, name: str, share: float) -> Attempt:
    attempt, _is_new = starting.start_daily(Player.objects.create_user(name), daily.game)
    attempt.started_at -= timedelta(minutes=2)  # or its win would be set aside
    attempt.save()
    solution = read_log(daily.solution)
    for at, entry in enumerate(solution if share == 1 else [*solution[: int(share * len(solution))], RESIGN]):
        attempt = playing.append(attempt, at, [entry])
    return attempt


def _daily_before(todays: Daily, ago: int) -> Daily:
    day = todays.day - timedelta(days=ago)
    same = {name: getattr(todays, name) for name in _columns(Daily) if name not in ("id", "game", "day")}
    fields = same | asdict(times_of(day)) | {"settled_at": timezone.now()}
    return Daily.objects.get_or_create(game=todays.game, day=day, defaults=fields)[0]


def _copy_games(originals: list[Attempt], prefix: str, daily: Daily, ago: int) -> None:
    ids = ", ".join(f"'{attempt.pk}'" for attempt in originals)
    chosen = f"(ARRAY[{ids}]::uuid[])[(player.id + {ago}) % {len(originals)} + 1]"
    copies = (
        f"{Player._meta.db_table} player JOIN {{}} original ON original.{{}} = {chosen} WHERE username ~ '^{prefix}\\d'"
    )
    new_id = f"md5(player.id || '/{ago}')::uuid"
    both = {"player_id": "player.id", "daily_id": str(daily.pk), "time_ms": "60000 + player.id * 7919 % 600000"}
    earlier = {name: f"original.{name} - interval '{ago} days'" for name in ("started_at", "ended_at", "closes_at")}
    _copy(Attempt, copies.format(Attempt._meta.db_table, "id"), both | earlier | {"id": new_id})
    own = {"attempt_id": new_id, "day": f"'{daily.day}'", "too_fast": "false"}
    _copy(Result, copies.format(Result._meta.db_table, "attempt_id"), both | own)
    tallies.add(tallies.shortfall(daily.pk), folded=True)


def _copy(model: type[Model], source: str, changes: Mapping[str, str]) -> None:
    """Inserts copies of the rows that `source` calls `original`, with some columns changed."""
    names = ", ".join(f'"{name}"' for name in _columns(model))
    values = ", ".join(changes.get(name, f'original."{name}"') for name in _columns(model))
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {model._meta.db_table} ({names}) SELECT {values} FROM {source}")


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]
