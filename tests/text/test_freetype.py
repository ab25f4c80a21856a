"""Our declarations against freetype-py's, which are not imported otherwise."""

import ctypes

import freetype as theirs
import pytest

from reader.text import freetype as ours


@pytest.mark.parametrize("name", ["Bitmap", "GlyphSlotRec", "FaceRec"])
def test_each_field_is_where_freetype_has_it(name):
    own, whole = getattr(ours, name), getattr(theirs, f"FT_{name}")
    for field, _ in own._fields_:
        if not field.startswith("_"):
            assert getattr(own, field).offset == getattr(whole, field).offset, field
    assert ctypes.sizeof(own) <= ctypes.sizeof(whole)


def test_each_constant_is_freetypes():
    own = {name: value for name, value in vars(ours).items() if isinstance(value, int)}
    assert own and own == {name: getattr(theirs, f"FT_{name}") for name in own}


def test_the_library_is_the_one_that_freetype_py_would_load():
    functions = (ours.api.FT_Init_FreeType, theirs.FT_Init_FreeType)
    assert len({ctypes.cast(each, ctypes.c_void_p).value for each in functions}) == 1
