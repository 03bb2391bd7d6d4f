"""Sixteen floats as one Numba value, so that a kernel can weigh sixteen topics in an instruction.

LLVM splits them to fit the processor, and the arithmetic is the same on all. Numba's cache does
not see this file change: after editing it, delete the `__pycache__` beside it.
"""

# mypy: allow-untyped-calls, disable-error-code=import-untyped

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16

_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = _FLOATS([0] * LANES)


class _Lanes(types.Type):
    pass


_LANES = _Lanes("Lanes")
register_model(_Lanes)(lambda registry, lanes: models.PrimitiveModel(registry, lanes, _FLOATS))


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `emit(builder, ...)` callable from kernels. An array arrives as its first address."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            operands = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(
                    signature.args[0], cgutils.unpack_tuple(builder, values[0]), strict=True
                )
            ]
            return emit(builder, *operands)

        def typed(_: Any, *operands: Any) -> Any:
            return result(types.StarArgTuple.from_types(operands)), generate

        return intrinsic(typed)

    return define


@_instruction(_LANES)
def spread(builder: Any, value: Any) -> Any:
    """A float32 in every lane."""
    return _shuffle(builder, builder.insert_element(_ZEROS, value, _INT(0)), [0] * LANES)


@_instruction(_LANES)
def load(builder: Any, array: Any, place: Any) -> Any:
    """`array.flat[place : place + LANES]`, unchecked."""
    return builder.load(_address(builder, array, place), align=4)


@_instruction(types.void)
def store(builder: Any, array: Any, place: Any, lanes: Any) -> None:
    builder.store(lanes, _address(builder, array, place), align=4)


@_instruction(types.void)
def prefetch(builder: Any, array: Any, place: Any) -> None:
    """Start fetching what a later `load` will want."""
    signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT, _INT, _INT])
    fetch = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
    address = builder.bitcast(_address(builder, array, place), cgutils.voidptr_t)
    builder.call(fetch, [address, _INT(0), _INT(3), _INT(1)])


@_instruction(types.uint64)
def less(builder: Any, x: Any, y: Any) -> Any:
    """A bit for each lane, set where x < y."""
    return _less(builder, x, y)


@_instruction(types.uint64)
def choose(builder: Any, weights: Any, chance: Any) -> Any:
    """The lane in which the running sum of `weights` reaches `chance` times their total."""
    sums = weights
    for step in (1, 2, 4, 8):
        earlier = [lane - step if lane >= step else LANES for lane in range(LANES)]
        sums = builder.fadd(sums, _shuffle(builder, sums, earlier))
    goal = builder.fmul(_shuffle(builder, sums, [LANES - 1] * LANES), chance)
    return builder.ctpop(_less(builder, sums, goal))


def _less(builder: Any, x: Any, y: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered("<", x, y), ir.IntType(LANES))
    return builder.zext(bits, ir.IntType(64))


def _address(builder: Any, array: Any, place: Any) -> Any:
    return builder.bitcast(builder.gep(array, [place]), _FLOATS.as_pointer())


def _shuffle(builder: Any, lanes: Any, order: list[int]) -> Any:
    """Lane number `LANES` is zero."""
    return builder.shuffle_vector(lanes, _ZEROS, ir.VectorType(_INT, LANES)(order))


for _operator, _emit in (operator.add, ir.IRBuilder.fadd), (operator.mul, ir.IRBuilder.fmul):
    lower_builtin(_operator, _LANES, _LANES)(
        lambda context, builder, signature, values, emit=_emit: emit(builder, *values)
    )
    type_callable(_operator)(lambda _: lambda x, y: _LANES if x == y == _LANES else None)
