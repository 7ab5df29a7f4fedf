"""An adapted encoder in 8-bit integers, run by ONNX Runtime on a CPU."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor

from ...nn.encoder.low_rank import FAMILIES, LowRankUpdates, encode, positions

MODULES = ("onnx", "onnxruntime")
_FUSED = "com.microsoft"
# Seven bits: with eight, sums overflow on x86 processors that lack VNNI.
_LARGEST = 63
_GELU_FLOOR = 0.17  # no output of GELU is below minus this


class Graph:
    """Built from the weights with the runtime's fused operators, which tracing would not find.

    Each piece's activations get a scale of their own. A few pieces have very large ones, above all
    in MPNet, and a scale shared with those would round the others away.
    """

    batch_pieces = 256

    def __init__(self, transformer: Any, updates: LowRankUpdates):
        self._transformer = transformer
        self._updates = {transformer.get_submodule(n): b @ a for n, b, a in updates.factors()}
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    @torch.no_grad()
    def serialized(self) -> bytes:
        from onnx import TensorProto, helper

        config, states = self._transformer.config, "x"
        heads, mpnet = config.num_attention_heads, _is_mpnet(self._transformer)
        bias = ["", "", "bias"] * mpnet  # of relative positions, the same in every layer
        for layer in self._transformer.encoder.layer:
            *projections, output, norm = _attention_layers(layer.attention)
            parts = self.linear(states, *projections)
            read = self.node("MultiHeadAttention", *parts, *bias, fused=True, num_heads=heads)
            states = self._added(self.linear(read, output), states, norm)
            hidden = self.node("Gelu", *self.linear(states, layer.intermediate.dense), fused=True)
            narrowed = self.linear(hidden, layer.output.dense, floor=_GELU_FLOOR)
            states = self._added(narrowed, states, layer.output.LayerNorm)

        def tensor(name: str, *shape: int | str) -> Any:
            return helper.make_tensor_value_info(name, TensorProto.FLOAT, shape)

        shape = "windows", "n", config.hidden_size
        inputs = [tensor("x", *shape), *[tensor("bias", 1, heads, "n", "n")] * mpnet]
        outputs = [tensor(states, *shape)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=8).SerializeToString()

    def linear(self, source: str, *layers: Any, floor: float = 0.0) -> list[str]:
        """floor: If the source is never below minus this, all 8 bits go to the values above it."""
        if floor:
            source = sizes = self.node("Add", source, torch.tensor(floor))
        else:
            sizes = self.node("Abs", source)
        largest = self.node("ReduceMax", sizes, axes=[-1])
        step = torch.tensor(1 / 255 if floor else 1 / 127)
        zero = torch.tensor(0 if floor else 128, dtype=torch.uint8)
        codes = self.node("QuantizeLinear", self.node("Div", source, largest), step, zero)
        outputs = []
        for layer in layers:
            weights, scales = self.weights(layer)
            product = self.node(
                "MatMulIntegerToFloat", codes, weights, step, scales, zero, fused=True
            )
            bias = layer.bias - floor * weights.sum(0) * scales
            outputs.append(self.node("Add", self.node("Mul", product, largest), bias))
        return outputs

    def weights(self, layer: Any) -> tuple[Tensor, Tensor]:
        """-> (inputs, outputs) integers, and (outputs,) their scales"""
        weight = (layer.weight + self._updates.get(layer, 0)).T
        scales = weight.abs().amax(0).clamp(min=1e-9) / _LARGEST
        return (weight / scales).round().to(torch.int8), scales

    def node(self, operator: str, *inputs: str | Tensor, fused: bool = False, **rest: Any) -> str:
        from onnx import helper, numpy_helper

        output = f"value{len(self._nodes)}"
        names = [x if isinstance(x, str) else f"{output}.{i}" for i, x in enumerate(inputs)]
        for name, values in zip(names, inputs, strict=True):
            if isinstance(values, Tensor):
                self._constants.append(numpy_helper.from_array(values.detach().numpy(), name))
        self._nodes.append(
            helper.make_node(operator, names, [output], domain=_FUSED * fused, **rest)
        )
        return output

    def _added(self, sources: list[str], skipped: str, norm: Any) -> str:
        inputs = *sources, skipped, norm.weight, norm.bias
        return self.node("SkipLayerNormalization", *inputs, fused=True, epsilon=norm.eps)


class QuantizedEncoder:
    """Only windows of one length run together, so none is padded or depends on its batch."""

    def __init__(self, transformer: Any, updates: LowRankUpdates, graph: type[Graph]):
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # where the program had imported it already
        self._transformer, self._graph = transformer, graph
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a session without threads survives a fork
        self._session = onnxruntime.InferenceSession(
            self._graph(transformer, updates).serialized(),
            options,
            providers=["CPUExecutionProvider"],
        )

    @torch.no_grad()
    def __call__(self, ids: Tensor, lengths: Tensor) -> Tensor:
        """ids: (pieces,), one window after another -> (pieces, width)"""
        windows = self._transformer.embeddings.eval()(
            input_ids=ids[None],
            position_ids=positions(self._transformer, lengths)[None],
            token_type_ids=torch.zeros_like(ids)[None],
        ).split(lengths.tolist(), 1)
        batches = []
        for length in lengths.unique().flip(0).tolist():  # longest first: the threads end together
            size = max(1, self._graph.batch_pieces // length)
            batches += [rows.tolist() for rows in (lengths == length).nonzero()[:, 0].split(size)]
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            inputs = (torch.cat([windows[i] for i in rows]) for rows in batches)
            states = {
                i: window
                for rows, output in zip(batches, threads.map(self._run, inputs), strict=True)
                for i, window in zip(rows, output, strict=True)
            }
        return torch.from_numpy(np.concatenate([states[i] for i in range(len(windows))]))

    def _run(self, windows: Tensor) -> np.ndarray:
        inputs = {"x": windows}
        if _is_mpnet(self._transformer):
            inputs["bias"] = self._transformer.encoder.compute_position_bias(windows[:1])
        return self._session.run(None, {name: x.detach().numpy() for name, x in inputs.items()})[0]


# Apart from the models, which are copied and sent to other processes.
_encoders: WeakKeyDictionary[LowRankUpdates, QuantizedEncoder] = WeakKeyDictionary()


def can_quantize(transformer: Any) -> bool:
    config = transformer.config
    known = config.model_type in FAMILIES and config.hidden_act == "gelu"
    return known and transformer.device.type == "cpu"


def encode_adapted(
    transformer: Any,
    updates: LowRankUpdates,
    ids: Tensor,
    lengths: Tensor,
    *,
    quantize: bool,
    graph: type[Graph] = Graph,
) -> Tensor:
    """`encode`, with the updates. Once it has run in integers, they must not change."""
    if quantize and can_quantize(transformer):
        if updates not in _encoders:
            _encoders[updates] = QuantizedEncoder(transformer, updates, graph)
        return _encoders[updates](ids, lengths)
    with updates.applied_to(transformer):
        return encode(
            transformer.eval(), ids.to(transformer.device), lengths.to(transformer.device)
        )


def _is_mpnet(transformer: Any) -> bool:
    return transformer.config.model_type == "mpnet"


def _attention_layers(attention: Any) -> tuple[Any, ...]:
    """The query, key, value and output layers, and the norm, by MPNet's names or BERT's."""
    if own := getattr(attention, "attn", None):
        return own.q, own.k, own.v, own.o, attention.LayerNorm
    own, output = attention.self, attention.output
    return own.query, own.key, own.value, output.dense, output.LayerNorm
