"""A labelled set: a folder of photos with `labels.jsonl`, and how a reader does on it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from vision.dice import BLANK_FACE, PIP_FACES, PLAIN_KIND, UNKNOWN_FACE, Box, ExpectedKind, Reading, tidy_name

LABELS = "labels.jsonl"


class LabelError(ValueError):
    """Its message names the file, and the cause unless that is the `ValidationError` that it came from."""


_Name = Annotated[str, Field(coerce_numbers_to_str=True), AfterValidator(tidy_name)]
"""Spelt as freely as a calibration folder's name."""


class _LabelledDie(BaseModel):
    kind: _Name = PLAIN_KIND
    face: _Name = ""
    box: Box | None = None


class Label(BaseModel):
    image: str
    values: list[int] | None = None
    """Of ordinary dice. Where present, `dice` is not consulted."""
    dice: list[_LabelledDie] = []
    cocked: bool = False
    illegible: bool = False

    def untaught(self, kinds: Sequence[ExpectedKind]) -> "Label":
        """With `?` for each symbol that a reader of `kinds` could not name without a profile."""
        symbols = {kind.name: set(kind.faces) - {BLANK_FACE, *PIP_FACES} for kind in kinds}
        unknown = {(kind, face) for kind, faces in symbols.items() if len(faces) > 1 for face in faces}
        dice = [
            die.model_copy(update={"face": UNKNOWN_FACE}) if (die.kind, die.face) in unknown else die
            for die in self.dice
        ]
        return self.model_copy(update={"dice": dice})

    def agrees_with(self, reading: Reading) -> bool:
        truth = [(die.kind, die.face) for die in self.dice]
        if self.values is not None:
            truth = [(PLAIN_KIND, str(value)) for value in self.values]
        return Counter(truth) == Counter((die.kind, die.face) for die in reading.dice)


def load_labels(folder: Path) -> list[Label]:
    path, labels = folder / LABELS, []
    try:
        lines = path.read_text("utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise LabelError(f"{path}: {getattr(error, 'strerror', 'not UTF-8 text')}.") from error
    for number, line in enumerate(lines, 1):
        try:
            labels += [Label.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise LabelError(f"{path}, line {number}") from error
    return labels


@dataclass
class Score:
    throws: int = 0
    exact: int = 0
    sure: int = 0
    wrong_while_sure: int = 0
    cocked: int = 0
    cocked_flagged: int = 0

    def count(self, label: Label, reading: Reading, sure: bool) -> None:
        """A cocked throw should only be doubted. An illegible one may be doubted, but not misread."""
        if label.cocked:
            self.cocked += 1
            self.cocked_flagged += not sure
            return
        exact = label.agrees_with(reading)
        self.wrong_while_sure += sure and not exact
        if not label.illegible:
            self.throws += 1
            self.exact += exact
            self.sure += sure
