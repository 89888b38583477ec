"""The first three stages of ResNet-18 (He et al., 2016), with timm's ImageNet weights."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

PRETRAINED = "timm/resnet18.a1_in1k"


class _Block(nn.Module):
    """Its parts are named as in the weights file."""

    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        stride = width // inputs
        self.conv1, self.bn1 = nn.Conv2d(inputs, width, 3, stride, 1, bias=False), nn.BatchNorm2d(width)
        self.conv2, self.bn2 = nn.Conv2d(width, width, 3, 1, 1, bias=False), nn.BatchNorm2d(width)
        self.downsample = nn.Sequential()
        if stride > 1:
            self.downsample.extend([nn.Conv2d(inputs, width, 1, stride, bias=False), nn.BatchNorm2d(width)])

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu(self.downsample(x) + self.bn2(self.conv2(torch.relu(self.bn1(self.conv1(x))))))


def resnet() -> nn.Sequential:
    """Maps of 256 channels at a sixteenth of the input's size. The last of its parts is the third stage."""
    model = nn.Sequential()
    model.add_module("conv1", nn.Conv2d(3, 64, 7, 2, 3, bias=False))
    model.add_module("bn1", nn.BatchNorm2d(64))
    model.add_module("pool", nn.Sequential(nn.ReLU(), nn.MaxPool2d(3, 2, 1)))
    for stage, (inputs, width) in enumerate([(64, 64), (64, 128), (128, 256)], 1):
        model.add_module(f"layer{stage}", nn.Sequential(_Block(inputs, width), _Block(width, width)))
    saved = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    model.load_state_dict({name: saved[name] for name in model.state_dict()})
    return model.to(memory_format=torch.channels_last)
