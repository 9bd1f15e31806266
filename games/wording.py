"""The engine's messages, in the language of the request and with the card indexes that its player reads."""

from django.http import HttpRequest
from django.utils.translation import get_language, gettext, ngettext

from games.engine.cards import RANK_LABELS
from games.engine.messages import Message

INDEXES = {
    "en": RANK_LABELS,
    "da": ("E", *RANK_LABELS[1:10], "Kn", "D", "K"),
    "da-b": ("E", *RANK_LABELS[1:10], "B", "D", "K"),
}


def say(message: Message, indexes: str | None = None) -> str:
    return message.render(gettext, ngettext, rank_labels(indexes))


def rank_labels(indexes: str | None = None) -> tuple[str, ...]:
    return INDEXES[indexes or _indexes_of_the_language()]


def indexes_of(request: HttpRequest) -> str:
    """The table sends its player's choice, which need not follow the language."""
    chosen = request.headers.get("X-Indexes", "")
    return chosen if chosen in INDEXES else _indexes_of_the_language()


def _indexes_of_the_language() -> str:
    return "da" if get_language() == "da" else "en"
