"""One message from the browser, and the reply.

The browser owns the inputs. A message holds them whole, with the edits made since, so that the same
message gives the same reply from any session of any server. static/line.js is the other end.
"""

import base64
import hashlib
import logging
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from algorithms.errors import InputError
from chalkboard.edits.actions import Draft, Effects, doing, load
from chalkboard.links.fields import Texts
from chalkboard.links.inputs import LANGUAGE, Cache
from chalkboard.links.spec import UNSAVED, Spec, fits_in_link, query
from chalkboard.text import LANGUAGES

# A longer text is named by its digest, and travels, compressed, only to a side that lacks it.
LONG = 4_000
MAX_UNPACKED = 12_000_000


class MissingText(Exception):
    """The browser holds inputs that this session has not been sent."""


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


@dataclass
class Exchange:
    """`good` are the last texts that gave an answer. `fault` is why the present ones do not."""

    number: int
    language: str
    texts: Texts
    good: Texts | None
    effects: Effects
    # The large pictures, and the long texts, that the browser already has.
    held: frozenset[str] = frozenset()
    long_texts: Texts = field(default_factory=dict)
    fault: InputError | None = None

    def reply(self, spec: Spec, session_texts: Texts) -> dict[str, object]:
        """`session_texts` is left holding the long texts that the next message may name."""
        named: Texts = {}

        def packed(texts: Texts) -> dict[str, object]:
            long = {name: digest(text) for name, text in texts.items() if len(text) > LONG}
            named.update({key: texts[name] for name, key in long.items()})
            return texts | {name: {"long": key} for name, key in long.items()}

        good = self.good and {name: text for name, text in self.good.items() if text != self.texts[name]}
        reply: dict[str, object] = {
            "number": self.number,
            "language": self.language,
            "texts": packed(self.texts),
            "good": good and packed(good),
            "query": _address(spec.brief(self.texts)),
            "faulty": self.fault is not None,
        }
        if self.effects.destination:
            page, link = self.effects.destination
            reply["destination"] = {"page": page, "link": packed(link), "query": _address(link)}
        session_texts.clear()
        session_texts.update(self.long_texts | named)
        unsent = {key: text for key, text in named.items() if key not in self.long_texts}
        return reply | {"long": {key: _deflated(text) for key, text in unsent.items()}}


def from_link(spec: Spec, link: Mapping[str, str], browser_language: str) -> Exchange:
    """A page is first drawn from its address, before the browser has said anything."""
    link = dict(link)
    language = link.pop(LANGUAGE, browser_language if browser_language in LANGUAGES else "en")
    draft = Draft(spec, spec.complete({}))
    draft.apply(doing(load, link=link))
    if language.lower() not in LANGUAGES:
        options = ", ".join(LANGUAGES)
        draft.effects.notices.append(InputError("choice", field=LANGUAGE, text=language, options=options))
        language = "en"
    return Exchange(0, language.lower(), draft.texts, None, draft.effects)


def from_message(spec: Spec, message: Mapping[str, Any], session_texts: Texts, cache: Cache) -> Exchange:
    sent = {key: _inflated(blob) for key, blob in message["long"].items()}
    long_texts: Texts = {}

    def unpacked(texts: Mapping[str, Any]) -> Texts:
        keys = {name: value["long"] for name, value in texts.items() if not isinstance(value, str)}
        for key in keys.values():
            if (text := sent.get(key, session_texts.get(key))) is None:
                raise MissingText
            long_texts[key] = text
        return dict(texts) | {name: long_texts[key] for name, key in keys.items()}

    texts = unpacked(message["texts"])
    # A tab may outlive a release, so its texts are completed as a link's are.
    draft = Draft(spec, spec.complete(texts) | {name: texts[name] for name in texts if ":" in name}, cache)
    good = None if message["good"] is None else spec.complete(texts | unpacked(message["good"]))
    for edit in [
        edit | {"link": unpacked(edit["link"])} if "link" in edit else edit for edit in message["edits"]
    ]:
        try:
            draft.apply(edit)
        except InputError as error:
            draft.effects.notices.append(error.at())
        except Exception:
            # The browser resends an edit until it is answered, so even this one must be.
            logging.getLogger(__name__).exception("The edit %s failed", edit.get("do"))
            draft.effects.notices.append(InputError("failed_edit"))
    good = None if draft.effects.loaded else good
    held = frozenset(message["held"])
    return Exchange(
        message["number"], message["language"], draft.texts, good, draft.effects, held, long_texts
    )


def _address(link: Texts) -> str:
    return query(link if fits_in_link(link) else {UNSAVED: digest("\0".join(link.values()))})


def _deflated(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 4)).decode()


def _inflated(blob: str) -> str:
    return zlib.decompressobj().decompress(base64.b64decode(blob), MAX_UNPACKED).decode(errors="replace")
