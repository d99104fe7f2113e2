"""A sweep's report: one HTML page, with its charts as inline SVG."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from salvo.formats.files import read_bytes
from salvo.lab.standings import Standing, ranked_rows

_BARS_AT_EACH_END = 20
_TITLE = "<title>Salvo sweep</title>"
_STYLE = """
:root{color-scheme:light dark;--gain:#1f77b4;--loss:#d9661f}
body{font:16px/1.5 system-ui,sans-serif;max-width:56rem;margin:2rem auto;padding:0 1rem}
svg{display:block;width:100%;height:auto;font-size:12px}.square{max-width:32rem}text{fill:currentColor}
line{stroke:currentColor}.grid{opacity:.2}.gain{fill:var(--gain)}.loss{fill:var(--loss)}
circle{opacity:.7}table{border-collapse:collapse;width:100%;font-variant-numeric:tabular-nums}
td,th{padding:.2rem .6rem;text-align:right;border-bottom:1px solid #8884}
td:nth-child(2),th:nth-child(2){text-align:left}pre{white-space:pre-wrap}
"""


def _tone(standing: Standing) -> str:
    return "gain" if standing.gain.value >= 0 else "loss"


def _bars(standings: Sequence[Standing]) -> str:
    """Each mech's gain as a bar, with its interval as a line."""
    if len(standings) > 2 * _BARS_AT_EACH_END:
        standings = [*standings[:_BARS_AT_EACH_END], *standings[-_BARS_AT_EACH_END:]]
    reach = max((max(s.gain.high, -s.gain.low) for s in standings), default=1)
    height = 20 * len(standings)

    def x(gain: float) -> float:
        return round(540 + 270 * gain / reach, 1)

    marks = [f'<line x1="540" x2="540" y2="{height}"/>']
    step = next((points for points in (1, 2, 5, 10) if 100 * reach <= 4 * points), 25)
    for points in range(-step * int(100 * reach / step), int(100 * reach) + 1, step):
        across = x(points / 100)
        marks += [
            f'<line class="grid" x1="{across}" x2="{across}" y2="{height}"/>',
            f'<text x="{across}" y="{height + 16}" text-anchor="middle">{points:+}</text>',
        ]
    for row, s in enumerate(standings):
        y, start = 20 * row + 10, min(540, x(s.gain.value))
        marks += [
            f'<text x="260" y="{y + 4}" text-anchor="end">{escape(s.name[:40])}</text>',
            f'<rect class="{_tone(s)}" x="{start}" y="{y - 7}" height="14" '
            f'width="{abs(x(s.gain.value) - 540):.1f}"/>',
            f'<line x1="{x(s.gain.low)}" x2="{x(s.gain.high)}" y1="{y}" y2="{y}"/>',
            f'<text x="860" y="{y + 4}" text-anchor="end">{100 * s.gain.value:+z.1f}</text>',
        ]
    frame = f'<svg viewBox="0 0 864 {height + 22}" role="img" aria-label="Gains">'
    return f"{frame}{''.join(marks)}</svg>"


def _scatter(standings: Sequence[Standing], ranked: Sequence[Standing]) -> str:
    marks = ['<line x1="50" y1="410" x2="450" y2="10" stroke-dasharray="4"/>']
    for share in range(0, 101, 25):
        across, down = 50 + 4 * share, 410 - 4 * share
        marks += [
            f'<line class="grid" x1="{across}" x2="{across}" y1="10" y2="410"/>',
            f'<line class="grid" x1="50" x2="450" y1="{down}" y2="{down}"/>',
            f'<text x="{across}" y="428" text-anchor="middle">{share}%</text>',
            f'<text x="44" y="{down + 4}" text-anchor="end">{share}%</text>',
        ]
    marks += [
        f'<circle class="{_tone(s)}" r="4" cx="{50 + 400 * s.second.value:.1f}" '
        f'cy="{410 - 400 * s.first.value:.1f}"><title>{escape(s.name)}</title></circle>'
        for s in standings
    ]
    marks += [
        f'<text x="{56 + 400 * s.second.value:.1f}" y="{414 - 400 * s.first.value:.1f}">{n}</text>'
        for n, s in enumerate(ranked if len(ranked) <= 2 * _BARS_AT_EACH_END else [], 1)
    ]
    marks += ['<text x="250" y="448" text-anchor="middle">Score under B</text>']
    marks += [
        '<text transform="translate(10 210)rotate(-90)" text-anchor="middle">Score under A</text>'
    ]
    frame = '<svg class="square" viewBox="0 0 470 456" role="img" aria-label="Scores">'
    return f"{frame}{''.join(marks)}</svg>"


def _row(tag: str, cells: Iterable[object]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"


def is_report(path: Path) -> bool:
    return path.is_file() and _TITLE.encode() in read_bytes(path)[:500]


def report(introduction: Sequence[str], standings: Sequence[Standing], omissions: str) -> str:
    ranked = [standing for standing in standings if not standing.no_difference]
    rows = [
        _row("td", (rank, name, f"{standing.battles:,}", *figures))
        for standing, (rank, name, *figures) in zip(standings, ranked_rows(standings), strict=True)
    ]
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
{_TITLE}<style>{_STYLE}</style>
<h1>Who gains and who loses</h1>
{"".join(f"<p>{escape(line)}" for line in introduction)}
<h2>The largest gains and losses</h2>
<p>A score is the share of battles won. A gain is the score under A less that under B, in
percentage points. Lines are 95% intervals, each by itself: among
many mechs, about 1 in 20 misses its true value.
{_bars(ranked)}
<h2>Every mech</h2>
<p>Those above the diagonal do better under A.
{_scatter(standings, ranked)}
<table>{_row("th", ("#", "Mech", "Battles", "A", "B", "Gain (95% interval)"))}
{"".join(rows)}</table>
<h2>What isn't in these figures</h2>
<pre>{escape(omissions)}</pre>
</html>
"""
