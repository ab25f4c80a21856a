"""Inputs that the benchmark makes for itself."""

import random
from pathlib import Path

_NAMES = ("Anchor", "Bowsprit", "Capstan", "Davit", "Ensign", "Fathom", "Gunwale", "Halyard")
_NOTES = ("in stock", "on order", "ask first", "sold in pairs", "last one", "")


def write_table(path: Path, rows: int) -> None:
    """A bordered table of five columns under a header: numbers, names and short notes."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        file.write("<!DOCTYPE html><html><body><table border=1>\n<thead><tr>")
        file.writelines(f"<th>{name}</th>" for name in ("No.", "Item", "Count", "Price", "Note"))
        file.write("</tr></thead><tbody>\n")
        for number in range(1, rows + 1):
            price = f"{chance.randrange(100_000) / 100:.2f}"
            cells = (
                number,
                chance.choice(_NAMES),
                chance.randrange(1000),
                price,
                chance.choice(_NOTES),
            )
            file.write("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n")
        file.write("</tbody></table></body></html>\n")
