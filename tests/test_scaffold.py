import os
import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.support import REPOSITORY, run, tree


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The scripts of an environment that has mathcheck from a wheel, and our libraries."""
    folder = tmp_path_factory.mktemp("installed")
    assert run("hatchling", "build", "-t", "wheel", "-d", folder, cwd=REPOSITORY).returncode == 0
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    paths = sysconfig.get_paths("venv", vars={"base": str(folder / "env")})
    python = shutil.which("python", path=paths["scripts"])
    [wheel] = folder.glob("*.whl")
    done = run("pip", "--python", python, "install", "--no-deps", "--no-index", wheel, cwd=folder)
    assert done.returncode == 0, done.stderr
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    (folder / paths["purelib"] / "libraries.pth").write_text("\n".join(libraries))

    def run_installed(*arguments, cwd):
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        command = [python, "-m", *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)

    return run_installed


def test_the_starter_builds_from_a_wheel(installed, tmp_path):
    assert installed("mathcheck", "init", "my notes", cwd=tmp_path).returncode == 0
    built = installed("mkdocs", "build", "--strict", cwd=tmp_path / "my notes")
    assert built.returncode == 0, built.stderr
    assert "3 code blocks ran, 2 formulas checked, 0 unchecked" in built.stderr


def test_the_wheel_holds_the_whole_book(installed, tmp_path):
    assert installed("mathcheck", "init", "--book", ".", cwd=tmp_path).returncode == 0
    for part in ("docs", "snippets"):
        ours = tree(REPOSITORY / part)
        assert tree(tmp_path / part) == {p: ours[p] for p in ours if "__pycache__" not in p.parts}
    assert (tmp_path / "mkdocs.yml").read_bytes() == (REPOSITORY / "mkdocs.yml").read_bytes()


@pytest.mark.parametrize("options", [[], ["--book"]])
@pytest.mark.parametrize("existing", ["mkdocs.yml", "docs/index.md", "snippets"])
def test_init_overwrites_nothing(tmp_path, options, existing):
    (tmp_path / existing).parent.mkdir(exist_ok=True)
    (tmp_path / existing).write_text("mine")
    before = tree(tmp_path)
    done = run("mathcheck", "init", *options, ".", cwd=tmp_path)
    assert (done.returncode, tree(tmp_path)) == (1, before)
    assert existing in done.stderr
