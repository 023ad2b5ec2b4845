"""Runs the command line for `python -m famsql`."""

from famsql.cli import main

main()
