import json
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageDraw, ImageFont

from geotutor.service import service
from geotutor.service.opinion_setup import allow_pictures, allow_students, opinion_setup, turn_on
from geotutor.store import Forbidden
from geotutor.student.classroom import Classroom
from geotutor.student.enquiry import ask, reopen
from geotutor.student.posed_figure import PosedFigure, with_its_figure
from solver.consulting.endpoint import FAULTS, Endpoint
from tests.geotutor.service.test_second_opinion import SHELLS, TREE
from tests.solver.consulting.test_drawings import MISREAD, QUESTION, TRIANGLE, reply_with
from tests.stand_in import saying, serving


def photo(has_figure=True):
    """The triangle, with a word that the tutor can't place, and a note of its camera's."""
    image, file, exif = Image.new("RGB", (520, 400), "white"), BytesIO(), Image.Exif()
    draw, exif[0x010E] = ImageDraw.Draw(image), "taken at home"
    if has_figure:
        draw.line([(120, 300), (440, 300), (120, 60), (120, 300)], "black", 3)
        draw.line([(120, 278), (142, 278), (142, 300)], "black", 2)
    for spot, text in {(245, 315): "8 cm", (40, 165): "6 cm", (380, 40): "Sketch"}.items():
        draw.text(spot, text, "black", ImageFont.load_default(26))
    image.save(file, "PNG", exif=exif)
    return file.getvalue()


@pytest.fixture
def server(store, teacher, monkeypatch, request):
    monkeypatch.setenv("GEOTUTOR_LLM_SECONDS", "300")
    with serving() as server:
        server.replies = [reply_with(TRIANGLE)]
        turn_on(store, teacher, Endpoint(server.url, request.node.name))
        yield server


def test_a_picture_goes_only_with_leave_and_a_students_needs_both(store, teacher, school, server):
    mei, room = school.join("Mei"), Classroom(store, teacher)
    assert (room.solve(QUESTION, [photo()]).status, server.requests) == ("unsure", [])
    with pytest.raises(Forbidden):
        allow_pictures(store, mei.actor, True)
    allow_pictures(store, teacher, True)
    room.solve(QUESTION, [photo(has_figure=False)])
    assert (mei.solve(QUESTION, [photo()]).status, server.requests) == ("unsure", [])
    allow_students(store, teacher, True)
    assert mei.solve(QUESTION, [photo()]).status == "solved"
    [image, words] = server.requests[0]["messages"][1]["content"]
    assert b"taken at home" not in b64decode(image["image_url"]["url"].split(",")[1]) and "cm" not in words["text"]
    turn_on(store, teacher, Endpoint(server.url, "another"))
    assert not opinion_setup(store).is_for_pictures


def test_a_number_that_is_not_printed_gets_one_retry_and_the_diagram_is_kept(store, teacher, server):
    allow_pictures(store, teacher, True)
    server.replies = [reply_with(MISREAD), reply_with(TRIANGLE)]
    room = Classroom(store, teacher)
    enquiry = ask(room, QUESTION, PosedFigure(None, photo()))
    solution, imported = enquiry.solution, with_its_figure(service().solve(QUESTION), [photo()], may_send=True)
    assert (solution.status, solution.source, solution.answers[0].value) == ("solved", "language_model", 24)
    assert reopen(room, enquiry.number).solution.status == imported.status == "solved"
    [_, retry] = server.requests
    assert "9 is not in the picture" in retry["messages"][-1]["content"]


@pytest.mark.parametrize("reply, code", [(500, "blind"), ("It is 24!", "nonsense")])
def test_a_model_that_cannot_see_leaves_the_offline_result_and_still_reads_words(store, teacher, server, reply, code):
    allow_pictures(store, teacher, True)
    server.replies = [lambda body: reply if "image_url" in json.dumps(body) else saying(TREE)]
    room, offline = Classroom(store, teacher), service().solve(QUESTION, [photo()])
    for _ in range(2):
        solution = room.solve(QUESTION, [photo()])
        assert (solution.status, solution.problem, solution.tree) == (offline.status, offline.problem, offline.tree)
        assert solution.reason.words.en == f"{offline.reason.words.en} {FAULTS[code].en}"
    assert len(server.requests) == 2 and room.solve(SHELLS).source == "language_model"
