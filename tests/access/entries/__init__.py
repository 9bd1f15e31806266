"""Every route needs an entry here. The names in braces are the things in `world.py`."""

from tests.access.entries import accounts, admin, api, pages, sockets

ENTRIES = [*accounts.ENTRIES, *admin.ENTRIES, *api.ENTRIES, *pages.ENTRIES, *sockets.ENTRIES]
