"""Every message from a view is checked here, and gets an answer."""

from collections.abc import Callable

from ..jobs.runner import error_message
from ..model.errors import FreeCellError
from .frames import Answer, AnswerData
from .intents import Intent, parse_intent

Handler = Callable[[Intent], AnswerData | None]

STALE = "The table changed before that arrived, so it was not done."


def answer(message: object, handle_intent: Handler, revision: Callable[[], int]) -> Answer:
    """Pass the intent in a message to its handler, and return the answer. This never raises."""
    envelope = message if isinstance(message, dict) else {}
    ack = envelope.get("id")
    reply = Answer(ack=ack if isinstance(ack, str) else None, revision=0)
    try:
        intent, made_on = parse_intent(message), envelope.get("revision")
        if intent.needs_revision and (type(made_on) is not int or made_on != revision()):
            raise FreeCellError(STALE)
        if data := handle_intent(intent):
            reply["data"] = data
    except FreeCellError as error:
        reply["refusal"] = str(error)
    except Exception as error:  # No host shows an error that a message handler raises.
        reply["error"] = error_message(error)
    reply["revision"] = revision()
    return reply
