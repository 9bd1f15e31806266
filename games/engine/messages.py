"""Sentences for players. They keep their parts, so that the site can say them in another language."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from gettext import NullTranslations

from games.engine.cards import RANK_LABELS, Card

QUOTE_LENGTH = 24
_ENGLISH = NullTranslations()


@dataclass(frozen=True, slots=True)
class Message:
    """A gettext template and its values: cards, numbers, text, other messages, or a tuple of these."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None

    def render(
        self,
        translate: Callable[[str], str] = _ENGLISH.gettext,
        translate_plural: Callable[[str, str, int], str] = _ENGLISH.ngettext,
        rank_labels: Sequence[str] = RANK_LABELS,
    ) -> str:
        def show(value: object) -> object:
            if isinstance(value, Card):
                return value.label(rank_labels)
            if isinstance(value, Message):
                return value.render(translate, translate_plural, rank_labels)
            if isinstance(value, tuple):
                return ", ".join(str(show(part)) for part in value)
            return value

        count = self.values.get("count")
        if self.plural and isinstance(count, int):
            template = translate_plural(self.template, self.plural, count)
        else:
            template = translate(self.template)
        return template % {name: show(value) for name, value in self.values.items()}

    def __str__(self) -> str:
        return self.render()


# `_` and `ngettext` bear the names that xgettext looks for.
def _(template: str, **values: object) -> Message:
    return Message(template, values)


def ngettext(singular: str, plural: str, count: int, **values: object) -> Message:
    return Message(singular, {"count": count, **values}, plural)


def rank_name(rank: int) -> Message | int:
    """A rank without a suit, for use as a value in a message."""
    return {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king")}.get(rank, rank)


def quoted(value: object) -> str:
    """Someone's own text, short and printable enough to repeat in a message."""
    text = value if isinstance(value, str) else reprlib.repr(value)  # which stops short in a deep value
    shown = "".join(character if character.isprintable() else "?" for character in text[:QUOTE_LENGTH])
    return f"“{shown}{'…' if len(text) > QUOTE_LENGTH else ''}”"


class InputError(ValueError):
    """A card, deal, position or move that cannot be accepted, and why."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
