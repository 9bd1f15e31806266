"""Names for guests, in the guest's language. No two in a race share an animal, so they are easy to tell apart."""

import secrets
from collections.abc import Collection

from django.utils.translation import pgettext


def new_alias(taken: Collection[str]) -> str:
    # Translators: single words, between commas. Each adjective must agree with each of the animals.
    adjectives = pgettext("guest names", "Bold,Brave,Bright,Calm,Clever,Eager,Jolly,Keen,Lucky,Nimble,Sly,Swift")
    # Translators: single words, between commas; more of them than a race has seats.
    animals = pgettext(
        "guest names",
        "Badger,Beaver,Crane,Falcon,Fox,Hare,Heron,Lark,Magpie,Marten,Otter,Owl,Puffin,Raven,Seal,Stag,Stork,Swan",
    )
    in_use = {word for name in taken for word in name.split()}
    free = [animal for animal in animals.split(",") if animal not in in_use]
    return f"{secrets.choice(adjectives.split(','))} {secrets.choice(free or animals.split(','))}"
