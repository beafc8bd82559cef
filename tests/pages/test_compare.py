from playwright.sync_api import expect


def compare(page, text):
    page.get_by_label("A problem, best in Chinese").fill(text)
    page.get_by_role("button", name="Compare", exact=True).click()


def test_trees_attention_and_the_entity_graph(server, visit):
    page = visit(server, "compare", viewport={"width": 1280, "height": 2000})  # scrolling closes an open list
    expect(page.get_by_text("The papers' models read Chinese")).to_be_visible()
    attention, entities = page.locator(".attention"), page.locator(".st-key-entities")

    compare(page, "一个长方形的长是23厘米，宽是7厘米，它的面积是多少平方厘米？")
    expect(page.locator(".note.info", has_text="161")).to_have_count(2)
    expect(page.locator('g.node:has([stroke-width="4"])')).to_contain_text("23")
    expect(entities.locator("g.node", has_text="measurement")).not_to_have_count(0)
    expect(attention).to_contain_text("长方形")
    for_length = attention.inner_html()
    page.get_by_role("combobox", name="Argument").click()
    page.get_by_role("option", name="3. width").click()
    expect(page.locator('g.node:has([stroke-width="4"])')).to_contain_text("7")
    assert attention.inner_html() != for_length

    compare(page, "Ann has 4 red apples and 5 green apples. How many apples has she?")
    expect(page.get_by_text("This model can't read English.")).to_be_visible()
    expect(attention).to_have_count(0)
    expect(entities.locator("g.node", has_text="colour + apples")).not_to_have_count(0)

    compare(page, " ")
    expect(page.locator(".note.bad")).to_contain_text("Type a problem first")
