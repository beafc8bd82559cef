import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver.errors import InputError
from solver.evaluation import reaches
from solver.problem import Problem, Rounding
from solver.reading.parts import single_questions
from solver.reading.reader import read_problem


@pytest.mark.parametrize(
    "text, leaves",
    [
        ("1,200 m by 50 m", "{1200}[m] {50}[m]"),
        ("a plot of 12 000 m² and a path of 1 250 m", "{12000}[m^2] {1250}[m]"),
        ("angles 85 95 110 and x", "{85} {95} {110}"),
        ("it costs ₹1,20,000 or Rs. 500", "{120000}[inr] {500}[inr]"),
        ("side 2,5 cm", "{2.5}[cm]"),
        ("sides 3,4,5", "{3} {4} {5}"),
        ("sides 3,4 and 5 cm", "{3}[cm] {4}[cm] {5}[cm]"),
        ("side .5 m", "{0.5}[m]"),
        ("2 1/4 m, 1½ m, 1(1/2)米", "{9/4}[m] {3/2}[m] {3/2@2}[m]"),
        (r"side \(\frac{5}{4}\,\text{m}\)", "{5/4}[m]"),
        (r"area $49\pi \text{ cm}^{2}$", "{49pi}[cm^2]"),
        ("volume 32π/3 in³", "{32pi/3}[in^3]"),
        ("twenty-five feet, one and a half yards, three quarters full", "{25}[ft] {3/2}[yd] {3/4}"),
        ("two hundred and fifty metres, two point five litres", "{250}[m] {2.5}[L]"),
        ("a hundred tiles and a dozen eggs", "{100} {12}"),
        ("$8 per hundred sq m, to the nearest hundred", "{8}[usd] {100}[m^2]"),
        ("一天（24小时）走多远", "{24}[h]"),
        ("2.5 million people, 20 percent", "{2500000} {20%}"),
        ("a half-inch border, half a mile", "{1/2}[in] {1/2@2}[mi]"),
        ("sides 2x + 3 and x - 4", "{2} {3} {4}"),
        ("5 sec θ = 13, after 4 sec", "{5} {13} {4}[s]"),
        ("The midpoint is (3p, 5). Find p.", "{3} {5}"),
        ("the point (t, 2t)", "{2}"),
        ("a load of 2t at 3p each. Find the cost.", "{2}[t] {3}[cent]"),
        ('a card marked "3" is 4" wide', "{3} {4}[in]"),
        ("时针从“3”走到“7”", "{3} {7}"),
        ("cos x = 3/5 and 0° < x < 90°", "{3/5} {0}[deg] {90}[deg]"),
        ("a side of -4 cm", "{-4}[cm]"),
        ("2 ft 6 in, 3 kg 250 g, 1 h 30 min", "{2.5}[ft] {3.25}[kg] {1.5}[h]"),
        ("长2米5分米，宽1米2分米5厘米", "{2.5}[m] {1.25}[m]"),
        ("5 feet and 6 inches tall", "{5.5}[ft]"),
        ("高1米5，长2米半，宽半米，用了2个半小时和3元5角", "{1.5}[m] {2.5}[m] {1/2}[m] {5/2@2}[h] {3.5}[yuan]"),
        ("a metre long, 12 inches and a half wide, 5 ft 9 tall", "{1}[m] {12.5}[in] {5.75}[ft]"),
        ("an angle of 40°30'", "{40.5}[deg]"),
        ("The pie is 3 cm thick.", "{3}[cm]"),
        ("pool 8x4ft 10in deep", "{8}[ft] {4}[ft] {10}[in]"),
        ("3' by 8\" and 5'6\"", "{3}[ft] {8}[in] {5.5}[ft]"),
        ("edge 3 in. There are 5 in the box", "{3}[in] {5}"),
        (
            "49 sqm, 48 sq. m, 47 m2, 46 square metres, 45㎡, 44cm**2",
            "{49}[m^2] {48}[m^2] {47}[m^2] {46}[m^2] {45}[m^2] {44}[cm^2]",
        ),
        ("12cmx5cm", "{12}[cm] {5}[cm]"),
        ("2*3*4 cm", "{2}[cm] {3}[cm] {4}[cm]"),
        ("a 9-by-12-foot rug", "{9}[ft] {12}[ft]"),
        ("All lengths are in cm. A rectangle is 8 by 5.", "{8}[cm] {5}[cm]"),
        ("V=300 l=10 w=6 h=?", "{300} {10} {6}"),
        ("A=60 b=15 h=? triangle", "{60} {15}"),
        ("cylinder r 2 h 9, side=13 P", "{2} {9} {13}"),
        ("2.75 L = ___ mL", "{2.75}[L]"),
        ("96 squares and 8 cubes", "{96} {8}"),
        ("5 mg, 2 kL, 3 weeks, 4亩", "{5}[mg] {2}[kL] {3}[week] {4}[mu]"),
        ("3 cups, 2 pints and 5 quarts", "{3}[cup] {2}[pt] {5}[qt]"),
        ("2 L is shared among 8 cups", "{2}[L] {8}"),
        ("each square metre takes 80 mL", "{80}[mL/m^2]"),
        ("it beats 76 times a minute", "{76}[1/min]"),
        ("$4 per m², 60 mph, 5 L/min", "{4}[usd/m^2] {60}[mi/h] {5}[L/min]"),
        ("A litre of paint covers 10 m².", "{10}[m^2/L]"),
        ("It costs $1,260 to fence a yard.", "{1260}[usd]"),
        ("每平方米收白菜12千克，时速60千米", "{12}[kg/m^2] {60}[km/h]"),
        ("边长是１２．５厘米", "{12.5}[cm]"),
        ("长两千米，宽五百米，高一百零五米", "{2}[km] {500}[m] {105}[m]"),
        ("面积是1.5万平方米", "{15000}[m^2]"),
        ("把半径4厘米的圆分成两半，取三分之一", "{4}[cm] {1/3}"),
        ("打七五折，再打八折；把纸折一折", "{75%} {80%}"),
        ("長8公分，寬5公尺", "{8}[cm] {5}[m]"),
        ("语文考了92分", "{92}"),
        ("1. A square has side 9 cm. (2 marks)", "{9}[cm]"),
        ("Q3) side 6 m. Area? A. 12 B. 24 C. 36 D. 48", "{6}[m]"),
        ("∠1 is 40° on A4 paper", "{40}[deg]"),
        ("A(8,12), B(2,−8), C( - 3 , 4 ) and D(5,100)", "{8} {12} {2} {-8} {-3} {4} {5} {100}"),
        ("点A表示-9，点B表示5", "{-9} {5}"),
        ("In KLPT, KL = 5 PT = 7 and ML = 2 KL. A jug holds 500 CC.", "{5} {7} {2} {500}[mL]"),
        ("It is $12 m$ by $$32$$ m by $ 4 $ m.", "{12}[m] {32}[m] {4}[m]"),
        ("It costs $12 and $5, or $3-$4, or $ 7 and $ 8.", "{12}[usd] {5}[usd] {3}[usd] {4}[usd] {7}[usd] {8}[usd]"),
        (r"$\frac14$ m, $1{,}200\mathrm{~cm}^{2}$, $50^{\circ}$, $\$5$", "{1/4}[m] {1200}[cm^2] {50}[deg] {5}[usd]"),
        ("3O m by l2 m by 1l cm, and 2l in a jug", "{30}[m] {12}[m] {11}[cm] {2}[L]"),
        ("side 2. 5 cm, side 3·5 cm, side 4..5 cm, 5 point 5 cm", "{2.5}[cm] {3.5}[cm] {4.5}[cm] {5.5}[cm]"),
        ("The scale factor is 2. 5 cm of wire is left.", "{2} {5}[cm]"),
        ("ninty five cm, twenty fiv centimeteres", "{95}[cm] {25}[cm]"),
        ("A circle has area 49兀 cm 2, or 36 pie cm², or 25п.", "{49pi}[cm^2] {36pi}[cm^2] {25pi}"),
        ("1m20, 2kg500, 1h30, 10°30'36\"", "{1.2}[m] {2.5}[kg] {1.5}[h] {10.51}[deg]"),
        ("1.2e3 m and 6.4 × 10⁶ m", "{1200}[m] {6400000}[m]"),
        (r"5√2 cm, $\frac{\sqrt{3}}{2}$ m, 10/√3 m, 根号5米", "{5sqrt2}[cm] {sqrt3/2}[m] {10sqrt3/3}[m] {sqrt5}[m]"),
        (r"slope $-\frac{2}{3}$; 5 degrees below zero", "{-2/3} {-5}[deg]"),
        ("It is 1 250,5 m long and costs R12 345 at R6 per m.", "{1250.5}[m] {12345}[rand] {6}[rand/m]"),
        ("a slope of 1 in 12; 2/3 of a foot, 4 ft and 2 in. thick", "{1} {12} {2/3}[ft] {4}[ft] {2}[in]"),
        ("7 in. squared, 5米**3，面积是25厘米2。", "{7}[in^2] {5}[m^3] {25}[cm^2]"),
        ("二又二分之一米，正十五边形，30丈", "{5/2}[m] {15} {30}[zhang]"),
        ("a three-quarter circle of radius (3x + 2) cm", "{3/4} {3} {2}[cm]"),
        ("2 pints cost £1", "{2}[ukpt] {1}[gbp]"),
        ("Side 4 cm. (Total for question = 3 marks)", "{4}[cm]"),
        ("A bun is 4 cm high.\n1. Area of the top\n2. Area of the side\n3. Volume", "{4}[cm]"),
        ("The radius is\n3. Find the area.", "{3}"),
        ("Two halves, each 50 feet long", "{2} {50}[ft]"),
        ("160 sq . cm costs rs . 1850", "{160}[cm^2] {1850}[inr]"),
        ("14 tiles to the square metre, and 30 miles to the gallon.", "{14}[1/m^2] {30}[mi/gal]"),
        ("It is 5 m to the foot of the wall. Add 2 L to the gallon jug.", "{5}[m] {2}[L]"),
        ("One cubic foot is about 7.5 gallons.", "{1}[ft^3] {7.5}[gal/ft^3]"),
        ("A cubic foot is about 7.5 gallons.", "{7.5}[gal/ft^3]"),
        ("先走半小时，再走一个半小时", "{1/2}[h] {3/2}[h]"),
        ("5 A rug is 8 m long.", "{8}[m]"),
        ("Four friends have a $92 meal and three $5 bills.", "{4} {92}[usd] {3} {5}[usd]"),
        ("She scored 88 in maths. a=55° c=? Answer in cm2", "{88} {55}[deg]"),
        ("120 * sqrt of 3 cubic inches; root 2; the square root of 49", "{120sqrt3}[in^3] {sqrt2} {49}"),
        ("side <b>5</b> cm, <n> and 5 cm", "{5}[cm] {5@2}[cm]"),
    ],
)
def test_numbers_and_units(text, leaves):
    problem = read_problem(text)
    assert " ".join(str(given.leaf) for given in problem.givens) == leaves
    assert problem.masked.count("<n>") == len(problem.givens)


