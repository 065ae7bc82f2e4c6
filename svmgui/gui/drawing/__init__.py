"""What every picture is drawn with: text, markers, strokes, axes, depth, and paper."""
