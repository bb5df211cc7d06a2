"""Every address that processes connect or send to, as the kernel sees it."""

import re
from pathlib import Path

_ADDRESS = re.compile(r'sa_family=AF_INET6?, sin6?_port=htons\((\d+)\)[^"]*"([^"]+)"')


def tracing_connections(folder: Path) -> list[str]:
    """To put before a command. strace runs beside it, so the command keeps its pid, parent and signals."""
    folder.mkdir()
    calls = "--trace=connect,sendto,sendmsg,sendmmsg"
    output = ["--output-separately", "--output", str(folder / "thread"), "--string-limit=0"]
    return ["strace", "--daemonize=session", "--follow-forks", "--seccomp-bpf", calls, *output]


def addresses_in(folder: Path) -> set[tuple[str, int]]:
    """Hosts and ports. Looking up a name counts too, as a call to port 53."""
    traces = [path.read_text() for path in folder.iterdir()]
    assert any("sendto(" in trace for trace in traces), "Not even a reply was traced."
    return {(host, int(port)) for trace in traces for port, host in _ADDRESS.findall(trace)}
