"""Holds markup back while the search plugin reads a page. Its parser is slow for every tag."""

import re

_HEAVY = re.compile(
    r"(?P<opening><pre[^>]*>(?:<span></span>)?<code[^>]*>|<mc-(?:display|counterexample)[^>]*>"
    r'|(?P<buttons><div class="mc-controls"[^>]*>))'
    r"(?P<inside>.*?)(?=(?(buttons)</div>|</(?:code|mc-display|mc-counterexample)>))",
    re.DOTALL,
)
_HELD = re.compile(r"<!--mc-held (\d+)-->[^<]*")


class HeldMarkup:
    def __init__(self) -> None:
        self._held: list[str] = []

    def hold(self, html: str) -> str:
        """Leaves the plain text of code, and nothing of what is not indexed."""

        def lighten(found: re.Match[str]) -> str:
            self._held.append(found["inside"])
            text = re.sub(r"<[^>]*>", "", found["inside"]) if found[0].startswith("<pre") else ""
            return f"{found['opening']}<!--mc-held {len(self._held) - 1}-->{text}"

        return _HEAVY.sub(lighten, html)

    def restore(self, html: str) -> str:
        return _HELD.sub(lambda found: self._held[int(found[1])], html)
