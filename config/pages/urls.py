from django.urls import path

from config.pages.catalog import catalog
from config.pages.languages import switch_language

urlpatterns = [
    path("messages/<slug:language>.js", catalog, name="messages"),
    path("language/<slug:language>/", switch_language, name="language"),
]
