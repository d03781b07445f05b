"""An SVG of ours as a PNG. The fonts are installed with wight, so the picture is the same on every machine.

Run as a script, it turns standard input into standard output. It imports nothing of wight, so it starts quickly.
"""

import os
import sys

import font_source_sans_pro as sans
import font_source_serif_pro as serif
import resvg_py

WIDTH = 1600
FONTS = [
    sans.SourceSansPro,
    sans.SourceSansProBold,
    serif.SourceSerifPro,
    serif.SourceSerifProBold,
    serif.SourceSerifProIt,
]


def rasterised(svg: str) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=svg,
        width=WIDTH,
        skip_system_fonts=True,
        font_files=FONTS,
        sans_serif_family="Source Sans Pro",
        serif_family="Source Serif Pro",
    )


if __name__ == "__main__":
    os.nice(5)  # moves come first
    sys.stdout.buffer.write(rasterised(sys.stdin.buffer.read().decode()))
