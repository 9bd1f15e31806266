"""Small positions, and plain searches of them, to hold the solvers against."""

import json

from games.engine.cards import BY_NOTATION, KING, PACK, card_of
from games.engine.catalog import GAMES
from games.engine.deal import split
from games.engine.moves import is_card_move, piles_of
from games.engine.position import Position, is_foundation
from tests.support.outside import outside


def shared_deals():
    return [json.loads(line) for line in outside("data/fan-deals.jsonl").read_text().splitlines()]


def table_of(game, piles, redeals=0):
    """A position with these piles from `t1` on, and all other cards up. A pile is cards, or a text such as `7S 8S`."""
    piles = [tuple(BY_NOTATION[card] for card in (pile.split() if isinstance(pile, str) else pile)) for pile in piles]
    down, rules = {card for pile in piles for card in pile}, GAMES[game]
    orders = getattr(rules, "orders", None) or split(PACK, KING)
    up = [tuple(card for card in order if card not in down) for order in orders]
    assert all(cards == order[: len(cards)] for cards, order in zip(up, orders, strict=True)), "a card is skipped"
    laid = [*up, *piles, *[()] * len(rules.piles)]
    return Position(game, dict(zip(rules.piles, laid, strict=False)), redeals=redeals)


def small_fans(game, chance, most_cards=20):
    """A random table with only the fans that it fills, so that an empty fan is as scarce as in a whole game."""
    heights = [KING] * 4
    for _card in range(chance.randint(most_cards // 2, most_cards)):
        suit = chance.randrange(4)
        heights[suit] = max(1, heights[suit] - 1)
    cards = [card_of(rank, suit) for suit, height in enumerate(heights) for rank in range(height + 1, KING + 1)]
    chance.shuffle(cards)
    fans = split(cards, chance.choice((2, 3, 3, 4)))
    whole = table_of(game, fans)
    return Position(game, dict(list(whole.piles.items())[: 4 + len(fans)]))


def small_columns(game, chance, most_in_bouquet=4):
    """A random table of a column game with every column in use, and the lower cards up."""
    rules = GAMES[game]
    left = [list(order[rules.start_up :]) for order in rules.orders]
    cards = [chance.choice([order for order in left if order]).pop() for _card in range(chance.randint(32, 40))]
    chance.shuffle(cards)
    bouquet = [[cards.pop()] for _card in range(chance.randint(0, most_in_bouquet) if rules.bouquet else 0)]
    count = len(rules.columns)
    return table_of(game, [cards[column::count] for column in range(count)] + bouquet)


def fan_moves(position):
    """The engine's card moves, on a table that may lack some of its fans."""
    rules = GAMES[position.game]
    blocked = dict.fromkeys(rules.piles, (card_of(1, 0),)) | dict(position.piles)  # nothing goes on an ace
    whole = Position(position.game, blocked)
    return [move for move in rules.legal_moves(whole) if piles_of(move)[0] in position.piles]


def card_moves(position):
    return list(filter(is_card_move, GAMES[position.game].legal_moves(position)))


def fewest_moves_by_cards_left(position, most=1_500):
    """For a fan game: breadth-first over every legal move, with no pruning. None if there are over `most` tables."""
    start = tuple(sorted(cards for name, cards in position.piles.items() if not is_foundation(name)))
    seen, reached, fewest = {start}, [(start, 0)], {}
    for fans, depth in reached:
        left = frozenset(card for fan in fans for card in fan)
        fewest.setdefault(left, depth)
        tops = {fan[-1]: number for number, fan in enumerate(fans) if fan}
        for card, source in tops.items():
            rest, options = [*fans[:source], fans[source][:-1], *fans[source + 1 :]], []
            if card.rank == 1 or card_of(card.rank - 1, card.suit) not in left:
                options.append(rest)
            if card.rank < KING:
                target = tops.get(card_of(card.rank + 1, card.suit))
            else:
                target = 0 if position.game == "fan" and not fans[0] else None
            if target is not None:
                options.append([*rest[:target], (*rest[target], card), *rest[target + 1 :]])
            for after in {tuple(sorted(option)) for option in options} - seen:
                seen.add(after)
                reached.append((after, depth + 1))
        if len(seen) > most:
            return None
    return fewest


def most_up_by_every_move(start, most=300):
    """For a column game: the most cards that the engine's moves get up. None if there are over `most` tables."""

    def key(position):
        return tuple(sorted((name[0], cards) for name, cards in position.piles.items() if not is_foundation(name)))

    seen, pending, best = {key(start)}, [start], 0
    while pending and best < len(PACK):
        position = pending.pop()
        best = max(best, position.cards_up)
        for move in sorted(card_moves(position), key=lambda move: "f" in move):
            if (new := key(after := position.moved(*piles_of(move)))) not in seen:
                seen.add(new)
                pending.append(after)
        if len(seen) > most:
            return None
    return best


def played(position, moves, moves_of=card_moves):
    for move in moves:
        assert move in moves_of(position)
        position = position.moved(*piles_of(move))
    return position
