"""Reading the pages of a proof book without a browser."""

import html
import re
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.links, self.badges = set(), [], [], []
        self.source = path.read_text("utf-8")
        self.text = text_of(self.source.partition("</style>")[2])
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        for name, value in attributes:
            if name == "id":
                self.ids.append(value)
            elif name in ("href", "src"):
                self.links.append(value)
            elif name == "class" and value.startswith("badge "):
                self.badges.append(value.removeprefix("badge "))


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def read_pages(folder):
    return {path.name: Page(path) for path in folder.glob("*.html")}


def assert_links_lead_somewhere(pages):
    ids = {name: set(page.ids) for name, page in pages.items()}
    for name, page in pages.items():
        assert page.links
        assert len(page.ids) == len(ids[name])
        for link in page.links:
            target, _, anchor = link.partition("#")
            assert (target or name) in pages, (name, link)
            assert not anchor or anchor in ids[target or name], (name, link)
