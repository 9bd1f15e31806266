"""The site's routes, read from the application itself."""

from urllib.parse import urlsplit

from django.urls import URLResolver, get_resolver, resolve

from config.api import api
from config.asgi import _sockets
from hosting.health import PROBES

# allauth's own, behind ours at the same addresses.
SHADOWED = {"accounts/oidc/(?P<provider_id>[^/]+)/login/", "accounts/oidc/(?P<provider_id>[^/]+)/login/callback/"}


def every_route():
    """An API route counts once for each of its methods too."""
    paths = api.get_openapi_schema()["paths"]
    operations = {f"{method.upper()} {_as_route(path)}" for path, methods in paths.items() for method in methods}
    sockets = {f"SOCKET {route.pattern}" for route in _sockets.routes}
    return {*_walk(get_resolver().url_patterns), *operations, *sockets, *PROBES} - SHADOWED


def routes_reached(method, address):
    path = urlsplit(address).path
    if method == "SOCKET":
        return {f"SOCKET {next(route for route in _sockets.routes if route.pattern.match(path[1:])).pattern}"}
    if path in PROBES:
        return {path}
    route = resolve(path).route
    return {route, f"{method} {route}"}


def _walk(patterns, before=""):
    for pattern in patterns:
        route = URLResolver._join_route(before, str(pattern.pattern))
        yield from _walk(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def _as_route(path):
    return path[1:].replace("{", "<").replace("}", ">")
