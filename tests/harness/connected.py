"""`wight connect` as a process."""

import re

from tests.harness.processes import Process
from tests.harness.service import WIGHT


class ConnectedBot(Process):
    """It keeps its identity under `folder`, where its usual place is."""

    def __init__(self, folder, url, bot, *arguments):
        folder.mkdir(parents=True, exist_ok=True)
        home = {"HOME": folder, "XDG_CONFIG_HOME": folder}
        super().__init__([*WIGHT, "connect", bot, "--server", url, *arguments], folder / "connect.log", home)
        self._starts = 0

    def launch(self):
        self._starts += 1
        return super().launch()

    def ready(self):
        return len(self.ids) == self._starts

    @property
    def ids(self):
        """Who it was at each start."""
        return re.findall(r"with the id (\w+)", self.output)
