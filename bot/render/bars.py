"""The picture that comes with `stats`: each player's faces, against what fair dice would show."""

from collections.abc import Sequence
from io import BytesIO

from bot.dice.luck import Luck
from bot.render.maps.pen import INK, PAPER, Face, Pen

WIDTH, PANEL, MARGIN = 400, 150, 16
_BAR, _FAIR, _FAINT = "#5b84a8", "#b3382c", "#7d705c"
_TALLEST = 78


def draw_luck(panels: Sequence[tuple[str, Luck]], key: str) -> bytes:
    """One panel under another, as wide as a phone."""
    height = PANEL * len(panels) + 30
    pen = Pen(WIDTH, height, zoom=2, oversample=2)
    pen.plate((0, 0, WIDTH, height), 0, PAPER)
    for n, (title, luck) in enumerate(panels):
        _panel(pen, PANEL * n, title, luck)
    pen.line([(MARGIN, height - 16), (MARGIN + 20, height - 16)], 2, _FAIR)
    pen.text((MARGIN + 27, height - 12), key, Face.SANS, 11, _FAINT, anchor="ls")
    png = BytesIO()
    pen.finish().convert("RGB").save(png, "PNG")
    return png.getvalue()


def _panel(pen: Pen, top: int, title: str, luck: Luck) -> None:
    size = min(14, 14 * (WIDTH - 2 * MARGIN) / Face.SANS.width(title, 14))
    pen.text((MARGIN, top + 26), title, Face.SANS, size, INK, anchor="ls")
    floor, step = top + PANEL - 20, (WIDTH - 2 * MARGIN) / len(luck.bars)
    scale = _TALLEST / max(max(bar.count, bar.expected) for bar in luck.bars)
    for n, bar in enumerate(luck.bars):
        left, right = MARGIN + n * step, MARGIN + (n + 1) * step
        middle, peak, fair = (
            (left + right) / 2,
            floor - bar.count * scale,
            floor - bar.expected * scale,
        )
        pen.plate((left + step / 8, min(peak, floor - 1), right - step / 8, floor), 0, _BAR)
        pen.plate((left, fair - 1, right, fair + 1), 0, _FAIR)
        pen.text((middle, min(peak, fair) - 5), str(bar.count), Face.SANS, 11, _FAINT)
        label = str(bar.low) if bar.low == bar.high else f"{bar.low}–{bar.high}"
        fitted = min(12, 12 * (step - 5) / Face.SANS.width(label, 12))
        pen.text((middle, floor + 14), label, Face.SANS, fitted, INK)
