"""Checks the memory limit and signals from outside the process. Times are in the benchmarks."""

import json
import os
import random
import resource
import signal
import string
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
EIGHT_LEAPS = "1,2+0,3+1,4+2,3+0,5+1,6+2,5+3,4"
THREE_QUEENS = (
    "board.size = '7x6'\nstart = { a = 'a6', b = 'b6', c = 'c6' }\ngoal.a = 'a1'\n"
    + "".join(f"pieces.{name}.moves = 'queen'\n" for name in "abc")
)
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
    ("design 4x4 --white 2 --squares 9 --top 100000 --json", 16, ""),
    ("design 4x4 --white 2 --squares 9 --top 100000", 16, ""),
    (f"distance 4096x4096 a1 --wrap both --piece {EIGHT_LEAPS}", 16, ""),
    (f"distance 4096x4096 a1 --wrap both --piece {EIGHT_LEAPS}", 100, ""),
    ("distance 4096x4096 a1 --via b7 --via h2000 --piece queen", 16, ""),
    ("distance 4096x4096 a1 --via b7 --via h2000 --piece queen", 100, ""),
    ("distance 2000x2000 a1 --meet b7", 16, ""),
    ("distance 36 a1 --piece queen -o x.gif", 8, ""),
    ("distance 40x40 a1 ab28 --all --json", 16, ""),
    ("render - -o x.svg --view states", 8, THREE_QUEENS),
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
    refusals = ["raise the memory limit to", "too large", "ask for one path"]
    assert done.returncode in (0, 1, 3) or any(words in done.stderr for words in refusals)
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


@pytest.mark.parametrize(
    ("wrapper", "sent"),
    [(["nohup"], signal.SIGHUP), (["env", "--ignore-signal=INT"], signal.SIGINT)],
)
def test_an_ignored_signal_stays_ignored(wrapper, sent, tmp_path):
    child = start(
        [*wrapper, KGRAPH, "solve", "puzzle.toml", "--json", "--timeout", "7"], HARD, tmp_path
    )
    child.send_signal(sent)
    assert json.loads(child.communicate()[0])["stopped"] == "timeout"


def test_ctrl_c_ends_a_drawing_and_leaves_no_file(tmp_path):
    (tmp_path / "moves").write_text("a1-b3-a1 " * 2499 + "a1-b3")
    command = [KGRAPH, "render", "puzzle.toml", "--solution", "moves", "-o", "x.gif"]
    puzzle = "board.size = 20\nstart.W = 'a1'\ngoal.W = 'b3'"
    child = start(["env", "--default-signal", *command], puzzle, tmp_path)
    child.send_signal(signal.SIGINT)
    assert "x.gif was not written" in child.communicate()[1]
    assert (child.returncode, sorted(os.listdir(tmp_path))) == (3, ["moves", "puzzle.toml"])


def test_an_interrupted_design_replaces_nothing(tmp_path):
    subprocess.run(
        [KGRAPH, "design", "3x4", "--white", "2", "--levels", "3", "-o", "pack/"],
        cwd=tmp_path,
        check=True,
    )
    before = {path.name: path.read_text() for path in (tmp_path / "pack").iterdir()}
    arguments = "design 8x8 --white 2 --squares 12 --levels 3 --timeout 600 -o pack/"
    child = start(["env", "--default-signal", KGRAPH, *arguments.split()], "", tmp_path)
    child.send_signal(signal.SIGINT)
    assert "interrupt" in child.communicate()[0]
    assert child.returncode == 3
    assert {path.name: path.read_text() for path in (tmp_path / "pack").iterdir()} == before


def test_the_referee_needs_no_more_memory_for_more_armies(tmp_path):
    files = [first + second for first in ["", "a", "b", "c"] for second in string.ascii_lowercase]
    squares = [f"{file}{rank}" for file in files[:100] for rank in range(1, 101)]
    armies = [
        {
            "symbols": [f"p{army}"],
            "color": None,
            "leaps": [[leap, army + 8] for leap in range(8)],
            "start": [squares[army]],
            "goal": [squares[army]],
        }
        for army in range(50)
    ]
    puzzle = {"squares": squares, "armies": armies, "empty": [], "no_attack": False}
    certificate = {"format": 1, "puzzle": puzzle, "length": 0, "moves": [], "evidence": {}}
    done = subprocess.run(
        ["/usr/bin/time", "--format=%M", f"{KGRAPH}-referee", "-"],
        input=json.dumps(certificate),
        text=True,
        capture_output=True,
        check=True,
    )
    assert int(done.stderr.split()[-1]) <= 32 << 10
