"""The entry point of the command line, which parses arguments, calls the Python API and prints the result."""

import os
import signal

INTERRUPTED = 130  # the exit status after Ctrl-C


def main() -> None:
    # The imports take a fifth of a second. Ctrl-C during them exits at once, since there is nothing to clean up yet.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    from famsql.cli import app

    app.run()
