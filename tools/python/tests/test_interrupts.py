import math
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from ninefold import Engine, Position

ENDLESS = [
    "engine.search('e5', seconds=float('inf'))",
    "engine.solve('e5')",
    "engine.solve_moves('e5')",
    "engine.review('e5 d6 b8', nodes=10**12)",
    "engine.search_batch(['e5'] * 100, nodes=10**12)",
    "engine.solve_batch(['e5'] * 100)",
    "engine.solve_moves_batch(['e5'] * 100)",
]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends SIGINT")
@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_the_call_and_the_engine_goes_on(call):
    # The timer's thread can run only if the call has released the GIL.
    program = f"""
import os, signal, threading, ninefold
signal.signal(signal.SIGINT, signal.default_int_handler)
engine = ninefold.Engine(threads=2)
try:
    threading.Timer(0.2, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()
    {call}
except KeyboardInterrupt:
    print(engine.search('e5', depth=3).lines[0].depth)
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60).strip() == b"3"


def test_another_thread_finds_the_engine_busy_and_can_stop_it():
    engine, began = Engine(), threading.Event()
    with ThreadPoolExecutor() as pool:
        search = pool.submit(
            engine.search, "e5", seconds=math.inf, on_progress=lambda _: began.set()
        )
        try:
            assert began.wait(60)
            with pytest.raises(RuntimeError, match="busy"):
                engine.search("e5")
        finally:
            engine.stop()
        assert search.result(60).best_move in Position("e5").legal_moves()
    assert engine.search("e5", depth=5).lines[0].depth == 5


def test_an_error_in_the_callback_ends_the_search():
    with pytest.raises(ZeroDivisionError):
        Engine().search("e5", seconds=math.inf, on_progress=lambda _: 1 / 0)
