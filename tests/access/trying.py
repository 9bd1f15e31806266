"""Sending one entry as one visitor, and leaving the world as it was."""

import re
from copy import deepcopy
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection, transaction
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.access.entry import ONWARD, OPENS, SIGN_IN


class Answer(NamedTuple):
    outcome: int | str
    text: str
    tables_written: list


def send(entry, visitor, things, site):
    address = entry.address.format_map(things)
    if entry.method == "SOCKET":
        return _open_socket(site.replace("http", "ws") + address, visitor)
    body = {name: value.format_map(things) if isinstance(value, str) else value for name, value in entry.body.items()}
    cookies, written = deepcopy(visitor.client.cookies), []

    def note_writes(execute, sql, *more):
        written.extend(re.findall(r'^\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(\w+)', sql))
        return execute(sql, *more)

    with transaction.atomic(), connection.execute_wrapper(note_writes):
        response = _request(visitor, entry.method, address, body)
        transaction.set_rollback(True)
    visitor.client.cookies = cookies
    cache.clear()
    return Answer(_outcome(response), f"{response.headers}{response.content.decode(errors='replace')}", written)


def _request(visitor, method, address, body):
    if method == "GET":
        return visitor.client.get(address)
    if address.startswith("/api/"):
        return visitor.send(method, address.removeprefix("/api/v1"), body)
    return visitor.submit(address, **body)


def _outcome(response):
    if response.status_code != 302:
        return response.status_code
    return SIGN_IN if response.url.startswith(("/accounts/login/", "/admin/login/")) else ONWARD


def _open_socket(address, visitor):
    cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in visitor.client.cookies.items())
    try:
        with connect(address, additional_headers={"Cookie": cookies}, proxy=None, open_timeout=60) as socket:
            return Answer(OPENS, socket.recv(60), [])
    except InvalidStatus as refusal:
        return Answer(refusal.response.status_code, refusal.response.body.decode(), [])
