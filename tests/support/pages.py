"""Admin pages as their reader meets them."""

import html
import re


class Seen:
    """The content of a page, without the menu around it."""

    def __init__(self, client, url, *, answer=200, **parameters):
        self.response = client.get(url, parameters or None)
        assert self.response.status_code == answer, (url, self.response.status_code)
        self.whole = self.response.content.decode()
        self.html = self.whole[self.whole.index('id="content"') :]

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def links(self):
        return {html.unescape(url) for url in re.findall(r'<a [^>]*href="(/[^"]*)"', self.html)}

    @property
    def cards(self):
        return set(re.findall(r'class="playing-card[^>]*aria-label="([^"]*)"', self.whole))

    @property
    def rows(self):
        return list(self.response.context["cl"].result_list)
