import gc
import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.support")

os.environ["INKLEAF_FONT_PATH"] = ""  # no test sees the machine's own fonts

CORPUS = Path(__file__).resolve().parents[2] / "shared" / "corpus"


def pytest_collection_finish():
    """The collector need not look through pytest's own objects again, nor run so often."""
    gc.freeze()
    gc.set_threshold(30_000)


def needs(present, reason):
    """Skip for want of something, except in CI, which must run every test."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session", autouse=True)
def user_cache(tmp_path_factory):
    """Stands for the user's cache folder, here and in the commands that tests start."""
    folder = tmp_path_factory.mktemp("cache")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(folder))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield folder


@pytest.fixture
def new_user(tmp_path_factory, monkeypatch):
    """One who has read nothing yet, in English."""
    monkeypatch.setenv("XDG_DATA_HOME", str(folder := tmp_path_factory.mktemp("data")))
    monkeypatch.setenv("LANGUAGE", "en")
    return folder


@pytest.fixture(scope="session")
def corpus():
    needs(CORPUS.is_dir(), "the corpus is not at ../shared/corpus")
    return CORPUS


@pytest.fixture
def screen(tmp_path_factory):
    """There is one pointer, so the processes that run tests take turns."""
    import fcntl
    import shutil

    needs(os.environ.get("DISPLAY"), "there is no X screen; try xvfb-run")
    needs(shutil.which("xdotool"), "xdotool is not installed")
    with (tmp_path_factory.getbasetemp().parent / "screen.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@pytest.fixture
def write(tmp_path):
    def write(data, name="book.html"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path

    return write


@pytest.fixture(scope="session")
def compiler():
    import shutil

    needs(shutil.which("gcc"), "gcc is not installed")
