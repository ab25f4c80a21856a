"""Which pages are fetched, and in what order."""

from collections.abc import Callable, Generator, Iterator
from typing import NamedTuple

from reader.limits import CONTENTS_PAGES
from reader.web.collecting.chapter_list import in_reading_order, is_contents, listed_chapters
from reader.web.collecting.obstacles import is_end_notice, require_text
from reader.web.collecting.page import Link, Page, key_of
from reader.web.collecting.record import Record
from reader.web.collecting.repeats import Repeats
from reader.web.collecting.site import Site
from reader.web.collecting.stops import Cap, OffSite, Stop, Unavailable
from reader.web.collecting.titles import continues, may_continue
from reader.web.collecting.trimming import own_text
from reader.web.paragraphs import size_of


class Step(NamedTuple):
    page: Page
    continues: bool
    """Whether it belongs to the same chapter as the page before."""


class Walk:
    """It starts again at the book's last page, which may have gained text or a next link."""

    def __init__(
        self, site: Site, record: Record, most_pages: int, say: Callable[[str], None]
    ) -> None:
        self.repeats = Repeats(record.repeated)
        self.share: float | None = None
        """How much of the contents is done, if there is one."""
        self.missing = 0
        self._site = site
        self._say = say
        self._last = record.visits[-1] if record.visits else None
        self._known = {key_of(url) for visit in record.visits for url in visit[:2]}
        self._digests = {visit.digest for visit in record.visits}
        self._most_pages, self._pages = most_pages, 0
        self._latest: Page | None = None

    def knows(self, url: str) -> bool:
        return key_of(url) in self._known

    def by_next_links(self, first: Page) -> Iterator[Step]:
        if self._last:
            page = first if first.url == self._last.url else self._site.page(self._last.url)
            self.repeats.see(page)
        else:
            page, self._pages = first, 1
            self._accept(page)
        yield Step(page, bool(self._last))
        while True:
            page = yield from self._rest_of_section(page)
            if not page.next:
                return None
            if self.knows(page.next):
                return self._say(f"{page.name} leads back to an earlier page, so it is the last")
            try:
                following = self._fetch(page.next, page)
            except OffSite:
                return self._say(f"{page.name} leads to another site, so it is the last")
            if self._is_the_end(following):
                return self._say(f"{following.name} is no chapter, so the book ends before it")
            if not self._accept(following):
                return self._say(f"{following.name} repeats an earlier page, so the book ends")
            yield Step(following, continues(page, following, self.repeats))
            page = following

    def whole_list(self, contents: Page) -> list[Link]:
        """A long list has pages of its own."""
        links = {key_of(link.url): link for link in listed_chapters(contents)}
        page, seen = contents, {key_of(contents.url)}
        while page.next and (key := key_of(page.next)) not in links and key not in seen:
            seen.add(key)
            if len(seen) > CONTENTS_PAGES:
                raise Stop(f"{contents.name}: the contents have over {CONTENTS_PAGES} pages")
            try:
                page = self._site.page(page.next, page)
            except OffSite:
                break
            more = listed_chapters(page)
            if not is_contents(page, more) or all(key_of(each.url) in links for each in more):
                break
            for link in more:  # a box of latest chapters is on each page, and belongs on the last
                links[key_of(link.url)] = links.pop(key_of(link.url), link)
        return in_reading_order(list(links.values()))

    def by_contents(self, contents: Page, links: list[Link]) -> Iterator[Step]:
        listed = {key_of(link.url) for link in links}
        if self._last:
            try:
                page = self._site.page(self._last.url)
            except Unavailable:  # such as an author's notice that was taken down
                pass
            else:
                self.repeats.see(page)
                yield Step(page, True)
                yield from self._rest_of_chapter(page, listed)
                for each in self._lineage(page):
                    yield from self._subsections(each, listed)
        wanted = [link for link in links if not self.knows(link.url)]
        for done, link in enumerate(wanted):
            self.share = done / len(wanted)
            try:
                page = self._fetch(link.url, contents)
            except Unavailable as error:
                self._leave_out(error)
                continue
            page.label = link.label
            if self._accept(page):
                yield Step(page, False)
                yield from self._rest_of_chapter(page, listed)
                yield from self._subsections(page, listed)
            else:
                self._say(f"left out: {page.name} repeats an earlier page")

    def _rest_of_chapter(self, page: Page, listed: set[object]) -> Iterator[Step]:
        while (url := page.next) and may_continue(page) and not page.subsections:
            if key_of(url) in listed or self.knows(url):
                return
            try:
                following = self._fetch(url, page)
            except OffSite:
                return
            except Unavailable as error:
                return self._say(f"not followed: {error}")
            if self._is_the_end(following) or not self._accept(following, after=page):
                return
            yield Step(page := following, True)

    def _rest_of_section(self, page: Page) -> Generator[Step, None, Page]:
        """In some manuals, Next passes over subsections, and the last of them has no Next.

        Returns the page whose next link leads on.
        """
        for each in self._lineage(page):
            leads_on = each.next and not self.knows(each.next)
            if not (leads_on and key_of(each.next or "") in map(key_of, each.subsections)):
                yield from self._subsections(each, set())
            if each.next and not self.knows(each.next):
                return each
        return page

    def _lineage(self, page: Page) -> Iterator[Page]:
        """It, and then each page of the book that it is a section of."""
        seen = {key_of(page.url)}
        yield page
        while page.up and self.knows(page.up) and key_of(page.up) not in seen:
            seen.add(key_of(page.up))
            yield (page := self._site.page(page.up, page))

    def _subsections(self, page: Page, listed: set[object]) -> Iterator[Step]:
        """Depth first. A list ends at a page that does not name this one as its parent."""
        trail = [(page, iter(page.subsections))]
        while trail:
            parent, urls = trail[-1]
            url = next((u for u in urls if not self.knows(u) and key_of(u) not in listed), None)
            try:
                child = self._fetch(url, parent) if url else None
            except OffSite:
                continue
            except Unavailable as error:
                self._leave_out(error)
                continue
            if not child or key_of(child.up or "") != key_of(parent.url):
                trail.pop()
            elif self._accept(child):
                yield Step(child, False)
                trail.append((child, iter(child.subsections)))

    def _leave_out(self, error: Unavailable) -> None:
        self.missing += 1
        self._say(f"left out: {error}")

    def _fetch(self, url: str, referrer: Page) -> Page:
        if self._latest and self._latest.asked == url:  # it was no part of the chapter before it
            return self._latest
        if self._pages >= self._most_pages:
            raise Cap(f"the cap of {self._most_pages} pages was reached (--max-pages)")
        page = self._latest = self._site.page(url, referrer)
        self._pages += 1
        return page

    def _is_the_end(self, page: Page) -> bool:
        """A last chapter's next link leads to the contents, or to a page that says so."""
        listed = listed_chapters(page)
        known = sum(self.knows(link.url) for link in listed)
        # A list that the chapters have beside them too is no sign of the contents.
        fresh = (each for each in page.paragraphs if not self.repeats.on_most(page.digests[each]))
        new_links = sum(each.linked for each in fresh)
        is_new = 2 * new_links > sum(size_of(link.label) for link in listed)
        if known and is_new and is_contents(page, listed):
            return True
        return is_end_notice(page, own_text(page, self.repeats))

    def _accept(self, page: Page, after: Page | None = None) -> bool:
        """False if it is in the book already, or is not more of the chapter `after`."""
        if self.knows(page.url) or page.digest in self._digests:
            return False
        self.repeats.see(page)
        if after and not continues(after, page, self.repeats):
            self.repeats.forget_last()
            return False
        require_text(page, own_text(page, self.repeats))
        self._known |= {key_of(page.url), key_of(page.asked)}
        self._digests.add(page.digest)
        return True
