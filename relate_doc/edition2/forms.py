"""The same scenes as a report, a news story, a meeting or an email thread."""

from collections import defaultdict
from collections.abc import Callable

from semgauge.relate_doc.edition2.facts import Block, Fact, Part, Scene, background
from semgauge.relate_doc.edition2.setting import Person, Setting

Span = tuple[int, int]
# What stands before each part of a block, and between two of them.
_SHAPES = {"paragraph": ("", " "), "list": ("- ", "\n"), "table": ("", "\n")}


class Page:
    """A source as it is written, with the place of each fact and of all that is needed for it."""

    def __init__(self) -> None:
        self.title = self.text = ""
        self.spans: dict[Fact, Span] = {}
        self.evidence: dict[Fact, list[Span]] = defaultdict(list)
        self._label: list[Span] = []

    def write(self, text: str) -> Span:
        start = len(self.text)
        self.text += text
        return start, len(self.text)

    def entitle(self, before: str, title: str) -> None:
        self.title = title
        self.write(before + title)

    def label(self, before: str, speaker: Person, after: str) -> None:
        """Say who speaks from here on."""
        self.write(before)
        self._label = [self.write(speaker.name)]
        self.write(after)

    def put(self, before: str, part: Part) -> None:
        self.write(before)
        span = self.write(part.text)
        for supported in part.supports:
            self.evidence[supported].append(span)
        if fact := part.states:
            self.spans[fact] = span
            self.evidence[fact] += [span, *self._label] if fact.speaker or fact.owner else [span]

    def block(self, before: str, block: Block) -> None:
        mark, between = _SHAPES[block.shape]
        for n, part in enumerate(block.parts):
            self.put((between if n else before) + mark, part)


def _opening(setting: Setting) -> Block:
    voice, fact = setting.voice(), background(setting.entries("about")[0][0])
    parts = [Part(voice.say("opening", {})), Part(voice.say("about", fact.slots), fact)]
    return Block(parts, setting.chair)


def _later(scenes: list[Scene]) -> list[Block]:
    return [block for scene in scenes for block in scene.later]


def _report(page: Page, setting: Setting, scenes: list[Scene]) -> None:
    voice = setting.voice()
    page.entitle("# ", voice["Title"])
    page.block("\n\n", _opening(setting))
    sections = [(scene.heading, scene.blocks) for scene in scenes]
    for heading, blocks in (*sections, (voice["later"], _later(scenes))):
        if blocks:
            page.write(f"\n\n## {heading}")
        for block in blocks:
            if block.cue:
                page.put("\n\n### ", block.cue)
            page.block("\n\n", block)


def _news(page: Page, setting: Setting, scenes: list[Scene]) -> None:
    page.entitle("", scenes[0].heading)
    for block in (_opening(setting), *(b for each in scenes for b in each.blocks), *_later(scenes)):
        page.block("\n\n", block)


def _meeting(page: Page, setting: Setting, scenes: list[Scene]) -> None:
    voice, chair = setting.voice(), setting.chair
    page.entitle("", voice["Title"])
    present = ", ".join(f"{each.name} ({each.role})" for each in setting.staff)
    page.write(f"\nPresent: {chair.name} (chair), {present}\n")
    turns = [_opening(setting)]
    for scene in scenes:
        turns.append(Block([Part(scene.heading)], chair))
        for block in scene.blocks:
            turns += [Block([block.cue], chair), block] if block.cue else [block]
    if later := _later(scenes):
        turns += [Block([Part(voice["later"])], chair), *later]
    turns.append(Block([Part(voice["closing"])], chair))
    speaker = None
    for turn in turns:
        if turn.speaker is not speaker:
            page.label("\n", speaker := turn.speaker, ":")
        page.block(" ", turn)


def _email(page: Page, setting: Setting, scenes: list[Scene]) -> None:
    voice, blocks = setting.voice(), [block for scene in scenes for block in scene.blocks]
    messages = [
        [_opening(setting)],
        *([block for block in blocks if block.speaker is each] for each in setting.staff),
        *([block] for block in _later(scenes)),
    ]
    page.entitle("Subject: ", voice["Title"])
    day = setting.dice.between(1, 12)
    for n, message in enumerate(filter(None, messages)):
        sender, day = message[0].speaker, day + setting.dice.between(0, 2)
        page.label("\n\n---\n\nFrom: " if n else "\nFrom: ", sender, f" ({sender.role})")
        page.write(f"\nDate: {day} {voice['today']}\n\n{voice.say('greeting', {})}")
        for block in message:
            if block.cue:
                page.put("\n\n", block.cue)
            page.block("\n" if block.cue else "\n\n", block)
        page.write(f"\n\n{voice.say('closing', {})}\n{sender.name.split()[0]}")


_FORMS: dict[str, Callable[[Page, Setting, list[Scene]], None]] = {
    "report": _report,
    "news": _news,
    "meeting": _meeting,
    "email": _email,
}


def write_source(setting: Setting, scenes: list[Scene]) -> Page:
    page = Page()
    _FORMS[setting.form](page, setting, scenes)
    return page
