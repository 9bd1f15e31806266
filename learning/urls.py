"""These stand under /en/ and /da/."""

from django.urls import path
from django.utils.translation import pgettext_lazy

from learning import views

urlpatterns = [
    path(pgettext_lazy("address", "learn/"), views.learn, name="learn"),
    path(pgettext_lazy("address", "learn/<slug:game>/"), views.guided, name="guided"),
    path(pgettext_lazy("address", "lessons/<slug:slug>/"), views.lesson, name="lesson"),
    path(pgettext_lazy("address", "puzzles/<slug:game>/"), views.puzzles, name="puzzles"),
]
