import streamlit as st

from geotutor.practice.grades import GRADES
from kg.formulas import FORMULAS
from pages.parts.mastery import show_mastery
from pages.parts.session import classroom, explained, is_shared_visit
from pages.parts.text import grade_name, note, page_language, problem_text, say, small
from solver.explaining.naming import recipe

room = classroom()
store, actor = room.store, room.actor
st.title(say("Classes", "班级"), anchor=False)
classes, presets, problems = st.tabs(
    [say("Students", "学生"), say("Formulas for each grade", "各年级的公式"), say("My problems", "我的题目")]
)

with classes:
    if not is_shared_visit():
        how = say(
            "For students to join, start geotutor with --host 0.0.0.0.",
            "要让学生加入，请用 --host 0.0.0.0 启动 geotutor。",
        )
        note("info", say("Only this computer can reach geotutor now", "现在只有这台电脑能访问 geotutor"), how)
    for group in store.classes.mine(actor):
        with st.container(border=True):
            note(
                "info",
                group.name,
                say("Students join with this class code.", "学生用这个班级码加入。"),
                big=[group.code],
            )
            grade = st.selectbox(
                say("Grade", "年级"), GRADES, GRADES.index(group.grade), grade_name, key=f"grade-{group.id}", width=200
            )
            if grade != group.grade:
                store.classes.set_grade(actor, group.id, grade)
            for student in store.classes.students(actor, group.id):
                with st.container(horizontal=True, vertical_alignment="center"):
                    st.text(student.name, width=160)
                    if st.button(say("Progress", "进度"), f"progress-{student.id}"):
                        st.query_params["student"] = str(student.id)
                    if st.button(say("Reset PIN", "重置 PIN 码"), f"pin-{student.id}"):
                        st.text(say("New PIN: ", "新 PIN 码：") + store.accounts.reset_pin(actor, student.id))
                if st.query_params.get("student") == str(student.id):
                    show_mastery(room, room.formulas(group.grade), student.id)
    with st.form("class", clear_on_submit=True), explained():
        name = st.text_input(say("A new class's name", "新班级的名称"))
        grade = st.selectbox(say("Its grade", "年级"), GRADES, GRADES.index(room.grade()), grade_name)
        if st.form_submit_button(say("Make the class", "创建班级"), type="primary"):
            store.classes.create(actor, name, grade)
            st.rerun()

with presets, explained():
    grade = st.selectbox(
        say("Grade to change", "要修改的年级"), GRADES, GRADES.index(room.grade()), grade_name, width=200
    )
    allowed = room.formulas(grade)
    chosen = st.multiselect(
        say("Practice uses only these formulas", "练习只会用到这些公式"),
        list(FORMULAS),
        allowed,
        lambda formula: FORMULAS[formula].label.say(page_language()),
        key=f"formulas-{grade}-{hash(tuple(allowed))}",
    )
    with st.container(horizontal=True):
        if st.button(say("Save", "保存"), type="primary", disabled=set(chosen) == set(allowed)):
            store.grades.override(actor, grade, chosen)
            st.rerun()
        if st.button(say("Back to the usual ones", "恢复默认")):
            store.grades.reset(actor, grade)
            st.rerun()

with problems:
    small(
        say(
            "Add problems from the Solve page. Your students practise them with fresh numbers.",
            "在“解题”页添加题目。学生练习时会换成新的数据。",
        )
    )
    for own in store.problems.mine(actor):
        with st.container(border=True):
            problem_text(own.problem)
            small(recipe(own.tree, own.problem.language))
            if st.button(say("Remove", "移除"), f"remove-{own.id}"):
                store.problems.remove(actor, own.id)
                st.rerun()
