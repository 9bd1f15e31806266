"""What the apps above are told about play."""

from django.dispatch import Signal

# attempt. Inside the transaction that stores it.
attempt_started = Signal()
# attempt. After an append is stored that changed `cards_up` and did not end the game. This is on every move's path.
attempt_progressed = Signal()
# attempt. Once, inside the transaction that ends it, after its whole log has been replayed.
attempt_finished = Signal()
# player, attempts. Inside the transaction in which a guest's attempts became the player's.
attempts_carried_over = Signal()
# daily. Inside the transaction that marks it settled, when none of its attempts can change any more.
daily_closed = Signal()
# daily. Inside the transaction that takes back a close which a wrong clock brought on.
daily_reopened = Signal()
