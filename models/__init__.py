"""The trained networks. `MODEL_CARD.md` describes them."""

from pathlib import Path

DETECTOR = Path(__file__).with_name("detector.onnx")
FACE_READER = Path(__file__).with_name("face_reader.onnx")
