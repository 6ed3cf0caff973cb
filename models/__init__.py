"""The trained networks. `MODEL_CARD.md` describes them."""

from pathlib import Path

DETECTOR = Path(__file__).with_name("detector.onnx")
FACE_READER = Path(__file__).with_name("face_reader.onnx")
INK_READER = Path(__file__).with_name("ink_reader.onnx")
JUDGES = Path(__file__).with_name("judges.npz")
FILES = (DETECTOR, FACE_READER, INK_READER, JUDGES)
