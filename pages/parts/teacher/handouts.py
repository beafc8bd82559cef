"""Files to print or to take to another program. Each is made only when its button is pressed."""

import re
from collections.abc import Callable, Sequence

import streamlit as st

from geotutor.practice.variants.versions import MAX_VERSIONS, versions_of
from geotutor.printing import worked_key, worksheet
from geotutor.store.coursework.problems import TeacherProblem
from geotutor.store.coursework.sets import ProblemSet
from geotutor.teacher.export import FORMATS, exported
from pages.parts.common.text import page_language, say, small
from pages.parts.teacher.assign import show_limits


def download(label: str, make: Callable[[], str | bytes], name: str, extension: str) -> None:
    stem = re.sub(r"[^\w()]+", " ", name).strip() or "geotutor"
    kind = {"html": "text/html", "csv": "text/csv"}.get(extension, "text/plain")
    st.download_button(label, make, f"{stem}.{extension}", kind, icon=":material/download:", on_click="ignore")


def print_buttons(chosen: ProblemSet) -> None:
    label, language = say("Versions, each with other numbers", "份数（每份数据不同）"), page_language()
    count = st.segmented_control(label, range(1, MAX_VERSIONS + 1), default=1, required=True) or 1

    def maker(sheet: Callable[..., str]) -> Callable[[], str]:
        return lambda: sheet(chosen.name, versions_of(chosen.questions, count), language)

    with st.container(horizontal=True):
        download(say("Worksheet", "练习卷"), maker(worksheet), chosen.name, "html")
        download(say("Worked key", "答案与解析"), maker(worked_key), f"{chosen.name} {say('key', '答案')}", "html")
    small(
        say(
            "Open the file in your browser, and print it or save it as a PDF.",
            "用浏览器打开文件，然后打印或另存为 PDF。",
        )
    )
    if count > 1:
        show_limits(chosen.questions, count)


def export_buttons(problems: Sequence[TeacherProblem], name: str) -> None:
    def maker(kind: str) -> Callable[[], bytes]:
        encoding = "utf-8-sig" if kind == "csv" else "utf-8"  # without the mark, Excel garbles Chinese
        return lambda: exported(problems, kind).encode(encoding)

    with st.container(horizontal=True):
        for kind, label in FORMATS.items() if problems else ():
            download(label, maker(kind), name, kind)
    if any(own.problem.diagram and not own.question.pictures for own in problems):
        small(
            say("Of these, only the Moodle file has the drills' figures.", "其中只有 Moodle 文件带有看图练习的图形。")
        )
