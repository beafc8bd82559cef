"""A bounded fuzz run on the parsers of numbers, trees and answers, and each limit, under a cap on memory and time.

A hang or an explosion in SymPy can't be interrupted from within, so both run in a child process.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from data.rows import bank
from geotutor.marking import mark
from solver.errors import InputError, TreeSyntaxError
from solver.explaining.report import to_json
from solver.pipeline import solve_with_tree
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.execution import Execution
from solver.trees.parser import parse_tree

MEMORY, SECONDS, RUNS = 3 * 2**30, 240, 1000
PIECES = [
    *"0 1 9 12 0.5 1/0 1e400 ½ ² ^ ^12 * / - + = ( ) [ ] { } , . % : x pi π √ sqrt( solve( both( ceil( @2 @0".split(),
    *"cm m^2 [m] [kg/m^3] ft ' \" 万 亿 十 半 分之 折 平方米 million half dozen circle_area( none.missing".split(),
    *["9" * 30, "0." + "0" * 28 + "1", " ", "\n", "\0", "\u200b", "٣", "１２"],
]
ANSWERS = ["78.5 cm²", "25π", "3.14 x 5 x 5 = 78.5", "about 1 1/2 m", "2米5分米", "x = 5, so A = 25 pi", "√(3^2+4^2)"]
CIRCLE = Execution(parse_tree("circle_area(5[cm])"), Problem())


def mutated(text, random):
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text) + 1)
        piece = random.choice([random.choice(PIECES), text[random.randint(0, at) : at], ""])
        text = text[:at] + piece * random.choice([1, 1, 1, 2, 9]) + text[at + random.choice([0, 0, 1, 4]) :]
    return text


def worked(line):
    return to_json(solve_with_tree(parse_tree(line), Problem()))


def fuzz(runs, seed=0):
    random, rows = Random(seed), [row for row in bank() if row.tree]
    for row in random.sample(rows, runs):
        for run, text in ((read_problem, row.text), (worked, row.tree)):
            print(ascii(text := mutated(text, random)), flush=True)
            with suppress(InputError, TreeSyntaxError):
                run(text)
        print(ascii(answer := mutated(random.choice(ANSWERS), random)), flush=True)
        assert mark(answer, CIRCLE).verdict in ("right", "wrong", "ungraded")


def refusal(run, text):
    try:
        return run(text)["reason"]
    except (InputError, TreeSyntaxError) as error:
        return str(error)


def limits():
    for run, text, named in [
        (read_problem, "a" * 50_000_000, "2,000"),
        (read_problem, "Add " + ", ".join(map(str, range(17))), "16"),
        (read_problem, f"A square has side {'9' * 31} m.", "30"),
        (worked, "+".join(["(1+1+1+1+1+1+1+1)"] * 14), "200"),
        (worked, "(" * 1_000_000, ""),
        (worked, "sqrt(" * 31 + "2" + ")" * 31, "30"),
        (worked, "9^9^9^9", "12"),
        (worked, "(" * 8 + "9" + "^12)" * 8, "10^30"),
        (worked, "(" * 8 + "1.0000000001" + "^12)" * 8, "200 digits"),
    ]:
        print(text[:60], flush=True)
        reason = refusal(run, text)
        assert reason and named in reason, reason
        if run is worked and named != "200 digits":  # marking works in floats, which have no digits to swell
            assert mark(text, CIRCLE).verdict == "ungraded"


@pytest.mark.parametrize("job", ["limits()", f"fuzz({RUNS})"])
def test_nothing_crashes_hangs_or_swells(job):
    cap = f"import resource; resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY},) * 2); " * (sys.platform == "linux")
    script = f"{cap}from tests.test_bad_input import *; {job}"
    options = {"capture_output": True, "text": True, "timeout": SECONDS, "cwd": Path(__file__).parents[1]}
    done = subprocess.run([sys.executable, "-c", script], **options)
    assert done.returncode == 0, (done.stdout.splitlines()[-1:], done.stderr)
