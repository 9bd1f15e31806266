"""Work for a solver's child process, which must be able to import it without Django."""

import os
import time
from pathlib import Path


class UnsendableError(Exception):
    def __init__(self, first, second):
        super().__init__(first)


def whereabouts():
    return os.getpid(), os.nice(0)


def until_released(folder):
    Path(folder, "begun").touch()
    while not Path(folder, "released").exists():
        time.sleep(0.02)


def note_down(folder, word):
    with Path(folder, "notes").open("a") as notes:
        print(word, file=notes)
    return word


def note_down_when_released(folder, word):
    until_released(folder)
    return note_down(folder, word)


def run_out_of_memory(*given):
    raise MemoryError


def chatter():
    print("noise")
    return "answer"


def fail():
    raise KeyError("7H 2C")


def fail_unsendably():
    raise UnsendableError(1, 2)
