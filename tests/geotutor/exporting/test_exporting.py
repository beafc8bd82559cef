import csv
import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from data.rows import read_rows
from geotutor.exporting import csv_text, to_csv, to_gift, to_jsonl
from geotutor.importing import read_file
from geotutor.marking import mark
from geotutor.marking.keys import mark_by_key
from geotutor.printing import worked_key, worksheet
from geotutor.question import Question
from solver.problem import Problem
from solver.reading.reader import read_problem
from solver.trees.nodes import answer_paths
from solver.trees.parser import parse_tree
from solver.trees.prefix import bind

WRITERS = {"csv": to_csv, "gift": to_gift, "jsonl": lambda questions: to_jsonl(questions, ["solved"] * len(questions))}
CHOICE = re.compile(r"^=(%0%)?(-?[\d.]+):([\d.]+)#(.+)$", re.M)


def question(text, tree=None, answer=None, pictures=()):
    problem = read_problem(text)
    return Question(problem, tree and bind(parse_tree(tree), problem), answer, pictures)


def moodle_marks(gift, number):
    """Whether it is right, and the feedback, of the first answer whose range holds the number."""
    hits = [found for found in CHOICE.findall(gift) if abs(float(found[1]) - number) <= float(found[2]) + 1e-9]
    return (not hits[0][0], hits[0][3]) if hits else (False, None)


POND = question("A pond is 10 m across. Find its area.", "circle_area(circle_radius({10}))")


@pytest.mark.parametrize("kind", WRITERS)
def test_the_bank_comes_back_with_its_trees(bank_rows, kind):
    questions = [question(row.text, row.tree) for row in bank_rows[:100]]
    parsed = read_file(WRITERS[kind](questions).encode(), f"export.{kind}")
    assert [(item.text, item.tree) for item in parsed.items] == [
        (q.problem.text.strip(), str(q.tree)) for q in questions
    ]
    assert not parsed.skipped


@pytest.mark.parametrize("kind", WRITERS)
@pytest.mark.parametrize(
    "text, answer",
    [
        ('=HYPERLINK("x") costs $5; what is it?', "-3"),
        ("'+1 is what?", "'@one"),
        ("Split {12} as 3:1 ~ #1 = ?\n\n// next \\n line", "9:3"),
        ("1. 证明：对角线相等。", None),
        ("Circles", "yes"),
    ],
)
def test_awkward_text_comes_back_as_it_was(kind, text, answer):
    (item,) = read_file(WRITERS[kind]([Question(Problem(text), None, answer)]).encode(), f"export.{kind}").items
    assert (item.text, item.answer, item.tree) == (text, answer, None)


@pytest.mark.parametrize("kind", ["gift", "jsonl"])
def test_pictures_come_back(kind):
    Image.new("RGB", (9, 9)).save(file := io.BytesIO(), "PNG")
    shaded = question("Is the shaded area <b>& more\nthan 3?", None, "4 cm²", (file.getvalue(),))
    (item,) = read_file(WRITERS[kind]([shaded]).encode(), f"export.{kind}").items
    assert (item.text, item.answer, item.pictures) == (shaded.problem.text, "4 cm²", shaded.pictures)


def test_json_lines_are_rows_of_the_bank(tmp_path):
    lines = to_jsonl([POND, question("Prove it.")], ["solved", "refused"])
    (tmp_path / "mine.jsonl").write_text(lines, encoding="utf-8")
    pond, proof = read_rows(tmp_path / "mine.jsonl")
    assert (round(pond.answers[0].value, 2), pond.answers[0].unit, proof.answers) == (78.54, "m^2", ())
    assert [json.loads(line)["status"] for line in lines.splitlines()] == ["solved", "refused"]


@given(st.text("=+-@＝'\" \t\r\n,1a", max_size=6))
def test_no_cell_can_become_a_formula(text):
    ((cell, number),) = csv.reader(io.StringIO(csv_text([[text, -2.5]]), newline=""))
    assert not cell.lstrip().startswith(tuple("=+-@＝")) and not cell.startswith(("\t", "\r"))
    assert cell in (text, f"'{text}") and number == "-2.5"


@pytest.mark.parametrize(
    "typed, is_right, feedback",
    [(78.54, True, "right"), (78.5, True, "right"), (78.57, True, "right"), (314, False, "diameter as the radius"),
     (31.4, False, "along the edge"), (25, False, "left out π")],
)  # fmt: skip
def test_gift_marks_and_names_the_mistake(typed, is_right, feedback):
    gift = to_gift([POND])
    verdict, words = moodle_marks(gift, typed)
    assert verdict == is_right and feedback in words
    assert "in m²" in gift and moodle_marks(gift, 78) == (False, None)


