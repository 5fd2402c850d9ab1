"""The Sphinx manual. ``make manual`` builds it, with warnings as errors."""

import isogeny_tools

project, release = "isogeny_tools", isogeny_tools.__version__
author = copyright = "The isogeny_tools developers"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
autodoc_default_options = {"members": True}
autodoc_typehints = "none"  # Sage's objects have no static types
html_theme_options = {"page_width": "1200px"}
