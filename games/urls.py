"""Pages with one address for both languages. `games.pages.urls` has the others."""

from django.urls import path

from games.pages.review import review
from pages.play import play

urlpatterns = [
    path("", play, name="front"),
    path("review/<uuid:attempt_id>/", review, name="review"),
]
