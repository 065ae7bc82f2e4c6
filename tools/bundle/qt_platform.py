"""Runs before svmgui in the bundle, which has no plugin for Wayland and goes through XWayland."""

import os
import sys

if sys.platform == "linux" and os.environ.get("QT_QPA_PLATFORM") != "offscreen":
    os.environ["QT_QPA_PLATFORM"] = "xcb"
