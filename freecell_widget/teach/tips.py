"""The words of the course. The positions are in lessons.json."""

TITLES = {
    "rules": "The rules",
    "aces": "Read the table first",
    "cells": "Keep cells empty",
    "columns": "Empty a column",
    "kings": "Do not hurry a king",
    "runs": "Mind what a run buries",
    "undo": "Undo, and try another plan",
}

# {tempting} is the move that the solver proves to lose.
TEXTS = {
    "rules": (
        "The aim is to send every card home to the piles at the top right, each suit in order "
        "from ace to king. Only an uncovered card can move. It may go on a card of the other "
        "colour that is one rank higher, into an empty column, or into one of the four free cells"
        " at the top left. Drag a card, or click it and then a dotted frame. A double click sends"
        " it home."
    ),
    "aces": (
        "Before you touch a card, find the aces and twos. Nothing goes home until they are out, "
        "and every card over one costs you room. Start with the one nearest the surface. Here, "
        "digging for a deeper ace loses: it would be a mistake to {tempting}."
    ),
    "cells": (
        "Free cells are the room in which you work: each one that you fill shortens the runs that"
        " you can move. Park a card only if you can see how it will get out again. With three "
        "cells full you are in danger. Here it is tempting to {tempting}, and that loses."
    ),
    "columns": (
        "An empty column is worth more than a cell. It holds a whole run, and it doubles the "
        "number of cards that you can move at once. Look for a short column and clear it before "
        "you build on it. Here it is tempting to {tempting}, and that loses."
    ),
    "kings": (
        "An empty column looks like the natural place for a king. But no card takes a king, so it"
        " will keep that column until the very end. First ask what else the space could do. Here "
        "it is tempting to {tempting}, and that loses."
    ),
    "runs": (
        "A long run looks like progress, but it takes a lot of room to move again. Look at what "
        "is under it before you add to it: a low card there can be shut in for good. Here it is "
        "tempting to {tempting}, and that loses."
    ),
    "undo": (
        "A game can be lost long before you run out of moves. When nothing you try leads "
        "anywhere, go back to your last real choice and make another. Here the last move was to "
        "{tempting}. There are still moves to make, but none of them wins. Press Undo."
    ),
}
