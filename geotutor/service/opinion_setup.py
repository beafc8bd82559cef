"""Which language model the school has chosen, by the environment or on the settings page, and what it may be sent."""

import json
import math
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import NamedTemporaryFile

from geotutor.home import home
from geotutor.store import Actor, Store
from geotutor.store.review.opinions import OpinionSettings
from solver.consulting.endpoint import Endpoint
from solver.consulting.judging import Trust

TEST_SIZE, PASS_MARK = 20, 18
SECONDS = 30.0  # for all the calls about one problem


@dataclass(frozen=True)
class OpinionSetup:
    endpoint: Endpoint
    is_on: bool
    is_for_students: bool
    is_for_pictures: bool
    test_score: int | None
    is_from_environment: bool

    @property
    def trust(self) -> Trust:
        return "untested" if self.test_score is None else "passed" if self.test_score >= PASS_MARK else "failed"


def opinion_setup(store: Store) -> OpinionSetup:
    """The environment's server comes before the page's."""
    saved = store.opinions.settings()
    given = Endpoint.typed(*(os.environ.get(f"GEOTUTOR_LLM_{name}", "") for name in ("URL", "MODEL", "KEY")))
    endpoint = given if given.url else Endpoint(saved.url, saved.model, _saved_key(saved.url) if saved.url else "")
    if (endpoint.url, endpoint.model) != (saved.url, saved.model):
        saved = OpinionSettings()
    is_on = saved.is_on or bool(given.url)
    return OpinionSetup(
        endpoint, is_on, saved.is_for_students, saved.is_for_pictures, saved.test_score, bool(given.url)
    )


def time_limit() -> float:
    with suppress(KeyError, ValueError):
        if 0 < (seconds := float(os.environ["GEOTUTOR_LLM_SECONDS"])) < math.inf:
            return seconds
    return SECONDS


def turn_on(store: Store, actor: Actor, endpoint: Endpoint) -> None:
    """With no key, the one saved for this address stays. Another server or model starts untested, and without
    students' problems or pictures. Raises InputError."""
    endpoint.check()
    saved = store.opinions.settings()
    if (endpoint.url, endpoint.model) != (saved.url, saved.model):
        saved = OpinionSettings(endpoint.url, endpoint.model)
    store.opinions.save(actor, replace(saved, is_on=True))
    _save_key(endpoint.url, endpoint.key or _saved_key(endpoint.url))


def turn_off(store: Store, actor: Actor) -> None:
    """The key is deleted, and students' problems and pictures need leave again."""
    store.opinions.save(
        actor, replace(store.opinions.settings(), is_on=False, is_for_students=False, is_for_pictures=False)
    )
    _key_file().unlink(missing_ok=True)


def allow_students(store: Store, actor: Actor, is_allowed: bool) -> None:
    _save(store, actor, replace(opinion_setup(store), is_for_students=is_allowed))


def allow_pictures(store: Store, actor: Actor, is_allowed: bool) -> None:
    _save(store, actor, replace(opinion_setup(store), is_for_pictures=is_allowed))


def _save(store: Store, actor: Actor, setup: OpinionSetup) -> None:
    setup.endpoint.check()
    is_on = setup.is_on and not setup.is_from_environment  # so that removing the variables turns it off
    url, model = setup.endpoint.url, setup.endpoint.model
    store.opinions.save(
        actor, OpinionSettings(url, model, is_on, setup.is_for_students, setup.test_score, setup.is_for_pictures)
    )


def _key_file() -> Path:
    """Outside the database, so that no backup or export can hold it."""
    return home() / "language-model.key"


def _saved_key(url: str) -> str:
    """A key is sent only to the address that it was given for."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return str(json.loads(_key_file().read_text(encoding="utf-8"))[url])
    return ""


def _save_key(url: str, key: str) -> None:
    if not key:
        _key_file().unlink(missing_ok=True)
        return
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with NamedTemporaryFile("w", encoding="utf-8", dir=home(), delete=False) as file:  # which only its owner can read
        json.dump({url: key}, file)
    Path(file.name).replace(_key_file())
