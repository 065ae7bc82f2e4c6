"""Of Pillow's formats only GIF. The others would bring their codecs with them."""

hiddenimports = ["PIL.GifImagePlugin"]
