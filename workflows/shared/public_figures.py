"""The types of figures that lower layers compute, for the public API to name. Slower to load."""

from ...annotate.agreement.anchoring import Anchoring as Anchoring
from ...annotate.agreement.anchoring import Difference as Difference
from ...annotate.agreement.anchoring import Sway as Sway
from ...annotate.agreement.coefficients import Estimate as Estimate
from ...annotate.agreement.figures import Agreement as Agreement
from ...annotate.agreement.figures import AnnotatorAgreement as AnnotatorAgreement
from ...annotate.agreement.figures import CategoryAgreement as CategoryAgreement
from ...annotate.agreement.figures import Confusion as Confusion
from ...annotate.agreement.figures import PairAgreement as PairAgreement
from ...annotate.agreement.report import AgreementReport as AgreementReport
from ...annotate.estimation.intervals import Interval as Interval
from ...annotate.estimation.rates import Rate as Rate
from ...annotate.estimation.rates import RateDifference as RateDifference
from ...annotate.estimation.rates import Rates as Rates
from ...annotate.selection.yields import Unfound as Unfound
from ...annotate.selection.yields import Yield as Yield
from ...annotate.sync.collecting import Collected as Collected
from ...annotate.sync.workloads import Mistake as Mistake
from ...annotate.sync.workloads import Score as Score
from ...annotate.sync.workloads import Workload as Workload
from ...corpus.analysis.by_word import Congruency as Congruency
from ...corpus.analysis.direction import Asymmetry as Asymmetry
from ...corpus.analysis.direction import Dominance as Dominance
from ...corpus.analysis.direction import Reach as Reach
from ...corpus.analysis.direction import SourceToTarget as SourceToTarget
from ...corpus.display.table import Table as Table
from ...db.overturned import Overturned as Overturned
from ...db.rounds import Reason as Reason
from ...model.comparison.results import CurvePoint as CurvePoint
from ...model.comparison.results import ExtractionScores as ExtractionScores
from ...model.comparison.results import ModalityScores as ModalityScores
from ...model.comparison.results import PairScore as PairScore
from ...model.comparison.results import SpanScores as SpanScores
from ...model.comparison.results import SystemScores as SystemScores
from ...model.comparison.scores import Mean as Mean
from ...model.metrics import bootstrap
from ...model.metrics.figures import AnswerFigures as AnswerFigures
from ...model.metrics.figures import DetectionFigures as DetectionFigures
from ...model.metrics.scoring import Prediction as Prediction
from ...model.metrics.scoring import Scores as Scores
from ...model.probe.signed_ranks import Comparison as Comparison

ScoreEstimate = bootstrap.Estimate
