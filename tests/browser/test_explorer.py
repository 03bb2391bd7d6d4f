"""The page, in Chromium, against the real server, worker and Neo4j."""

import csv
import io
import re
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from tests.generated_papers import generated_papers, json_lines

MARKUP = "<img src=x onerror=alert(1)>"
ESCAPES = "=Zoë \"Wren' $node"
SVG = "{http://www.w3.org/2000/svg}"
NETWORK = "browser_papers"


def link(page, name, **options):
    return page.get_by_role("link", name=name, **options).first


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def saved(page, kind):
    page.locator("summary", has_text="Save").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name=f"as {kind}").click()
    return download.value.path().read_bytes()


def drawn(page):
    """The graph as a file, once it has come to rest."""
    expect(page.locator("canvas[data-drawn]")).to_be_visible()
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    return saved(page, "SVG")


def centre_of_leader(page):
    """Where the first leader's dot is, on the screen. It is drawn last."""
    paths = ElementTree.fromstring(drawn(page)).iter(f"{SVG}path")
    *_, dot = (path.get("d") for path in paths if re.fullmatch(r"M[^hQ]*a.*Z", path.get("d")))
    left, y, radius = map(float, re.findall(r"-?[\d.]+", dot)[:3])
    box = page.locator("canvas").bounding_box()
    return box["x"] + left + radius, box["y"] + y


@pytest.fixture(scope="module")
def garden(context, server):
    """Drops papers on the start page, and returns the address of the topic that MARKUP leads."""
    text = json_lines(generated_papers()).replace("garden head", MARKUP)
    text = text.replace('"garden member 0"', json_lines([ESCAPES]).strip())
    with context.new_page() as page:
        page.goto(server.root)
        expect(page.get_by_text("Drop files here")).to_be_visible()
        files = page.evaluate_handle(
            """text => {
                const files = new DataTransfer();
                files.items.add(new File([text], "Browser papers.jsonl"));
                return files;
            }""",
            text,
        )
        page.dispatch_event("main", "drop", {"dataTransfer": files})
        expect(page.get_by_label("Import report")).to_contain_text("Papers150")
        page.get_by_label("Topics").fill("3")
        button(page, "Analyse").click()
        link(page, f"Explore {NETWORK}").click()
        expect(page.locator("h1")).to_have_text(f"3 topics in {NETWORK}")
        link(page, f"Led by {MARKUP}").click()
        return page.url


def test_an_edge_list_is_asked_its_direction_and_then_analysed(page, server, save, audit):
    page.goto(server.root)
    page.get_by_label("Drop files here").set_input_files(save("a b\nc b\nb d\n", "browser.txt"))
    page.get_by_label("The first influences the second").check()
    expect(page.get_by_label("Import report")).to_contain_text("a may influence b")
    audit()
    button(page, "Analyse").click()
    link(page, "Explore browser").click()
    expect(page.get_by_text("All 3 influences, among 4 of 4 nodes")).to_be_visible()
    [only] = server.get("networks/browser/influencers", node="d").json()["influencers"]
    assert only["id"] == "b"


def test_a_bad_file_is_explained_and_a_job_can_be_cancelled(page, server, save):
    page.goto(server.root)
    page.get_by_label("Drop files here").set_input_files(save("", "nothing.csv"))
    expect(page.get_by_role("alert")).to_contain_text("nothing.csv")
    button(page, "Remove nothing.csv").click()

    edges = "citing,cited\n" + "".join(f"n{k},n{k // 2}\n" for k in range(1, 100_000))
    page.get_by_label("Drop files here").set_input_files(save(edges, "browser_long.csv"))
    button(page, "Analyse").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.locator("h1")).to_contain_text("cancelled")
    assert server.get("networks/browser_long/topics").status_code in (404, 409)


def test_papers_outlive_a_failed_analysis_and_their_authors_are_merged(page, server, audit):
    papers = [paper | {"references": []} for paper in generated_papers(12)]
    papers[0]["authors"] += ["Wren, Z.", "Lark, D."]
    papers[3]["authors"] += ["Zoë Wren", "Dusky Lark"]
    files = {"files": ("uncited.jsonl", json_lines(papers))}
    job = server.request("POST", "networks/uncited/jobs", files=files, data={"graph": "citation"})
    page.goto(f"{server.root}?job={job.json()['id']}")
    expect(page.get_by_text("The files are stored")).to_be_visible()
    link(page, "Go to uncited_citation").click()
    page.get_by_label("Influence through").select_option("coauthor")
    button(page, "Analyse it now").click()
    expect(link(page, "Explore uncited")).to_be_visible()

    job = server.post("networks/uncited/jobs", keep_top=2, seniority=False)
    page.goto(f"{server.root}?job={job.json()['id']}")
    link(page, "Explore uncited").click()
    link(page, "Duplicates").click()
    for name, answer in ("Wren", "Same"), ("Lark", "Different"):
        button(page.get_by_role("row", name=name), answer).click()
    audit()
    button(page, "Apply 2 marks and analyse again").click()
    link(page, "Explore uncited").click()
    [job] = server.get("jobs", network="uncited", limit=1).json()["jobs"]
    assert job["command"].endswith("--keep-top 2 --no-seniority")
    assert server.get("networks/uncited/duplicates").json()["total"] == 0
    for name, people in ("Wren", 1), ("Lark", 2):
        assert len(server.get("networks/uncited/nodes", q=name).json()["nodes"]) == people

    page.once("dialog", lambda question: question.accept())
    button(page, "Remove uncited").click()
    expect(page.locator("h1")).to_have_text("uncited was removed")
    assert server.get("networks/uncited/topics").status_code == 404


