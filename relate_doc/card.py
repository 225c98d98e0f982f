"""The data card. Its front matter is what lets `datasets.load_dataset` open the directory."""

from pathlib import Path

from semgauge.relate_doc import layout
from semgauge.relate_doc.editions import Edition
from semgauge.relate_doc.rows import Row


def data_card(manifest: Row, edition: Edition) -> str:
    from jinja2 import StrictUndefined, Template

    text = (Path(__file__).parent / "card.md.jinja").read_text(encoding="utf-8")
    template = Template(
        text, trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    )
    card: str = template.render(
        manifest, tables=layout.TABLES, domains=edition.domains, effects=edition.effects
    )
    return card
