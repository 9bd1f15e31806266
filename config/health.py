"""What a load balancer asks."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from games.services.dailies import todays_dailies


def lives(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def ready(request: HttpRequest) -> HttpResponse:
    todays_dailies()
    return lives(request)


urlpatterns = [path("healthz", lives), path("readyz", ready)]
