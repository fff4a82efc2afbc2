"""Makes a link to an example work in the site, as it does in the repository.

Each file and folder under docs/examples gets a page that shows it. A link to any other file of the
repository is left to Sphinx, which offers it for download.
"""

import os
import re
from pathlib import Path

from sphinx.util.osutil import relative_uri

LINK = re.compile(r"\[([^\]]*)\]\(([^)#\s]+)\)")


def examples_of(app):
    return Path(app.srcdir) / "examples"


def page_for(app, path):
    return path.relative_to(app.srcdir).as_posix()


def link_to_examples(app, page, source):
    def replace(link):
        path = Path(os.path.normpath((Path(app.srcdir) / page).parent / link[2]))
        if not path.is_relative_to(examples_of(app)) or not path.exists():
            return link[0]
        return f'<a href="{relative_uri(page, page_for(app, path))}.html">{link[1]}</a>'

    source[0] = LINK.sub(replace, source[0])


def show(app, path):
    """A file's text, or a folder's list of links, as HTML."""
    if path.is_dir():
        links = (f'<li><a href="{path.name}/{e.name}.html">{e.name}</a></li>' for e in inside(path))
        return f"<ul>{''.join(links)}</ul>"
    language = {".py": "python", ".toml": "toml"}.get(path.suffix, "text")
    text = path.read_text("utf-8", errors="replace")
    return app.builder.highlighter.highlight_block(text, language, force=True)


def inside(folder):
    return sorted(each for each in folder.iterdir() if not each.name.startswith((".", "__pycache")))


def walk(path):
    yield path
    for each in inside(path) if path.is_dir() else ():
        yield from walk(each)


def example_pages(app):
    for path in walk(examples_of(app)):
        title = f"docs/{page_for(app, path)}"
        body = f"<h1>{path.name}</h1><p><code>{title}</code></p>{show(app, path)}"
        yield page_for(app, path), {"title": path.name, "body": body}, "page.html"


def setup(app):
    app.connect("source-read", link_to_examples)
    app.connect("html-collect-pages", example_pages)