@pytest.mark.parametrize(
    "question, asked",
    [
        ("Find its area.", ["area"]),
        ("How many litres does it hold?", ["L"]),
        ("What is its perimeter? What is its area?", ["length", "area"]),
        ("Find its perimeter in metres and its area in square centimetres.", ["m", "cm^2"]),
        ("Find the area in cm² and the perimeter in mm.", ["cm^2", "mm"]),
        ("Find the length and width in inches.", ["in", "in"]),
        ("Find the ratio of the areas.", ["count"]),
        ("How many squares fit?", ["count"]),
        ("Find the rate in litres per minute.", ["L/min"]),
        ("How many revolutions per minute does it make?", ["1/min"]),
        ("Find the number of turns per second.", ["1/s"]),
        ("Find its speed in rpm.", ["1/min"]),
        ("How much does it cost?", ["money"]),
        ("In square feet, what is its area?", ["ft^2"]),
        ("它的周长和面积各是多少？", ["length", "area"]),
        ("周长是（ ）米，面积是（ ）平方分米。", ["m", "dm^2"]),
        ("每分钟行多少米？", ["m/min"]),
    ],
)
def test_what_is_asked(question, asked):
    story = "A box is 5 cm wide. " if question.isascii() or "cm" in question else "宽5厘米，"
    assert [str(item.unit) if item.unit.powers else item.kind for item in read_problem(story + question).asked] == asked


