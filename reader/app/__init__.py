"""Programs that people read with."""

from pathlib import Path

GUIDE = Path(__file__).with_name("guide.html")
