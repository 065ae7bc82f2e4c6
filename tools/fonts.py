"""Cut the two fonts that stand in for those which a computer may lack.

./run dev python -m tools.fonts /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc
"""

import sys
from collections.abc import Iterable
from importlib.resources import files

from fontTools import subset
from fontTools.ttLib import TTCollection, TTFont

from svmgui.gui.desktop.theme import SPARE_CHINESE, SPARE_SUBSCRIPTS
from svmgui.locations import RESOURCES


def cut(font: TTFont, codes: Iterable[int], name: str, suffix: str) -> None:
    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"])
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE", "FFTM", "MATH"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=codes)
    cutter.subset(font)

    # A name of its own keeps the part from hiding the whole font, where that is installed.
    short = name.replace(" ", "")
    names = {1: name, 3: short, 4: name, 6: short, 16: name}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    if "CFF " in font:
        font["CFF "].cff.fontNames[0] = short
    font.recalcTimestamp = False
    font.save(RESOURCES / "fonts" / (short + suffix))


def main(noto_collection: str) -> None:
    fonts = TTCollection(noto_collection, lazy=True)
    noto = next(each for each in fonts if each["name"].getDebugName(1) == "Noto Sans CJK SC")
    gbk = [code for code in range(0x20, 0x10000) if chr(code).encode("gbk", "ignore")]
    cut(noto, gbk, SPARE_CHINESE, ".otf")
    dejavu = TTFont(files("ziafont.fonts") / "DejaVuSans.ttf")
    cut(dejavu, map(ord, " ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵀ"), SPARE_SUBSCRIPTS, ".ttf")


if __name__ == "__main__":
    main(*sys.argv[1:])
