"""The engine's messages, in the language of the request."""

from django.utils.translation import gettext, ngettext, pgettext

from games.engine.cards import RANK_LABELS
from games.engine.messages import Message


def say(message: Message) -> str:
    return message.render(gettext, ngettext, rank_labels())


def rank_labels() -> tuple[str, ...]:
    """A, J, Q and K as the language writes them."""
    courts = pgettext("card index", "J"), pgettext("card index", "Q"), pgettext("card index", "K")
    return (pgettext("card index", "A"), *RANK_LABELS[1:10], *courts)
