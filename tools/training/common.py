"""Building blocks, the training loop and the export that all the networks share."""

import io
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from scorer.vision.common.arrays import Array
from tools.training.manifest import Figures, run_onnx

_DECAY = 0.03
_HALF_PRECISION = torch.cpu._is_avx512_bf16_supported()  # nearly twice as fast where the processor has it


def conv(inputs: int, outputs: int, stride: int = 1, size: int = 3, dilation: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, size, stride, dilation * (size // 2), dilation, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.layer = conv(width, width, dilation=dilation)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.layer(x))


class UNet(nn.Module):
    """Maps at a quarter of the input's size. `widths` are those at 1/2, 1/4, 1/8 and so on."""

    def __init__(self, outputs: int, widths: Sequence[int] = (12, 24, 40, 64, 80)) -> None:
        super().__init__()
        self.stem = conv(3, widths[0], 2)
        self.down = nn.ModuleList(nn.Sequential(conv(a, b, 2), Residual(b)) for a, b in pairwise(widths))
        self.middle = Residual(widths[-1], dilation=2)
        rising = list(pairwise(widths[:0:-1]))
        self.narrow = nn.ModuleList(conv(a, b, size=1) for a, b in rising)
        self.up = nn.ModuleList(conv(b, b) for _, b in rising)
        self.head = nn.Conv2d(widths[1], outputs, 1)

    def forward(self, x: Tensor) -> Tensor:
        x, skips = self.stem(x), []
        for down in self.down:
            x = down(x)
            skips.append(x)
        x = self.middle(skips.pop())
        for narrow, up in zip(self.narrow, self.up, strict=True):
            x = up(nn.functional.interpolate(narrow(x), scale_factor=2.0) + skips.pop())
        maps: Tensor = self.head(x)
        return maps


def as_batch(pictures: Array) -> Tensor:
    """(count, height, width, channels) as the channels-last tensor that trains fastest on a CPU."""
    return torch.from_numpy(np.ascontiguousarray(pictures, np.float32)).permute(0, 3, 1, 2)


class _Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised by Newton-Schulz steps.

    PyTorch's own works in bfloat16, which on a processor without it takes longer than the rest of training.
    """

    def step(self) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                momentum = self.state[weights].setdefault("momentum", torch.zeros_like(weights))
                update = weights.grad.lerp(momentum.lerp_(weights.grad, 0.05), 0.95).movedim(1, -1)
                matrix = update.flatten(1)
                tall = matrix.shape[0] > matrix.shape[1]
                matrix = (matrix.T if tall else matrix) / (matrix.norm() + 1e-7)
                for _ in range(4):
                    gram = matrix @ matrix.T
                    matrix = torch.addmm(
                        matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
                    )
                update = (matrix.T if tall else matrix).reshape(update.shape).movedim(-1, 1)
                size = 0.2 * max(matrix.shape) ** 0.5  # as large as a step of AdamW
                weights.data.mul_(1 - group["lr"] * _DECAY).add_(update, alpha=-group["lr"] * size)


def _optimisers(model: nn.Module, rate: float, muon: bool) -> tuple[torch.optim.Optimizer, ...]:
    """Muon for the hidden layers and AdamW for the rest. It needs far fewer steps than AdamW alone."""
    hidden = [p for p in model.parameters() if muon and p.ndim > 1 and min(p.shape[:2]) > 16]
    rest = [p for p in model.parameters() if not any(p is other for other in hidden)]
    adam = torch.optim.AdamW(rest, rate, (0.9, 0.98), weight_decay=_DECAY, fused=True)
    return (_Muon(hidden, {"lr": rate}), adam) if muon else (adam,)


def train(
    model: nn.Module,
    losses: Callable[[int], dict[str, Tensor]],
    steps: int,
    rate: float,
    checkpoint: Path,
    muon: bool = True,
    pause: int | None = None,
) -> None:
    """Minimise the sum of `losses(step)`, going on from `checkpoint` if a run was interrupted or told to `pause`."""
    model.to(memory_format=torch.channels_last).train()
    optimisers = _optimisers(model, rate, muon)
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        first = saved["step"]
    recent, started = defaultdict(list), time.monotonic()
    for step in range(first, pause or steps):
        for group in (group for optimiser in optimisers for group in optimiser.param_groups):
            group["lr"] = rate * min((step + 1) / 100, 1, (steps - step) / (0.5 * steps))
        with torch.autocast("cpu", enabled=_HALF_PRECISION):
            parts = losses(step)
        model.zero_grad()
        torch.stack([part.float() for part in parts.values()]).sum().backward()
        nn.utils.clip_grad_norm_(model.parameters(), 3)
        for optimiser in optimisers:
            optimiser.step()
        for name, value in parts.items():
            recent[name].append(value.item())
        if (step + 1) % 200 == 0 or step + 1 == (pause or steps):
            means = " ".join(f"{name} {np.mean(values):.4f}" for name, values in recent.items())
            print(f"{step + 1}/{steps} {time.monotonic() - started:.0f} s: {means}", flush=True)
            recent.clear()
            state = {"model": model.state_dict(), "step": step + 1}
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)


def onnx_bytes(model: nn.Module, height: int, width: int, any_size: bool = False, channels: int = 3) -> bytes:
    """`model` as `scorer.vision.common.network.run_network` loads it."""
    axes, file = {0: "count", 2: "height", 3: "width"} if any_size else {0: "count"}, io.BytesIO()
    torch.onnx.export(
        model.eval(),
        (torch.zeros(1, channels, height, width),),
        file,
        input_names=["pictures"],
        output_names=["answers"],
        dynamic_axes={"pictures": axes, "answers": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )
    return file.getvalue()


def loss_validator(
    model: nn.Module, losses: Callable[[int], dict[str, Tensor]], first_step: int, steps: int = 40
) -> Callable[[bytes], Figures]:
    """Validates an exported network in place of `model`: by e to the minus each loss, on steps from `first_step`."""

    def validate(network: bytes) -> Figures:
        def exported(_: nn.Module, inputs: tuple[Tensor], __: Tensor) -> Tensor:
            return torch.from_numpy(run_onnx(network, inputs[0].permute(0, 2, 3, 1).numpy()))

        with torch.no_grad(), model.eval().register_forward_hook(exported):
            parts = [losses(first_step + step) for step in range(steps)]
        return {name: float(np.exp(-np.mean([part[name].item() for part in parts]))) for name in parts[0]}

    return validate


def npz_bytes(arrays: Mapping[str, Array]) -> bytes:
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    return file.getvalue()
