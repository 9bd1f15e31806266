"""Wins today's deal of The Fan as a guest, by following Tip: python3 .ci/play.py https://localhost"""

import json
import sys
from http.cookiejar import CookieJar
from typing import Any
from urllib.request import HTTPCookieProcessor, Request, build_opener

[site] = sys.argv[1:]
cookies = CookieJar()
browser = build_opener(HTTPCookieProcessor(cookies))


def call(path: str, body: object = None) -> Any:
    token = next((str(cookie.value) for cookie in cookies if cookie.name == "csrftoken"), "")
    headers = {"Origin": site, "Content-Type": "application/json", "X-CSRFToken": token}
    data = None if body is None else json.dumps(body).encode()
    with browser.open(Request(f"{site}/api/v1{path}", data, headers), timeout=60) as reply:
        return json.load(reply)


call("/me")
attempt = call("/attempts", {"game": "fan", "mode": "daily"})
while attempt["status"] == "playing":
    path, at = f"/attempts/{attempt['id']}", len(attempt["log"])
    attempt = call(f"{path}/moves", {"at": at, "moves": [call(f"{path}/tip", {"at": at})["move"]]})
print(f"{attempt['status']} after {len(attempt['log'])} moves")
sys.exit(attempt["status"] != "won")