def test_topic_to_person_to_evidence_and_back(page, garden, audit):
    page.goto(garden)
    picture = drawn(page)
    audit()
    page.mouse.click(*centre_of_leader(page))
    expect(page.get_by_label("Chosen").locator("h2")).to_have_text(MARKUP)
    link(page, "Open page").click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    written = sum("garden head" in paper["authors"] for paper in generated_papers())
    expect(page.locator(".lead")).to_contain_text(f"{written} papers in all")
    audit()

    link(page, re.compile("Influences garden member 1.*evidence")).press("Enter")
    papers = page.get_by_role("dialog").locator("tbody tr")
    pair = {"garden head", "garden member 1"}
    joint = sum(pair <= set(paper["authors"]) for paper in generated_papers())
    expect(papers).to_have_count(joint)
    page.reload()
    expect(papers).to_have_count(joint)
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    audit()

    for _ in range(3):
        page.go_back()
    assert page.url == garden
    assert drawn(page) == picture


def test_the_graph_is_dragged_zoomed_thinned_and_expanded(page, garden):
    page.goto(f"{garden}&arrows=25")
    x, y = centre_of_leader(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y - 40, steps=2)
    page.mouse.up()
    assert centre_of_leader(page) == pytest.approx((x + 60, y - 40), abs=1.5)
    assert "chosen" not in page.url
    page.locator("canvas").press("ArrowLeft")
    assert centre_of_leader(page)[0] == pytest.approx(x + 120, abs=1.5)
    before = drawn(page)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -200)
    assert drawn(page) != before

    shown = page.locator(".shown")
    expect(shown).to_contain_text("The strongest 25 of")
    page.get_by_role("table", name="Leaders").get_by_role("link").last.click()
    expect(shown).to_contain_text(re.compile(r"Showing (2[6-9]|3\d) of"))
    link(page, "Back to the backbone").click()
    page.get_by_role("slider", name="Strength").fill("10")
    button(page, "Table").click()
    strong = [float(row["mu"]) for row in csv.DictReader(io.StringIO(saved(page, "CSV").decode()))]
    assert len(strong) < 25
    assert min(strong) >= 0.5

    with page.expect_response(re.compile(r"graph\?.*years=2010-2014")) as period:
        page.get_by_label("First year").select_option("2010")
    expect(shown).to_contain_text(f"of {period.value.json()['total_arcs']} influences")


