"""The desktop window: it shows the page exactly as a panel would get it, and turns it."""

import tkinter
from collections.abc import Callable
from functools import partial

from reader import Book, ReaderError

_FONT_STEP = 2
_STATUS_EVERY_MS = 300
_WINDOW_TRIM = 120  # pixels of the screen's height for the title bar, the status line and a panel


class Viewer:
    def __init__(self, root: tkinter.Tk, book: Book) -> None:
        self._root = root
        self._book = book
        self._photo = tkinter.PhotoImage(master=root)
        self._status = tkinter.Label(root, anchor="w")
        self._status.pack(side="bottom", fill="x")
        self._panel = tkinter.Label(root, image=self._photo, borderwidth=0, padx=0, pady=0)
        self._panel.pack()
        self._pending_status: str | None = None
        actions: dict[str, Callable[[], object]] = {
            "Right Down Next space Button-5": book.next,
            "Left Up Prior BackSpace Button-4": book.prev,
            "Home": partial(book.goto, page=1),
            "End": partial(book.goto, fraction=1.0),
            "plus equal KP_Add": partial(self._resize_type, _FONT_STEP),
            "minus KP_Subtract": partial(self._resize_type, -_FONT_STEP),
        }
        for keys, action in actions.items():
            for key in keys.split():
                root.bind(f"<{key}>", partial(self._act, action))
        root.bind("<MouseWheel>", lambda event: self._turn(back=event.delta > 0))
        self._panel.bind("<Button-1>", lambda event: self._turn(back=3 * event.x < self._width))
        for key in ("q", "Escape"):
            root.bind(f"<{key}>", lambda _: root.quit())
        root.title(f"{book.title} – Inkleaf")
        root.resizable(False, False)
        self._act(lambda: None)

    @property
    def _width(self) -> int:
        return self._book.settings.width

    def _turn(self, *, back: bool) -> None:
        self._act(self._book.prev if back else self._book.next)

    def _resize_type(self, step: int) -> None:
        self._book.configure(font_size=self._book.settings.font_size + step)

    def _act(self, action: Callable[[], object], _event: object = None) -> None:
        try:
            action()
        except ReaderError as error:
            self._status.configure(text=str(error))
            return
        image = self._book.page.image
        header = f"P5 {image.width} {image.height} 255 ".encode()
        self._photo.configure(data=header + image.tobytes(), format="PPM")
        self._show_status()

    def _show_status(self) -> None:
        if self._pending_status:
            self._root.after_cancel(self._pending_status)
        page, total = self._book.page, self._book.page_count
        where = f"Page {page.number or '…'} of {total or '…'}"
        self._status.configure(text=f"{where}   {page.progress:.0%}")
        if total is None:
            self._pending_status = self._root.after(_STATUS_EVERY_MS, self._show_status)


def tallest_page(root: tkinter.Tk) -> int:
    return root.winfo_screenheight() - _WINDOW_TRIM
