"""What holds on each page of the book: at a desk in light, on a phone in dark, and on paper."""

from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest
from playwright.sync_api import Page

from benchmarks.browser import DESKTOP, PHONE
from benchmarks.hosting import ROOT
from tests.browser.probes import axe_violations, cut_off, raw_tex, show_everything

SOURCES = [path for kind in ("*.md", "*.ipynb") for path in (ROOT / "docs").rglob(kind)]
PAGES = sorted(f"{path.relative_to(ROOT / 'docs').with_suffix('').as_posix()}/" for path in SOURCES)
# The other rules read only the markup, which is the same for every scheme and screen.
RULES_OF_APPEARANCE = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
A4_TEXT = {"width": 642, "height": 986}


@dataclass
class Visit:
    page: Page
    requests: list = field(default_factory=list)
    faults: list = field(default_factory=list)


@contextmanager
def visit(context, url):
    with context.new_page() as page:
        seen = Visit(page)
        page.on("request", lambda request: seen.requests.append(request.url))
        page.on("response", lambda response: response.ok or seen.faults.append(response.url))
        page.on("pageerror", lambda error: seen.faults.append(error.message))
        page.goto(url.removesuffix("index/"))
        show_everything(page)
        yield seen


@pytest.fixture(scope="module")
def desk(browser):
    with browser.new_context(viewport=DESKTOP, color_scheme="light") as context:
        yield context


@pytest.fixture(scope="module")
def phone(browser):
    options = {"viewport": PHONE, "color_scheme": "dark", "is_mobile": True, "has_touch": True}
    with browser.new_context(**options) as context:
        yield context


@pytest.mark.parametrize("path", PAGES)
def test_at_a_desk_and_on_paper(desk, site_url, path):
    with visit(desk, site_url + path) as seen:
        page = seen.page
        found = {
            "failed": seen.faults,
            "elsewhere": [url for url in seen.requests if not url.startswith((site_url, "data:"))],
            "raw TeX": raw_tex(page),
            "without MathML": page.locator("[data-tex]:not(:has(math))").all_inner_texts(),
            "axe": axe_violations(page),
        }
        page.set_viewport_size(A4_TEXT)
        page.emulate_media(media="print")
        found["cut off on paper"] = cut_off(page)
    assert {name: faults for name, faults in found.items() if faults} == {}


@pytest.mark.parametrize("path", PAGES)
def test_on_a_phone_in_the_dark(phone, site_url, path):
    with visit(phone, site_url + path) as seen:
        assert seen.page.get_attribute("body", "data-md-color-scheme") == "slate"
        assert cut_off(seen.page) == []
        assert axe_violations(seen.page, RULES_OF_APPEARANCE) == []


def test_the_probes_find_faults(page, site_url):
    page.set_viewport_size(PHONE)
    page.goto(site_url)
    bad = r'<p style="width: 500px; color: #ddd">Here is \alpha.</p>'
    page.locator("h1").evaluate("(h1, html) => h1.insertAdjacentHTML('afterend', html)", bad)
    assert any(r"\alpha" in line for line in raw_tex(page))
    assert any("500px" in fault for fault in cut_off(page))
    assert any(fault.startswith("color-contrast") for fault in axe_violations(page))
