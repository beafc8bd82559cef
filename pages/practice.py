import streamlit as st

from geotutor.student.course import Course
from pages.parts.common.clicks import ignore_second_clicks
from pages.parts.common.session import classroom
from pages.parts.student.path import STYLE, scroll_to_top, show_path
from pages.parts.student.topic import show_card, show_ending, show_round

course, address = Course(classroom()), st.query_params  # the address holds the place, so that Back and reload work
st.html(STYLE)
progress, view, work = course.progress(address.get("topic")), address.get("view"), None
with st.container(key="course"):
    if not progress:
        show_path(course)
    elif view == "round":
        work = show_round(course, progress)
    elif view == "end" and progress.rounds:
        show_ending(course, progress)
    else:
        show_card(course, progress)
scroll_to_top(f"{address.get('topic')} {view} {work and work.id}")
ignore_second_clicks()
