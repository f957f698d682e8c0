"""Write frames, intents and actions as TypeScript. With --check, fail if the file differs."""

import dataclasses
import inspect
import json
import sys
import types
import typing
from importlib import import_module
from pathlib import Path
from typing import Any

from freecell_widget.controllers import actions, frames, intents, record_frames, search_frames
from freecell_widget.web import messages

# Each of these packages has frames and intents of its own.
PACKAGES = ["study", "editor", "exercise"]

FILE = Path(__file__).resolve().parent.parent / "js/src/shared/protocol.ts"
HEADER = "// scripts/make_protocol.py writes this file from the types and the actions in Python.\n"
SIMPLE = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    bytes: "DataView",
    type(None): "null",
    Any: "unknown",
}


def typescript(kind: Any) -> str:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return " | ".join(map(json.dumps, arguments))
    parts = [typescript(argument) for argument in arguments]
    if origin in (typing.Union, types.UnionType):
        return " | ".join(parts)
    if origin is list:
        return f"({parts[0]})[]" if "|" in parts[0] else f"{parts[0]}[]"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    return kind.__name__ if typing.is_typeddict(kind) else SIMPLE[kind]


def comment(kind: type, indent: str = "") -> str:
    lines = inspect.cleandoc(kind.__doc__ or "").splitlines()
    if len(lines) < 2:
        return "".join(f"{indent}/** {line} */\n" for line in lines)
    return "/**\n" + "".join(f" * {line}".rstrip() + "\n" for line in lines) + " */\n"


def interface(kind: Any) -> str:
    members = "".join(
        f"  {name}{'?' * (name in kind.__optional_keys__)}: {typescript(member)};\n"
        for name, member in typing.get_type_hints(kind).items()
    )
    return f"{comment(kind)}export interface {kind.__name__} {{\n{members}}}\n"


def intent(do: str, kind: Any) -> str:
    members = ""
    for field in dataclasses.fields(kind):
        is_optional = field.default is not dataclasses.MISSING
        members += f"; {field.name}{'?' * is_optional}: {typescript(field.type)}"
    return f'\n{comment(kind, "  ")}  | {{ do: "{do}"{members} }}'


def action(name: str, entry: actions.Action) -> str:
    members = {field: value for field, value in entry._asdict().items() if value}
    if sent := entry.intent:
        do = next(do for do, kind in intents.INTENTS.items() if kind is type(sent))
        given = [f.name for f in dataclasses.fields(sent) if getattr(sent, f.name) != f.default]
        members["intent"] = {"do": do} | {field: getattr(sent, field) for field in given}
    return f"  {name}: {json.dumps(members, ensure_ascii=False)},\n"


def layout(name: str, entry: actions.Layout) -> str:
    words = " ".join([*entry.groups.values(), *entry.help]).split()
    members = {
        "names": [word for word in dict.fromkeys(words) if word not in ("/", "piles", "pointer")],
        "groups": {group: names.split() for group, names in entry.groups.items()},
        "help": [[names.split(), text] for names, text in entry.help.items()],
    }
    lines = "".join(f"  {member}: {json.dumps(value)},\n" for member, value in members.items())
    return f"export const {name} = {{\n{lines}}} as const;\n"


def protocol() -> str:
    piles = f"export type Piles = {typescript(frames.Piles)};\n"
    kinds = [
        kind for each in (frames, record_frames, search_frames) for kind in vars(each).values()
    ]
    for package in PACKAGES:
        kinds += vars(import_module(f"freecell_widget.controllers.{package}.frames")).values()
        import_module(f"freecell_widget.controllers.{package}.intents")
    kinds += vars(messages).values()
    interfaces = [interface(kind) for kind in dict.fromkeys(filter(typing.is_typeddict, kinds))]
    union = "".join(intent(do, kind) for do, kind in intents.INTENTS.items())
    table = "".join(action(*entry) for entry in actions.ACTIONS.items())
    return "\n".join(
        [
            *(HEADER, piles, *interfaces),
            f"export type Intent ={union};\n",
            f"export const ACTIONS = {{\n{table}}} as const;\n",
            *(layout(*entry) for entry in actions.LAYOUTS.items()),
        ]
    )


if __name__ == "__main__":
    if "--check" not in sys.argv:
        FILE.write_text(protocol(), "utf-8")
    elif FILE.read_text("utf-8") != protocol():
        sys.exit("The TypeScript protocol differs from Python's. Run scripts/make_protocol.py.")
