"""The page, in Chromium."""

import re

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def rows(page, title):
    return page.get_by_role("region", name=title, exact=True).get_by_role("listitem")


def dot(page, node):
    return page.locator(f'circle[data-id="{node}"]')


def test_topic_to_graph_to_person_and_back(page, server):
    page.goto(f"{server.link}&network=example&topic=1")
    expect(page.locator("h1")).to_have_text("databases")
    assert "token" not in page.url

    page.get_by_role("link", name="graph mining").click()
    expect(page.locator(".layer-arrows path")).to_have_count(4)
    expect(rows(page, "Leaders").first).to_contain_text("Zoë Wren")

    dot(page, 2).click()
    scores = [re.compile("Zoë Wren.*0.529"), re.compile("Slate Plover.*0.471")]
    expect(rows(page, "Influenced by")).to_have_text(scores)
    expect(page.locator("path.influencers")).to_have_count(2)
    expect(page.get_by_text("Nobody links to Coral Finch")).to_be_visible()
    drawn = page.locator("svg").inner_html()

    page.reload()
    expect(rows(page, "Influenced by")).to_have_text(scores)
    expect(dot(page, 2)).to_have_class("chosen")
    assert dot(page, 2).get_attribute("cx") in drawn

    page.go_back()
    expect(rows(page, "Leaders").first).to_contain_text("Zoë Wren")
    page.go_back()
    expect(page.locator("h1")).to_have_text("databases")


def test_search_by_keyboard_on_a_phone(page, server):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{server.link}&network=example")
    page.get_by_role("combobox", name="Find a person").fill("zoe")
    expect(page.get_by_role("option", name="Zoë Wren")).to_be_visible()
    page.keyboard.press("Enter")
    expect(rows(page, "Influenced by")).to_have_text([re.compile("Amber Heron.*only candidate")])
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_drag_moves_a_person_and_the_wheel_zooms(page, server):
    page.goto(f"{server.link}&network=example")
    dot(page, 2).drag_to(page.locator("svg"), target_position={"x": 50, "y": 60})
    assert abs(float(dot(page, 2).get_attribute("cx")) - 50) < 2
    assert "node=" not in page.url
    before = dot(page, 1).get_attribute("cx")
    page.mouse.wheel(0, 200)
    expect(dot(page, 1)).not_to_have_attribute("cx", before)


def test_markup_stays_text_and_stale_results_say_so(page, server, tap, save):
    edges = f"follower,influencer\na/b?c,{MARKUP}\n" + "".join(f"f{n},i{n}\n" for n in range(40))
    tap("analyze", save(edges, "edges.csv"), "-n", "browser_markup")
    tap("import", save("follower,influencer\nx,y\n", "more.csv"), "-n", "browser_markup")
    page.goto(f"{server.link}&network=browser_markup&arrows=25&node=a%2Fb%3Fc")
    expect(page.get_by_text("has changed since these results")).to_be_visible()
    expect(page.get_by_text("25 of 41 influences")).to_be_visible()

    rows(page, "Influenced by").get_by_text(MARKUP).click()
    expect(page.locator(".person h2")).to_have_text(MARKUP)
    expect(page.locator("text.chosen")).to_have_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)

    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".layer-arrows path")).to_have_count(41)


def test_a_visitor_is_asked_for_the_token_and_offered_near_names(page, server):
    page.goto(server.root)
    page.get_by_label("Token").fill(server.token)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Network")).to_be_visible()

    page.goto(f"{server.root}?network=example&node=Dusky+Lark")
    page.get_by_role("link", name="Dusky Lark 5").click()
    expect(page.get_by_text("links to nobody")).to_be_visible()
    # The browser logs the 401 and the 400s by itself.
    page.errors[:] = [error for error in page.errors if not re.search("status of 40[01]", error)]
