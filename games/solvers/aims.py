"""What a build is for: the first gain, later in the same line, that could not be had without it."""

from collections.abc import Iterable

from games.engine.cards import Card, Pile
from games.engine.messages import Message, _
from games.engine.moves import Move, piles_of
from games.engine.position import Position, is_foundation


def why_dig(pile: Pile, ready: Card) -> Message:
    """For moving the top card of a pile that holds a card which can go up."""
    if pile[-2] == ready:
        return _("this frees %(freed)s, which can go up", freed=ready)
    return _("this gets you closer to %(buried)s, which can go up", buried=ready)


def with_aim(reason: Message, position: Position, line: Iterable[Move], *, gaps_gain: bool = False) -> Message:
    """`reason` is for the first move of `line`. With `gaps_gain`, an empty column is an aim too."""
    freed, laid, emptied = set[Card](), set[Card](), set[str]()
    for number, move in enumerate(line):
        source, target = piles_of(move)
        *under, card = position.piles[source]
        if is_foundation(target):
            if card in freed:
                return _("%(reason)s. The aim is to get %(aim)s up", reason=reason, aim=card)
        elif not number or card in freed or position.top(target) in freed | laid or target in emptied:
            if gaps_gain and number and not under and card in freed:
                return _("%(reason)s. The aim is to empty the column with %(aim)s", reason=reason, aim=card)
            laid.add(card)
            freed.update(under[-1:])
            emptied.update([] if under else [source])
        position = position.moved(source, target)
    return reason
