"""Two links on one real Redis stand for two processes."""

import pytest
from django.db import transaction

from kabale.live import announce, pubsub
from kabale.live.pubsub import EVERYTHING, Link
from tests.support.stack import wait_until


@pytest.fixture
def heard(on_redis, monkeypatch):
    """The topics that a listening process has been told of, once it has caught up."""
    monkeypatch.setattr(pubsub, "HEARTBEAT_SECONDS", 0.2)
    monkeypatch.setattr(pubsub, "RETRY_SECONDS", 0.2)
    topics, listener = [], Link()
    listener.listen(topics.extend)
    wait_until(lambda: EVERYTHING in topics)
    return topics


def keep_announcing_until_heard(sender, heard, topic):
    wait_until(lambda: sender.publish([topic]) or topic in heard)


def test_an_announcement_reaches_another_process(heard):
    keep_announcing_until_heard(Link(), heard, "board.1")


@pytest.mark.parametrize(("fail", "mend"), [("stop", "start"), ("freeze", "thaw")])
def test_listeners_poll_while_redis_is_away_and_hear_again_when_it_is_back(on_redis, heard, fail, mend):
    sender = Link()
    keep_announcing_until_heard(sender, heard, "before")
    getattr(on_redis, fail)()
    heard.clear()
    sender.publish(["meanwhile"])
    wait_until(lambda: heard.count(EVERYTHING) >= 2)
    getattr(on_redis, mend)()
    keep_announcing_until_heard(sender, heard, "after")


def test_only_what_is_committed_is_announced(transactional_db):
    topics = []
    pubsub.link().listen(topics.extend)
    with transaction.atomic():
        announce("rolled back")
        transaction.set_rollback(True)
    with transaction.atomic():
        announce("kept")
        assert "kept" not in topics
    pubsub.link().unlisten(topics.extend)
    assert set(topics) - {EVERYTHING} == {"kept"}
