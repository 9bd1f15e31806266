"""Playing the same moves on two deals that differ only in unseen cards."""

import re
from dataclasses import replace

from django.core.cache import cache
from django.db import transaction

from games.engine.catalog import GAMES
from games.engine.moves import REVEALS
from tests.support.playing import vouched_deal

HIDING = [game for game, rules in GAMES.items() if rules.hides_cards]
# What differs between any two visits: ids and CSRF tokens. The commitment is blanked by its own value.
CHANCE = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[A-Za-z0-9]{64}\b")


def first_part(game):
    """The winning log up to a reveal, with others behind it."""
    log = vouched_deal(game).solution
    if game == "calculation":
        return log[: [index for index, entry in enumerate(log) if entry == "turn"][6]]
    return [*log[: log.index("redeal")][:6], "redeal"] if "redeal" in log else [*log[:6], "redeal"]


def with_other_secrets(deal, log):
    seen = sum(entry in REVEALS for entry in log)
    if deal.stock:
        return replace(deal, stock=deal.stock[:seen] + deal.stock[seen:][::-1])
    return replace(deal, redeals=(deal.redeals[0], deal.redeals[1][::-1]))


def rolled_back(visit, *arguments, **secrets):
    with transaction.atomic():
        replies = visit(*arguments, **secrets)
        transaction.set_rollback(True)
    cache.clear()
    return replies