@pytest.mark.parametrize(
    "text, pi",
    [
        ("Radius 7 cm. Take π = 22/7.", "22/7"),
        ("Radius 7 cm. Use 3.14 for pi.", "3.14"),
        ("radius 7cm use 3.142", "3.142"),
        ("Radius 7 cm. (Pi: 3)", "3"),
        ("Radius 7 cm. Do not use 3.14; use 22/7.", "22/7"),
        ("Radius 7 cm. Answer in terms of π.", None),
        ("半径是7厘米，求面积。", "3.14"),
        ("半径是7厘米，求面积。（π取3）", "3"),
        ("半径是7厘米，求面积（结果保留π）。", None),
    ],
)
def test_pi(text, pi):
    problem = read_problem(text)
    assert (problem.pi, len(problem.givens)) == (pi, 1)


@pytest.mark.parametrize(
    "instruction, rounding",
    [
        ("to 1 decimal place", ("places", 1)),
        ("to two decimal places", ("places", 2)),
        ("(2 d.p.)", ("places", 2)),
        ("to 3 significant figures", ("figures", 3)),
        ("to 3 s.f.", ("figures", 3)),
        ("to the nearest tenth", ("places", 1)),
        ("to the nearest 10 cm²", ("places", -1)),
        ("to the nearest whole number", ("places", 0)),
        ("得数保留两位小数", ("places", 2)),
        ("精确到0.1", ("places", 1)),
        ("to the nearest 100th", ("places", 2)),
        ("保留整千米", ("places", 0)),
        ("to the nearest half centimetre", ("places", 1, "nearest", 5)),
        ("to the nearest 5", ("places", 0, "nearest", 5)),
        ("rounded up to the next whole number", ("places", 0, "up")),
        ("to 1 d.p. Round down.", ("places", 1, "down")),
        ("用进一法保留整数", ("places", 0, "up")),
    ],
)
def test_rounding(instruction, rounding):
    problem = read_problem(f"Side 2.5 cm. Area {instruction}")
    assert (problem.rounding, len(problem.givens)) == (Rounding(*rounding), 1)


