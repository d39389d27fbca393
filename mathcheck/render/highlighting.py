"""Remembers highlighted code, since Pygments takes half of Markdown's time on a rebuild."""

from typing import Any

from markdown import Markdown

from mathcheck.cache import Cache, digest


class Highlights:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._earlier: dict[str, str] = cache.get("highlights", "") or {}
        self._used: dict[str, str] = {}

    def attach(self, md: Markdown) -> None:
        fences: Any = md.preprocessors["fenced_code_block"]
        fence = fences.extension.superfences[0]
        settings = [
            extension.getConfigs()
            for extension in md.registeredExtensions
            if type(extension).__name__ in ("HighlightExtension", "SuperFencesCodeExtension")
        ]
        # These number the blocks as they pass, which a remembered block would upset.
        numbered = any(found.get("line_spans") or found.get("line_anchors") for found in settings)
        if numbered or fence["formatter"] != fences.highlight:
            return
        style = digest(settings)

        def remembered(**block: Any) -> str:
            key = digest(style, {name: value for name, value in block.items() if name != "md"})
            self._used[key] = (
                self._used.get(key) or self._earlier.get(key) or fences.highlight(**block)
            )
            return self._used[key]

        fence["formatter"] = remembered

    def save(self) -> None:
        if self._used.keys() != self._earlier.keys():
            self._cache.put("highlights", "", self._used)
