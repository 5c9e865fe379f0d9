"""The kernel's machine code: from the cache, or else from the compiler."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock, Thread

import llvmlite
import llvmlite.binding as llvm

from firmware.errors import MoesError
from firmware.lab.cache import cache_folder, load, store

ENTRY = "play_blackjack"

_SIGNATURE = ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * 6, *[ctypes.c_int64] * 3)  # a call releases the GIL
_compiling = Lock()
_loaded: list[llvm.ExecutionEngine] = []  # it owns the memory that the code runs in


def kernel() -> Callable[..., None]:
    """The compiled `solo.play`, which takes the arrays' addresses. The first call may have to wait for it."""
    with _compiling:
        if not _loaded:
            _loaded.append(_link(_stored() or _compile()))
    return _SIGNATURE(_loaded[0].get_function_address(ENTRY))


def is_compiled() -> bool:
    return bool(_loaded or _stored())


def compile_meanwhile() -> None:
    """Has the kernel compiled on another core, while the caller solves its tables."""
    if not is_compiled():
        Thread(target=_try_kernel, daemon=True).start()


def this_processor() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*_processor_name(), opt=3, codemodel="jitdefault", jit=True)


def _try_kernel() -> None:
    with suppress(MoesError):  # whoever needs it next will be told
        kernel()


def _processor_name() -> tuple[str, str]:
    """The processor and its features. Only x86 gains by them, and so a Pi's card keeps its code in another model."""
    if llvm.get_process_triple().startswith("x86_64"):
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    return "generic", ""


@cache
def _key() -> str:
    """Names the code for all that it is made from."""
    here = Path(__file__).parent
    sources = [*sorted(here.glob("*.py")), *(here.parent / f"{name}.py" for name in ("chart", "count", "shapes"))]
    digest = sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    return f"kernel {digest} {llvmlite.__version__} {llvm.get_process_triple()} {_processor_name()}"


def _stored() -> bytes | None:
    return load(cache_folder(), _key(), bytes)


def _compile() -> bytes:
    command = (sys.executable, "-P", "-m", "firmware.lab.kernel.compiler")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "NUMBA_OPT": "0"}
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False)
    if done.returncode:
        why = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"status {done.returncode}"
        raise MoesError(f"The simulator could not be compiled: {why}")
    store(cache_folder(), _key(), done.stdout)
    return done.stdout


def _link(code: bytes) -> llvm.ExecutionEngine:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_processor())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine
