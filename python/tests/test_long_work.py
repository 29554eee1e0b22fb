"""Limits, the interpreter lock and Ctrl-C."""

import signal
import subprocess
import sys
import threading
import time

import kgraph
import pytest

HARD = "BBBBBBB/BBBBBBB/BBBBBBB/......./WWWWWWW/WWWWWWW/WWWWWWW"


def test_a_limit_gives_bounds():
    solution = kgraph.Puzzle(HARD).solve(timeout=0.5)
    assert solution.stopped == "timeout" and solution.status in ("bounded", "unknown")
    assert solution.lower_bound > 0


@pytest.mark.parametrize("corner", ["#", "."])
def test_a_tiny_search_and_one_with_a_thread_behave_alike(corner):
    # Two pieces on 100 squares are the most that get no thread.
    puzzle = kgraph.Puzzle("/".join(["W........." + corner, *["..........#"] * 8, ".........B#"]))
    solution = puzzle.solve()
    assert solution.length == puzzle.solve(method="heuristic").length == 12
    assert puzzle.verify(solution).valid
    with pytest.raises(kgraph.Error, match="cannot use 0 threads"):
        puzzle.solve(threads=0)


def test_other_threads_run_during_a_search():
    search = threading.Thread(target=lambda: kgraph.Puzzle(HARD).solve(timeout=1, threads=1))
    search.start()
    turns = 0
    while search.is_alive():
        time.sleep(0.001)
        turns += 1
    assert turns > 20


@pytest.mark.parametrize(
    "work",
    [
        f"kgraph.Puzzle({HARD!r}).solve(max_memory=1 << 30)",
        "kgraph.design('6x6', white=4, timeout=600)",
        "kgraph.count_tours('8x8', closed=True)",
    ],
)
def test_ctrl_c_stops_a_search_and_python_goes_on(work):
    script = f"""
import time, kgraph
try:
    print("searching", flush=True)
    {work}
except KeyboardInterrupt:
    while True:
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.01:
            break
    print(kgraph.Puzzle("B.B/.../W.W").solve().length)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout.readline() == "searching\n"
            time.sleep(0.5)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "16\n"
        finally:
            child.kill()
