"""Run a command on a terminal, and print a picture of what it shows, as SVG.

Usage: terminal.py COMMAND... > FILE.svg

The judge's line of timings is left out, so that the picture is always the same.
"""

import contextlib
import html
import os
import pty
import re
import shlex
import subprocess
import sys
import textwrap

COLUMNS = 80
LETTER, LINE, MARGIN = 8.43, 19, 20  # in pixels
INK = {"0": "#e6edf3", "31": "#ff7b72", "32": "#56d364", "33": "#f2cc60", "90": "#9198a1"}


def shown(command: list[str]) -> str:
    screen, output = pty.openpty()
    text = b""
    with subprocess.Popen(command, stdout=output, env=os.environ | {"NO_COLOR": "", "TERM": "xterm"}):
        os.close(output)
        with contextlib.suppress(OSError):  # which is how Linux ends a terminal
            while chunk := os.read(screen, 4096):
                text += chunk
    if not text:
        sys.exit(f"{shlex.join(command)} printed nothing")
    return text.decode()


def picture(lines: list[str]) -> str:
    width, height = round(COLUMNS * LETTER + 2 * MARGIN), len(lines) * LINE + 2 * MARGIN
    rows, colour = [], "0"
    for number, line in enumerate(lines):
        spans = ""
        for code, text in re.findall(r"(?:\x1b\[(\d+)m|^)([^\x1b]*)", line):
            colour = code or colour
            if text:
                spans += f'<tspan fill="{INK[colour]}">{html.escape(text).replace(" ", "&#160;")}</tspan>'
        rows.append(f'<text x="{MARGIN}" y="{MARGIN + 14 + number * LINE}">{spans}</text>\n')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        ' font-size="14" font-family="Menlo, Consolas, DejaVu Sans Mono, monospace">\n'
        f'<rect width="{width}" height="{height}" rx="8" fill="#161b22"/>\n{"".join(rows)}</svg>'
    )


def main(command: list[str]) -> None:
    lines = ["\x1b[90m$\x1b[0m " + shlex.join(command)]
    for line in shown(command).splitlines():
        if "slowest run" not in line:
            lines += textwrap.wrap(line, COLUMNS) or [""]
    print(picture(lines))


if __name__ == "__main__":
    main(sys.argv[1:])
