"""HTTP and WebSockets in one process."""

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter

from config.wsgi import application as pages

# isort: split
from leaderboards.races.routing import socket_routes as race_sockets
from leaderboards.routing import socket_routes as board_sockets

application = ProtocolTypeRouter(
    {"http": WSGIMiddleware(pages, workers=8), "websocket": URLRouter([*board_sockets, *race_sockets])}
)
