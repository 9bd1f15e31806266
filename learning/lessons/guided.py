"""A newcomer's first minute with each game: the last few moves of a win, one instruction at a time."""

from games.engine.messages import _
from games.engine.moves import REDEAL, TURN
from learning.lessons.kinds import GuidedGame, Step
from learning.lessons.tables import calculation_table, cards, open_table

_AIM = _("Every card must go up on the foundations, in suit from ace to king.")
_BUILD_IN_SUIT = _("Only a fan’s top card moves. It may go on the next higher card of its suit.")
_FREED = _("That freed a card, and it can go up.")
_PLAY_UP = _("Now play the rest up.")
_EMPTY_COLUMN = _("An empty column takes any card.")
_BUILD_IN_ANY_SUIT = _("A column’s top card may go on a card one higher, of any suit.")
_STAYS_EMPTY = _("In this game an empty fan stays empty, even for a king.")
_REDEAL = _("Nothing can move. Twice in a game, you may shuffle what is left.")

_GAMES = (
    GuidedGame(
        calculation_table((11, 10, 13, 13), "KD KS", stock="QD JC 9H"),
        (
            Step(TURN, _("Every card must go up on the four foundations. They come one at a time.")),
            Step("h-f1", _("The +1 foundation counts in ones, in any suit. After the jack comes the queen.")),
            Step("w1-f1", _("The top card of a waste pile can go up too.")),
            Step(TURN),
            Step("h-w2", _("No foundation needs a jack yet, so it must wait.")),
            Step(TURN, _("A card may wait on any waste pile, but from there it can only go up.")),
            Step("h-f2", _("The +2 foundation counts in twos. After 7 comes 9.")),
            Step("w2-f2", _("After 9 comes 11, the jack.")),
            Step("w1-f2", _("Every foundation ends with a king.")),
        ),
        hidden=cards("QD JC 9H"),
    ),
    GuidedGame(
        open_table("fan", "TS / QH JS QS / KS KH"),
        (
            Step("t1-f4", _AIM),
            Step("t3-t1", _("Only a king may move to an empty fan.")),
            Step("t2-t3", _BUILD_IN_SUIT),
            Step("t2-f4", _FREED),
            Step("t3-f4", _PLAY_UP),
            Step("t3-f4"),
            Step("t2-f3"),
            Step("t1-f3"),
        ),
    ),
    GuidedGame(
        open_table("trefoil", "9C / TC JC / QC / KC QH KH", redeals=2),
        (
            Step("t1-f1", _AIM),
            Step("t2-t3", _BUILD_IN_SUIT),
            Step("t2-f1", _FREED),
            Step("t3-f1", _STAYS_EMPTY),
            Step("t3-f1"),
            Step(REDEAL, _REDEAL),
            Step("t1-f3", _PLAY_UP),
            Step("t1-f1"),
            Step("t1-f3"),
        ),
        hidden=cards("KH KC QH"),
    ),
    GuidedGame(
        open_table("la-belle-lucie", "TD / JD QD / KD / QS KS", redeals=2),
        (
            Step("t1-f2", _AIM),
            Step("t2-t3", _BUILD_IN_SUIT),
            Step("t2-f2", _FREED),
            Step("t3-f2", _STAYS_EMPTY),
            Step("t3-f2"),
            Step(REDEAL, _REDEAL),
            Step("t1-f4", _PLAY_UP),
            Step("t1-f4"),
        ),
        hidden=cards("KS QS"),
    ),
    GuidedGame(
        open_table("grandfathers-clock", "5H / AH / 5S 6S / 6D 7D"),
        (
            Step("t1-f5", _("Build each foundation up in suit, until it shows its hour.")),
            Step("t2-f1", _("After the king comes the ace, which is one o’clock.")),
            Step("t3-t4", _BUILD_IN_ANY_SUIT),
            Step("t3-f6", _FREED),
            Step("t4-f6"),
            Step("t4-t1", _EMPTY_COLUMN),
            Step("t4-f7", _PLAY_UP),
            Step("t1-f7"),
        ),
    ),
    GuidedGame(
        open_table("flower-garden", "QH / JS QS / QD KD", bouquet="KH KS"),
        (
            Step("t1-f3", _AIM),
            Step("b1-f3", _("The loose cards are the bouquet. You may play any of them.")),
            Step("t2-t3", _BUILD_IN_ANY_SUIT),
            Step("t2-f4", _FREED),
            Step("t3-f4"),
            Step("t3-t1", _EMPTY_COLUMN),
            Step("t3-f2", _PLAY_UP),
            Step("t1-f2"),
            Step("b2-f4"),
        ),
    ),
)

GUIDED_GAMES = {game.position.game: game for game in _GAMES}
