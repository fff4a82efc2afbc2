"""Sphinx's settings for the manual. `make docs` builds it, and any warning fails the build."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent / "_site"))

project = html_title = "pacspec"
extensions = ["myst_parser", "generated", "repository_links"]
exclude_patterns = ["examples", "_site"]
myst_enable_extensions = ["deflist"]  # For the options of a command.
myst_heading_anchors = 4
smartquotes = False  # It would turn the hyphens of an option such as --class into a dash.
highlight_language = "text"
add_module_names = False
python_maximum_signature_line_length = 80
toc_object_entries_show_parents = "hide"

html_theme = "furo"
html_static_path = ["_site/static"]
html_css_files = ["manual.css"]
html_show_search_summary = False  # A browser may not fetch them from a file:// address.
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False

# The sidebar. It is kept here so that the pages stay plain Markdown. A page that is missing from it
# fails the build.
NAVIGATION = {
    "Tutorials": "tutorials/proofs tutorials/research tutorials/marking",
    "Guides": """
        guides/proof-book guides/checking guides/untidy-files guides/proving
        guides/sample-size guides/tables guides/own-class guides/own-definition guides/own-theorem
        guides/marking guides/students guides/platforms""",
    "Judging learners": """
        reference/proving reference/checking reference/learner-files
        reference/checking-definitions reference/checking-search reference/isolation""",
    "Marking": """
        reference/questions reference/written-answers reference/submissions reference/platforms""",
    "The theory": """
        reference/definitions reference/classes reference/bounds reference/representation
        reference/vc-dimension reference/efficiency reference/hardness reference/oracles""",
    "The theorems": """
        reference/proofs reference/trust reference/lectures reference/errata
        reference/python reference/library""",
    "Your own work": "reference/extending reference/learning-from-data reference/pictures",
    "Look up": "reference/commands reference/api/* glossary measurements",
}


def add_navigation(app, page, source):
    if page == "index":
        for caption, pages in NAVIGATION.items():
            lines = ["```{toctree}", ":hidden:", ":glob:", f":caption: {caption}", *pages.split()]
            source[0] += "\n".join(["", *lines, "```", ""])


def setup(app):
    app.connect("source-read", add_navigation)
