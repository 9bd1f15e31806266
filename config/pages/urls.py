from django.urls import path
from django.views.i18n import JavaScriptCatalog

urlpatterns = [path("messages.js", JavaScriptCatalog.as_view(), name="messages")]
