"""A display made of PNG files, for trying a reader with no panel."""

from pathlib import Path

from reader.device.display import Box, Display, Frame, Refresh, Size
from reader.paint.raster import save_png
from reader.settings import Settings


class PngFiles(Display):
    """`NAME.png` always holds the newest frame. A folder gets `frame-0001.png` and so on."""

    def __init__(self, path: Path, size: Size, depth: int = 8) -> None:
        self.size, self.depth = size, depth
        self._file = path if path.suffix.lower() == ".png" else None
        self._folder = path.parent if self._file else path
        self._count = 0

    def open(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def show(self, frame: Frame, changed: Box, refresh: Refresh) -> None:
        self._count += 1
        path = self._file or self._folder / f"frame-{self._count:04}.png"
        unfinished = path.with_name(f".{path.name}.part")  # a viewer never sees half a file
        save_png(frame.image, unfinished, compress_level=1)
        unfinished.replace(path)


def make(target: str, size: Size | None, depth: int | None) -> Display:
    usual = Settings()
    return PngFiles(Path(target), size or (usual.width, usual.height), depth or usual.depth)
