"""The Streamlit entry: navigation, roles, and the JSON routes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from streamlit.navigation.page import StreamlitPage

from geotutor.server.api import routes
from geotutor.server.guard import Guard
from geotutor.server.identity import is_shared
from geotutor.store import Actor, open_store
from pages.parts.common.session import (
    bound_address,
    current_actor,
    explained,
    is_shared_visit,
    remembering_sign_in,
    unsaved_explained,
)
from pages.parts.common.settings import configure, forbid_address_lookups
from pages.parts.common.text import page_language, say
from pages.parts.common.viewport import suit_small_screens
from pages.parts.common.who import ask_who_opened_the_link, show_who

PAGES = Path(__file__).with_name("pages")


def sign_in_pages() -> list[StreamlitPage]:
    """The sign-in form answers at every page's address, so that signing in leads to the page that was asked for."""
    form = partial(st.Page, PAGES / "sign_in.py", title=say("Sign in", "登录"), visibility="hidden")
    return [form(url_path=page.stem, default=page.stem == "solve") for page in PAGES.glob("[a-z]*.py")]


def pages_for(actor: Actor | None) -> dict[str, list[StreamlitPage]]:
    """The menu only hides pages. The store is what refuses a person's data to anyone else."""
    if not actor:
        return {"": sign_in_pages()}
    student, teacher, annotator = (role in actor.roles for role in ("student", "teacher", "annotator"))
    menus = {
        "": [
            ("solve", say("Solve", "解题"), True),
            ("my_work", say("My work", "我的作业"), actor.class_id is not None),
            ("practice", say("Practice", "练习"), student or teacher),
            ("formulas", say("Formulas", "公式"), True),
            ("account", say("Account", "账号"), is_shared_visit()),
        ],
        say("Teach", "教学"): [
            ("overview", say("Overview", "教学概览"), teacher),
            ("explore", say("Explore", "题库"), teacher),
            ("problems", say("My problems", "我的题目"), teacher),
            ("sets", say("Sets", "题组"), teacher),
            ("classes", say("Classes", "班级"), teacher),
            ("report", say("Report", "班级报告"), teacher),
        ],
        say("Improve", "改进"): [
            ("annotate", say("Annotate", "标注"), annotator),
            ("corrections", say("Corrections", "更正"), teacher or annotator),
            ("compare", say("Compare models", "模型对比"), teacher or annotator),
            ("language_model", say("Language model", "语言模型"), teacher),
        ],
    }
    return {
        menu: pages
        for menu, offered in menus.items()
        if (pages := [st.Page(PAGES / f"{name}.py", title=title) for name, title, is_shown in offered if is_shown])
    }


def main() -> None:
    st.set_page_config(page_title="geotutor", page_icon="📐", layout="wide")
    st.html(PAGES / "parts" / "common" / "style.css")
    st.html(PAGES / "parts" / "solution" / "solution.css")
    # The address holds the choice, so that a reload keeps it.
    usual = "zh" if str(st.context.locale).startswith("zh") else "en"
    if st.session_state.setdefault("language", "zh" if st.query_params.get("lang", usual) == "zh" else "en") != usual:
        st.query_params["lang"] = page_language()
    else:
        st.query_params.pop("lang", None)
    with unsaved_explained():
        actor = current_actor()
        page = st.navigation(pages_for(actor), position="top")
        names = {"en": "English", "zh": "中文"}
        st.segmented_control(
            "Language 语言",
            names,
            format_func=names.__getitem__,
            key="language",
            required=True,
            label_visibility="collapsed",
        )
        suit_small_screens()
        signed_in = actor if is_shared_visit() else None
        with remembering_sign_in(), explained():
            if signed_in and "code" in st.query_params:
                ask_who_opened_the_link(signed_in)
                return
            if signed_in:
                show_who(signed_in)
            page.run()


@asynccontextmanager
async def announce_setup(app: object) -> AsyncIterator[None]:
    if is_shared(bound_address()) and (code := open_store().accounts.setup_code()):
        print(f"Everyone must sign in here. To make the first account, open the page and enter: {code}", flush=True)
    yield


forbid_address_lookups()
# Given a function, Streamlit does not serve the files in pages/ by itself, so every visit goes through main().
app = st.App(main, routes=routes(bound_address), middleware=[Middleware(Guard)], lifespan=announce_setup)


def configured(host: str, port: int, max_message_mb: int) -> st.App:
    """The app as `geotutor serve` runs it."""
    configure(host, port, max_message_mb)
    return app
