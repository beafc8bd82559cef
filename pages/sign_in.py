import streamlit as st

from geotutor.server.identity import confirmed
from geotutor.store import open_store
from pages.parts.common.session import begin_session, explained, visitor
from pages.parts.common.text import say, small

accounts = open_store().accounts
st.title(say("Welcome to geotutor", "欢迎使用 geotutor"), anchor=False)

if accounts.needs_setup():
    with st.form("first", width=480), explained():
        small(
            say(
                "Make the first teacher's account. The code is in the terminal.",
                "请创建第一个教师账号。设置码显示在终端里。",
            )
        )
        code = st.text_input(say("Code from the terminal", "终端里的设置码"))
        name = st.text_input(say("Your name", "你的名字"))
        password = st.text_input(say("Password", "密码"), type="password", autocomplete="new-password")
        again = st.text_input(say("The password again", "再输一遍密码"), type="password", autocomplete="new-password")
        if st.form_submit_button(say("Make the account", "创建账号"), type="primary"):
            begin_session(accounts.create_first(code, name, confirmed(password, again), visitor()))
    st.stop()

students, staff = st.container(width=480).tabs(
    [say("I'm a student", "我是学生"), say("I'm a teacher or annotator", "我是教师或标注员")]
)
with students, st.form("student"), explained():
    code = st.text_input(say("Class code", "班级码"), st.query_params.get("code", ""))  # from a join link
    nickname = st.text_input(say("Nickname", "昵称"), placeholder=say("Not your full name", "不要用真实姓名"))
    pin = st.text_input(say("PIN (4 to 8 digits, kept secret)", "PIN 码（4 到 8 位数字，要保密）"), type="password")
    with st.container(horizontal=True):
        is_new = st.form_submit_button(say("I'm new: join the class", "我是新同学：加入班级"), type="primary")
        is_back = st.form_submit_button(say("I've joined before: sign in", "我加入过了：登录"))
    if is_back or is_new:
        begin_session((accounts.join if is_new else accounts.sign_in_student)(code, nickname, pin, visitor()))
with staff, st.form("staff"), explained():
    name = st.text_input(say("Name", "名字"), autocomplete="username")
    password = st.text_input(say("Password", "密码"), type="password", autocomplete="current-password")
    if st.form_submit_button(say("Sign in", "登录"), type="primary"):
        begin_session(accounts.sign_in(name, password, visitor()))
    small(
        say(
            "Forgot it? Another teacher can reset your password, or run: geotutor account reset NAME",
            "忘了密码？可以请另一位老师重置，或在服务器上运行：geotutor account reset 名字",
        )
    )
