"""The proof book in Chromium, opened from its files on a screen as narrow as a phone's.

Without Chromium on the PATH these tests skip, unless PACSPEC_REQUIRE_BROWSER is set. Those that
visit every page also visit the book in the folder that PACSPEC_BOOK names, if it is set.
"""

import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from book_pages import assert_links_lead_somewhere, read_pages

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
OURS = "conjunctions-pac or conjunctions-size or erratum-size-d or halfspaces-consistent"

CLAIMS = '''
from pacproofs import checked, lemma, proved, require
from pacproofs.framework.lemmas import together
from pacspec.logic import prove
from pacspec.logic.vocabulary import a

LONG = "unbroken" * 12

@lemma
def the_ladder_has_a_rung_whose_name_is_far_too_long_for_one_line_of_a_phone(k):
    """A wombat of δ steps is past its start."""
    below = [rung(k - 1)] if k else []
    return prove(a + k + 1 > a, *below, side(k))

rung = the_ladder_has_a_rung_whose_name_is_far_too_long_for_one_line_of_a_phone

@lemma
def side(k):
    """Adding keeps the order."""
    return prove(a + k >= a + k - 1)

@lemma
def foot():
    """Each number is itself."""
    return prove(a == a)

@proved("ladder", needs={"broken": "The <b>top</b> rung.", "absent": "The wall."})
def ladder():
    """A ladder of forty rungs."""
    return together(rung(40), foot())

@checked("broken", "sampled", source=LONG)
def broken():
    """The top rung holds."""
    require(False, LONG)

@proved("false")
def false():
    """Every number is positive."""
    return prove(a > 0)
'''

# What is wrong with the open page's layout once every fold outside a graph is open.
FAULTS = """() => {
  const faults = [], width = document.documentElement.clientWidth;
  for (const fold of document.querySelectorAll("details:not([name])")) fold.open = true;
  if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
  for (const graph of document.querySelectorAll(".graph")) {
    let bottom = 0;
    for (const part of graph.querySelectorAll("summary, .down")) {
      const box = part.getBoundingClientRect(), isName = part.tagName === "SUMMARY";
      const overflows = part.scrollWidth > part.clientWidth + 1;
      if (box.left < 0 || box.right > width || !box.height || overflows)
        faults.push(`cut off: ${part.outerHTML}`);
      if (isName && (box.width < 120 || box.height < 24 || box.top + scrollY < bottom - 1))
        faults.push(`too small to tap, or under another: ${part.textContent}`);
      if (isName) bottom = box.bottom + scrollY;
    }
  }
  for (const formula of document.querySelectorAll("math"))
    if (!formula.getBoundingClientRect().width || formula.querySelector("merror"))
      faults.push(`not laid out: ${formula.textContent}`);
  return faults;
}"""


@pytest.fixture(scope="module")
def browser():
    stop = pytest.fail if os.environ.get("PACSPEC_REQUIRE_BROWSER") else pytest.skip
    names = "chromium", "chromium-browser", "google-chrome"
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop("no Chromium is on the PATH")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        stop('Playwright is not installed: pip install ".[dev]"')
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        with playwright.chromium.launch(executable_path=program, args=flags) as chromium:
            yield chromium


