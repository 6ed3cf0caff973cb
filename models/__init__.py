"""The trained models' files, and the shapes of what they take and give. `MODEL_CARD.md` describes them."""

from pathlib import Path

DETECTOR = Path(__file__).with_name("detector.onnx")
FACE_READER = Path(__file__).with_name("face_reader.onnx")
EMBEDDER = Path(__file__).with_name("embedder.onnx")
CLASSIFIERS = Path(__file__).with_name("classifiers.npz")
NETWORKS = (DETECTOR, FACE_READER, EMBEDDER)
FILES = (*NETWORKS, CLASSIFIERS)

STRIDE = 8
"""The detector has a cell for each square of this many pixels."""
TYPICAL_WIDTH = 28
"""It knows dice from about half to twice this many pixels wide."""

CROP_SIZE = 48
FACE_SPAN, SYMBOL_SPAN = 1.9, 1.2
"""How many faces wide the face reader's crops are, and the embedder's."""

CLASSES = ("1", "2", "3", "4", "5", "6", "blank", "symbol", "none", "hidden")
BLANK, SYMBOL, NONE, HIDDEN = range(6, 10)
CORRECTION_GAIN = 5
"""The face reader gives its small corrections this many times too large, which trains better."""

EMBEDDING_SIZE = 96
"""The embedder gives a unit vector of this length, and then its variance: large for an unclear picture."""
EVEN_ODDS = 0.6
"""The log odds of two crops showing one symbol are their cosine, less this, over their variances' sum."""
