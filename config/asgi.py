"""HTTP and WebSockets in one process."""

from config.wsgi import application as pages

# isort: split
from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from config.running.bridge import Bridge
from config.running.sockets import SocketGate
from kabale.live import no_such_socket
from leaderboards.leagues.routing import socket_routes as league_sockets
from leaderboards.races.routing import socket_routes as race_sockets
from leaderboards.routing import socket_routes as board_sockets

_sockets = URLRouter([*board_sockets, *league_sockets, *race_sockets, re_path("", no_such_socket)])  # type: ignore[arg-type]
application = ProtocolTypeRouter({"http": Bridge(pages), "websocket": SocketGate(_sockets)})
