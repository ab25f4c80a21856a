"""The `inkleaf` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from reader.errors import ReaderError

_COMMANDS = (
    *("view", "render", "text", "run", "devices", "toc", "search", "serve"),
    *("tree", "markdown", "inspect", "items", "collect"),
)


class _Version(argparse.Action):
    """Looked up only when it is asked for, as that takes longer than a first page."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print("inkleaf", version("inkleaf"))
        parser.exit()


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    """With only the command that is named, if one is: the others would cost 10 ms."""
    parser = argparse.ArgumentParser(prog="inkleaf", description="Turn a book into pages.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    for name in argv[:1] if argv and argv[0] in _COMMANDS else _COMMANDS:
        module = import_module(f"{__name__}.{name}")
        module.add_arguments(
            commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = _parser(argv)
    if not argv:
        parser.exit(2, parser.format_help())
    if argv[0] not in _COMMANDS and os.path.isfile(argv[0]):  # noqa: PTH113
        parser.error("a command comes before the file, as in `inkleaf view FILE`")
    arguments = parser.parse_args(argv)
    try:
        import_module(f"{__name__}.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except ReaderError as error:
        print(f"inkleaf: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        # What is left in the buffer would fail again when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):  # `inkleaf text book.html | head`
            return 0
        print(f"inkleaf: the output cannot be written: {error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
