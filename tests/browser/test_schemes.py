"""The switch between light and dark."""

import pytest
from playwright.sync_api import expect


def expect_scheme(page, scheme):
    dark = scheme == "dark"
    paper = "rgb(23, 25, 28)" if dark else "rgb(253, 252, 249)"
    expect(page.locator("body")).to_have_css("background-color", paper)
    # The page's scrollbar takes its colours from the root.
    expect(page.locator("html")).to_have_css("color-scheme", "dark" if dark else "normal")
    switch = page.get_by_role("button", name=f"Switch to the {'light' if dark else 'dark'} scheme")
    expect(switch.locator("svg:visible")).to_have_count(1)


def test_the_scheme_follows_the_systems(new_page, sample_url):
    page = new_page(color_scheme="dark")
    page.goto(sample_url)
    expect_scheme(page, "dark")
    page.emulate_media(color_scheme="light")
    expect_scheme(page, "light")


@pytest.mark.parametrize(("system", "chosen"), [("dark", "light"), ("light", "dark")])
def test_a_scheme_chosen_by_keyboard_outlasts_the_systems(new_page, sample_url, system, chosen):
    page = new_page(color_scheme=system)
    page.goto(sample_url)
    page.get_by_title(f"Switch to the {chosen} scheme").press("Enter")
    expect_scheme(page, chosen)
    page.reload()
    expect_scheme(page, chosen)


def test_a_choice_saved_by_materials_switch_is_kept(new_page, sample_url):
    page = new_page(color_scheme="light")
    page.goto(sample_url)
    colours = {"scheme": "slate", "primary": "custom", "accent": "custom"}
    saved = {"index": 1, "color": {"media": "(prefers-color-scheme: dark)"} | colours}
    page.evaluate("(saved) => __md_set('__palette', saved)", saved)
    page.reload()
    expect_scheme(page, "dark")
