from geotutor.annotator.exchange import exported, imported
from geotutor.annotator.sitting import Sitting
from geotutor.store.review.ordering import Filter
from geotutor.student.gallery import GALLERY
from geotutor.student.posed_figure import PosedFigure
from geotutor.student.relabelling import relabelled

AREA = "Find the area."
MISREAD = GALLERY["l_shape"].filled(["4 cm", "", "", "3 cm", "10 cm", "8 cm"])


def area(diagram):
    return PosedFigure(diagram).solved(AREA).answers[0].value


def test_a_mended_figure_answers_that_figure_and_no_other(store, teacher):
    solution, sitting = PosedFigure(MISREAD).solved(AREA), Sitting(store, teacher)
    store.queue.flag(teacher, solution.problem, solution.tree, "disputed", expected="56", picture=b"her picture")
    editor = sitting.in_hand(Filter())
    assert editor.pictures == [b"her picture"] and editor.objection
    editor.redraw(relabelled(MISREAD, MISREAD.labels[2], ""))
    assert str(editor.annotation().tree) == "none.missing" and not editor.readings()
    editor.redraw(relabelled(MISREAD, MISREAD.labels[2], "12 cm"))
    assert not editor.objection and editor.readings() == [editor.annotation()]
    sitting.save(editor)
    assert (area(MISREAD), area(relabelled(MISREAD, MISREAD.labels[0], "5 cm"))) == (56, 55)
    [record] = imported(exported(store.corrections.archive.records(teacher)))
    assert record.history[0].annotation == editor.annotation()
    sitting.undo()
    assert area(MISREAD) == 50


def test_a_picture_that_is_taken_back_leaves_the_queue(store, teacher):
    solution = PosedFigure(MISREAD).solved(AREA)
    store.queue.flag(teacher, solution.problem, solution.tree, "flagged")
    store.queue.flag(teacher, solution.problem, solution.tree, "disputed", expected="56", picture=b"her picture")
    store.queue.take_back(teacher, solution.problem, "56")
    [item] = store.queue.items(teacher)
    assert store.queue.pictures(teacher, item.id) == []
