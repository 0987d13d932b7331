"""The real settings, kept away from the user's own data."""

import atexit
import os
import shutil
import tempfile

from tournaments.project import program

program.prepare()

# Only DATABASE_URL reaches the tests; Django makes a database of their own beside it.
for name in [name for name in os.environ if name.startswith("DOBLENUEVE_")]:
    del os.environ[name]
os.environ["DOBLENUEVE_DATA"] = tempfile.mkdtemp(prefix="doblenueve-tests-")
atexit.register(shutil.rmtree, os.environ["DOBLENUEVE_DATA"], ignore_errors=True)

from tournaments.project.settings import *  # noqa: E402, F403
from tournaments.project.settings import DATA_DIR, DATABASES  # noqa: E402

LANGUAGE_CODE = "en"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test client would list every static file anew.
WHITENOISE_AUTOREFRESH = True

DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads that share a database in memory do not wait for its locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # It need not outlast a power cut. Servers that tests start have the real settings.
    DATABASES["default"]["OPTIONS"]["init_command"] += (
        "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    )
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 2000
