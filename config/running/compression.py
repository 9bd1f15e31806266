"""Compressing pages. The API's replies are small and many, and are left as they are."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressPagesMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if request.path_info.startswith("/api/") or response.get("Content-Type", "").startswith("image/png"):
            return response
        return super().process_response(request, response)
