"""This runs the kernel that was built for another system, on the processor that it is for.

As a script it prints a digest for each such build, which is the same on every machine.
"""

import hashlib
from unittest import mock

import llvmlite.binding as llvm

import freecell_widget as fc
from freecell_widget.solver import builds, chance, engine, fast, native
from freecell_widget.solver.kernel.signatures import SIGNATURES, symbol

ADAPTER = """define i32 @adapter(i8* %words) {{
    %function = inttoptr i64 {address} to i32 (i8*)*
    %result = call {convention} i32 %function(i8* %words)
    ret i32 %result
}}"""


def function_of(target, loader, name):
    """Windows on x86-64 passes arguments in other registers."""
    address = loader.get_function_address(symbol(name))
    assert address
    is_windows = target.system == "win32"
    convention = ("win64cc" if is_windows else "x86_64_sysvcc") * (target.processor == "x86_64")
    module = llvm.parse_assembly(ADAPTER.format(address=address, convention=convention))
    adapter = llvm.create_mcjit_compiler(module, native._own_machine())
    function = native._FUNCTION(adapter.get_function_address("adapter"))
    function.engines = loader, adapter
    return function, SIGNATURES[name]


def searches():
    for rules in (fc.FREECELL, fc.BAKERS_GAME, fc.SEAHAVEN, fc.Rules(cells=1)):
        for goal in ("fast", "short", "natural", "optimal"):
            for number in (3, 551, 11982):
                board = fc.deal(number, rules=rules)
                result = fc.solve(board, goal=goal, effort=0.2, max_states=70_000, trace=True)
                yield str(result.solution), result.verdict, result.lower_bound, result.stats.stored
                yield result.trace.h.tolist(), result.obstacle and result.obstacle.text
                yield fc.solve(number, goal="fast").move_count, fc.win_chance(board)
    yield str(fc.solve(3, goal="optimal").solution)


def digest_with(target):
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    # Any code model but the default keeps llvmlite from adding to the triple on Windows.
    machine = llvm.Target.from_triple(target.triple).create_target_machine(codemodel="large")
    loader = native.loaded(target.path.read_bytes(), machine)
    chance._simulate.cache_clear()
    with (
        mock.patch.object(engine, "_functions", {}),
        mock.patch.object(engine, "_load", lambda name: function_of(target, loader, name)),
        mock.patch.object(fast, "_divers", fast._Divers()),
    ):
        found = repr(list(searches()))
        assert engine._functions.keys() == SIGNATURES.keys()
    return hashlib.sha256(found.encode()).hexdigest()[:16]


if __name__ == "__main__":
    own = native.own_target()
    print(f"This machine takes {own.path.stem}: {fc.solve(617).summary}")
    for target in builds.TARGETS:
        if target.processor == own.processor and set(target.features) <= set(own.features):
            print(target.path.stem, digest_with(target), flush=True)
