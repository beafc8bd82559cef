"""Writing an ONNX graph from a network's weights, and opening it in ONNX Runtime.

The format is protobuf, of which a graph needs only numbers and nested strings. That is too little to install
`onnx` for. The field numbers are those of onnx.proto.
"""

import struct
from typing import Any, TypeAlias

from numpy.typing import NDArray
from onnxruntime import InferenceSession, SessionOptions

Array: TypeAlias = NDArray[Any]
Value: TypeAlias = str | Array  # a node's output by name, or a constant. An optional input that is left out is "".

ELEMENT_TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
OPERATOR_SETS = {"": 17, "com.microsoft": 1}
FORMAT_VERSION = 8


class Graph:
    def __init__(self) -> None:
        self._fields = [_field(2, "graph")]

    def input(self, name: str, kind: str = "float32") -> str:
        self._fields.append(_field(11, _declaration(name, kind)))
        return name

    def add(self, operator: str, *inputs: Value, **attributes: float | list[int]) -> str:
        return self.add_many(1, operator, *inputs, **attributes)[0]

    def add_many(self, count: int, operator: str, *inputs: Value, **attributes: float | list[int]) -> list[str]:
        """A node with `count` outputs. ONNX Runtime's own operators are named like `com.microsoft.BiasGelu`."""
        domain, _, kind = operator.rpartition(".")
        node = [_field(1, value if isinstance(value, str) else self._constant(value)) for value in inputs]
        outputs = [f"{kind}_{len(self._fields)}_{place}" for place in range(count)]
        node += [*(_field(2, name) for name in outputs), _field(4, kind), _field(7, domain)]
        node += [_field(5, _attribute(name, value)) for name, value in attributes.items()]
        self._fields.append(_field(1, b"".join(node)))
        return outputs

    def session(self, outputs: list[str], threads: int) -> InferenceSession:
        graph = b"".join([*self._fields, *(_field(12, _declaration(name, "float32")) for name in outputs)])
        sets = [_field(8, _field(1, domain) + _field(2, version)) for domain, version in OPERATOR_SETS.items()]
        options = SessionOptions()
        options.intra_op_num_threads = threads
        options.enable_mem_pattern = False  # it would keep a plan for every shape of input
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # pages need the cores too
        model = b"".join([_field(1, FORMAT_VERSION), *sets, _field(7, graph)])
        return InferenceSession(model, options, providers=["CPUExecutionProvider"])

    def _constant(self, array: Array) -> str:
        name = f"constant_{len(self._fields)}"
        tensor = [*(_field(1, size) for size in array.shape), _field(2, ELEMENT_TYPES[array.dtype.name])]
        self._fields.append(_field(5, b"".join([*tensor, _field(8, name), _field(9, array.tobytes())])))
        return name


def _declaration(name: str, kind: str) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, ELEMENT_TYPES[kind])))


def _attribute(name: str, value: float | list[int]) -> bytes:
    if isinstance(value, list):
        return _field(1, name) + b"".join(_field(8, item) for item in value) + _field(20, 7)
    if isinstance(value, int):
        return _field(1, name) + _field(3, value) + _field(20, 2)
    return _field(1, name) + _varint(2 << 3 | 5) + struct.pack("<f", value) + _field(20, 1)


def _field(number: int, value: int | str | bytes) -> bytes:
    """
    >>> _field(1, 150).hex(), _field(2, "hi").hex()
    ('089601', '12026869')
    """
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value % 2**64)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
