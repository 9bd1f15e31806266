from django.urls import path

from games.views.play import play

urlpatterns = [path("", play, name="front"), path("play/<slug:game>/", play, name="play")]
