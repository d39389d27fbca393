import json

import pytest

from mathcheck.pages.reader import MAX_CHARACTERS, read_page
from tests.support import Site, box, pycon, python

SNIPPET = """\
import functools

# --8<-- [start:constant]
TWO = 2
# --8<-- [end:constant]


@functools.cache
def double(x):
    return TWO * x
"""
SAMPLE = (
    "# 고윳값 と autovalor\n\n"
    + box('??? note "Ünïcode"', pycon(">>> print('固有値', 1 / 3)\n固有値 0.333\n>>> 1 + 1\n3"))
    + box('!!! claim "Wrong"', r"For $A, B \in \mathbb{R}^{n \times n}$,", "$$ AB = BA $$")
)


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "my notes (é) $x")
    site.write("snippets/double.py", SNIPPET)
    return site


@pytest.mark.parametrize(
    ("part", "lines"),
    [
        (":double", ("@functools.cache", "def double(x):", "    return TWO * x")),
        (":constant", ("TWO = 2",)),
        (":1:1", ("import functools",)),
    ],
)
def test_part_of_a_file_can_be_included(site, part, lines):
    [code] = site.scan(box("!!! note", python(f'--8<-- "snippets/double.py{part}"'))).blocks
    assert code.lines == lines


def test_lines_after_an_include_keep_their_numbers(site):
    page = site.scan(python('--8<-- "snippets/double.py"') + python("x"))
    assert [page.line(block.row) for block in page.blocks] == [1, 5]
    assert page.lines[page.blocks[0].closing_row - 1].origin == "snippets/double.py:10"


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("snippets/double.py:triple", "no function, class or section named triple"),
        ("snippets/double.py:90:99", "no lines in the range"),
        ("../outside.py", "outside the project"),
        ("docs/index.md", "includes itself"),
    ],
)
def test_a_bad_include_names_its_cause(site, target, cause):
    [(line, message)] = site.failures(f'Text.\n\n--8<-- "{target}"\n')
    assert line == 3
    assert cause in message


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\n", "\r"),
        "\ufeff" + SAMPLE,
        SAMPLE.replace("    ", "\t"),
        SAMPLE.replace("\n", "  \n"),
        SAMPLE.rstrip(),
    ],
    ids=["clean", "crlf", "cr", "bom", "tabs", "trailing-spaces", "no-final-newline"],
)
def test_how_a_file_was_saved_changes_no_verdict(site, saved):
    assert [line for line, _ in site.failures(saved)] == [7, 16]


def test_another_encoding_is_named_with_its_line(site):
    assert site.failures("# Title\n\ncafé\n".encode("cp1252")) == [
        (3, "The file is not UTF-8. Save it with that encoding.")
    ]


def test_an_enormous_page_is_refused(site):
    assert "Split it" in site.failures("x" * (MAX_CHARACTERS + 1))[0][1]


def test_a_notebook_keeps_the_lines_of_its_file(site):
    cell = {"cell_type": "code", "metadata": {}, "source": ["x = 1\n", "y = x / 0"]}
    text = json.dumps({"cells": [cell]}, indent=1)
    page = read_page(site.write("docs/lab.ipynb", text), site.root)
    assert "x / 0" in text.split("\n")[page.line(page.blocks[0].row + 2) - 1]


def test_a_damaged_notebook_is_a_located_fault(site):
    page = read_page(site.write("docs/lab.ipynb", '{\n"cells": [\n}'), site.root)
    assert page.line(page.blocks[0].row) == 3
    assert "not a Jupyter notebook" in page.blocks[0].message
