"""Adapts a frozen encoder with few weights, and runs it over sequences of any lengths."""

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

# The families known to take explicit positions, and a mask for each pair of pieces.
FAMILIES = ("bert", "mpnet", "roberta", "xlm-roberta")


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
        stack = next(each for each in transformer.modules() if isinstance(each, nn.ModuleList))
        adapted = set(stack[-layers:].modules())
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


def encode(transformer: Any, ids: Tensor, lengths: Tensor) -> Tensor:
    """ids: (pieces,), one sequence after another -> (pieces, width)"""
    if transformer.config.model_type not in FAMILIES:
        real = torch.arange(int(lengths.max()), device=ids.device) < lengths[:, None]
        padded = ids.new_zeros(real.shape).masked_scatter(real, ids)
        return transformer(input_ids=padded, attention_mask=real.long()).last_hidden_state[real]
    slots, owners = pack(lengths.tolist(), ids.device)

    def packed(values: Tensor) -> Tensor:
        return owners.new_zeros(owners.numel()).index_copy_(0, slots, values).view_as(owners)

    same_sequence = owners[:, None, :, None] == owners[:, None, None]
    output = transformer(
        input_ids=packed(ids),
        position_ids=packed(positions(transformer, lengths)),
        token_type_ids=torch.zeros_like(owners),
        attention_mask=torch.where(same_sequence, 0, -torch.inf),
    )
    return output.last_hidden_state.flatten(0, 1).index_select(0, slots)


def positions(transformer: Any, lengths: Tensor) -> Tensor:
    """(sequences,) -> (pieces,). MPNet and RoBERTa count from after their padding index."""
    return place_in_group(lengths) + getattr(transformer.embeddings, "padding_idx", -1) + 1


def _add_update(up: Tensor, down: Tensor, _: nn.Module, inputs: tuple, output: Tensor) -> Tensor:
    return output + functional.linear(functional.linear(inputs[0], down), up)