@pytest.mark.parametrize(
    "text, masked",
    [
        ("In ABC, AB = 5, BC = 12. Find AC.", "In ABC, AB = <n>, BC = <n>. Find AC."),
        (r"$\triangle ABC \sim \triangle DEF$, AB || DE and AĈB = 40°", "△ABC ∽ △DEF, AB ∥ DE and ∠ACB = <n>°"),
        ("PQR HAS PQ = 5 CM. FIND ITS AREA.", "PQR has PQ = <n> cm. find its area."),
        (r"In $\triangle ABC$, $\angle B = 90^\circ$. Find $\overline{AC}$.", "In △ABC, ∠B = <n>°. Find AC."),
    ],
)
def test_the_letters_of_a_figure_are_kept(text, masked):
    assert read_problem(text).masked == masked


def test_a_stated_root_is_no_given():
    problem = read_problem("A tower is 40√3 m high. Find half its height. (Take √3 = 1.732)")
    assert (problem.roots, len(problem.givens)) == (((3, "1.732"),), 1)


@pytest.mark.parametrize(
    "options, choices",
    [
        ("A) 14 B) 28 C) 49", ["A 14", "B 28", "C 49"]),
        ("(a) 7π m (b) 1 + π (c) 2√3 m (d) 4 m [use π = 3]", ["a 7pi[m]", "b", "c 2sqrt3[m]", "d 4[m]"]),
        ("A 10° B 20° C 30° D 40°", ["A 10[deg]", "B 20[deg]", "C 30[deg]", "D 40[deg]"]),
        ("A. 1 : 2 B. (3, -4) C. 5 D. None of these", ["A 1 2", "B 3 -4", "C 5", "D"]),
    ],
)
def test_choices(options, choices):
    problem = read_problem(f"A square has side 7 m. What is its area? {options}")
    assert [" ".join([choice.letter, *map(str, choice.values)]) for choice in problem.choices] == choices
    assert len(problem.givens) == 1


