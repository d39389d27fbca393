"""A disposable store. An entry that is missing, damaged or out of date is simply absent."""

import contextlib
import hashlib
import os
import pickle
import site
import sys
import tempfile
from pathlib import Path
from typing import Any


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def write_atomically(path: Path, content: bytes) -> None:
    """Readers see the old file or the new, never a part."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(content)
        with contextlib.suppress(FileNotFoundError):
            draft.chmod(path.stat().st_mode)
        draft.replace(path)


def software() -> str:
    """Identifies Python, every installed library and this package's own source."""
    folders = {*site.getsitepackages(), *(p for p in sys.path if p.endswith("-packages"))}
    libraries = sorted(info.name for f in folders for info in Path(f).glob("*.*-info"))
    package = Path(__file__).parent
    sources = hashlib.sha256()
    for path in sorted(package.rglob("*.*")):
        if path.is_file() and path.parent.name != "__pycache__":
            sources.update(path.read_bytes())
    return digest(sys.version, libraries, sources.hexdigest(), os.environ.get("PYTHONPATH"))


class Cache:
    """One entry for each name, so the folder does not grow with every edit."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._software = software() if folder else ""

    def get(self, name: str, key: str) -> Any:
        if self._folder:
            with contextlib.suppress(OSError):
                seal, _, content = (self._folder / digest(name)).read_bytes().partition(b"\n")
                if seal == self._seal(key, content):
                    return pickle.loads(content)
        return None

    def put(self, name: str, key: str, value: object) -> None:
        if self._folder:
            content = pickle.dumps(value)
            with contextlib.suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                entry = self._seal(key, content) + b"\n" + content
                write_atomically(self._folder / digest(name), entry)

    def _seal(self, key: str, content: bytes) -> bytes:
        return hashlib.sha256(f"{self._software}{key}".encode() + content).hexdigest().encode()
