"""Compiles the kernel, and writes it to standard output as an object file for this processor."""

import os
import sys
from operator import getitem
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, register_jitable, type_callable

from firmware.lab.kernel import MARKED
from firmware.lab.kernel.layout import PLAN, SEAT, SHOE, SUMS, TABLE
from firmware.lab.kernel.machine_code import ENTRY, this_processor
from firmware.lab.kernel.shoe import wide_product
from firmware.lab.kernel.solo import play

_OPTIONS = {"error_model": "numpy", "_nrt": False}
_POINTERS = [types.CPointer(numba.from_dtype(each)) for each in (TABLE, PLAN, SHOE, SEAT, SUMS)]
_HALVES = types.UniTuple(types.uint64, 2)


def teach_numba() -> None:
    """Lets compiled code call the kernel's functions, and index a bare pointer to records as it would an array."""
    for function in MARKED:
        register_jitable(**_OPTIONS, no_cfunc_wrapper=True)(function)
    for pointer in _POINTERS:
        lower_builtin(getitem, pointer, types.Integer)(_record_at)
    type_callable(wide_product)(lambda _: lambda first, second: _HALVES)
    lower_builtin(wide_product, types.uint64, types.uint64)(_multiply)


def _record_at(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    pointer, index = operands
    return builder.gep(pointer, [index])


def _multiply(context: Any, builder: Any, signature: Any, factors: Any) -> Any:
    wide, narrow = ir.IntType(128), ir.IntType(64)
    product = builder.mul(*(builder.zext(factor, wide) for factor in factors))
    high = builder.lshr(product, wide(64))
    return context.make_tuple(builder, _HALVES, [builder.trunc(high, narrow), builder.trunc(product, narrow)])


def _entry(
    tables: Any, plans: Any, shoes: Any, seats: Any, sums: Any, outcomes: Any, players: int, played: int, rounds: int
) -> None:
    play(tables[0], plans, shoes, seats, sums, outcomes, players, played, rounds)


def object_file() -> bytes:
    """Compiles the kernel. With NUMBA_OPT=0, it is optimised only once here, and not again in every caller."""
    teach_numba()
    signature = types.void(*_POINTERS, types.CPointer(types.uint32), types.int64, types.int64, types.int64)
    compiled = numba.cfunc(signature, **_OPTIONS)(_entry)
    module, processor = llvm.parse_assembly(compiled.inspect_llvm()), this_processor()
    _mark_functions(module, compiled.native_name)
    llvm.set_option("", "--disable-lsr")  # strength reduction gives the shuffle more counters than there are registers
    passes = llvm.create_pass_builder(processor, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    code: bytes = processor.emit_object(module)
    return code


def _mark_functions(module: llvm.ModuleRef, entry: str) -> None:
    """Names the entry, hides all else so that what is unused is dropped, and says what to inline."""
    inlined = [f"{len(each.__name__)}{each.__name__}" for each in MARKED if MARKED[each]]  # as they are mangled
    for each in (*module.functions, *module.global_variables):
        if each.name == entry:
            each.name = ENTRY
        elif not each.is_declaration:
            each.linkage = "internal"
        if each.is_function and any(name in each.name for name in inlined):
            each.add_function_attribute("alwaysinline")


if __name__ == "__main__":
    # Python maps its stack 16 KiB at a time, and numba's deep calls would map and unmap pieces 100,000 times.
    # One huge frame gets a piece with room to spare for them all.
    object_file.__code__ = object_file.__code__.replace(co_stacksize=70_000)
    sys.stdout.buffer.write(object_file())
    sys.stdout.flush()
    os._exit(0)  # someone is waiting, and numba is slow to tidy up
