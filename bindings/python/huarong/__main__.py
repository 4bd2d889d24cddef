"""The `huarong` command, with the game's page, as the wheel carries it."""

import signal
import sys

from . import _native


def main() -> None:
    """Run the command line on this process's arguments, and exit with its code."""
    # Python's own handler would only set a flag, which nothing looks at until the command has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.run_command_line(["huarong", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
