import os
import sys

from argon2 import PasswordHasher

from accounts.backends import Hasher


def test_a_password_is_checked_on_a_thread_that_yields_to_moves(monkeypatch):
    hasher, verify, niceness, ours = Hasher(), PasswordHasher.verify, [], os.nice(0)
    monkeypatch.setattr(PasswordHasher, "verify", lambda *call: niceness.append(os.nice(0)) or verify(*call))
    encoded = hasher.encode("right", hasher.salt())
    assert (hasher.verify("right", encoded), hasher.verify("wrong", encoded)) == (True, False)
    assert niceness == [min(19, ours + 5) if sys.platform == "linux" else ours] * 2
    assert os.nice(0) == ours
