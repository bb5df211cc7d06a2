from uuid import UUID

from pydantic import BaseModel

from v2t.users.roles import Role
from v2t_api.guard import Calling, guarded_router

router = guarded_router("Users")


class Caller(BaseModel):
    id: UUID
    name: str
    role: Role


@router.get("/me")
async def get_caller(call: Calling) -> Caller:
    """Whose key this is, and its role."""
    return Caller.model_validate(call.caller, from_attributes=True)
