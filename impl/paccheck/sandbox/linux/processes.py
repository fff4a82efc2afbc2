"""Starting, ending and inspecting processes, with Linux's own calls and /proc."""

import contextlib
import ctypes
import os
import signal
import struct
import sys
from pathlib import Path

assert sys.platform == "linux"

_prctl, _fork = ctypes.CDLL(None).prctl, ctypes.PyDLL(None).fork
_SET_PARENT_DEATH_SIGNAL, _SET_CHILD_SUBREAPER = 1, 36
_SET_DUMPABLE, _SET_NO_NEW_PRIVILEGES = 4, 38
_CAPABILITIES_VERSION, _READ_ANY_FILE = 0x20080522, 1 << 2


def fork() -> int:
    """Fork a process that has one thread. Python's own work after a fork would double the cost."""
    pid: int = _fork()
    if pid < 0:
        raise OSError("no process could be started")
    return pid


def adopt_orphans() -> None:
    """Make a descendant that loses its parent our child, whatever its session."""
    _prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_with_parent() -> None:
    _prctl(_SET_PARENT_DEATH_SIGNAL, int(signal.SIGKILL), 0, 0, 0)


def gain_no_privileges() -> None:
    """Stop this process from gaining privileges, even by running a program such as sudo."""
    _prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)


def give_up_privileges(user: tuple[int, int] | None) -> None:
    """Become this user and group. With none, root keeps only its power to read others' files."""
    gain_no_privileges()
    if user is not None:
        os.setgroups([])
        os.setgid(user[1])
        os.setuid(user[0])
        _prctl(_SET_DUMPABLE, 1, 0, 0, 0)  # Or it could not read its own entries in /proc.
        die_with_parent()  # A change of user undoes this.
    elif os.geteuid() == 0:
        header = ctypes.create_string_buffer(struct.pack("=Ii", _CAPABILITIES_VERSION, 0))
        for kept in (_READ_ANY_FILE, 0):  # In a container it may never have had that power.
            if not ctypes.CDLL(None).capset(header, struct.pack("=6I", kept, kept, 0, 0, 0, 0)):
                return


def volunteer_for_oom_kill() -> None:
    """Ask the kernel to kill this process, and not the checker, if memory runs out."""
    with contextlib.suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def has_children() -> bool:
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def end_descendants() -> None:
    """Kill our children, and then the orphans that they leave us, until there are none."""
    while has_children():
        us = [str(os.getpid())]
        found = [each for each in Path("/proc").glob("[0-9]*") if _status(each)[1:2] == us]
        for each in found:
            os.kill(int(each.name), signal.SIGKILL)
        for each in found:
            os.waitpid(int(each.name), 0)


def cpu_seconds(pid: int) -> float:
    return sum(map(int, _status(Path(f"/proc/{pid}"))[11:13])) / os.sysconf("SC_CLK_TCK")


def is_runnable(pid: int) -> bool:
    """Whether some thread is working, or waiting its turn on a busy machine."""
    with contextlib.suppress(OSError):
        threads = Path(f"/proc/{pid}/task").iterdir()
        return any(_status(each)[:1] in (["R"], ["D"]) for each in threads)
    return False


def address_space() -> int:
    with contextlib.suppress(OSError):
        return int(Path("/proc/self/statm").read_text().split()[0]) * os.sysconf("SC_PAGE_SIZE")
    return 0


def bytes_written() -> int:
    with contextlib.suppress(OSError):
        return int(Path("/proc/self/io").read_text().split()[3])
    return 0


def _status(folder: Path) -> list[str]:
    """The fields of a process's `stat` after its name: its state, its parent, and so on."""
    try:
        return (folder / "stat").read_bytes().rpartition(b")")[2].decode().split()
    except OSError:
        return []
