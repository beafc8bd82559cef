import pytest

from solver.reading.cues import needs_picture, sentences_in


@pytest.mark.parametrize(
    "sentences",
    [
        ["It is 3 in. long.", "Find the cost at Rs. 5 per sq. cm."],
        ["the side is 2.5 cm.", "find the area"],
        ["The side is [?] cm.", "A = ? cm²"],
        ["Round to 1 d.p.", "(2 marks)"],
    ],
)
def test_sentences(sentences):
    assert sentences_in(" ".join(sentences)) == sentences


def test_chinese_sentences():
    assert sentences_in("长3．5米。面积是多少？（π取3）") == ["长3．5米。", "面积是多少？", "（π取3）"]


@pytest.mark.parametrize(
    "text, is_needed",
    [
        ("Find x in the diagram.", True),
        ("In Fig. 3, AB = 5.", True),
        ("Find the area of the triangle below.", True),
        ("如图，求阴影部分的面积。", True),
        ("A picture is 3 m above the floor. Find the area of the figure that it makes.", False),
        ("A road is shown as 12 cm on a map.", False),
        ("Draw a diagram, and find the height.", False),
        ("A triangle is shown on a grid.", True),
        ("在地图上量得两地相距3厘米。", False),
    ],
)
def test_needs_picture(text, is_needed):
    assert needs_picture(text) == is_needed
