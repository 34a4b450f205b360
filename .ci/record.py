"""Draws docs/loop.svg from a real run in a terminal. Its argument is the built `banrye`."""

import html
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import termios
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "examples/problems/nearest-well"
ARGUMENTS = ["check", "a.py", "--watch", "--seed", "1"]
COLOURS = {"31": "#ff7b72", "32": "#7ee787", "33": "#e3b341"}
COLUMNS, ADVANCE, HEIGHT, MARGIN = 80, 8.4, 18, 16


def until_waiting(terminal: int) -> bytes:
    said = b""
    while not said.endswith(b"ends it.\r\n"):
        said += os.read(terminal, 4096)
    return said


def record(banrye: Path, folder: Path) -> str:
    shutil.copy(ROOT / "examples/statements/nearest-well.md", folder / "a.md")
    shutil.copy(EXAMPLE / "brute.py", folder)
    shutil.copy(EXAMPLE / "wrong.py", folder / "a.py")
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (60, COLUMNS))
    environment = {"PATH": os.environ["PATH"], "TERM": "xterm"}
    with subprocess.Popen(
        [banrye, *ARGUMENTS], cwd=folder, env=environment, stdout=theirs, stderr=theirs
    ) as process:
        os.close(theirs)
        said = until_waiting(ours)
        shutil.copy(EXAMPLE / "correct.py", folder / "a.py")
        said += until_waiting(ours)
        process.send_signal(signal.SIGINT)
    names = "  ".join(sorted(path.name for path in folder.glob("[!.]*")))
    return f"$ ls\r\n{names}\r\n$ \x1b[1mbanrye {' '.join(ARGUMENTS)}\x1b[0m\r\n{said.decode()}"


def spans(line: str) -> str:
    """What is left of the line once the progress bar has been wiped off it."""
    drawn, weight, colour = "", "normal", "#e6edf3"
    for at, piece in enumerate(re.split(r"\x1b\[([\d;]*)m", line.rsplit("\x1b[2K", 1)[-1])):
        if at % 2 == 0 and piece:
            text = html.escape(piece).replace(" ", "&#160;")
            drawn += f'<tspan fill="{colour}" font-weight="{weight}">{text}</tspan>'
        elif at % 2 and piece == "0":
            weight, colour = "normal", "#e6edf3"
        elif at % 2:
            weight, colour = "bold" if piece == "1" else weight, COLOURS.get(piece, colour)
    return drawn


def draw(screen: str) -> str:
    lines = screen.split("\r\n")[:-3]
    width, height = round(COLUMNS * ADVANCE) + 2 * MARGIN, len(lines) * HEIGHT + 2 * MARGIN
    rows = "".join(
        f'<text x="{MARGIN}" y="{MARGIN + 13 + row * HEIGHT}">{spans(line)}</text>\n'
        for row, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="Menlo, Consolas, DejaVu Sans Mono, monospace" font-size="14">\n'
        f'<rect width="100%" height="100%" rx="8" fill="#0d1117"/>\n{rows}</svg>\n'
    )


with tempfile.TemporaryDirectory() as scratch:
    picture = draw(record(Path(sys.argv[1]).resolve(), Path(scratch)))
(ROOT / "docs/loop.svg").write_text(picture, encoding="utf-8")
