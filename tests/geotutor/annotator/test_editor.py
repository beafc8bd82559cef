from contextlib import closing

import pytest

from geotutor.annotator.editor import Editor
from geotutor.corrections.annotation import annotation_from
from geotutor.corrections.history import ModelReading
from geotutor.corrections.mends import with_number
from geotutor.store import Store
from geotutor.store.review.loaded_files import LoadedItem
from solver.deciding.candidates import Beam, try_tree
from solver.errors import InputError, TreeSyntaxError
from solver.reading.reader import read_problem

RUG = read_problem("A rug is 4 m by 3 m. How much tape goes round it?")
AREA, AROUND, SUM = (
    annotation_from(RUG, line).tree
    for line in ("rectangle_area({4}, {3})", "rectangle_perimeter({4}, {3})", "{4} + {3}")
)


@pytest.fixture
def opened(tmp_path):
    """Opens the rug anew, as after leaving the page. The model predicts the sum."""
    with closing(Store(f"sqlite:///{tmp_path}/school.db")) as store:
        you, prediction = store.accounts.local_actor(), ModelReading(SUM, "v1")
        beam = Beam(RUG, [try_tree(SUM, RUG, 0.6), try_tree(AROUND, RUG, 0.3)])

        def open_rug(file_tree=None, key=None):
            store.queue.files.load(you, "a.csv", [LoadedItem(RUG, file_tree, key, prediction, 0.6)])
            return Editor(store, you, 1, prediction, beam)

        yield open_rug


@pytest.mark.parametrize("file_tree, shown, origin", [(None, SUM, "model"), (AROUND, AROUND, "file")])
def test_it_opens_on_the_files_tree_or_else_the_models_and_says_which(opened, file_tree, shown, origin):
    editor = opened(file_tree)
    assert (editor.annotation().tree, editor.origin) == (shown, origin)
    assert [reading.tree for reading in editor.readings()] == [SUM, AROUND]


def test_a_tree_that_contradicts_the_key_is_saved_only_on_purpose(opened):
    editor = opened(key="14 m")
    with pytest.raises(InputError, match="answer key"):
        editor.save()
    assert opened().history == []
    assert editor.save(anyway=True) == "approved"


def test_undo_and_redo_cover_clicks_typing_and_mending(opened):
    editor = opened()
    editor.edit(AREA)
    editor.mend(with_number(RUG, 1, "30 cm"))
    editor.write("{4} +")
    lines = [editor.draft.line]
    while editor.can_undo:
        editor.undo()
        lines.append(editor.draft.line)
    assert lines == ["{4} +", "rectangle_area({4}[m], {30}[cm])", str(AREA), str(SUM)]
    assert opened().origin == "model"
    editor.redo()
    assert editor.annotation() == annotation_from(RUG, str(AREA))
    editor.edit(AROUND)
    assert not editor.can_redo


def test_a_draft_that_does_not_parse_survives_and_is_not_saved(opened):
    opened().write("rectangle_perimeter({4}, ?)")
    editor = opened()
    with pytest.raises(TreeSyntaxError) as caught:
        editor.annotation()
    assert (editor.draft.line[caught.value.position], editor.last_annotation().tree) == ("?", SUM)
    with pytest.raises(InputError, match="can't be saved"):
        editor.save()
    editor.write("rectangle_perimeter({4}, {3})")
    assert editor.save() == "approved"
    assert (opened().annotation().tree, opened().origin) == (AROUND, "in_force")
