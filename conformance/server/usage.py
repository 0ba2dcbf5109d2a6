"""What a server's process holds, as Linux and the JDK's jcmd tell it."""

import contextlib
import os
import re
import subprocess
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# The JVM's and Netty's fixed sets, which start on demand, and threads that end when they stay idle.
POOLED = re.compile(
    r'^"(grpc-[\w-]*ELG|process reaper|VirtualThread-|ForkJoinPool)|SynchronousQueue\.poll'
)


@dataclass(frozen=True)
class Usage:
    """Each kind of thing is counted by name, so that a difference says what has leaked."""

    things: dict[str, Counter]
    heap: Counter

    @classmethod
    def of(cls, pid, temporary):
        heap = live_bytes(pid)
        return cls(
            {
                "threads": threads(pid),
                "open files": open_files(pid),
                "child processes": Counter(child_processes(pid)),
                "temporary files": Counter(without_ids(p.name) for p in temporary.rglob("*")),
            },
            heap,
        )

    def __str__(self):
        counts = [f"{names.total()} {kind}" for kind, names in self.things.items()]
        return ", ".join([*counts, f"{self.heap.total() / 2**20:.1f} MB of heap"])

    def growth_since(self, before, kinds, heap_bytes):
        grown = [
            f"More {kind}: {dict(self.things[kind] - before.things[kind])}"
            for kind in kinds
            if self.things[kind].total() > before.things[kind].total()
        ]
        if self.heap.total() > before.heap.total() + heap_bytes:
            grown.append(f"More heap: {(self.heap - before.heap).most_common(12)}")
        return grown


def without_ids(name):
    return re.sub(r"[0-9a-f-]{32,}|\d+", "#", name)


def jcmd(pid, command):
    program = Path(f"/proc/{pid}/exe").resolve().with_name("jcmd")
    return subprocess.check_output([program, str(pid), command], text=True)


def live_bytes(pid):
    """By class. The command begins with a full collection."""
    rows = re.findall(r"^ *\d+: +\d+ +(\d+) +(\S+)", jcmd(pid, "GC.class_histogram"), re.M)
    assert rows, "jcmd gave no histogram"
    # The parallel collector plugs dead gaps with these.
    return Counter({name: int(size) for size, name in rows if "Filler" not in name})


def threads(pid):
    stacks = [each for each in jcmd(pid, "Thread.print").split("\n\n") if "\n\tat " in each]
    assert stacks, "jcmd gave no threads"
    return Counter(without_ids(each.split('"')[1]) for each in stacks if not POOLED.search(each))


def open_files(pid):
    """Sockets and spill files too, but not the jars, which are opened on first need."""
    names = []
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            names.append(os.readlink(link))
    return Counter(without_ids(name) for name in names if not name.endswith(".jar"))


def child_processes(pid):
    command = ["ps", "-o", "comm=", "--ppid", str(pid)]
    return subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
