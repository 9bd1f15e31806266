"""What an app supplies in order to be watched."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple


@dataclass(frozen=True, slots=True)
class Snapshot:
    message: Mapping[str, object]
    topics: Collection[str]  # whose announcement makes it out of date
    # The players who may see it, or None for all who were admitted. Any other socket is closed.
    # Read it after the message, so that nobody gets what happened after their removal.
    audience: Collection[int] | None = None
    expires_in: float | None = None  # seconds until the clock alone changes it
    personal: Mapping[int, Mapping[str, object]] = field(default_factory=dict)  # keys to replace, for a few players


class Feed(ABC):
    """Something to watch. Subclass it as a frozen dataclass: equal feeds share one snapshot in a process."""

    interval: ClassVar[float] = 0.25  # the least time between two snapshots; the first after a pause goes at once
    refresh: ClassVar[float] = 15  # the most, which makes up for a lost announcement

    @abstractmethod
    def snapshot(self) -> Snapshot:
        """Runs in a thread, and may query. A `RefusalError` other than 503 closes every socket."""


class Admission(NamedTuple):
    feed: Feed
    player_id: int | None
