"""Deals and positions from JSON that a user brings: read generously, and checked in full."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from games.engine.cards import PACK, Card, Pile, find_card
from games.engine.catalog import rules_for
from games.engine.deal import Deal, check_cards
from games.engine.messages import InputError, _, quoted
from games.engine.moves import REDEAL, TURN, Move, read_entry
from games.engine.position import HAND, Position, is_foundation
from games.engine.rules.base import Rules
from games.engine.sight import Sight


def read_card(text: object) -> Card:
    if isinstance(text, str) and (card := find_card(text)):
        return card
    raise InputError(_("%(text)s is not a card: write a rank and a suit, as in AH, 10C or 7♠", text=quoted(text)))


def read_deal(data: object, game: str | None = None) -> Deal:
    """`game` stands in where the deal names none."""
    rules, fields = _read_game(data, game)
    parts = {name: fields.get(name) for name in rules.deal_parts}
    if missing := [name for name, part in parts.items() if part is None and name != "redeals"]:
        raise InputError(_("a deal of %(game)s needs %(field)s", game=rules.name, field=quoted(missing[0])))
    deal = Deal(
        rules.slug,
        fans=tuple(_read_pile(fan, "fans") for fan in read_list(parts.get("fans"), "fans")),
        bouquet=_read_pile(parts.get("bouquet"), "bouquet"),
        stock=_read_pile(parts.get("stock"), "stock"),
        redeals=tuple(_read_pile(order, "redeals") for order in read_list(parts.get("redeals"), "redeals")),
    )
    rules.check(deal)
    return deal


def read_sight(data: object) -> Sight:
    """A position, with `moves` and `turned` beside its keys where it is known how it came about."""
    rules, fields = _read_game(data, None)
    moves = tuple(map(read_entry, read_list(fields.get("moves"), "moves")))
    turned = _read_pile(fields.get("turned"), "turned")
    position = _read_position(rules, fields)
    if not moves:
        return Sight(position, turned=turned)
    shown = _turned_by(moves, rules, position)
    if turned and turned != shown:
        raise InputError(_("“turned” must hold one card for each turn in “moves”"))
    return Sight(position, moves, shown)


def read_list(value: object, field: str) -> list[object]:
    if value is None:
        return []
    if not isinstance(value, list):
        raise InputError(_("%(field)s must be a list, not %(text)s", field=quoted(field), text=quoted(value)))
    return value


def read_fields(data: object) -> dict[str, object]:
    """A JSON object, with its keys in lower case."""
    if not isinstance(data, Mapping):
        raise InputError(_("expected a JSON object, not %(text)s", text=quoted(data)))
    return {key.strip().lower(): value for key, value in data.items()}


def _read_game(data: object, game: str | None) -> tuple[Rules, Mapping[str, object]]:
    fields = read_fields(data)
    named = fields.get("game") or game
    if named is None:
        raise InputError(_("“game” is missing"))
    rules = rules_for(named.strip().lower() if isinstance(named, str) else named)
    if game and rules.slug != game:
        raise InputError(
            _("this is a deal of %(found)s, not %(wanted)s", found=rules.name, wanted=rules_for(game).name)
        )
    return rules, fields


def _read_pile(value: object, field: str) -> Pile:
    return tuple(map(read_card, read_list(value, field)))


def _read_count(fields: Mapping[str, object], field: str, most: int) -> int:
    count = fields.get(field, 0)
    if type(count) is not int or not 0 <= count <= most:
        raise InputError(_("%(field)s must be a number from 0 to %(most)d", field=quoted(field), most=most))
    return count


def _read_position(rules: Rules, fields: Mapping[str, object]) -> Position:
    given = fields.get("piles")
    if not isinstance(given, Mapping):
        raise InputError(_("a position needs “piles”, an object with the cards of each pile"))
    if unknown := [name for name in given if name not in rules.piles]:
        raise InputError(_("this game has no pile %(pile)s", pile=quoted(unknown[0])))
    position = Position(
        rules.slug,
        {name: _read_pile(given.get(name), name) for name in rules.piles},
        _read_count(fields, "stock", rules.stock),
        _read_count(fields, "redeals", rules.redeals),
    )
    shown = list(chain(*position.piles.values()))
    check_cards(shown, all_of_them=not position.stock)
    if (total := len(shown) + position.stock) != len(PACK):
        raise InputError(_("the piles and the stock must hold 52 cards, not %(count)d", count=total))
    for name in rules.piles:
        _check_pile(rules, position, name)
    return position


def _turned_by(moves: Sequence[Move], rules: Rules, position: Position) -> Pile:
    """Takes the moves back, as far as the last redeal, and refuses them unless they can have led here."""
    astray = InputError(_("“moves” do not lead to this position: give the moves that still stand, from the start"))
    turned: list[Card] = []
    for move in reversed(moves):
        if move == REDEAL and moves.count(REDEAL) <= rules.redeals - position.redeals:
            break
        if move == TURN and (hand := position.piles.get(HAND)):
            turned[:0] = hand
            position = replace(position, piles={**position.piles, HAND: ()}, stock=position.stock + 1)
        elif earlier := rules.before(position, move):
            position = earlier
        else:
            raise astray
    if position.stock != rules.stock:
        raise astray
    return tuple(turned)


def _check_pile(rules: Rules, position: Position, name: str) -> None:
    cards = position.piles[name]
    if len(cards) not in rules.pile_sizes(name):
        raise InputError(_("%(pile)s cannot hold %(count)d cards", pile=name, count=len(cards)))
    for height, card in enumerate(cards if is_foundation(name) else ()):
        if not rules.accepts(Position(rules.slug, {name: cards[:height]}), name, card):
            raise InputError(_("%(card)s is out of order on %(pile)s", card=card, pile=name))
