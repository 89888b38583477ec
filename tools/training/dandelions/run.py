"""One stage's run of training, and what becomes of its weights."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from torch import Tensor, nn

from tools.training.common import loss_validator, onnx_bytes, train
from tools.training.dandelions.renders import DATA
from tools.training.manifest import export

VALIDATION_STEPS = 150


@dataclass(frozen=True)
class Run:
    work: Path
    steps: int
    pause: int | None = None  # the step at which a draft is left for the other networks to learn from
    measures: float = 1  # weight of sizes and shifts in the loss; they lag behind classes, so late stages raise it
    look_alikes: bool = False  # whether dice in rows, which look like keys, and mirrored numbers are shown too

    def fit(
        self, name: str, model: nn.Module, losses: Callable[[int], dict[str, Tensor]], rate: float, side: int
    ) -> None:
        """Train, leave the network in the work folder, and bundle it if it is finished.

        From `steps` on, `losses` must draw from the held-out renders.
        """
        train(model, losses, self.steps, rate, self.work / f"{name}.pt", pause=self.pause)
        weights = onnx_bytes(model, side, side, any_size=not isinstance(model, nn.Sequential))
        (self.work / f"{name}.onnx").write_bytes(weights)
        if self.pause is None:
            export(f"{name}.onnx", weights, loss_validator(model, losses, self.steps, VALIDATION_STEPS), 0, DATA)
