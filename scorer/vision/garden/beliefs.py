"""A garden's probabilities, kept with its reading so that questions can be asked without the photo."""

import base64
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from scorer.rules.garden import Cell, Kind, Plot
from scorer.vision.common.arrays import Array
from scorer.vision.garden.labels import KINDS, SIDES, to_labels

_TINY = 1e-9
_STEP = 8  # stored log probabilities are whole eighths, down to -16
_MOST_BYTES = 1_000_000  # of one stored array; the largest layout has a tenth of that


@dataclass(frozen=True, eq=False)
class Beliefs:
    """A row for each plot, and for each empty cell that may yet hold one."""

    cells: tuple[Cell, ...]
    present: Array  # (count,)
    kinds: Array  # (count, 9), if a plot is there
    sides: Array  # (count, 4, 3)
    # (count, 4, 3, 3): the log of how much likelier a side and the one facing it are together than apart.
    coupling: Array
    # (count, k) and (count, 4, s), as `classify/embeddings.py` gives them. They may have no columns.
    kind_embeddings: Array
    side_embeddings: Array
    known: frozenset[Cell] = frozenset()  # plots recognised on cards that a person has checked

    @classmethod
    def of_labels(
        cls, plots: Mapping[Cell, Plot], doubts: Mapping[Cell, tuple[float, Plot | None]] | None = None
    ) -> "Beliefs":
        """Certain, but for `doubts`: the chance that a cell holds another plot, or none."""
        cells, doubts = tuple(plots), doubts or {}
        others = {cell: other for cell, (_, other) in doubts.items()}
        doubt = np.array([doubts[cell][0] if cell in doubts else 0 for cell in cells], float)
        labels = to_labels(plots.values())
        seconds = to_labels(others.get(cell) or plots[cell] for cell in cells)

        def mixed(classes: int, part: slice) -> Array:
            first, second = np.eye(classes)[labels[:, part]], np.eye(classes)[seconds[:, part]]
            return np.asarray(first + doubt[:, None, None] * (second - first))

        return cls(
            cells=cells,
            present=1 - doubt * [others.get(cell) is None for cell in cells],
            kinds=mixed(len(KINDS), slice(0, 1))[:, 0],
            sides=mixed(len(SIDES), slice(1, 5)),
            coupling=np.zeros((len(cells), 4, 3, 3)),
            kind_embeddings=np.zeros((len(cells), 0)),
            side_embeddings=np.zeros((len(cells), 4, 0)),
        )

    def only(self, names: Mapping[Cell, Cell]) -> "Beliefs":
        """The rows of those cells, each under its new name."""
        rows = list(map(self.cells.index, names))
        arrays = {name: array[rows] for name, array in vars(self).items() if isinstance(array, np.ndarray)}
        return Beliefs(
            tuple(names.values()), known=frozenset(names[one] for one in self.known if one in names), **arrays
        )

    def including(self, cells: list[Cell]) -> "Beliefs":
        """With a row for each of `cells` that has none: no plot, until a person says so, and then likely open."""
        blank = Beliefs.of_labels({cell: Plot(Kind.OTHER) for cell in cells if cell not in self.cells})
        if not blank.cells:
            return self

        def padded(rows: Array) -> Array:
            return np.concatenate([rows, np.zeros((len(blank.cells), *rows.shape[1:]))])

        return replace(
            self,
            cells=self.cells + blank.cells,
            present=padded(self.present),
            kinds=np.concatenate([self.kinds, blank.kinds]),
            sides=np.concatenate([self.sides, 0.4 * blank.sides + 0.2]),
            coupling=padded(self.coupling),
            kind_embeddings=padded(self.kind_embeddings),
            side_embeddings=padded(self.side_embeddings),
        )

    @cached_property
    def packed(self) -> dict[str, Any]:
        """Each array as signed bytes, deflated and in Base64."""
        logs = {"present": np.c_[self.present, 1 - self.present], "kinds": self.kinds, "sides": self.sides}
        arrays = {name: np.log(rows + _TINY) * _STEP for name, rows in logs.items()}
        arrays["coupling"] = self.coupling * _STEP
        # Saved games hold the embeddings under these names.
        arrays |= {"kind_looks": self.kind_embeddings * 127, "side_looks": self.side_embeddings * 127}
        packed = {
            name: zlib.compress(rows.round().clip(-128, 127).astype(np.int8).tobytes()) for name, rows in arrays.items()
        }
        lists = {"cells": list(map(list, self.cells)), "known": sorted(map(list, self.known))}
        return lists | {name: base64.b64encode(data).decode() for name, data in packed.items()}

    @classmethod
    def unpacked(cls, document: Mapping[str, Any]) -> "Beliefs":
        cells = tuple((row, col) for row, col in document["cells"])

        def rows(name: str, *shape: int) -> Array:
            flat = np.frombuffer(
                zlib.decompressobj().decompress(base64.b64decode(document[name]), _MOST_BYTES), np.int8
            )
            return flat.reshape(len(cells), *shape, len(flat) // (len(cells) * int(np.prod(shape)))).astype(float)

        def probabilities(name: str, *shape: int) -> Array:
            odds = np.exp(rows(name, *shape) / _STEP)
            return np.asarray(odds / odds.sum(-1, keepdims=True))

        beliefs = cls(
            cells=cells,
            present=probabilities("present")[:, 0],
            kinds=probabilities("kinds"),
            sides=probabilities("sides", 4),
            coupling=rows("coupling", 4, 3) / _STEP,
            kind_embeddings=rows("kind_looks") / 127,
            side_embeddings=rows("side_looks", 4) / 127,
            known=frozenset((row, col) for row, col in document.get("known", ())),
        )
        vars(beliefs)["packed"] = dict(document)  # rounding them again at each saving would make them drift
        return beliefs
