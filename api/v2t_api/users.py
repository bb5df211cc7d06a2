from v2t.users.service import Caller
from v2t_api.calls import Calling, guarded_router

router = guarded_router("Users")


@router.get("/me")
async def get_caller(call: Calling) -> Caller:
    """Whose key this is, and its role."""
    return call.caller
