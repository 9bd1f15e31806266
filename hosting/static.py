"""Static files, minified and compressed, in a folder named by the hash of them all.

With the hash in the folder's name a browser may keep each file for ever, and ES modules import one another by relative
path with no rewriting. The last few releases stay, for pages that were opened before an upgrade.
"""

import hashlib
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from filelock import FileLock
from rcssmin import cssmin
from rjsmin import jsmin
from servestatic import ServeStatic
from servestatic.compress import Compressor

RELEASES_KEPT = 3
MINIFIERS: dict[str, Callable[[bytes], bytes]] = {".css": cssmin, ".js": jsmin}


class HashedFolderStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{_release()}/{name}" if settings.KABALE_COLLECT_STATIC else name)


def with_static_files(application: WSGIApplication) -> WSGIApplication:
    if not settings.KABALE_COLLECT_STATIC:
        server = ServeStatic(application, autorefresh=True, max_age=0)
        for folder in {storage.location for _name, storage in _listed()}:
            server.add_files(folder, settings.STATIC_URL)
    else:
        current = collect()
        hashed = f"^{settings.STATIC_URL}[0-9a-f]{{12}}/"
        # Only our own pages load these, and the header for other origins would add 2 KB to a first visit.
        server = ServeStatic(application, immutable_file_test=hashed, allow_all_origins=False)
        server.add_files(current, settings.STATIC_URL)
        for folder in _releases():
            server.add_files(folder, f"{settings.STATIC_URL}{folder.name}/")
    served: WSGIApplication = server
    return served


def collect() -> Path:
    """This release's folder, made unless it is there."""
    root = Path(settings.STATIC_ROOT)
    folder, draft = root / _release(), root / "draft"
    with FileLock(root.with_suffix(".lock")):
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            for name, source in _sources().items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                is_admin = name.startswith("admin/")  # few ever load these, and Brotli is slow
                (draft / name).write_bytes(source.read_bytes() if is_admin else minified(source))
                compressor = Compressor(use_brotli=not is_admin, use_zstd=False, quiet=True)
                if compressor.should_compress(name):
                    compressor.compress(str(draft / name))
            draft.rename(folder)
        folder.touch()
        for old in _releases()[RELEASES_KEPT:]:
            shutil.rmtree(old)
    return folder


def minified(source: Path) -> bytes:
    return MINIFIERS.get(source.suffix, bytes)(source.read_bytes())


def _releases() -> list[Path]:
    folders = Path(settings.STATIC_ROOT).glob("[0-9a-f]" * 12)
    return sorted(folders, key=lambda folder: folder.stat().st_mtime, reverse=True)


@cache
def _release() -> str:
    digest = hashlib.sha256()
    for name, source in sorted(_sources().items()):
        digest.update(name.encode() + hashlib.sha256(source.read_bytes()).digest())
    return digest.hexdigest()[:12]


def _sources() -> dict[str, Path]:
    # Of two files of one name, the first finder's counts.
    return {Path(name).as_posix(): Path(storage.path(name)) for name, storage in reversed(_listed())}


def _listed() -> list[tuple[str, Any]]:
    return [found for finder in finders.get_finders() for found in finder.list([".*", "*~"])]
