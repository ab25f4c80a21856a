"""A program that imports Inkleaf can still use, in full, whatever Inkleaf put off importing."""

import inspect
import subprocess
import sys

import pytest

from reader.importing import _TAKEN_AT_ONCE

LIBRARIES = """
import gc, io, sys, reader, reader.source.archive
from PIL import Image
from reader.paint import raster
assert gc.isenabled() and not gc.get_freeze_count()
raster._opener("Png")
assert not {"PIL.ExifTags", "fractions", "logging", "lzma", "shutil"} & sys.modules.keys()

import PIL
assert PIL.ExifTags.Base.Orientation == 0x0112
assert PIL.ExifTags is sys.modules["PIL.ExifTags"]

import zipfile
with zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_BZIP2) as archive:
    archive.writestr("name", "text")
    assert archive.read("name") == b"text"

first, second = (Image.new("L", (2, 2), grey) for grey in (0, 255))
first.save(film := io.BytesIO(), "PNG", save_all=True, append_images=[second], duration=40)
import logging
logging.basicConfig(level=logging.DEBUG, stream=(log := io.StringIO()))
assert Image.open(film).info["duration"] == 40
assert "IHDR" in log.getvalue()
"""
THREADS = """
import sys, threading
from reader.importing import deferred

def meanwhile():
    import fractions, logging
    import logging.handlers as handlers
    logging.raiseExceptions = False
    seen.extend((fractions.Fraction, handlers.QueueHandler))

with deferred("fractions", "logging"):
    seen, thread = [], threading.Thread(target=meanwhile)
    thread.start(), thread.join()
import fractions, logging.handlers
assert seen == [fractions.Fraction, logging.handlers.QueueHandler] and not logging.raiseExceptions
"""
PATCHING = """
import sys
sys.modules["_lzma"] = None
import reader.source.archive, zipfile
assert zipfile.lzma is None

from PIL import ExifTags
from unittest import mock
with mock.patch.object(ExifTags, "TAGS", {}):
    assert not ExifTags.TAGS
assert ExifTags.TAGS and "TAGS" in dir(ExifTags)
"""
COLLECTOR = """
import gc
gc.disable(), gc.freeze()
import reader
assert gc.get_freeze_count() and not gc.isenabled()
"""


@pytest.mark.parametrize(
    "script",
    [LIBRARIES, THREADS, PATCHING, COLLECTOR],
    ids=["libraries", "threads", "patching", "gc"],
)
def test_a_program_finds_things_as_they_would_have_been(script):
    subprocess.run([sys.executable, "-c", script], check=True)


def test_what_is_given_out_early_is_what_python_would_give():
    flags = _TAKEN_AT_ONCE["inspect"]
    assert flags == {name: getattr(inspect, name) for name in flags}
