"""The child process of `kabale.thinking`. It answers pickled calls, and ends the moment its parent is gone."""

import os
import pickle
import queue
import sys
import threading
import traceback
from typing import Any, BinaryIO


def _answer(calls: "queue.SimpleQueue[Any]", replies: BinaryIO) -> None:
    try:
        while True:
            function, args = calls.get()
            reply: tuple[Any, Exception | None]
            try:
                reply = (function(*args), None)
            except Exception as error:
                error.add_note("".join(traceback.format_tb(error.__traceback__)))
                reply = (None, error)
            replies.write(pickle.dumps(reply))
            replies.flush()
    finally:
        os._exit(1)


def main(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    calls: queue.SimpleQueue[Any] = queue.SimpleQueue()
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    threading.Thread(target=_answer, args=(calls, replies), daemon=True).start()
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
