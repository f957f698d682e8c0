"""These helpers use a study's board as its view would."""

from .helpers import tell

TEXT = '[Deal "617"] {Aces first.} 83! {Good.} 53 (6a? {Too early.} 6b (7b 7c)) 6a'


def controller(board):
    return getattr(board, "_controller", board)


def frame(board):
    return controller(board).frame


def moves(board):
    """The moves and comments of the last chapter of a board or a study, on one line."""
    study = board if hasattr(board, "chapters") else controller(board).document.study
    return " ".join(str(study).rpartition("]\n\n")[2].split())


def play(board, move):
    position = controller(board).document.node.board
    card = position.piles[move[0]][-position.resolve(move).count]
    return tell(board, do="playFrom", node=frame(board)["node"], card=str(card), to=move[1])


def node_id(board, line):
    (chapter,) = (chapter for chapter in frame(board)["chapters"] if chapter["nodes"])
    lines = {-1: ""}
    for node in chapter["nodes"]:
        lines[node["id"]] = f"{lines[node['parent']]} {node['notation']}".strip()
    return next(id for id, text in lines.items() if text == line and id >= 0)


def comment(board, line, text):
    return tell(board, do="comment", node=node_id(board, line), text=text)


def history(board):
    """The title and the text of each version, the latest first."""
    return [
        (version["title"], tell(board, do="readVersion", key=version["key"])["data"]["study"])
        for version in tell(board, do="versions")["data"]["versions"]
    ]
