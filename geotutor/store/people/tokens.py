"""API tokens, with which a teacher's or an annotator's scripts act as them. `Accounts.actor_for` reads them."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, insert, select

from geotutor.store.core.access import STAFF, has_id, require, require_account
from geotutor.store.core.actor import Actor
from geotutor.store.core.database import Database
from geotutor.store.core.errors import Forbidden
from geotutor.store.core.hashing import digest, new_token
from geotutor.store.core.limits import TOKEN_LABEL
from geotutor.store.core.schema.people import api_tokens
from geotutor.store.people.logins import LOCK


@dataclass(frozen=True)
class ApiToken:
    id: int
    label: str
    created_at: datetime


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, actor: Actor, label: str) -> str:
        """The token itself, which can't be shown again."""
        token = f"geotutor_{new_token()}"  # recognisable if it is left in a script
        with self._database.writing(LOCK) as connection:
            require_account(connection, actor, *STAFF)
            row = {"token_hash": digest(token), "label": TOKEN_LABEL.line(label), "created_at": self._database.now()}
            connection.execute(insert(api_tokens).values(person_id=actor.id, **row))
        return token

    def mine(self, actor: Actor) -> list[ApiToken]:
        with self._database.reading() as connection:
            require(connection, actor, *STAFF)
            own = select(api_tokens).where(api_tokens.c.person_id == actor.id).order_by(api_tokens.c.id)
            return [ApiToken(row.id, row.label, row.created_at) for row in connection.execute(own)]

    def revoke(self, actor: Actor, token_id: int) -> None:
        with self._database.writing(LOCK) as connection:
            require(connection, actor, *STAFF)
            own = delete(api_tokens).where(has_id(api_tokens, token_id), api_tokens.c.person_id == actor.id)
            if not connection.execute(own).rowcount:
                raise Forbidden
