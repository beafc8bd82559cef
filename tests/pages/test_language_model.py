from playwright.sync_api import expect

from geotutor.service.second_opinion import rows_of_test
from tests.geotutor.service.test_second_opinion import KEY, SHELLS, TREE
from tests.stand_in import problem_in, saying, serving


def test_a_teacher_sets_it_up_tests_it_and_gets_its_reading(start_server, visit):
    trees = {row.text: row.tree for row in rows_of_test()} | {SHELLS: TREE}
    server = start_server()
    with serving() as model:
        model.replies = [lambda body: saying(trees[problem_in(body)])]
        page = visit(server, "language_model")
        expect(page.get_by_text("Nothing is sent anywhere.")).to_be_visible()
        page.get_by_label("Address (OpenAI-compatible)").fill(model.url)
        page.get_by_label("The model's name").fill("stand-in")
        page.get_by_label("Key, if the server needs one").fill(KEY)
        page.get_by_role("button", name="Save and turn on").click()
        expect(page.get_by_text(f"Problems go to stand-in at {model.url}")).to_be_visible()
        expect(page.get_by_label("Key, if the server needs one")).to_have_value("")
        page.get_by_role("button", name="Test").click()
        expect(page.get_by_text("20 of 20 were right.")).to_be_visible()
        page.reload()
        expect(page.get_by_text("It passed")).to_be_visible()
        expect(page.get_by_text("Problems that students type are not sent.")).to_be_visible()
        page.get_by_role("button", name="Send pictures too").dblclick()
        expect(page.get_by_text("Pictures of figures are sent too.")).to_be_visible()
        assert KEY not in page.content() + server.output

        page = visit(server)
        page.locator("textarea").first.fill(SHELLS)
        page.get_by_role("button", name="Show me").click()
        expect(page.get_by_text("Your school's language model read this")).to_be_visible()
