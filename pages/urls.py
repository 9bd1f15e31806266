from django.contrib.sitemaps.views import sitemap
from django.urls import path

from kabale.js_catalog import catalog
from pages.discovery import BoardsSitemap, PagesSitemap, favicon, manifest, robots
from pages.languages import switch_language

urlpatterns = [
    path("messages/<slug:language>.js", catalog, name="messages"),
    path("language/<slug:language>/", switch_language, name="language"),
    path("manifest/<slug:language>.webmanifest", manifest, name="manifest"),
    path("sitemap.xml", sitemap, {"sitemaps": {"pages": PagesSitemap, "boards": BoardsSitemap}}, name="sitemap"),
    path("robots.txt", robots, name="robots"),
    path("favicon.ico", favicon, name="favicon"),
]
