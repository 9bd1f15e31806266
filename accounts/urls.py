from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("accounts/", TemplateView.as_view(template_name="base.html"), name="account"),
    path("privacy/", TemplateView.as_view(template_name="base.html"), name="privacy"),
    path("accounts/", include("allauth.urls")),
]
