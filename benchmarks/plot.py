"""Draws speed-ups as bars on a logarithmic axis."""

import math
from html import escape
from typing import Sequence

from harness import Row

LABELS, DECADE, LINE = 400, 120, 22


def position(ratio: float) -> float:
    return round(LABELS + DECADE * math.log10(max(ratio, 1)), 1)


def plot_speedups(rows: Sequence[Row]) -> str:
    """An SVG with a bar for each row that has a floor, and a tick there."""
    bars = [(f"{row.name} ({row.size:,})", row.speedup, row.floor)
            for row in rows if row.floor and row.speedup]
    bottom = LINE * (len(bars) + 1.5)
    shapes = ['<rect width="100%" height="100%" fill="white"/>',
              f'<text x="{LABELS}" y="16">Upstream\'s time over Scalpel\'s. '
              "A tick marks the floor.</text>"]
    for ratio in (1, 10, 100, 1000):
        x = position(ratio)
        shapes += [f'<path d="M{x} {LINE}V{bottom}" stroke="#ccc"/>',
                   f'<text x="{x}" y="{bottom + 14}" text-anchor="middle">'
                   f"{ratio}x</text>"]
    for index, (name, speedup, floor) in enumerate(bars):
        y = LINE * (index + 1.5)
        shapes += [
            f'<text x="{LABELS - 8}" y="{y + 12}" text-anchor="end">'
            f"{escape(name)}</text>",
            f'<path d="M{LABELS} {y + 8}H{position(speedup)}" '
            'stroke="#69c" stroke-width="14"/>',
            f'<path d="M{position(floor)} {y}v16" stroke="black"/>',
            f'<text x="{position(max(speedup, floor)) + 5}" y="{y + 12}">'
            f"{speedup:.1f}x</text>"]
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="860" '
            f'height="{bottom + LINE}" font-family="sans-serif" '
            'font-size="12">\n' + "\n".join(shapes) + "\n</svg>\n")
