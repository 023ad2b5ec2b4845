"""The command line. It parses, calls the API and prints."""

import os
import signal

INTERRUPTED = 130


def main() -> None:
    # The imports take a fifth of a second, and there is nothing yet for Ctrl-C to tidy.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    from famsql.cli import app

    app.run()
