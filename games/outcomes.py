"""How a finished game went, in words. None of them names a card or a move."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.cards import PACK
from games.engine.catalog import GAMES
from games.engine.score import HELP_COST
from games.models import Attempt, Mode, Status
from games.solvers.week import number_of
from games.wording import say


@dataclass(frozen=True, slots=True)
class Outcome:
    attempt: Attempt

    @property
    def won(self) -> bool:
        return self.attempt.status == Status.WON

    @property
    def over_par(self) -> int | None:
        """Of a win, if the deal has a par."""
        daily = self.attempt.daily
        return self.attempt.moves - daily.par if daily and self.won else None

    @property
    def is_perfect(self) -> bool:
        """Nobody can do better."""
        daily = self.attempt.daily
        return bool(daily and daily.par_is_fewest and self.over_par == 0 and not self.attempt.helps)

    @property
    def is_triumph(self) -> bool:
        return self.won and (self.over_par or 0) <= 0 and not self.attempt.helps

    @property
    def game(self) -> str:
        return say(GAMES[self.attempt.game].name)

    @property
    def deal_of_the_day(self) -> str | None:
        """As "Kabale 212"."""
        daily = self.attempt.daily
        return f"{settings.KABALE_SITE_NAME} {number_of(daily.day)}" if daily and daily.featured else None

    @property
    def occasion(self) -> str:
        attempt = self.attempt
        if attempt.daily:
            day = self.deal_of_the_day or date_format(attempt.daily.day, "MONTH_DAY_FORMAT")
            return day if attempt.ranked else _("%(day)s, unranked") % {"day": day}
        if attempt.number is not None:
            return _("Practice deal %(number)d") % {"number": attempt.number}
        return _("Race") if attempt.mode == Mode.RACE else _("Own deal")

    @property
    def title(self) -> str:
        return f"{self.occasion} · {self.game}"

    @property
    def headline(self) -> str:
        over = self.over_par
        if not self.won:
            return _("%(cards)d of %(all)d") % {"cards": self.attempt.cards_up, "all": len(PACK)}
        if self.attempt.helps:
            return _("Solved with help")
        if over is None:
            return _("Solved")
        if over == 0:
            return _("Perfect") if self.is_perfect else _("On par")
        return (_("%(moves)d over par") if over > 0 else _("%(moves)d under par")) % {"moves": abs(over)}

    @property
    def sentence(self) -> str:
        attempt = self.attempt
        if not self.won:
            left = len(PACK) - attempt.cards_up
            return ngettext("%(cards)d card was left.", "%(cards)d cards were left.", left) % {"cards": left}
        if self.is_perfect:
            return _("Solved in %(moves)d moves, the fewest possible.") % {"moves": attempt.moves}
        solved = _("Solved in %(moves)d moves.") % {"moves": attempt.moves}
        return solved + " " + _("Par is %(par)d.") % {"par": attempt.daily.par} if attempt.daily else solved

    @property
    def helps(self) -> str:
        """As "4 Tips and 1 paid undo"."""
        tips = len(self.attempt.tips)
        undos = self.attempt.helps - tips
        if self.attempt.ranked:
            undone = ngettext("%(count)d paid undo", "%(count)d paid undos", undos)
        else:
            undone = ngettext("%(count)d peek", "%(count)d peeks", undos)
        counted = [(tips, ngettext("%(count)d Tip", "%(count)d Tips", tips)), (undos, undone)]
        return str(get_text_list([words % {"count": count} for count, words in counted if count], _("and")))

    @property
    def sum(self) -> str:
        """Empty where nothing is taken off."""
        score = self.attempt.score
        if not (self.attempt.ranked and score.helps):
            return ""
        values = {"net": score.net, "cards": score.cards_up, "cost": HELP_COST * score.helps, "helps": self.helps}
        if HELP_COST * score.helps > score.cards_up:
            return _("Score 0: %(cards)d up, less %(cost)d for %(helps)s, but never below 0.") % values
        return _("Score %(net)d: %(cards)d up, less %(cost)d for %(helps)s.") % values
