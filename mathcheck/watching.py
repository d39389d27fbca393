"""Has `mkdocs serve` rebuild when anything that a page includes or reads changes."""

from collections.abc import Iterable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from mathcheck.results import CheckedPage


class Watcher:
    def __init__(self, server: LiveReloadServer, root: Path, docs: Path) -> None:
        self._server, self._root, self._docs = server, root, docs
        self._watched: set[Path] = set()

    def watch(self, pages: Iterable[CheckedPage]) -> None:
        for wanted in {path for c in pages for path in (*c.page.includes, *c.inputs)}:
            # A missing file is awaited in its folder. The root is too busy: logs land there.
            path = wanted if wanted.exists() else wanted.parent
            inside = self._root in path.parents and not path.is_relative_to(self._docs)
            if inside and path not in self._watched and path.exists():
                self._watched.add(path)
                self._server.watch(str(path), recursive=False)
