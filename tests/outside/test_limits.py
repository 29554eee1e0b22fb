"""Checks the memory limit and signals from outside the process. Times are in the benchmarks."""

import json
import os
import random
import resource
import signal
import subprocess

import pytest

KGRAPH = os.environ["KGRAPH"]
HARD = 'start = "BBBBBB/BBBBBB/BBBBB./.WWWWW/WWWWWW/WWWWWW"'


def ranks(black, white, count, side=100):
    rows = [black * side] * count + ["." * side] * (side - 2 * count) + [white * side] * count
    return f"start = '{'/'.join(rows)}'\n"


def many_leapers():
    rng = random.Random(1)
    legs = [(short, long) for long in range(1, 40) for short in range(long) if (short + long) % 2]
    cells = [str(piece % 250) for piece in range(1000)] + ["."] * 9000
    text = ""
    for key in ["start", "goal"]:
        rng.shuffle(cells)
        rows = (" ".join(cells[row : row + 100]) for row in range(0, 10000, 100))
        text += f"{key} = '{'/'.join(rows)}'\n"
    return text + "".join(f"pieces.{kind}.moves = {list(legs[kind])}\n" for kind in range(250))


PLAYS = "rules.metric = 'plays'"
HOLES = "board = { size = 200, holes = ['j10', 'j11', 'ak40', 'ak41'] }"
CASES = [
    ("analyze 200x200 --piece queen --domination", 32, ""),
    ("analyze 200x200 --piece queen --domination", 200, ""),
    ("solve -", 8, ranks("B", "W", 5) + PLAYS),
    ("solve -", 64, ranks("B", "W", 5)),
    ("solve -", 16, many_leapers()),
    ("solve -", 128, many_leapers()),
    ("solve -", 4, "board.size = 100\nstart = { '♕' = 'a1', '♛' = 'cv100' }"),
    ("solve -", 600, ranks("♛", "♕", 5) + PLAYS),
    ("solve - --count", 20, HARD),
    ("explore -", 8, ranks("B", "W", 5) + PLAYS),
    ("explore -", 50, ranks("♛", "♕", 1)),
    ("explore - --diameter --farthest", 40, "start = 'BBBB/..../..../WWWW'"),
    ("explain - --certificate x.json", 64, ranks("B", "W", 5)),
    ("explain -", 16, many_leapers()),
    ("explain - --certificate x.json", 24, "start = 'BBBB/BBBB/..../WWWW/WWWW'"),
    ("tour 3x80000 --count", 16, ""),
    ("tour 3x80000 --count", 64, ""),
    ("tour 7x7 --count", 40, ""),
    ("tour -", 48, HOLES),
    ("tour 2000", 100, ""),
    ("tour 100 -o x.png", 16, ""),
    ("design 5x5 --white 3 --black 3", 16, ""),
    ("design 5x5 --white 2 --squares 9..12 --levels 1000", 16, ""),
    ("design 8x8 --white 8 --turns --levels 30", 16, ""),
    ("render 100x100 -o x.png", 32, ""),
    ("render 50x50 -o x.gif", 8, ""),
    ("render - -o x.svg --view overlay", 32, "board.size = 45\nstart = { '♕' = 'a1', '♛' = 'b3' }"),
]


@pytest.mark.parametrize(
    ("arguments", "mebibytes", "text"), CASES, ids=[f"{case[0]} {case[1]}M" for case in CASES]
)
def test_memory_stays_within_the_limit_and_32_mebibytes(arguments, mebibytes, text, tmp_path):
    command = [
        KGRAPH,
        *arguments.split(),
        "--timeout",
        "1.5",
        "--threads",
        "2",
        "--max-memory",
        f"{mebibytes}M",
    ]
    done = subprocess.run(
        ["/usr/bin/time", "--format=%M", *command],
        input=text,
        text=True,
        cwd=tmp_path,
        capture_output=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30)),
    )
    assert done.returncode in (0, 1, 3) or "raise the memory limit to" in done.stderr
    assert int(done.stderr.split()[-1]) <= (mebibytes + 32) << 10


def start(command, text, folder):
    """Starts a long command, and returns once it has shown its progress."""
    (folder / "puzzle.toml").write_text(text)
    child = subprocess.Popen(
        command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    assert next(line for line in child.stderr if not line.startswith("nohup")).startswith(
        "progress: "
    )
    return child


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_a_search_with_its_bounds(sent, tmp_path):
    child = start(
        ["env", "--default-signal", KGRAPH, "solve", "puzzle.toml", "--json"], HARD, tmp_path
    )
    child.send_signal(sent)
    answer = json.loads(child.communicate()[0])
    assert (child.returncode, answer["status"], answer["stopped"]) == (3, "bounded", "interrupt")


def test_a_hangup_is_ignored_under_nohup(tmp_path):
    child = start(
        ["nohup", KGRAPH, "solve", "puzzle.toml", "--json", "--timeout", "7"], HARD, tmp_path
    )
    child.send_signal(signal.SIGHUP)
    assert json.loads(child.communicate()[0])["stopped"] == "timeout"


def test_ctrl_c_ends_a_drawing_and_leaves_no_file(tmp_path):
    (tmp_path / "moves").write_text("a1-b3-a1 " * 2499 + "a1-b3")
    command = [KGRAPH, "render", "puzzle.toml", "--solution", "moves", "-o", "x.gif"]
    child = start(command, "board.size = 20\nstart.W = 'a1'\ngoal.W = 'b3'", tmp_path)
    child.send_signal(signal.SIGINT)
    assert "x.gif was not written" in child.communicate()[1]
    assert (child.returncode, sorted(os.listdir(tmp_path))) == (3, ["moves", "puzzle.toml"])
