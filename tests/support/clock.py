"""`python -m tests.support.clock FILE ARGUMENTS` is `kabale ARGUMENTS`, with its clock ahead by the seconds in FILE."""

import sys
import threading
import time
from pathlib import Path

import time_machine

from hosting.cli import main


def follow(file):
    traveller = time_machine.travel(time.time() + (ahead := float(file.read_text()))).start()

    def keep_following():
        nonlocal ahead
        while True:
            time.sleep(0.1)
            if (wanted := float(file.read_text())) != ahead:
                traveller.shift(wanted - ahead)
                ahead = wanted

    threading.Thread(target=keep_following, daemon=True).start()


if __name__ == "__main__":
    follow(Path(sys.argv[1]))
    sys.exit(main(sys.argv[2:]))
