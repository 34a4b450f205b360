"""The warm host for Python: `host.py shared|fork PROGRAM "MODULE..." [ARGUMENT...]`.

The program is compiled once. A `shared` case runs in this interpreter with new globals and
streams, and what it changed is put back afterwards. A `fork` case runs in a child that ends as
any script does.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys
from time import process_time
from types import CodeType, FunctionType, ModuleType

REQUESTS, REPLIES = map(int, os.environ.pop("BANRYE_HOST").split())
MODE, PROGRAM, IMPORTS = sys.argv[1], os.path.abspath(sys.argv[2]), sys.argv[3].split()


def next_case(status: int, seconds: float) -> None:
    """Replies with the last case's status and CPU time, and waits for the next one's arguments."""
    time = min(int(seconds * 1e6), 1 << 31).to_bytes(4, "big")
    os.write(REPLIES, status.to_bytes(4, "big", signed=True) + time)
    request = os.read(REQUESTS, 65536)
    while request and len(request) < 4 + int.from_bytes(request[:4], "big"):
        request += os.read(REQUESTS, 65536)
    if not request:
        os._exit(0)
    sys.argv = [PROGRAM, *map(os.fsdecode, request[4:].split(b"\0")[:-1])]


def new_main() -> ModuleType:
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main).update(__file__=PROGRAM, __builtins__=builtins, __annotations__={})
    return main


def discount_frames(count: int) -> None:
    """The host's own frames, below the program's, must not count against its recursion limit."""
    sys.setrecursionlimit(sys.getrecursionlimit() + count)


def preload() -> None:
    """Imports the library modules that the program will. Its own must run anew in each case."""
    siblings = sys.path.pop()
    for name in IMPORTS:
        try:
            __import__(name)
        except ImportError:
            continue
    sys.path.append(siblings)


def serve_forked(code: CodeType) -> None:
    status, seconds = 0, 0.0
    while True:
        next_case(status, seconds)
        child = os.fork()
        if child == 0:
            break
        _, ending, usage = os.wait4(child, 0)
        seconds = usage.ru_utime + usage.ru_stime
        status = -os.WTERMSIG(ending) if os.WIFSIGNALED(ending) else os.WEXITSTATUS(ending)
    os.close(REQUESTS)
    os.close(REPLIES)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    discount_frames(3)
    FunctionType(code, vars(new_main()))()


def open_streams() -> list[io.TextIOWrapper]:
    stdin = io.TextIOWrapper(open(0, "rb", 8192, closefd=False), "utf-8", "surrogateescape", "\n")
    stdout = io.TextIOWrapper(open(1, "wb", 8192, closefd=False), "utf-8", "surrogateescape")
    stderr = io.TextIOWrapper(open(2, "wb", 8192, closefd=False), "utf-8", "backslashreplace")
    vars(stdin)["mode"] = "r"
    vars(stdout)["mode"] = vars(stderr)["mode"] = "w"
    vars(sys).update(stdin=stdin, stdout=stdout, stderr=stderr)
    vars(sys).update(__stdin__=stdin, __stdout__=stdout, __stderr__=stderr)
    return [stdin, stdout, stderr]


def execute(code: CodeType, main: ModuleType) -> int:
    try:
        # Unlike `exec`, this costs the same depth on every call and in every version.
        FunctionType(code, vars(main))()
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 0xFF
        print(request.code, file=sys.stderr)
        return 1
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def flush(streams: list[io.TextIOWrapper]) -> bool:
    """Says whether that worked. An interpreter whose last flush fails exits with 120."""
    try:
        for stream in streams:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
    except (AttributeError, OSError, ValueError):
        return False
    return True


def run_shared(code: CodeType) -> int:
    """Runs one case, then does what an interpreter does on its way out, in the same order."""
    streams = open_streams()
    main = new_main()
    status = execute(code, main)
    if threading := sys.modules.get("threading"):
        while others := set(threading.enumerate()) - {threading.main_thread()}:
            others.pop().join()
    atexit._run_exitfuncs()
    atexit._clear()
    if not flush(list(map(vars(sys).__getitem__, ("stdout", "stderr")))):
        status = 120
    vars(main).clear()
    flush(streams[1:])
    return status


def renew_modules() -> None:
    """Resets the library state that a program changes by calls, not by assignment."""
    if "random" in IMPORTS:
        sys.modules["random"].seed()
    if "numpy.random" in IMPORTS and (generator := sys.modules.get("numpy.random")):
        generator.seed()
    if decimal := sys.modules.get("decimal"):
        decimal.setcontext(decimal.DefaultContext.copy())
    if threading := sys.modules.get("threading"):
        threading.stack_size(0)


def serve_shared(code: CodeType) -> None:
    discount_frames(5)
    descriptors = [os.dup(number) for number in range(3)]
    modules = {sys, builtins, *filter(None, map(sys.modules.get, IMPORTS))}
    saved = [(vars(module), dict(vars(module))) for module in modules]
    path, depth = sys.path[:], sys.getrecursionlimit()
    digits = sys.get_int_max_str_digits() if sys.version_info >= (3, 11) else None
    status, seconds = 0, 0.0
    while True:
        next_case(status, seconds)
        started = process_time()
        status = run_shared(code)
        seconds = process_time() - started
        for namespace, original in saved:
            namespace.update(original)
            if len(namespace) > len(original):
                for name in namespace.keys() - original.keys():
                    del namespace[name]
        sys.path[:] = path
        sys.setrecursionlimit(depth)
        if digits is not None:
            sys.set_int_max_str_digits(digits)
        renew_modules()
        # A file that the program left open must be flushed and closed now, not in a later case.
        gc.collect()
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)


def serve() -> None:
    with open(PROGRAM, "rb") as file:
        code = compile(file.read(), PROGRAM, "exec", dont_inherit=True)
    preload()
    # Only CPython ends a file's life when its last reference goes, which sharing relies on.
    if sys.implementation.name != "cpython":
        return serve_forked(code)
    gc.collect()
    gc.freeze()
    return serve_shared(code) if MODE == "shared" else serve_forked(code)


# Each case replaces `__main__`, and this module must outlive that.
sys.modules["_banrye_host"] = sys.modules["__main__"]
serve()
