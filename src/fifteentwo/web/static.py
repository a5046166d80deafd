"""Scripts, styles and images, at URLs that include a hash of their content, and so are cached for a year."""

import gzip
import posixpath
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from fastapi import HTTPException, Request, Response
from markupsafe import Markup

_STATIC_DIRECTORY = Path(__file__).with_name("static")
# Not from `mimetypes`, which on Windows reads a registry that often calls JavaScript plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
_IMPORT_PATTERN = re.compile(r'^(?:import|export)\b[^;"(]*"(\.[^"]+\.js)";', re.MULTILINE)
_CSS_IMPORT_PATTERN = re.compile(r'^@import "(.+)";$', re.MULTILINE)
_COMMENT_PATTERN = re.compile(r"^ */\*(?:(?!\*/).)*\*/$", re.MULTILINE | re.DOTALL)


def _resolve_path(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))


class StaticFiles:
    def __init__(self) -> None:
        self._files = {
            path.relative_to(_STATIC_DIRECTORY).as_posix(): path.read_bytes()
            for path in sorted(_STATIC_DIRECTORY.rglob("*"))
            if path.suffix in _MEDIA_TYPES
        }
        self.release = sha256(b"".join(self._files.values())).hexdigest()[:10]
        self._get_content = cache(self._build_content)
        self._get_compressed = cache(lambda path: gzip.compress(self._get_content(path), mtime=0))
        self.render_script_tags, self.list_urls = cache(self._render_script_tags), cache(self._list_urls)

    def get_url(self, path: str) -> str:
        if path not in self._files:
            raise FileNotFoundError(path)
        return f"/static/{self.release}/{path}"

    def _list_urls(self, *paths: str) -> list[str]:
        """Return the URLs of `paths`, and of every module that they import."""
        required_paths = list(paths)
        for importer in required_paths:
            for relative in _IMPORT_PATTERN.findall(self._files[importer].decode()):
                if (imported := _resolve_path(importer, relative)) not in required_paths:
                    required_paths.append(imported)
        return [self.get_url(path) for path in required_paths]

    def _render_script_tags(self, path: str) -> Markup:
        """Return a tag for `path` and for each module that it imports, so that all are fetched in parallel.

        Safari 16 ignores `modulepreload`. A module still runs only once.
        """
        tag = Markup('<script type="module" src="{}"></script>')
        return Markup("\n").join(tag.format(url) for url in self.list_urls(path))

    def _build_content(self, path: str) -> bytes:
        """Return the file at `path` with block comments blanked and CSS imports inlined."""
        if not path.endswith((".css", ".js")):
            return self._files[path]
        text = self._files[path].decode().replace("\r\n", "\n")
        text = _COMMENT_PATTERN.sub(lambda comment: "\n" * comment[0].count("\n"), text)
        return _CSS_IMPORT_PATTERN.sub(
            lambda line: self._get_content(_resolve_path(path, line[1])).decode(), text
        ).encode()

    async def serve(self, request: Request) -> Response:
        path = request.path_params["path"]
        if path not in self._files:
            raise HTTPException(404)
        # A page from before an upgrade gets today's file, but must not keep it under the old URL.
        is_current_release = request.path_params["release"] == self.release
        headers = {
            "Cache-Control": "max-age=31536000, immutable" if is_current_release else "no-store",
            "Vary": "Accept-Encoding",
        }
        content, suffix = self._get_content(path), posixpath.splitext(path)[1]
        if suffix != ".png" and "gzip" in request.headers.get("accept-encoding", ""):
            content, headers["Content-Encoding"] = self._get_compressed(path), "gzip"
        return Response(content, headers=headers, media_type=_MEDIA_TYPES[suffix])