def test_gift_keeps_to_the_rounding_and_asks_each_answer_apart():
    rounded = question("A square has side 2.5 cm. Find its area to 1 decimal place.", "square_area({2.5})")
    assert [moodle_marks(to_gift([rounded]), typed)[0] for typed in (6.3, 6.25, 6.2)] == [True, False, False]
    two = question("正方形边长3米，求面积和周长。", "both(square_area({3}), square_perimeter({3}))")
    area, perimeter = to_gift([two]).split("\n\n")
    assert moodle_marks(area, 9)[0] and moodle_marks(perimeter, 12)[0] and "第2个，周长，单位是米" in perimeter


@pytest.mark.parametrize(
    "answer, body",
    [
        ("3:4", r"{=%100%3\:4}"),
        ("(B)", "{=%100%(B) =%100%B}"),
        ("A -> B", "{=%100%A -*> B =%100%A-*>B}"),
        ("All four sides are equal", "{####All four sides are equal}"),
        (None, "{}"),
    ],
)
def test_gift_for_an_answer_in_words(answer, body):
    assert to_gift([question("Look at the picture.", None, answer)]).endswith(body + "\n")


@pytest.mark.parametrize(
    "key, right, wrong",
    [
        ("78.5 cm²", ["78.5", "78.54"], ["78", "78.6"]),
        ("25π", ["78.5", "78.54", "78.57", "78.5398"], ["25", "78.52"]),
        ("x = 40°", ["40"], ["40.4"]),
        ("¥24", ["24"], ["24.004"]),
        ("1 1/2 m", ["1.5"], ["5.5"]),
        ("1256.6", ["1256.6", "1256.64"], ["1252", "1256.7"]),
    ],
)
def test_gift_marks_a_key_without_working_as_we_do(key, right, wrong):
    keyed = question("Look at the picture.", None, key)
    for typed in right + wrong:
        ours = mark_by_key(typed, key, keyed.problem).verdict == "right"
        assert moodle_marks(to_gift([keyed]), float(typed))[0] == ours == (typed in right), typed


def test_gift_credits_roundings_and_nothing_between_them():
    gift = to_gift([question("A circle has radius 20 m. Find its area.", "circle_area({20})")])
    marks = [moodle_marks(gift, typed)[0] for typed in (1256.6, 1256.64, 1256, 1260, 1252, 1258)]
    assert marks == [True] * 4 + [False] * 2


def test_every_format_labels_each_part():
    text = "A rectangle is 7 m by 4 m. (a) Find its area. (b) Find its perimeter."
    worked = question(text, "both(rectangle_area({7}, {4}), rectangle_perimeter({7}, {4}))")
    for one in (worked, question(text, None, "28 m²; 22 m")):
        assert "(a) Area: 28 m²\n(b) Perimeter: 22 m" in to_csv([one])
        _, perimeter = to_gift([one]).split("\n\n")
        assert "(b) Perimeter, in m" in perimeter and moodle_marks(perimeter, 22)[0]
        assert [item.text for item in read_file(to_gift([one]).encode(), "export.gift").items] == [text]
        assert "<span>(b) Perimeter</span>" in worksheet("Parts", [[one]], "en")
        assert '"answer">(b) Perimeter: 22 m<' in worked_key("Parts", [[one]], "en")
    answers = json.loads(to_jsonl([worked], ["solved"]))["answers"]
    assert [(answer["part"], answer["label"]) for answer in answers] == [("a", "area"), ("b", "perimeter")]


def test_gift_agrees_with_our_own_marking(bank_rows, execution_of):
    executions = [execution_of(row) for row in bank_rows[:60]]
    for execution in (each for each in executions if len(answer_paths(each.tree)) == 1):
        gift = to_gift([Question(execution.problem, execution.tree)])
        assert len(re.findall(r"(?<!\\)[{}]", gift)) == 2 and "\n\n" not in gift
        assert moodle_marks(gift, execution.answers[0].value)[0]
        answer = execution.answers[0]
        unit = "%" if answer.is_percent else answer.unit.label("en") if answer.unit.powers else ""  # as Moodle asks
        for is_wrong, value, _, _ in CHOICE.findall(gift)[:4]:
            verdict = mark(f"{value} {unit}", execution).verdict
            assert (verdict == "right") == (not is_wrong), (execution.problem.text, value)
