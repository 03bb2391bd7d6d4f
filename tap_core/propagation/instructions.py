"""Two processor instructions that Numba does not offer.

Its cache does not see this file change: after editing it, delete the `__pycache__` beside it.
"""

# mypy: allow-untyped-calls, disable-error-code=import-untyped

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _fetch_add(_: Any, array: Any, index: Any, amount: Any) -> Any:
    """`array[index] += amount`, in one step that no other worker can split. Gives the old value."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        return builder.atomic_rmw("add", address, values[2], "monotonic")

    return array.dtype(array, types.intp, array.dtype), emit


def _prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring `array[index]` into the cache, and go on. Any index is safe."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, values), cgutils.voidptr_t)
        to_read, keep, as_data = map(cgutils.int32_t, (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, to_read, keep, as_data])

    return types.void(array, types.intp), emit


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.gep(array.data, [values[1]])


fetch_add: Any = intrinsic(_fetch_add)
prefetch: Any = intrinsic(_prefetch)
