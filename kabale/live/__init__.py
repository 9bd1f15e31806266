"""Live updates. A write announces a topic; each socket process reads the database again and sends a whole snapshot.

An announcement carries no data, so one that is lost, late or repeated costs only time.
"""

from kabale.live.feeds import Admission, Feed, Snapshot
from kabale.live.pubsub import announce
from kabale.live.sockets import FeedSocket, no_such_socket, refuse

__all__ = ["Admission", "Feed", "FeedSocket", "Snapshot", "announce", "no_such_socket", "refuse"]
