"""The stock way of doing things, as an ASGI application: a view that appends to a row, and a consumer in a group.

It has `startproject`'s middleware and nothing of ours but the database's and Redis's settings.
"""

import json
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.db import connection, models, transaction
from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.views.decorators.csrf import ensure_csrf_cookie

from config.settings import security, stores

settings.configure(
    SECRET_KEY=security.SECRET_KEY,
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    DATABASES=stores.DATABASES,
    CHANNEL_LAYERS=stores.CHANNEL_LAYERS,
    INSTALLED_APPS=[f"django.contrib.{app}" for app in ("auth", "contenttypes", "sessions", "messages")],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
)
_http = get_asgi_application()


class Game(models.Model):
    id = models.AutoField(primary_key=True)
    log = models.TextField(default="")

    class Meta:
        app_label = "baseline"

    def __str__(self) -> str:
        return self.log


def ready(request: HttpRequest) -> JsonResponse:
    if Game._meta.db_table not in connection.introspection.table_names():
        with connection.schema_editor() as editor:
            editor.create_model(Game)
    return JsonResponse({})


@ensure_csrf_cookie
def start(request: HttpRequest) -> JsonResponse:
    request.session["game"] = Game._default_manager.create().pk
    return JsonResponse({})


def append(request: HttpRequest) -> JsonResponse:
    game_id = request.session["game"]
    with transaction.atomic():
        game = Game._default_manager.select_for_update().get(pk=game_id)
        game.log += " " + " ".join(json.loads(request.body)["moves"])
        game.save()
    return JsonResponse({"length": len(game.log)})


async def broadcast(request: HttpRequest) -> JsonResponse:
    await get_channel_layer().group_send("board", {"type": "board", "text": request.body.decode()})
    return JsonResponse({})


class Watcher(AsyncWebsocketConsumer):
    groups = ["board"]

    async def board(self, event: dict[str, Any]) -> None:
        await self.send(text_data=event["text"])


urlpatterns = [path(f"api/v1/{view.__name__}", view) for view in (ready, start, append)]
urlpatterns += [path("api/v1/broadcast", broadcast)]
application = ProtocolTypeRouter({"http": _http, "websocket": Watcher.as_asgi()})
