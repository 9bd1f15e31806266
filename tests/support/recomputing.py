"""Ranks, points and streaks worked out in the plainest way, from the rules alone. It shares no code with the site."""

from collections import defaultdict
from datetime import timedelta
from fractions import Fraction
from math import ceil


def ranks_of(scores):
    """`scores` gives each player's (cards up, helps, moves)."""
    order = {who: (-max(0, up - 3 * helps), -up, helps, moves) for who, (up, helps, moves) in scores.items()}
    in_order = sorted(order.values())
    return {who: in_order.index(mine) + 1 for who, mine in order.items()}


def points_of(scores, house):
    """`house` holds the house players' scores. It is None on a day from before there were any."""
    field = scores | {f"house {number}": score for number, score in enumerate(house or [])}
    ranks = ranks_of(field)
    tied = list(ranks.values())
    places = {who: ranks[who] + Fraction(tied.count(ranks[who]) - 1, 2) for who in scores}
    shares = {who: (len(field) + 1 - place) / (len(field) + 1) for who, place in places.items()}
    if house is None:
        return {who: ceil(1000 * share) for who, share in shares.items()}
    return {who: ceil(10 * max(0, up - 3 * helps) + 480 * shares[who]) for who, (up, helps, _moves) in scores.items()}


def seasons_of(boards, houses, featured):
    """From the scores of each (game, day): each (game, "all" or "featured", period)'s players, as (rank, points)."""
    days = defaultdict(lambda: defaultdict(dict))
    for (game, day), scores in boards.items():
        for who, given in points_of(scores, houses.get((game, day))).items():
            for period in (f"{day:%G-W%V}", f"{day:%Y-%m}", "all"):
                for table in (game, "all", *["featured"] * ((game, day) in featured)):
                    own = days[table, period][who]
                    own[day] = max(given, own.get(day, 0))
    seasons = {}
    for (table, period), players in days.items():
        counted = 5 if "W" in period else None
        totals = {who: sum(sorted(own.values(), reverse=True)[:counted]) for who, own in players.items()}
        in_order = sorted(totals.values(), reverse=True)
        seasons[table, period] = {who: (in_order.index(total) + 1, total) for who, total in totals.items()}
    return seasons


def streaks_of(days_won, voided, first, today):
    """The current streak and the best."""
    run = best = 0
    for day in (first + timedelta(days=passed) for passed in range((today - first).days + 1)):
        if day in days_won:
            run += 1
        elif day not in voided and day != today:
            run = 0
        best = max(best, run)
    return run, best
