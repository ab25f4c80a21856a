"""Getting a desktop window, or the reason why there is none."""

from typing import TYPE_CHECKING

from reader.errors import ReaderError

if TYPE_CHECKING:
    import tkinter


def open_screen() -> "tkinter.Tk":
    try:
        import tkinter
    except ImportError as error:
        raise ReaderError("a window needs Tkinter (on Debian: apt install python3-tk)") from error
    try:
        return tkinter.Tk(className="Inkleaf")
    except tkinter.TclError as error:
        raise ReaderError(
            f"there is no screen to open a window on: {error}. `inkleaf render` needs none"
        ) from error
