"""Markdown and LaTeX."""

from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from geotutor.importing import read_file
from solver.errors import InputError

EXAM = r"""
\documentclass{exam}
\newcommand{\cm}{\,\text{cm}}
\newcommand{\side}[1]{side $#1\cm$}
\begin{document}
\section*{Mock test}
\begin{questions}
\question[2] A square has \side{2\frac12}. Find its area. % was 3
\begin{solution}6.25\end{solution}
\question A circle has radius \SI{7}{\centi\metre}. Take $\pi = \dfrac{22}{7}$.
\begin{parts}
  \part[1] Find its area.
  \begin{solution} $A = \pi r^2$ \\ $A = 154$ \end{solution}
  \part[2] Find its
  circumference. \fillwithlines{2cm}
\end{parts}
\question Two angles of a triangle are $30^\circ$ and $45^{\circ}$. What is the third?
\begin{choices} \choice $75^\circ$ \CorrectChoice $105^\circ$ \choice $115^\circ$ \end{choices}
\question A cube has edge $\sqrt[3]{27}$ m and costs \$1{,}200. What is \mystery\ of \sout{5}6?
\question Find the area. \begin{tikzpicture}\draw (0,0) circle (1) node {3};\end{tikzpicture}
\end{questions}
\end{document}
"""


def listed(text, name):
    return [(item.label, item.text, item.answer) for item in read_file(text.encode(), name).items]


def test_an_exam_in_latex():
    circle = "A circle has radius 7 cm. Take π = 22/7."
    assert listed(EXAM, "mock.txt") == [
        ("1", "A square has side 2 1/2 cm. Find its area.", "6.25"),
        ("2(a)", f"{circle} Find its area.", None),
        ("2(b)", f"{circle} Find its circumference.", None),
        ("3", "Two angles of a triangle are 30° and 45°. What is the third? A. 75° B. 105° C. 115°", "B"),
        ("4", "A cube has edge ∛27 m and costs $1,200. What is [?] of 6?", None),
        ("5", "Find the area. [?]", None),
    ]
    assert {fault.number for fault in read_file(EXAM.encode(), "mock.tex").skipped} == {4, 5}


def test_latexs_lists_and_tables():
    source = r"""\begin{enumerate}\setcounter{enumi}{3}
        \item Find the area of each square. \begin{enumerate}\item side $10^2$ m \item side $3\sqrt2$ m\end{enumerate}
        \item Find the area of each rectangle. \begin{tabular}{ccc} Length & Width & Area \\ 7 m & 4 m & \end{tabular}
        \end{enumerate}"""
    assert [(label, text.partition(": ")[2]) for label, text, _ in listed(source, "a.tex")] == [
        ("4(a)", "side 10² m"),
        ("4(b)", "side 3√2 m"),
        ("5", "Length = 7 m, Width = 4 m."),
    ]


def test_a_macro_that_never_stops_growing_is_refused():
    with pytest.raises(InputError, match="limit"):
        read_file(rb"\def\a{" + rb"\a" * 500 + rb"}\a", "a.tex")


def test_markdown():
    file = BytesIO()
    Image.new("RGB", (40, 30), "red").save(file, "PNG")
    source = f"""---
title: Week 3
---
# 第三单元 测试卷

## 一、列式计算

（1）1.75与0.5的和是多少？

## Word problems

1. A box is 2*3*4 m. What is its **volume**?
2. A square has side ~~5~~6 cm and costs $5, or $6 with a frame. Find its area in cm<sup>2</sup>.
3. A square has side 2$^2$ m, or $2\\frac{{1}}{{2}}$ m. Find its area.
   ![a square](images/square.png)
5. Find the shaded area. ![](data:image/png;base64,{b64encode(file.getvalue()).decode()})

## Answers

| Question | Answer |
|---|---|
| 5 | 12 |
"""
    parsed = read_file(source.encode(), "week.md")
    assert [(item.number, item.text, item.answer, len(item.pictures)) for item in parsed.items] == [
        (1, "1.75与0.5的和是多少？", None, 0),
        (1, "A box is 2*3*4 m. What is its volume?", None, 0),
        (2, "A square has side 6 cm and costs $5, or $6 with a frame. Find its area in cm².", None, 0),
        (3, "A square has side 2² m, or 2 1/2 m. Find its area.", None, 0),
        (5, "Find the shaded area.", "12", 1),
    ]
    assert [fault.number for fault in parsed.skipped] == [3]
