"""Draw a list of counts as a small bar chart for a terminal."""

import math
from collections.abc import Sequence

_BLOCKS = " ▁▂▃▄▅▆▇█"
_HEIGHT, _WIDEST_BAR, _MARGIN = 5, 4, 12


def chart(title: str, counts: Sequence[int], width: int) -> str:
    """Return the chart, with bars numbered from 0. If the counts do not fit the width, each bar sums several."""
    room = max(10, width - _MARGIN)
    step = math.ceil(len(counts) / room)
    bars = [sum(counts[start : start + step]) for start in range(0, len(counts), step)]
    thickness, top = min(_WIDEST_BAR, room // len(bars)), max(1, *bars)
    eighths = [math.ceil(8 * _HEIGHT * bar / top) for bar in bars]
    label = f"{top:,}"
    lines = [f"{title}, {step} to a bar" if step > 1 else title]
    for row in reversed(range(_HEIGHT)):
        cells = (_BLOCKS[min(8, max(0, height - 8 * row))] for height in eighths)
        drawn = "".join((cell * max(1, thickness - 1)).ljust(thickness) for cell in cells)
        margin = label if row == _HEIGHT - 1 else " " * len(label)
        lines.append(f"{margin} │{drawn}".rstrip())
    tick_step = next(n for n in (1, 2, 5, 10, 20, 50) if n * thickness > len(str(len(counts))) + 1)
    axis = "".join(str(bar * step).ljust(tick_step * thickness) for bar in range(0, len(bars), tick_step))
    return "\n".join([*lines, f"{'':{len(label)}}  {axis.rstrip()}"])
