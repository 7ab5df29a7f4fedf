"""Adapts a frozen BERT encoder with few weights, and runs it over sequences of any lengths."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..ragged import place_in_group
from ..weights import Network
from .packing import pack


class LowRankUpdates(Network):
    """W + B A in the place of each of some linear layers' W (LoRA; Hu et al. 2022).

    shapes: Each layer's name in the encoder, and the shape of its W.
    """

    def __init__(self, *, shapes: dict[str, list[int]], rank: int):
        super().__init__(shapes=shapes, rank=rank)
        self.downs = nn.ParameterList(
            torch.randn(rank, inputs) / inputs**0.5 for _, inputs in shapes.values()
        )
        self.ups = nn.ParameterList(torch.zeros(outputs, rank) for outputs, _ in shapes.values())

    @staticmethod
    def shapes_of(transformer: Any, layers: int) -> dict[str, list[int]]:
        """Of every linear layer in the encoder's last `layers`."""
        adapted = set(transformer.encoder.layer[-layers:].modules())
        return {
            name: list(module.weight.shape)
            for name, module in transformer.named_modules()
            if module in adapted and isinstance(module, nn.Linear)
        }

    def factors(self) -> Iterator[tuple[str, Tensor, Tensor]]:
        """Each layer's name, B and A."""
        return zip(self.settings["shapes"], self.ups, self.downs, strict=True)

    @contextmanager
    def applied_to(self, transformer: nn.Module) -> Iterator[None]:
        """The encoder's own weights never change, so that it can still encode seeds as it did."""
        with ExitStack() as hooks:
            for name, up, down in self.factors():
                layer = transformer.get_submodule(name)
                hooks.enter_context(layer.register_forward_hook(partial(_add_update, up, down)))
            yield


def encode(transformer: nn.Module, ids: Tensor, lengths: Tensor) -> Tensor:
    """ids: (pieces,), one sequence after another -> (pieces, width)"""
    slots, owners = pack(lengths.tolist(), ids.device)
    output = transformer(
        input_ids=torch.zeros_like(owners).put_(slots, ids),
        position_ids=torch.zeros_like(owners).put_(slots, place_in_group(lengths)),
        token_type_ids=torch.zeros_like(owners),
        attention_mask=torch.where(
            owners[:, None, :, None] == owners[:, None, None], 0, -torch.inf
        ),
    )
    return output.last_hidden_state.flatten(0, 1).index_select(0, slots)


def _add_update(up: Tensor, down: Tensor, _: nn.Module, inputs: tuple, output: Tensor) -> Tensor:
    return output + functional.linear(functional.linear(inputs[0], down), up)
