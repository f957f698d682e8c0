"""A widget that needs no kernel can be saved as one HTML file."""

import base64
import html
import json
from collections.abc import Mapping

from .base import STYLES
from .page_starter import STARTER

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>body {{ margin: 12px auto; max-width: 960px }} {css}</style>
<main></main><script>
const state = {state};
const events = new EventTarget();
const model = {{
  get: (name) => state[name],
  set(name, value) {{
    if (state[name] === value) return;
    state[name] = value;
    events.dispatchEvent(new Event(`change:${{name}}`));
  }},
  on: (name, listener) => events.addEventListener(name, listener),
  off: (name, listener) => events.removeEventListener(name, listener),
  save_changes() {{}},
}};
async function startPage() {{
  const {{ default: widget }} = await import("data:text/javascript;base64,{code}");
  widget.render({{ model, el: document.querySelector("main") }});
  document.querySelector(".fc-widget").focus({{ preventScroll: true }});
}}
</script>{starter}</html>
"""


def offline_page(title: str, script: str, state: Mapping[str, object]) -> str:
    """Return a page that runs a widget's script on a model with this state."""
    return _PAGE.format(
        title=html.escape(title),
        css=STYLES,
        state=json.dumps(state, default=_base64).replace("<", "\\u003c"),
        code=_base64(script.encode()),
        starter=STARTER,
    )


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode()
