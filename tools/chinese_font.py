"""Cut the bundled Chinese font from Noto Sans CJK: every character that GBK can encode.

./run dev python -m tools.chinese_font /usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc
"""

import sys

from fontTools import subset
from fontTools.ttLib import TTCollection

from svmgui.gui.theme import BUNDLED_CHINESE
from svmgui.locations import RESOURCES


def main(collection: str) -> None:
    fonts = TTCollection(collection, lazy=True, recalcTimestamp=False)
    font = next(each for each in fonts if each["name"].getDebugName(1) == "Noto Sans CJK SC")
    options = subset.Options(layout_features=[], hinting=False, name_IDs=["*"])
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=[k for k in range(0x20, 0x10000) if chr(k).encode("gbk", "ignore")])
    cutter.subset(font)

    # A name of its own lets the whole font, with its true bold, come first where it is installed.
    short = BUNDLED_CHINESE.replace(" ", "")
    names = {1: BUNDLED_CHINESE, 3: short, 4: BUNDLED_CHINESE, 6: short}
    for record in font["name"].names:
        record.string = names.get(record.nameID, record.string)
    font["CFF "].cff.fontNames[0] = short
    font.save(RESOURCES / "fonts" / f"{short}.otf")


if __name__ == "__main__":
    main(*sys.argv[1:])
