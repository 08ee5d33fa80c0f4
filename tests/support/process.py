"""The `arbiter` command as a real process, shut off from this machine's settings."""

import asyncio
import os
import signal
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

ARBITER = str(Path(sys.executable).with_name("arbiter"))


def environment(settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ARBITER_", "DISCORD_TOKEN"))}
    return inherited | {
        f"ARBITER_{name.upper()}": ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for name, value in settings.items()
    }


class Process:
    """`arbiter run`, or another `program`, in `folder`. It is killed at the end of its `async with`."""

    def __init__(self, folder, settings, program=None):
        if "token" in settings or not program:
            for name in ("api_url", "gateway_url"):
                assert urlsplit(settings[name]).hostname == "127.0.0.1", f"{name} must be on loopback"
        self._settings = {"database": folder / "arbiter.db"} | settings
        self._folder, self._program = folder, program or [ARBITER, "run"]
        self.database = Path(self._settings["database"])

    async def __aenter__(self):
        with NamedTemporaryFile(dir=self._folder, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
            self._process = await asyncio.create_subprocess_exec(
                *self._program, cwd=self._folder, env=environment(self._settings), stdout=log, stderr=log
            )
        self.pid = self._process.pid
        return self

    async def __aexit__(self, error, *_):
        await self.stop(signal.SIGKILL)
        if error:
            print(self.output[-4000:])

    @property
    def running(self):
        return self._process.returncode is None

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8")

    async def stop(self, number=signal.SIGTERM):
        """Send a signal, and return the exit code."""
        if self.running:
            self._process.send_signal(number)
        return await self.wait()

    async def wait(self):
        async with asyncio.timeout(30):
            return await self._process.wait()
