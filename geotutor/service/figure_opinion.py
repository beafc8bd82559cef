"""Asking the school's language model about a figure. No picture is sent unless a teacher has allowed that."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from geotutor.service import service
from geotutor.service.consultant import asker, request_hash
from geotutor.service.opinion_setup import OpinionSetup, opinion_setup
from geotutor.service.recall import corrected_figure
from geotutor.store import Actor, Store
from solver.consulting.endpoint import EndpointFault
from solver.consulting.judging import with_fault
from solver.consulting.proposals import with_retry
from solver.diagrams.diagram import Diagram
from solver.errors import InputError
from solver.solution import Solution


def reconsider_figure(store: Store, actor: Actor | None, offline: Solution, pictures: Sequence[bytes]) -> Solution:
    """`actor` gave the picture; with none, it is the school's own. Raises Busy.

    Only a lone picture in which the tutor has seen a figure is sent: any other may be of anything, or anyone.
    """
    seen, reason = offline.problem.diagram, offline.reason
    if offline.is_corrected or not (seen and reason and reason.code.startswith("figure_") and len(pictures) == 1):
        return offline
    setup = opinion_setup(store)
    if not (setup.is_on and setup.is_for_pictures):
        return offline
    if actor and not (setup.is_for_students or store.opinions.is_staff(actor)):
        return offline
    try:
        return _consult(store, setup, offline, seen, pictures[0])
    except EndpointFault as fault:
        return with_fault(offline, fault)


def _consult(store: Store, setup: OpinionSetup, offline: Solution, seen: Diagram, data: bytes) -> Solution:
    from solver.consulting import drawings  # OpenCV is slow to import
    from solver.consulting.figure_judging import judged_figure

    text, picture = offline.problem.text, service().run(partial(drawings.SentPicture.of, data, seen))
    request = request_hash(setup.endpoint, drawings.RULES, text, hashlib.sha256(picture.png).hexdigest())
    found: Diagram | str | None = None
    for line in store.opinions.cached(request):
        with suppress(InputError):  # it is checked again, and forgotten if today's checks don't take it
            found = drawings.checked_diagram(json.loads(line), picture) if line.startswith("{") else line
    if found is None:
        ask, messages = asker(setup.endpoint, drawings.DRAWING_SCHEMA), drawings.drawing_prompt(text, picture)
        found = with_retry(ask, messages, lambda reply: drawings.checked_diagram(drawings.drawing_in(reply), picture))
        if found != "silent":
            store.opinions.keep(request, [found if isinstance(found, str) else json.dumps(found.to_json())])
    if isinstance(found, str):
        raise EndpointFault("nonsense")
    return corrected_figure(store, service().run(partial(judged_figure, offline, found, picture, setup.trust)))
