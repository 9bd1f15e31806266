"""HTTP and WebSockets in one process."""

from config.wsgi import application as pages

# isort: split
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from bulletins.routing import socket_routes as wall_sockets
from hosting.socket_limits import SocketLimits
from hosting.wsgi_adapter import WSGIAdapter
from kabale.live import no_such_socket
from leaderboards.routing import socket_routes as board_sockets
from pages.league import socket_routes as league_sockets
from races.routing import socket_routes as race_sockets
from races.tournaments.routing import socket_routes as tournament_sockets

_routes = [*board_sockets, *league_sockets, *race_sockets, *tournament_sockets, *wall_sockets]
_sockets = URLRouter([*_routes, re_path("", no_such_socket)])  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": WSGIAdapter(pages), "websocket": SocketLimits(_sockets)})
