from django.urls import path
from django.views.generic import TemplateView

from games.views.play import play

urlpatterns = [
    path("", play, name="front"),
    path("review/<uuid:attempt_id>/", TemplateView.as_view(template_name="base.html"), name="review"),
]
