"""The pages' scripts, run by Streamlit's `AppTest` with no browser."""

import html
import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from attribution.ui.host import HOST

APP = Path(__file__).parents[3] / "app.py"


class Reader:
    """One visitor. `app` is the `AppTest`, and `space` the workspace."""

    def __init__(self, **texts):
        self.app = AppTest.from_file(APP, default_timeout=300)
        self.run()
        for role, corpus in texts.items():
            self.space.add(role, corpus)

    def go(self, page, **query):
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params = query
        return self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        assert not self.app.error
        return self

    def set(self, setting, value):
        """Change the widget that shows a setting such as `attribute.method`."""
        (key,) = [key for key in self.app.session_state if key.endswith(setting)][-1:]
        self.app.get_by_key(key).set_value(value)
        return self.run()

    def press(self, label):
        next(button for button in self.app.button if button.label == label).click()
        return self.run()

    @property
    def space(self):
        return self.app.session_state["visit"].space

    @property
    def answer(self):
        """The sentence that the page leads with."""
        found = [each.value for each in self.app.html if 'class="answer"' in each.value]
        return html.unescape(re.sub("<.*?>", "", found[0])) if found else None

    @property
    def warning(self):
        return " ".join(each.value for each in self.app.warning).replace("\\", "")


@pytest.fixture
def reader():
    """Make a visitor who has loaded some texts: `reader(known=…)`."""
    yield Reader
    for visit in HOST.visits():
        HOST.leave(visit)