def test_spans_point_into_the_text_as_typed():
    text = "A  rug\r\nis 1½ m by ４ft 6 in, at $3 per m²."
    assert [text[slice(*given.span)] for given in read_problem(text).givens] == ["1½ m", "４ft 6 in", "$3 per m²"]


@pytest.mark.parametrize(
    "text, code",
    [
        (" \n\u200b", "empty"),
        ("a" * 2001, "too_long"),
        ("1 m, " * 17, "too_long"),
        ("side " + "9" * 31, "too_long"),
        ("9^9^9^9", "unreadable"),
        ("a square of side ∛2 cm", "unreadable"),
        ("a side of 1.200,5 m", "unreadable"),
        ("a side of 3/0 m", "undefined"),
        ("Сторона квадрата 5 см. Найдите площадь.", "language"),
        ("一辺が5cmの正方形の面積を求めなさい。", "language"),
        ("Un cuadrado tiene un lado de 5 cm. ¿Cuál es su área?", "language"),
        ("Ein Quadrat hat die Seite 5 cm. Wie groß ist der Umfang?", "language"),
    ],
)
def test_what_cannot_be_read(text, code):
    with pytest.raises(InputError) as error:
        read_problem(text)
    assert error.value.code == code


PIECES = ["1", "25", "0", ",", ".", "/", " ", "½", "²", "π", "%", "cm", "ft", "in", "$", "per ", "a ", "half", "x", "-"]
PIECES += ["√", "e", "O", "(a) ", "(b) ", "求", "和", "? ", " and ", "area", "__", "nearest ", "what if ", ":", "="]
PIECES += [
    "two ",
    "hundred",
    "两",
    "百",
    "万",
    "分之",
    "米",
    "每",
    "多少",
    "(",
    ")",
    "'",
    "how many ",
    "find the ",
    "<n>",
    "\\",
]


@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(InputError):
        problem = read_problem(text)
        assert problem.masked.count("<n>") == len(problem.givens)
        assert all(0 <= given.span[0] < given.span[1] <= len(text) for given in problem.givens)
        assert sum((part.asked for part in single_questions(problem)), ()) == problem.asked
        assert Problem.from_json(json.loads(json.dumps(problem.to_json()))) == problem


def test_gold_trees_give_their_answers_on_the_readers_own_numbers(bank_rows, execution_of):
    misread = []
    for row in bank_rows:
        try:
            is_right = reaches(execution_of(row), row.answers)
        except InputError:
            is_right = False
        if not is_right:
            misread.append(row.text)
    print(f"{len(misread)} of {len(bank_rows)} rows are misread")
    assert len(misread) <= 0.005 * len(bank_rows), misread
