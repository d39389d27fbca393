"""Times the book's build beside stock mkdocs-jupyter running the same pages as notebooks.

    python -m benchmarks.build            # cold, after an edit, under serve; about ten minutes
    python -m benchmarks.build --scaling  # ten times the pages, with peak memory
    python -m benchmarks.build --commands # mathcheck check and pytest

The peer gets the notebooks that the site offers for download, and checks and typesets nothing.
"""

import argparse
import json
import re
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil

from mathcheck.mkdocs_plugin import ASSETS
from mathcheck.scaffold import write_site

EDITED = "regression/normal-equations"
REPEATS = 3
PEER_CONFIG = """\
site_name: Peer
theme: {name: material, font: false}
plugins:
  - search
  - mkdocs-jupyter: {execute: true, include: ["*.ipynb"], cache: true}
"""

Edit = Callable[[Path, int], None]


def measure(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds, and the peak memory of the whole process tree in MB (shared pages counted once)."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(
            [sys.executable, "-m", *arguments], cwd=folder, stdout=log, stderr=log
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_full_info().pss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.5)
        if process.wait():
            log.seek(0)
            raise SystemExit(log.read().decode())
    return time.perf_counter() - start, peak / 1e6


def timed(folder: Path, *arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *arguments], cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - start


def build(folder: Path) -> float:
    return timed(folder, "mkdocs", "build")


def edit_page(folder: Path, number: int) -> None:
    with (folder / "docs" / f"{EDITED}.md").open("a") as page:
        page.write(f"\n```python\nprint('edit', {number} * 1001)\n```\n")


def edit_notebook(folder: Path, number: int) -> None:
    path = folder / "docs" / f"{EDITED}.ipynb"
    notebook = json.loads(path.read_bytes())
    cell = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"][-1]
    cell["source"] = "".join(cell["source"]) + f"\nprint('edit', {number} * 1001)"
    path.write_text(json.dumps(notebook))


def rebuild(folder: Path, edit: Edit) -> float:
    seconds = []
    for number in range(1, REPEATS + 1):
        edit(folder, number)
        seconds.append(build(folder))
    return statistics.median(seconds)


def refresh(folder: Path, edit: Edit) -> float:
    """From saving the file until the server has the new output."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def wait_for(text: str) -> None:
        for _ in range(6000):
            with suppress(OSError):
                page = build_opener(ProxyHandler({})).open(f"http://{address}/{EDITED}/")
                if text in page.read().decode():
                    return
            time.sleep(0.05)
        raise SystemExit(f"the server never showed {text!r}")

    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-a", address]
    seconds = []
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for("</html>")
            for number in range(11, 11 + REPEATS):
                time.sleep(1)
                start = time.perf_counter()
                edit(folder, number)
                wait_for(f"edit {number * 1001}")
                seconds.append(time.perf_counter() - start)
        finally:
            server.terminate()
    return statistics.median(seconds)


def write_peer(book: Path, peer: Path) -> int:
    """Every page with code becomes its notebook, and the others stay Markdown."""
    docs = shutil.copytree(book / "docs", peer / "docs")
    downloads = book / "site" / ASSETS / "downloads"
    notebooks = [path.relative_to(downloads) for path in downloads.rglob("*.ipynb")]
    for path in notebooks:
        (docs / path).with_suffix(".md").unlink(missing_ok=True)
        shutil.copy(downloads / path, docs / path)
        shutil.copytree(book / "docs/data", (docs / path).parent, dirs_exist_ok=True)
    (peer / "mkdocs.yml").write_text(PEER_CONFIG)
    return len(notebooks)


def compare(book: Path) -> None:
    def report(task: str, ours: float, theirs: float) -> None:
        print(f"{task:24} ours {ours:6.1f} s   peer {theirs:6.1f} s   {theirs / ours:4.1f} times")

    cold, peer = build(book), book.with_name("peer")
    print(f"The peer runs {write_peer(book, peer)} pages as notebooks.")
    report("cold build", cold, build(peer))
    report("build after an edit", rebuild(book, edit_page), rebuild(peer, edit_notebook))
    report("refresh under serve", refresh(book, edit_page), refresh(peer, edit_notebook))


def scale(book: Path) -> None:
    config = book / "mkdocs.yml"
    config.write_text(re.sub(r"(?ms)^nav:.*?(?=^\w|\Z)", "", config.read_text("utf-8")), "utf-8")
    seconds, memory = measure(book, "mkdocs", "build")
    print(f"the book   {seconds:6.1f} s   {memory:5.0f} MB")
    shutil.rmtree(book / ".cache")
    original = shutil.copytree(book / "docs", book.with_name("original"))
    for number in range(1, 10):
        for page in shutil.copytree(original, book / "docs" / f"copy-{number}").rglob("*.md"):
            # Different white space makes each copy's formulas new to the typesetter.
            text = page.read_text("utf-8")
            page.write_text(re.sub(r"(?<=\S) (?=[=+] |\\in )", " " * (number + 1), text), "utf-8")
    larger, memory = measure(book, "mkdocs", "build")
    print(f"ten books  {larger:6.1f} s   {memory:5.0f} MB   {larger / seconds:.1f} times as long")


def commands(book: Path) -> None:
    for arguments in (
        ("mathcheck", "check", f"docs/{EDITED}.md"),
        ("mathcheck", "check", "docs"),
        ("pytest", "--markdown-docs", "docs"),
    ):
        shutil.rmtree(book / ".cache", ignore_errors=True)
        cold, warm = (timed(book, *arguments) for _ in range(2))
        print(f"{' '.join(arguments):55} cold {cold:5.1f} s   warm {warm:4.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scaling", dest="run", action="store_const", const=scale, default=compare)
    parser.add_argument("--commands", dest="run", action="store_const", const=commands)
    with tempfile.TemporaryDirectory() as folder:
        write_site(Path(folder, "book"), book=True)
        parser.parse_args().run(Path(folder, "book"))


if __name__ == "__main__":
    main()
