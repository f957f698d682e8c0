"""What the oldest browsers that we support lack, by MDN's compatibility data."""

import json
import re
from functools import cache
from pathlib import Path

JS = Path(__file__).parents[2] / "js"
_TARGETS = re.search(r"--target=(\S+)", (JS / "package.json").read_text("utf-8"))[1]
OLDEST = {name: float(version) for name, version in re.findall(r"([a-z]+)([\d.]+)", _TARGETS)}


@cache
def data():
    return json.loads((JS / "node_modules/@mdn/browser-compat-data/data.json").read_bytes())


def parts(feature):
    return {name: part for name, part in feature.items() if "__compat" in part}


def is_usable(feature):
    """Whether all the oldest browsers have a feature, under its own name and without a flag."""

    def has(entry, oldest):
        added, removed = (
            float((entry.get(key) or "inf").replace("preview", "inf").lstrip("≤"))
            for key in ("version_added", "version_removed")
        )
        return added <= oldest < removed and not {"flags", "prefix", "alternative_name"} & {*entry}

    support = feature["__compat"]["support"]
    entries = {name: support[name] for name in OLDEST}
    return all(
        any(has(entry, OLDEST[name]) for entry in (found if isinstance(found, list) else [found]))
        for name, found in entries.items()
    )


def script_features():
    """Give the owner, name and data of each global and each member that a script can use."""
    for owner, feature in parts(data()["api"] | data()["javascript"]["builtins"]).items():
        yield "self", owner, feature
        for name, member in parts(feature).items():
            yield "self" if owner == "Window" else owner, name.removesuffix("_static"), member


def ageing_script():
    """Return JavaScript that deletes whatever one of the oldest browsers lacks."""
    features = list(script_features())
    kept = {(owner, name) for owner, name, feature in features if is_usable(feature)}
    doomed = sorted({(owner, name) for owner, name, _ in features} - kept)
    return f"""for (const [name, member] of {json.dumps(doomed)}) {{
        const owner = name === "TypedArray" ? Object.getPrototypeOf(Int8Array) : self[name];
        for (const holder of [owner, owner?.prototype])
            if (holder) Reflect.deleteProperty(holder, member);
    }}"""
