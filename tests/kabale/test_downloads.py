from io import BytesIO

import pytest

from kabale.downloads import LARGE_BYTES, Download
from kabale.refusals import RefusalError

pytestmark = pytest.mark.django_db(transaction=True)  # closing a reply ends its request


def download(size):
    return Download(BytesIO(bytes(size)), "file.json")


def test_only_a_few_large_downloads_run_at_once_and_small_ones_never_wait():
    unread = [download(LARGE_BYTES + 1) for _ in range(8)]
    with pytest.raises(RefusalError):
        download(LARGE_BYTES + 1)
    assert download(3).getvalue() == bytes(3)
    for reply in unread:
        reply.close()
    assert len(download(LARGE_BYTES + 1).getvalue()) == LARGE_BYTES + 1
