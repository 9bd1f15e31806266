"""A file as a streamed reply."""

import threading
import weakref
from typing import IO

from django.http import FileResponse

from kabale.refusals import too_busy

LARGE_BYTES = 1024 * 1024
# Under Granian a slow reader of a large file holds a thread, and moves need the rest.
_large_downloads = threading.Semaphore(8)


class Download(FileResponse):
    block_size = 64 * 1024

    def __init__(self, file: IO[bytes], filename: str) -> None:
        super().__init__(file, as_attachment=True, filename=filename)
        self._give_place_back = None
        if int(self["Content-Length"]) > LARGE_BYTES:
            if not _large_downloads.acquire(blocking=False):
                file.close()
                raise too_busy()
            self._give_place_back = weakref.finalize(self, _large_downloads.release)  # once, also if never sent

    def close(self) -> None:
        if self._give_place_back:
            self._give_place_back()
        super().close()
