import streamlit as st

from geotutor.service.compare_models import EXAMPLE, compare, entities, untrained_models
from pages.parts.annotator.compare_models import argument_title, entity_chart, model_title, show_attention, show_opinion
from pages.parts.common.text import page_language, say, small

state = st.session_state
state.setdefault("compare_text", state.get("compared_text", EXAMPLE))  # Streamlit forgets a box while away

st.title(say("Compare models", "模型对比"), anchor=False)
small(
    say(
        "See how the tutor and the models of two research papers read one problem. The papers' models read Chinese. "
        "They are often wrong, so don't take their answers on trust.",
        "看看辅导模型和两篇论文里的模型怎样理解同一道题。论文里的模型只读中文，而且经常做错，请不要轻信它们的答案。",
    )
)
with st.form("compare", border=False):
    text = st.text_area(say("A problem, best in Chinese", "输入一道中文题"), key="compare_text", height=100)
    is_asked = st.form_submit_button(say("Compare", "对比"), type="primary")
if is_asked or "comparison" not in state:
    state.compared_text = text
    with st.spinner(say("Asking each model…", "正在询问各个模型……")):
        state.comparison = compare(text)
comparison = state.comparison

trees, attending = st.container(), {o.model: o for o in comparison.opinions if o.attention and o.candidate}
chosen, highlighted = None, []
if attending:
    st.subheader(say("Where S2G looks", "S2G 在看哪些词"), anchor=False)
    names = sorted(attending, key=lambda name: not name.startswith("s2g-kg"))
    chosen = attending[st.selectbox(say("Model", "模型"), names, format_func=model_title) if names[1:] else names[0]]
    titles = {argument_title(chosen.candidate.tree, path): path for path in chosen.attention}
    path = titles[st.selectbox(say("Argument", "参数"), titles, index=min(1, len(titles) - 1))]
    highlighted.append(path)
    show_attention(chosen.attention[path])
    small(
        say("The share of its attention on each word, as it fills that argument.", "填这个参数时，每个词分到的注意力。")
    )
with trees:
    st.subheader(say("Each model's likeliest tree", "各个模型最看好的运算树"), anchor=False)
    across = 2 if len(comparison.opinions) in (2, 4) else 3
    for start in range(0, len(comparison.opinions), across):
        for column, opinion in zip(st.columns(across), comparison.opinions[start:], strict=False):
            with column:
                show_opinion(opinion, comparison.problem, highlighted if opinion is chosen else [])

st.subheader(say("KA-S2T's entity graph", "KA-S2T 的实体图"), anchor=False)
found = entities(comparison.problem, page_language())
if found.graph.categories:
    with st.container(key="entities"):
        st.graphviz_chart(entity_chart(found))
    small(
        say(
            "Words (green) are joined to the categories (purple) and kinds of phrase (blue) that they share. "
            "A dashed line joins a word to its repeat.",
            "词（绿色）连到它们共有的类别（紫色）和短语类别（蓝色）。虚线连接重复出现的词。",
        ),
        say("The categories are those that KA-S2T was trained with.", "类别是 KA-S2T 训练时用的那一套。")
        if found.is_trained
        else say("The categories come from geotutor's own small table.", "类别来自 geotutor 自带的小词表。"),
    )
else:
    small(say("No two words of this problem share a category.", "这道题里没有属于同一类别的词。"))

if missing := untrained_models():
    with st.expander(say("Add the other models", "添加其他模型")):
        small(
            say(
                "Each appears here once it is trained. On the server, run:",
                "训练好的模型会出现在这里。请在服务器上运行：",
            )
        )
        commands = (f"geotutor train --model {name} --data geometryqa --fold 0" for name in missing)
        st.code("\n".join(["geotutor data fetch", *commands]), language=None)
