import streamlit as st

from geotutor.teacher.catalogue import listing_at
from pages.parts.common.session import classroom
from pages.parts.common.text import say, small
from pages.parts.teacher.finder import keep_search, show_finder
from pages.parts.teacher.trial import show_trial

room, address = classroom(), st.query_params  # the address holds the open problem, so that Back closes it
keep_search()
st.title(say("Explore", "题库"), anchor=False)
listing = listing_at(address["open"], room.store.problems.mine(room.actor)) if "open" in address else None
if not (listing and listing.is_own):
    small(
        say(
            "The bank's problems and their working were written by a language model. "
            "A program has checked the arithmetic, but no teacher has read them: read one before you use it.",
            "题库里的题目和解法由语言模型编写，计算经过程序检查，但没有经过老师审阅。使用前请先读一遍。",
        )
    )
if listing:
    back = say("Back to the list", "返回列表")
    if st.button(back, icon=":material/arrow_back:"):
        del address["open"]
        st.rerun()
    show_trial(room, listing)
else:
    show_finder(room)
