"""Start class, and how students then find their way in."""

from html import escape
from urllib.parse import urlsplit

import streamlit as st

from geotutor.practice.grades import GRADES
from geotutor.server import network
from geotutor.server.identity import confirmed, is_loopback
from geotutor.store.people.classes import SchoolClass
from geotutor.student.classroom import Classroom
from geotutor.teacher.start_class import join_link, make_first_teacher, qr_picture
from pages.parts.common.session import begin_session, explained, is_exposed_visit, visitor
from pages.parts.common.text import grade_name, note, say, small


def start_class(room: Classroom) -> None:
    """Only for the person at this computer."""
    store, is_first = room.store, room.store.accounts.needs_setup()
    first = say(
        "This makes your account, and your problems and sets move into it.",
        "这一步会创建你的账号，你的题目和题组都会转入账号。",
    )
    note(
        "info",
        say("Only this computer can reach geotutor now", "现在只有这台电脑能访问 geotutor"),
        first if is_first else say("Sign in with your teacher's account.", "请用你的教师账号登录。"),
        say(
            "Then geotutor opens to the room's network, and everyone must sign in.",
            "然后 geotutor 会向教室的网络开放，所有人都需要登录。",
        ),
    )
    with st.form("start", width=480), explained():
        name = st.text_input(say("Your name", "你的名字"), autocomplete="username")
        password = st.text_input(say("Password", "密码"), type="password")
        new_class = None
        if is_first:
            again = st.text_input(say("The password again", "再输一遍密码"), type="password")
            small(say("At least 8 characters.", "至少 8 个字符。"))
            if not store.classes.mine(room.actor):
                new_class = class_fields(room)
        if st.form_submit_button(say("Start class", "开始上课"), type="primary"):
            if is_first:
                token = make_first_teacher(store, name, confirmed(password, again), new_class, visitor())
            else:
                token = store.accounts.sign_in(name, password, visitor())
            begin_session(token, started_class="waiting")


def offer_network() -> None:
    """For a teacher who has signed in while only her own computer can reach geotutor, as after a restore."""
    if not is_exposed_visit() and "started_class" not in st.session_state:
        note("info", say("Only this computer can reach geotutor now", "现在只有这台电脑能访问 geotutor"))
        st.button(say("Start class", "开始上课"), type="primary", on_click=network.open_to_network)


def class_fields(room: Classroom) -> tuple[str, int]:
    name = st.text_input(say("A new class's name", "新班级的名称"))
    return name, st.selectbox(say("Its grade", "年级"), GRADES, GRADES.index(room.grade()), grade_name)


def show_join(group: SchoolClass) -> None:
    first, *others = [join_link(base, group.code) for base in _bases()]
    words, picture = st.columns([3, 2])
    with words:
        note("info", group.name, say("Students join with this class code.", "学生用这个班级码加入。"), big=[group.code])
        small(say("They scan the square, or open this link:", "学生可以扫描二维码，或打开这个链接："))
        st.code(first, language=None, wrap_lines=True)
        if is_loopback(urlsplit(first).hostname):
            alone = say("This link works only on this computer.", "这个链接只能在这台电脑上打开。")
            note("doubt", alone, say("geotutor isn't on a network now.", "geotutor 现在没有连上网络。"))
        with st.expander(say("If students can't reach it", "如果学生打不开")):
            _advice(others)
    picture.html(f'<img class="qr" alt="{escape(first)}" src="{qr_picture(first)}">')


def _bases() -> list[str]:
    """A hosted server's students come the way that its teacher did. On her own computer, she came by loopback."""
    visited = urlsplit(str(st.context.url))
    here = f"{visited.scheme}://{visited.netloc}{visited.path.rpartition('/')[0]}"
    return (network.join_urls() if is_loopback(visited.hostname) else []) or [here]


def _advice(other_links: list[str]) -> None:
    steps = [
        say("Put their devices on the same Wi-Fi as this computer.", "让学生的设备和这台电脑连接同一个 Wi-Fi。"),
        say(
            "If the firewall asks about Python, allow it. Turn off any VPN.",
            "如果防火墙询问是否允许 Python 联网，请选择允许，并关闭 VPN。",
        ),
        say(
            "Some school and guest networks keep devices apart. Ask your IT staff, or put everyone on one hotspot.",
            "有些校园网和访客网络不允许设备互访。请联系网管，或让大家连接同一个热点。",
        ),
        say(
            "Keep this computer awake, with geotutor running. On another day the link may differ: look here again.",
            "请让这台电脑保持开机并运行 geotutor。链接可能会变，下次上课请再来这里查看。",
        ),
        say(
            "The link works only on this network. Homework needs geotutor on a hosted server.",
            "这个链接只在本网络内有效。要布置家庭作业，需要把 geotutor 部署到服务器上。",
        ),
    ]
    st.markdown("\n".join(f"1. {step}" for step in steps))
    if other_links:
        small(
            say("This computer has other addresses, which may work:", "这台电脑还有别的地址，也可以试试："),
            *other_links,
        )
