"""Starting a worker."""

import subprocess
import sys


def start_python(*arguments: str) -> "subprocess.Popen[bytes]":
    """A child interpreter with pipes. Ctrl-C reaches only the parent, which then ends it."""
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        # Windows ignores the line above, and has this instead.
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
