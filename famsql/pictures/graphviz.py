"""Run Graphviz, from pygraphviz's wheel, in a process of its own so that Ctrl-C or a timeout can end it."""

import re
import subprocess
import sys

from famsql import limits
from famsql.errors import QueryError
from famsql.text import printable

_PROGRAM = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1], prog="dot"))
"""
_SMALLEST_LEGIBLE_SCALE = 0.6


def draw(dot: str, format: str, remedy: str) -> bytes:
    """Render DOT text as svg, png or pdf. `remedy` names the options that would shrink a chart that is too large."""
    try:
        # -P keeps a file in the current folder from standing in for a module.
        command = [sys.executable, "-P", "-c", _PROGRAM, format]
        process = subprocess.run(command, input=dot.encode(), capture_output=True, timeout=limits.CHART_SECONDS)
    except subprocess.TimeoutExpired:
        raise QueryError(
            f"The chart is too large to draw in {limits.CHART_SECONDS} seconds. Shrink it with {remedy}."
        ) from None
    stderr = process.stderr.decode(errors="replace")
    if process.returncode or not process.stdout:
        reason = printable(stderr.strip().rpartition("\n")[2][:200])
        raise QueryError(f"Graphviz could not draw the chart ({reason}). Reinstall pygraphviz, or write .dot or .mmd.")
    if (scaled := re.search(r"Scaling by ([\d.]+)", stderr)) and float(scaled[1]) < _SMALLEST_LEGIBLE_SCALE:
        raise QueryError(f"The chart is too wide for a legible PNG. Write .svg or .html, or shrink it with {remedy}.")
    if format != "svg":
        return process.stdout
    # Titles would show Graphviz's node names as tooltips, and the DOCTYPE names a file on the web.
    return re.sub(rb"(?s)<title>.*?</title>\n?|<!--.*?-->\n?|<!DOCTYPE.*?>\n?", b"", process.stdout)
