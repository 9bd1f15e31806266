"""Players who are in mid-game while something breaks, and what must hold afterwards."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil

from tests.support.remote import PAUSE_SECONDS, RemotePlayer, Watcher
from tests.support.stack import wait_until


class Contestant(RemotePlayer):
    """Makes a move and takes it back, again and again, until told to win. `acknowledged` is what the site has taken."""

    def __init__(self, server):
        super().__init__(server)
        self.acknowledged, self.may_win = [], threading.Event()

    def play_out(self, attempt, solution, pause=PAUSE_SECONDS):
        self.attempt = attempt
        self._append(solution[0])
        while not self.may_win.is_set():
            for entry in (solution[1], "undo"):
                self._append(entry)
                assert not self.left.wait(pause), "the test has ended"
        self._append(*solution[1:])
        assert self.attempt["status"] == "won"

    def _append(self, *entries):
        self.attempt = self.play(self.attempt, *entries)
        self.acknowledged += entries
        assert self.attempt["log"] == self.acknowledged


class Crowd:
    """`with Crowd(site, server) as crowd`: accounts are playing today's Fan, and a socket watches its board.

    `site` is a `Site` or a `Stack`. On leaving the block all win, and what must survive any fault is checked.
    """

    def __init__(self, site, server, size=3, pause=PAUSE_SECONDS):
        self._site, self._server, self._pause = site, server, pause
        self.players = [Contestant(server).sign_up() for _ in range(size)]

    def __enter__(self):
        with ExitStack() as endings:
            attempts = [player.start("fan") for player in self.players]
            self._site.let_players_think()
            self.day = attempts[0]["day"]
            self.board_path = f"/leaderboards/fan/{self.day}"
            self.watcher = endings.enter_context(Watcher(self._server, f"/ws{self.board_path}"))
            threads = endings.enter_context(ThreadPoolExecutor(len(self.players)))
            solution = self._site.solution("fan", self.day)
            self._games = {}
            for player, attempt in zip(self.players, attempts, strict=True):
                self._games[player] = threads.submit(player.play_out, attempt, solution, self._pause)
                endings.callback(player.left.set)
            self.wait_for_moves()
            self._endings = endings.pop_all()
        return self

    def __exit__(self, failure, *details):
        with self._endings:
            if not failure:
                while self._playing():
                    self.let_one_win()
                self._check()

    @property
    def setbacks(self):
        return [reply for player in self.players for reply in player.setbacks]

    def wait_for_moves(self):
        """Until all who still play have had two more entries taken, so that one was sent after this call."""
        goals = {player: len(player.acknowledged) + 2 for player in self._playing()}
        wait_until(lambda: all(len(player.acknowledged) >= goals[player] for player in self._playing()), "moves")

    def let_one_win(self):
        """Gives the winner's name."""
        player = self._playing()[0]
        player.may_win.set()
        self._games[player].result()
        return player.name

    def wait_until_watcher_sees(self, name):
        self.watcher.wait_for(lambda board: name in names_on(board))

    def board(self):
        return RemotePlayer(self._server).get(self.board_path)

    def _playing(self):
        """Raises what a player has met."""
        return [player for player, game in self._games.items() if not game.done() or game.result()]

    def _check(self):
        for player in self.players:
            assert_stored_once(self._site, player.attempt["id"], player.acknowledged)
            self.wait_until_watcher_sees(player.name)
        # A board that was read during a win can count one line fewer than it lists, until the next.
        self.watcher.wait_for(lambda board: len(board["entries"]) == board["total"])
        board = self.watcher.latest
        wait_until(lambda: self.board()["entries"] == board["entries"], "the same board over HTTP")
        assert len(set(names_on(board))) == len(board["entries"]) == board["total"]
        assert_boards_equal_a_rebuild(self._site)


def names_on(board):
    return [entry["player"] for entry in board["entries"]]


def assert_stored_once(site, attempt_id, entries):
    [(log, arrivals)] = site.query("SELECT log, arrivals FROM games_attempt WHERE id = %s", attempt_id.replace("-", ""))
    assert log.split() == entries
    assert sum(int(arrival.split(":")[1]) for arrival in arrivals.split()) == len(entries)


def assert_boards_equal_a_rebuild(site):
    """The command replays every log, and fails if what is stored differs from the outcome."""
    site.manage("rebuild_boards", "--check", "--skip-checks")


def wait_until_gone(processes):
    """`processes` are psutil's. One that has ended may stay a zombie, where nothing adopts orphans."""

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(gone, processes)), f"the end of {processes}")
