from functools import partial

import streamlit as st

from geotutor.service.opinion_setup import (
    PASS_MARK,
    TEST_SIZE,
    allow_pictures,
    allow_students,
    opinion_setup,
    turn_off,
    turn_on,
)
from geotutor.service.second_opinion import run_test
from pages.parts.common.clicks import ONCE, ignore_second_clicks
from pages.parts.common.session import classroom, explained
from pages.parts.common.text import note, page_language, say, small
from solver.consulting.endpoint import MAX_SETTING, Endpoint, EndpointFault

room = classroom()
store, actor = room.store, room.actor
setup = opinion_setup(store)
url, model = setup.endpoint.shown_url, setup.endpoint.model
text_box = partial(st.text_input, max_chars=MAX_SETTING)

st.title(say("Language model", "语言模型"), anchor=False)
small(
    say(
        "If your school has a language model, the tutor can ask it for working when it is not sure of a problem. "
        "The tutor still does the sums, checks them and writes every word that a student sees.",
        "如果学校有语言模型，遇到没有把握的题时可以请它列式。计算、检查和学生看到的每一句话，仍然由本程序完成。",
    )
)
if not setup.is_on:
    note("info", say("It is off", "未开启"), say("Nothing is sent anywhere.", "不会向任何地方发送内容。"))
else:
    note(
        "doubt" if setup.is_for_students or setup.is_for_pictures else "good",
        say("It is on", "已开启"),
        say(f"Problems go to {model} at {url}", f"题目会发送给 {url} 上的 {model}"),
        say("That includes problems that students type.", "其中包括学生自己输入的题目。")
        if setup.is_for_students
        else say("Problems that students type are not sent.", "学生自己输入的题目不会发送。"),
        say("Pictures of figures are sent too.", "图形的图片也会发送。")
        if setup.is_for_pictures
        else say("Pictures are not sent.", "图片不会发送。"),
    )

st.subheader(say("What is sent when it is on", "开启后会发送什么"), anchor=False)
small(
    say(
        "Sent: the words of a problem that the tutor is not sure of, if a teacher or an annotator typed or imported "
        "it. With it go a few worked examples, from the problem bank and from your school's corrections.",
        "会发送：教师或标注员输入、导入的题目中没有把握的那些题的文字，以及题库和本校更正里的几道例题。",
    ),
    say(
        "Never sent: accounts, students' answers and marks, and answer keys.",
        "不会发送：账号、学生的作答和成绩、参考答案。",
    ),
    say(
        "Students' own problems, and pictures, are sent only if you allow each of them separately.",
        "学生自己输入的题目和图片，要分别允许后才会发送。",
    ),
    say(
        "Whoever runs that server can read what is sent. "
        "On this computer with no sign-in, everyone counts as a teacher.",
        "服务器的管理者能看到发送的内容。在本机免登录使用时，任何人都算作教师。",
    ),
)

st.subheader(say("The server", "服务器"), anchor=False)
if setup.is_from_environment:
    small(say("It is set by GEOTUTOR_LLM_URL, where geotutor was started.", "由启动时的 GEOTUTOR_LLM_URL 指定。"))
else:
    with st.form("server", border=False, width=640), explained():
        example = "http://127.0.0.1:11434/v1"
        typed_url = text_box(say("Address (OpenAI-compatible)", "地址（兼容 OpenAI 接口）"), url, placeholder=example)
        typed_model = text_box(say("The model's name", "模型名称"), model)
        typed_key = text_box(
            say("Key, if the server needs one", "密钥（服务器需要时填写）"),
            type="password",
            key=f"key-{st.session_state.setdefault('keys_typed', 0)}",  # a new box, so that it is never drawn again
            placeholder=say("One is saved", "已保存") if setup.endpoint.key else "",
            autocomplete="off",
        )
        with st.container(horizontal=True):
            label = say("Save", "保存") if setup.is_on else say("Save and turn on", "保存并开启")
            if st.form_submit_button(label, type="primary"):
                turn_on(store, actor, Endpoint.typed(typed_url, typed_model, typed_key))
                st.session_state.keys_typed += 1
                st.rerun()
            if setup.is_on and st.form_submit_button(say("Turn off and forget the key", "关闭并删除密钥")):
                turn_off(store, actor)
                st.rerun()
if not setup.is_on:
    st.stop()

st.subheader(say("Test it", "测试"), anchor=False)
small(
    say(
        f"The Test sends {TEST_SIZE} problems from the bank, and {PASS_MARK} right is a pass. Until it passes, the "
        "model's answer counts as solved only where the tutor's own working reaches it too. "
        "If it fails, its answers are only offered.",
        f"测试会发送题库里的 {TEST_SIZE} 道题，答对 {PASS_MARK} 道算通过。"
        "通过之前，只有本程序也能得出同一答案时才算解出；没有通过，它的答案就只供参考。",
    )
)
if st.button(say("Test", "开始测试"), icon=":material/play_arrow:"):
    bar = st.empty()
    try:
        with explained():
            run_test(store, actor, lambda done, total: bar.progress(done / total, f"{done} / {total}"))
    except EndpointFault as fault:
        note("bad", say("The Test did not finish", "测试没有完成"), fault.words.say(page_language()))
    bar.empty()
    setup = opinion_setup(store)
if (score := setup.test_score) is not None:
    right = say(f"{score} of {TEST_SIZE} were right.", f"{TEST_SIZE} 道题答对了 {score} 道。")
    if setup.trust == "passed":
        note("good", say("It passed", "已通过"), right)
    else:
        note("bad", say("It did not pass", "没有通过"), right)

st.subheader(say("Students' own problems", "学生自己输入的题目"), anchor=False)
small(
    say(
        "A student can type anything, their name included. This choice holds for the whole school, and for this "
        "server and model only.",
        "学生可能输入任何内容，包括自己的名字。这项选择对全校生效，并且只适用于当前的服务器和模型。",
    )
)
is_allowed = setup.is_for_students
label = say("Stop sending them", "停止发送") if is_allowed else say("Send students' problems too", "也发送学生的题目")
ignore_second_clicks()  # or the second half of a double click would undo the first
if st.button(label, key=f"{ONCE}students-{is_allowed}"):
    allow_students(store, actor, not is_allowed)
    st.rerun()

st.subheader(say("Pictures", "图片"), anchor=False)
small(
    say(
        "A model that sees pictures can read a figure that the tutor is not sure of. The picture goes with whatever is "
        "on it, such as a name or a written answer. A student's goes only if their problems do.",
        "能看图的模型可以帮忙读没有把握的图形。图片上的内容会一起发送，比如姓名或写上去的答案。"
        "学生的图片，只有在允许发送学生的题目时才会发送。",
    )
)
is_allowed = setup.is_for_pictures
label = say("Stop sending pictures", "停止发送图片") if is_allowed else say("Send pictures too", "也发送图片")
if st.button(label, key=f"{ONCE}pictures-{is_allowed}"):
    allow_pictures(store, actor, not is_allowed)
    st.rerun()