@pytest.fixture(scope="module")
def book(browser, tmp_path_factory):
    """Some claims of ours and a user's, two of which fail."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "test_vc_ladders.py").write_text(CLAIMS, "utf-8")
    chosen = f"test_vc_ladders or ({OURS}) and not slides and not monotone and not mq"
    options = "test_vc_ladders.py", "--pyargs", "pacproofs", "-k", chosen, "--book", "the book"
    command = [sys.executable, "-m", "pytest", "-q", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert "2 failed, 5 passed" in done.stdout, done.stdout
    return folder / "the book"


@pytest.fixture(params=["sample", *(["whole"] if os.environ.get("PACSPEC_BOOK") else [])])
def any_book(request):
    if request.param == "sample":
        return request.getfixturevalue("book")
    return Path(os.environ["PACSPEC_BOOK"]).absolute()


@contextlib.contextmanager
def reading(browser, **options):
    """A tab in which no page may report an error, or ask for anything but a file."""
    with browser.new_context(offline=True, **options) as context:
        page, faults = context.new_page(), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("request", lambda each: each.url.startswith("file:") or faults.append(each.url))
        yield page
    assert faults == []


@pytest.fixture
def phone(browser):
    with reading(browser, **PHONE) as page:
        yield page


def visit(page, book, name):
    page.goto((book / name).as_uri())


def test_every_link_and_anchor_resolves(any_book):
    pages = read_pages(any_book)
    assert "claim-conjunctions-pac.html" in pages
    assert_links_lead_somewhere(pages)


def test_every_page_fits_a_phone(phone, any_book):
    faults, graphs = {}, 0
    for path in any_book.glob("*.html"):
        phone.goto(path.as_uri())
        faults[path.name] = phone.evaluate(FAULTS)
        graphs += phone.locator(".graph").count()
    assert graphs >= 2
    assert {name: each for name, each in faults.items() if each} == {}


def test_the_check_of_a_layout_can_fail(phone, book):
    visit(phone, book, "claim-ladder.html")
    phone.add_style_tag(content=".graph { --lane: 16px; }")
    assert any(each.startswith("cut off") for each in phone.evaluate(FAULTS))


def test_mathml_is_laid_out(phone, book):
    visit(phone, book, "claim-conjunctions-pac.html")
    phone.evaluate(FAULTS)
    fraction = phone.locator("math mfrac").first
    above, below = (fraction.locator("> *").nth(place).bounding_box() for place in (0, 1))
    assert above["y"] + above["height"] <= below["y"]
    assert "Pr" in "".join(phone.locator("math").all_text_contents())


def picked_out(page):
    """The names of the nodes whose lines stand out."""
    return page.locator(".node").evaluate_all(
        """nodes => nodes.filter(node => [...node.querySelectorAll("i")].some(line => {
          const style = getComputedStyle(line);
          return style.display !== "none" && style.opacity === "1"
            && parseFloat(style.borderLeftWidth) > 2;
        })).map(node => node.querySelector("summary").textContent)"""
    )


def open_graph(page, book):
    visit(page, book, "claim-ladder.html")
    for fold in page.locator("details:has(.graph):not([open]) > summary").all():
        fold.tap()
    return page.locator(".graph summary")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_tap_picks_out_a_node_and_leads_to_its_lemma(browser, book, scripts):
    with reading(browser, **PHONE, is_mobile=True, java_script_enabled=scripts) as page:
        names = open_graph(page, book)
        assert picked_out(page) == []
        for name in (names.filter(has_text="foot"), names.filter(has_text="ladder has").first):
            name.tap()
            assert picked_out(page) == [name.text_content()]
        assert "A wombat" in page.locator(".graph [open]").inner_text()
        assert page.locator(".graph [open] ~ .down").first.evaluate(
            "line => getComputedStyle(line).opacity === '1'"
        )
        page.locator(".graph [open] a").first.tap()
        assert "A wombat" in page.locator(":target").inner_text()


def test_the_keyboard_picks_out_a_node_and_leads_to_its_lemma(phone, book):
    names = open_graph(phone, book)
    names.first.focus()
    for key in ("Tab", "Enter"):
        phone.keyboard.press(key)
    assert picked_out(phone) == [names.nth(1).text_content()]
    for key in ("Tab", "Enter"):
        phone.keyboard.press(key)
    assert "Each number is itself" in phone.locator(":target").inner_text()


def test_each_line_of_a_graph_joins_two_nodes(phone, book):
    open_graph(phone, book).nth(2).tap()
    ends, dots = phone.evaluate(
        """() => [".down", ".node > details"].map(parts => [...document.querySelectorAll(parts)]
          .map(part => part.getBoundingClientRect()).flatMap(box => parts === ".down"
            ? [[box.left, box.top], [box.right, box.bottom]] : [[box.left + 4, box.top + 14]]))"""
    )
    assert len(ends) > 100
    for x, y in ends:
        assert any(abs(x - across) <= 2 and abs(y - down) <= 2 for across, down in dots)


@pytest.mark.parametrize(
    ("words", "page", "text"),
    [
        ("Theorem 4", "claim-conjunctions-pac.html", "Elimination"),
        ("LADDERS forty", "claim-ladder.html", "forty rungs"),
        ("top rung", "claim-broken.html", "Not established"),
        ("delta womb", "lemmas.html", "A wombat"),
        ("exp-of-sum", "axioms.html", "exp"),
        ("is_distribution", "definitions.html", "distribution"),
    ],
)
def test_the_search_leads_to_what_was_asked_for(phone, book, words, page, text):
    visit(phone, book, "index.html")
    phone.get_by_role("link", name="Search").tap()
    phone.get_by_role("searchbox").fill(words)
    found = phone.locator("#results li").count()
    for _ in range(2):
        phone.keyboard.press("Enter")
    phone.wait_for_url(f"**/{page}*")
    assert text in phone.locator(":target" if "#" in phone.url else "main").inner_text()
    phone.go_back()
    assert phone.get_by_role("searchbox").input_value() == words
    assert phone.locator("#results li").count() == found


@pytest.mark.parametrize("words", ["quokka", "<img src=x onerror=alert(1)>", "ladder (.*[ \\ zz"])
def test_a_search_that_finds_nothing_says_so(phone, book, words):
    visit(phone, book, "book-search.html")
    phone.get_by_role("searchbox").fill(words)
    assert phone.locator("#results li").count() == 0
    assert "No entry" in phone.get_by_role("status").inner_text()


def test_without_scripts_the_search_page_lists_everything(browser, book):
    with reading(browser, **PHONE, java_script_enabled=False) as page:
        visit(page, book, "book-search.html")
        assert not page.get_by_role("searchbox").is_visible()
        text = page.locator("main").inner_text()
        assert all(each in text for each in ("forty rungs", "A wombat", "definition", "axiom"))


def test_a_reader_gets_from_the_count_of_failures_to_what_they_undermine(phone, book):
    visit(phone, book, "index.html")
    assert phone.get_by_role("heading", name="VC ladders").is_visible()
    phone.get_by_role("table").get_by_role("link", name="2 failed").tap()
    assert phone.locator(":target").inner_text() == "Failed"
    phone.get_by_text("Needed by: ladder").get_by_role("link").tap()
    needs = " ".join(phone.locator("#needs").inner_text().split())
    assert "broken failed The <b>top</b> rung. absent not checked in this run The wall." in needs
    phone.locator("#needs").get_by_role("link", name="broken").tap()
    assert "Not established" in phone.locator(".failure").inner_text()
