import pytest

from benchmarks.hosting import build_book, serve


@pytest.fixture(scope="session")
def hosted_book(tmp_path_factory):
    """The folder and the address of the book, built once and served under a sub-path."""
    folder = tmp_path_factory.mktemp("site")
    with serve(folder) as url:
        build_book(folder, url)
        yield folder, url


@pytest.fixture(scope="session")
def book_site(hosted_book):
    return hosted_book[0]
