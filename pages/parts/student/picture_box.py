"""A problem from a photo or from the gallery: its words go into the box, and its figure stands under it."""

from collections.abc import Callable

import streamlit as st

from geotutor.importing import Item, checked_picture
from geotutor.importing.items import GAP
from geotutor.importing.photos import problems_in_photo
from geotutor.service import service
from geotutor.student.posed_figure import PosedFigure
from pages.parts.common.questions import show_pictures
from pages.parts.common.session import explained
from pages.parts.common.text import note, page_language, say, small
from pages.parts.solution.figure_editor import edit_figure
from pages.parts.solution.figure_gallery import pick_figure
from solver.pictures.opening import MAX_PICTURE_BYTES

KINDS = ["png", "jpg", "jpeg", "webp", "heic", "heif"]
# A pasted picture is handed to the upload box, as if it had been chosen there.
PASTE = """
export default ({data}) => {
  const paste = event => {
    const input = document.querySelector(data), {files, types} = event.clipboardData
    if (!input || !files[0]?.type.startsWith("image/") || types.includes("text/plain")) return
    event.preventDefault()
    input.files = files
    input.dispatchEvent(new Event("change", {bubbles: true}))
  }
  document.addEventListener("paste", paste)
  return () => document.removeEventListener("paste", paste)
}
"""


def picture_input() -> None:
    state = st.session_state
    edition = state.get("pictures_taken", 0)  # new widgets let go of the last upload

    def take(key: str) -> None:
        if state[key]:
            state.update(new_photo=state[key].getvalue(), pictures_taken=edition + 1)

    with st.container(key="picture-input", gap="small"):
        label = say(
            "Or add a photo of the problem or its figure. You can paste one too.",
            "或者上传题目或图形的照片，也可以直接粘贴。",
        )
        key, most = f"photo-{edition}", MAX_PICTURE_BYTES // 10**6
        st.file_uploader(label, KINDS, key=key, max_upload_size=most, on_change=take, args=(key,))
        st.components.v2.component("paste", js=PASTE)(key="hook-paste", data=".st-key-picture-input input[type=file]")
        with st.container(horizontal=True):
            wants_camera = st.toggle(say("Use the camera", "用相机拍"), key=f"camera-{edition}")
            wants_gallery = st.toggle(say("Pick a figure", "选一个图形"), key=f"pick-{edition}")
        if wants_camera:
            key = f"snapshot-{edition}"
            st.camera_input(
                say("Hold the problem up to it", "把题目对准相机"), key, on_change=take, args=(key,), width=480
            )
        if wants_gallery and (picked := pick_figure()):
            blank, diagram = picked
            new = blank.question.say(page_language()), PosedFigure(diagram)
            state.update(new_figure=new, photo=None, pictures_taken=edition + 1)
            st.rerun()


def take_new_picture() -> tuple[str | None, PosedFigure | None] | None:
    """The words and figure of what was just photographed, tapped or picked. A figure may have no words."""
    state = st.session_state
    with explained():
        if data := state.pop("new_photo", None):
            state.photo = None
            with st.spinner(say("Reading your picture…", "正在读图片……")):
                items = service().run(lambda: problems_in_photo(data))
                state.photo = checked_picture(data), items
            if len(items) > 1:
                return "", None
            state.tapped = items[0]
        if item := state.pop("tapped", None):
            with st.spinner(say("Looking at the figure…", "正在看图形……")):
                return item.text or None, PosedFigure.seen_in(item.pictures[0], item.text) if item.pictures else None
    new: tuple[str, PosedFigure] | None = state.pop("new_figure", None)
    return new


def show_photo(is_asked: bool) -> None:
    """Until they ask, the photo is there to check the words against. Its other problems stay to be tapped."""
    state = st.session_state
    picture, items = state.get("photo") or (b"", [])
    is_chosen = is_asked or bool(state.get("problem")) or len(items) == 1
    if items and items[0].text and is_chosen and not is_asked:
        unread = say(
            f"Where you see {GAP}, I wasn't sure. Mend it, and delete the {GAP}.",
            f"标着 {GAP} 的地方我没看清，请改正后删掉 {GAP}。",
        )
        note(
            "doubt" if GAP in state.problem else "info",
            say("Check that I read it rightly.", "请检查我读得对不对。"),
            unread * (GAP in state.problem),
        )
        show_pictures([] if len(items) == 1 and state.get("figure") else [picture])  # or it is beside its figure
    elif items and is_chosen and not (is_asked or state.get("problem")):
        note("info", say("Type what to find in this figure, such as its area.", "请输入要求什么，比如这个图形的面积。"))
    if len(items) > 1:
        label = say("Which problem in your photo?", "照片里的哪一道题？")
        with st.expander(label, expanded=not is_chosen, key=f"photographed-{is_chosen}"):
            for place, item in enumerate(items):
                _show_item(item, place)


def _show_item(item: Item, place: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", key=f"card-photo-{place}"):
        st.text(f"{item.label}. {item.text}", width="stretch")
        st.button(
            say("This one", "这一道"),
            f"photographed-{place}",
            on_click=st.session_state.update,
            args=({"tapped": item},),
        )


def show_figure(on_change: Callable[[PosedFigure | None], None]) -> None:
    """What was seen, beside the picture. `on_change` gets the figure once it is mended, or None if it is put away."""
    figure: PosedFigure | None = st.session_state.get("figure")
    if not figure:
        return
    with st.container(border=True, key="posed-figure"):
        given, drawn = st.columns(2, gap="medium") if figure.picture else (None, st.container())
        if given and figure.picture:
            with given:
                small(say("Your picture", "你的图片"))
                photo, items = st.session_state.get("photo") or (b"", [])
                show_pictures([photo if len(items) == 1 else figure.picture])
        with drawn:
            if figure.diagram:
                small(say("What I see", "我看到的图形") if figure.picture else say("Your figure", "你的图形"))
                if mended := edit_figure(figure.diagram, "figure"):
                    on_change(figure.mended(mended))
                    st.rerun()
            else:
                advice = say(
                    "Crop it to one figure, or use “Pick a figure”.", "请裁剪到只剩一个图形，或者用“选一个图形”。"
                )
                note("doubt", say("I can't make out a figure in it.", "我没有看出图形。"), advice)
        with st.container(horizontal=True):
            if figure.diagram and figure != figure.confirmed():
                label = say("Yes, that is my figure", "对，就是这个图形")
                st.button(label, icon=":material/check:", on_click=on_change, args=(figure.confirmed(),))
            st.button(say("Remove the figure", "去掉图形"), icon=":material/close:", on_click=on_change, args=(None,))
