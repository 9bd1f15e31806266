"""`Decision` and `FixedListing` are records. Every other table follows from them and the attempts."""

from leaderboards.models.decisions import Competitor, Day, Decision, Verdict
from leaderboards.models.results import Counted, FastWin, FixedListing, Listing, Result, Tally
from leaderboards.models.seasons import Award, Pool, SeasonStep, SeasonTotal, StaleDay

__all__ = [
    "Award",
    "Competitor",
    "Counted",
    "Day",
    "Decision",
    "FastWin",
    "FixedListing",
    "Listing",
    "Pool",
    "Result",
    "SeasonStep",
    "SeasonTotal",
    "StaleDay",
    "Tally",
    "Verdict",
]
