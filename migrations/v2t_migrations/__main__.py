"""For developers: `python -m v2t_migrations "Add searches"` drafts the migration for changed tables."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command
from alembic.script import ScriptDirectory

from v2t.database import connect
from v2t.settings import Settings
from v2t_migrations.schema import config_for, upgrade

with TemporaryDirectory() as home:
    engine = connect(Settings(home=Path(home), database_url=None))
    upgrade(engine)
    with engine.begin() as connection:
        config = config_for(connection)
        number = int(ScriptDirectory.from_config(config).get_current_head() or 0) + 1
        command.revision(config, message=sys.argv[1], autogenerate=True, rev_id=f"{number:04}")