def test_pictures_and_tables_are_saved(page, server, garden):
    page.goto(garden)
    assert MARKUP in " ".join(ElementTree.fromstring(drawn(page)).itertext())
    pixels = imread(io.BytesIO(saved(page, "PNG")))
    assert pixels.shape[1] == 3 * page.locator("canvas").bounding_box()["width"]
    assert 0.005 < (pixels[..., 0] < 0.9).mean() < 0.5

    rows = list(csv.DictReader(io.StringIO(saved(page, "CSV").decode("utf-8-sig"))))
    topic = re.search(r"topic=(\d+)", garden)[1]
    arcs = server.get(f"networks/{NETWORK}/topics/{topic}/graph", limit=200).json()["arcs"]
    assert [float(row["mu"]) for row in rows] == [arc["mu"] for arc in arcs]
    assert f"'{ESCAPES}" in {row["Follower"] for row in rows}

    link(page, "Topics", exact=True).click()
    page.get_by_text("Every influence").click()
    with page.expect_download() as download:
        link(page, "CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith("influencer,follower,topic,mu")


def test_a_large_graph_is_painted_by_a_worker(page, server, garden):
    query = f"MATCH path = (:{NETWORK}_Person)-[:WROTE|COAUTHOR]->() RETURN path"
    page.goto(f"{server.root}?network={NETWORK}&view=cypher#cypher={query}")
    expect(page.get_by_text("Nothing has run yet")).to_be_visible()  # It came by a link.
    page.get_by_label("Query").fill(query.replace(" RETURN", "<-[*0..1]-() RETURN DISTINCT"))
    page.keyboard.press("Control+Enter")
    expect(page.locator("canvas[data-drawn]")).to_be_visible()
    assert sum(map(int, page.locator("canvas").get_attribute("data-drawn").split())) > 700
    pixels = imread(io.BytesIO(page.locator("canvas").screenshot()))
    assert (pixels[..., 2] - pixels[..., 0] > 0.15).mean() > 0.002


def test_search_query_and_console_on_a_dark_phone(page, garden, audit):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(garden)
    expect(page.locator("h1")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("lihgthouse")
    expect(page.get_by_role("option", name="topic")).to_be_visible()
    page.get_by_role("combobox", name="Search").fill("zoe wren")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(ESCAPES)
    expect(page.get_by_role("table", name="Influenced by")).to_contain_text(MARKUP)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    audit()

    button(page, "Query").click()
    link(page, "Run in the console").click()
    expect(page.get_by_role("table", name="Result")).to_contain_text(f"{MARKUP}{ESCAPES}")
    audit()


def test_a_person_over_time_across_topics_and_among_peers(page, garden, audit):
    page.goto(f"{garden}&node=garden member 1&view=timeline")
    link(page, re.compile("2005–2009, μ.*evidence")).press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("2005–2009")
    page.keyboard.press("Escape")
    link(page, "Compare topics").click()
    expect(page.get_by_text("Takes no part in this topic")).to_be_visible()
    audit()
    link(page, "Peers").click()
    expect(page.get_by_role("table", name="Similar interests")).to_contain_text("garden member")


def test_experts_reviewers_and_paths(page, garden, audit):
    page.goto(garden)
    link(page, "Experts").click()
    page.get_by_label("Subject").fill("ferry anchor")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr").first).to_contain_text("harbour head")

    link(page, "Reviewers").click()
    page.get_by_label("Title").fill("ferry anchor")
    page.get_by_label("Authors, one").fill("harbour head\nNobody Atall")
    button(page, "Suggest reviewers").click()
    expect(page.get_by_role("table", name="Left out")).to_contain_text("harbour head")
    expect(page.locator(".caution")).to_contain_text("Nobody Atall")
    audit()

    link(page, "Paths").click()
    for label, name in ("From", "kitchen member 1"), ("To", "kitchen member 2"):
        page.get_by_role("combobox", name=label, exact=True).fill(name)
        page.get_by_role("option", name=re.compile(rf"{name} ?\d+ papers")).click()
    expect(link(page, "kitchen head influences kitchen member 2")).to_be_attached()
    audit()


def test_a_topic_is_renamed_in_place(page, server, garden, audit):
    page.goto(f"{server.root}?network={NETWORK}")
    page.get_by_role("button", name="Rename").first.click()
    page.keyboard.type(f"{MARKUP}\n")
    expect(link(page, f"{MARKUP}. Led by")).to_be_visible()
    audit()
    assert server.get(f"networks/{NETWORK}/topics").json()["topics"][0]["label"] == MARKUP


def test_a_visitor_under_a_prefix_explores_but_changes_nothing(browser, server, garden):
    with browser.new_context() as context:
        page = context.new_page()
        prefix = f"{server.root}some/prefix/"

        def proxy(route):
            assert route.request.url.startswith(prefix)
            route.continue_(url=route.request.url.replace(prefix, server.root))

        context.route("**/*", proxy)
        page.goto(prefix)
        expect(page.get_by_text("adding data needs the server's token")).to_be_visible()
        link(page, NETWORK).click()
        link(page, "Led by").click()
        expect(page.locator("canvas[data-drawn]")).to_be_visible()
        expect(page.get_by_role("button", name="Rename")).to_be_disabled()
        link(page, "Cypher").click()
        expect(page.get_by_text("The console needs the token")).to_be_visible()

        page.goto(f"{prefix}?network={NETWORK}&node=harbour+haed")
        link(page, "harbour head").click()
        expect(page.locator("h1")).to_have_text("harbour head")


def test_rows_of_other_years_cannot_be_saved_while_a_period_is_awaited(page, garden):
    page.goto(f"{garden}&node=garden+member+1")
    expect(page.get_by_label("Last year")).to_be_visible()
    held = []
    page.route("**/influencers?*years=*", lambda route: held.append(route))
    page.get_by_label("Last year").select_option("2010")
    expect(page.get_by_text("Working out the influences of")).to_be_visible()
    page.locator("summary", has_text="Save").first.click()
    expect(button(page, "Table as CSV")).to_be_disabled()
    page.unroute("**/influencers?*years=*")
    expect(button(page, "Table as CSV")).to_be_enabled()


def test_a_pasted_token_opens_the_view_that_was_wanted(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{server.root}?job=999999#title=kept")
        page.get_by_label("Token").fill(server.link)
        button(page, "Open").click()
        expect(page.get_by_text("There is no job 999999")).to_be_visible()
        assert page.url == f"{server.root}?job=999999#title=kept"
