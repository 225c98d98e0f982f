"""tox loads this by itself. It lets tox find every Python of pyenv's, not just the active one."""

import os
from pathlib import Path

_PYENV = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
_FOLDERS = sorted(map(str, _PYENV.glob("versions/3.1[0-9]*/bin")))
os.environ["PATH"] = os.pathsep.join([os.environ["PATH"], *_FOLDERS])
