"""The matters that a document deals with. Each has a module here and a file in `phrases/`."""

from semgauge.relate_doc.edition2.scenes.detail import detail
from semgauge.relate_doc.edition2.scenes.finding import finding
from semgauge.relate_doc.edition2.scenes.incident import incident
from semgauge.relate_doc.edition2.scenes.plan import plan
from semgauge.relate_doc.edition2.scenes.relation import relation
from semgauge.relate_doc.edition2.scenes.tally import tally
from semgauge.relate_doc.edition2.scenes.trend import trend
from semgauge.relate_doc.edition2.scenes.view import view

# Every summary has a point from each, so what it speaks of does not tell which variant it is.
SCENES = (trend, tally, finding, incident, detail, relation, plan, view)
