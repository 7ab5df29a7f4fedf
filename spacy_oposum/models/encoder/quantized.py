"""An adapted BERT encoder in 8-bit integers, run by ONNX Runtime on a CPU."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from ...nn.encoder.low_rank import LowRankUpdates
from ...nn.ragged import place_in_group

_FUSED = "com.microsoft"
# Seven bits: with eight, sums overflow on x86 processors that lack VNNI.
_LARGEST = 63


class QuantizedEncoder:
    """Each window is run alone, so none is padded, and no answer depends on its batch."""

    def __init__(self, transformer: Any, updates: LowRankUpdates):
        self._embeddings = transformer.embeddings
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a session without threads survives a fork
        self._session = onnxruntime.InferenceSession(
            _Graph(transformer, updates).serialized(), options, providers=["CPUExecutionProvider"]
        )

    def __call__(self, ids: Tensor, lengths: Tensor) -> list[np.ndarray]:
        """ids: (pieces,), one window after another -> each window's (1, pieces, width)"""
        inputs = self._embeddings.eval()(
            input_ids=ids[None],
            position_ids=place_in_group(lengths)[None],
            token_type_ids=torch.zeros_like(ids)[None],
        ).split(lengths.tolist(), 1)
        longest_first = lengths.argsort(descending=True).tolist()  # so the threads end together
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            run = self._session.run
            jobs = {i: threads.submit(run, None, {"x": inputs[i].numpy()}) for i in longest_first}
        return [jobs[i].result()[0] for i in range(len(jobs))]


class _Graph:
    """Built from the weights with the runtime's fused operators, which tracing would not find."""

    def __init__(self, transformer: Any, updates: LowRankUpdates):
        self._transformer = transformer
        self._updates = {transformer.get_submodule(n): b @ a for n, b, a in updates.factors()}
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def serialized(self) -> bytes:
        config, states = self._transformer.config, "x"
        for layer in self._transformer.encoder.layer:
            own = layer.attention.self
            parts = [self._linear(states, each) for each in (own.query, own.key, own.value)]
            read = self._node("MultiHeadAttention", parts, num_heads=config.num_attention_heads)
            states = self._added(read, states, layer.attention.output)
            hidden = self._node("Gelu", [self._linear(states, layer.intermediate.dense)])
            states = self._added(hidden, states, layer.output)
        inputs, outputs = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, "n", config.hidden_size])]
            for name in ("x", states)
        )
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

    def _added(self, source: str, skipped: str, block: Any) -> str:
        norm = block.LayerNorm
        inputs = [self._linear(source, block.dense), skipped, norm.weight, norm.bias]
        return self._node("SkipLayerNormalization", inputs, epsilon=norm.eps)

    def _linear(self, source: str, layer: Any) -> str:
        weight = (layer.weight + self._updates.get(layer, 0)).T
        scales = weight.abs().amax(0).clamp(min=1e-9) / _LARGEST
        codes = (weight / scales).round().to(torch.int8)
        return self._node("DynamicQuantizeMatMul", [source, codes, scales, "", layer.bias])

    def _node(self, operator: str, inputs: list[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], domain=_FUSED, **attributes))
        return output

    def _constant(self, values: Tensor) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values.detach().numpy(), name))
        return name
