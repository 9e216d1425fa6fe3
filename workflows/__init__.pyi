from ..annotate.agreement.alternative_annotator import (
    AlternativeAnnotatorTest as AlternativeAnnotatorTest,
    Contest as Contest,
)
from ..annotate.agreement.anchoring import Anchoring as Anchoring, Sway as Sway
from ..annotate.agreement.as_annotator import AsAnnotator as AsAnnotator, KappaBeside as KappaBeside
from ..annotate.agreement.coefficients import Estimate as Estimate
from ..annotate.agreement.figures import (
    Agreement as Agreement,
    AnnotatorAgreement as AnnotatorAgreement,
    CategoryAgreement as CategoryAgreement,
    Confusion as Confusion,
    PairAgreement as PairAgreement,
    Retest as Retest,
)
from ..annotate.agreement.report import AgreementReport as AgreementReport
from ..annotate.sync.collecting import Collected as Collected, KeptAnswer as KeptAnswer
from ..annotate.sync.kept_aside import Uncounted as Uncounted
from ..annotate.sync.workloads import Mistake as Mistake, Score as Score, Workload as Workload
from ..corpus.datasets.versions import Options as Options
from ..corpus.decisions import (
    Ballot as Ballot,
    Basis as Basis,
    Decision as Decision,
    OccurrenceState as OccurrenceState,
    Selection as Selection,
    Vote as Vote,
)
from ..corpus.descriptions import Construction as Construction, Description as Description
from ..corpus.extraction.survey import Unread as Unread
from ..corpus.intervals import (
    Difference as Difference,
    Interval as Interval,
    ScoreEstimate as ScoreEstimate,
)
from ..corpus.lexicon import Entry as Entry
from ..corpus.occurrences import Occurrence as Occurrence
from ..corpus.questions import FurtherQuestion as FurtherQuestion
from ..corpus.records import Record as Record, Sampling as Sampling
from ..corpus.scheme import Answer as Answer, Modality as Modality, Usage as Usage
from ..corpus.suggested_words import SuggestedWord as SuggestedWord, WordShape as WordShape
from ..db.annotation.overturned import Overturned as Overturned
from ..db.annotation.question_outcomes import QuestionProgress as QuestionProgress
from ..db.annotation.rounds import Reason as Reason
from ..files.display.results import Listing as Listing
from ..files.display.table import Table as Table
from ..files.errors import ChangedError as ChangedError, SynesthError as SynesthError
from ..findings.rates.results import (
    Rate as Rate,
    RateDifference as RateDifference,
    Rates as Rates,
)
from ..findings.regression.results import Regression as Regression, Term as Term
from ..findings.transfers.by_word import Congruency as Congruency
from ..findings.transfers.comparing import (
    DirectionDifference as DirectionDifference,
    GroupDirection as GroupDirection,
)
from ..findings.transfers.direction import (
    Asymmetry as Asymmetry,
    Dominance as Dominance,
    Reach as Reach,
    SourceToTarget as SourceToTarget,
)
from ..findings.transfers.side_by_side import Study as Study, TransfersCompared as TransfersCompared
from ..findings.transfers.summary import Transfers as Transfers
from ..findings.transfers.weighted import EstimatedTransfers as EstimatedTransfers
from ..findings.yields import Unfound as Unfound, Yield as Yield
from ..model.experiments.comparison.results import (
    CurvePoint as CurvePoint,
    ExtractionScores as ExtractionScores,
    ModalityScores as ModalityScores,
    PairScore as PairScore,
    SpanScores as SpanScores,
    SystemScores as SystemScores,
)
from ..model.experiments.comparison.scores import Mean as Mean
from ..model.experiments.probe.signed_ranks import Comparison as Comparison
from ..model.further.figures import (
    OneAnswerFigures as OneAnswerFigures,
    QuestionFigures as QuestionFigures,
)
from ..model.metrics.figures import (
    AnswerFigures as AnswerFigures,
    DetectionFigures as DetectionFigures,
)
from ..model.metrics.scoring import Prediction as Prediction, Scores as Scores
from ..model.remote.model import Requests as Requests
from ..model.store import ModelInfo as ModelInfo
from .annotation.adjudicate import Adjudication as Adjudication, adjudicate as adjudicate
from .annotation.annotator import (
    Handover as Handover,
    add_annotators as add_annotators,
    admit_annotators as admit_annotators,
    list_annotators as list_annotators,
    reset_password as reset_password,
    retire_annotator as retire_annotator,
    workbook_of as workbook_of,
)
from .annotation.ask_again import ask_again as ask_again
from .annotation.cancel import Cancellation as Cancellation, cancel_round as cancel_round
from .annotation.decide import (
    Correction as Correction,
    Standing as Standing,
    decide as decide,
    review_decisions as review_decisions,
    undo_decision as undo_decision,
)
from .annotation.decide_queue import (
    Case as Case,
    Remark as Remark,
    Topic as Topic,
    Waiting as Waiting,
    kept_aside_elsewhere as kept_aside_elsewhere,
    review_case as review_case,
    review_queue as review_queue,
)
from .annotation.guidelines import (
    Guidelines as Guidelines,
    load_guidelines as load_guidelines,
    save_guidelines as save_guidelines,
    show_guidelines as show_guidelines,
)
from .annotation.kappa import kappa as kappa
from .annotation.pilot import mark_pilot as mark_pilot
from .annotation.pull import pull as pull
from .annotation.push import push as push
from .annotation.qualify import (
    load_known_items as load_known_items,
    qualification_scores as qualification_scores,
    qualify as qualify,
)
from .annotation.question import (
    RetiredQuestion as RetiredQuestion,
    add_question as add_question,
    list_questions as list_questions,
    retire_question as retire_question,
)
from .annotation.status import Status as Status, Step as Step, status as status
from .annotation.status_people import Pace as Pace, team_pace as team_pace
from .annotation.studio import (
    StudioStatus as StudioStatus,
    restore_studio as restore_studio,
    studio_connect as studio_connect,
    studio_down as studio_down,
    studio_status as studio_status,
    studio_up as studio_up,
    write_guard as write_guard,
)
from .backup import (
    Restoration as Restoration,
    back_up as back_up,
    list_backups as list_backups,
    restore_backup as restore_backup,
)
from .corpora.changing_lexicon import LexiconChange as LexiconChange
from .corpora.concordance import Concordance as Concordance, concordance as concordance
from .corpora.concordance_corrections import (
    Corrections as Corrections,
    correct_description as correct_description,
    correct_descriptions as correct_descriptions,
)
from .corpora.corpus import (
    Corpus as Corpus,
    Removal as Removal,
    list_corpora as list_corpora,
    remove_corpus as remove_corpus,
    rename_corpus as rename_corpus,
)
from .corpora.extract import (
    Extraction as Extraction,
    FileRead as FileRead,
    NothingReadError as NothingReadError,
    extract as extract,
)
from .corpora.frequency import Frequency as Frequency, frequencies as frequencies
from .corpora.import_ import Import as Import, import_records as import_records
from .corpora.import_suggestions import (
    SuggestionImport as SuggestionImport,
    import_suggestions as import_suggestions,
)
from .corpora.import_withdrawing import (
    PastImport as PastImport,
    Withdrawal as Withdrawal,
    list_imports as list_imports,
    withdraw_import as withdraw_import,
)
from .corpora.init import ProjectLanguage as ProjectLanguage, init as init
from .corpora.lexicon import (
    check_lexicon as check_lexicon,
    correct_modality as correct_modality,
    export_lexicon as export_lexicon,
    load_lexicon as load_lexicon,
    show_lexicon as show_lexicon,
    write_review_sheet as write_review_sheet,
)
from .corpora.lexicon_suggest import (
    WordSuggestions as WordSuggestions,
    suggest_words as suggest_words,
)
from .datasets.balance import Balance as Balance, Split as Split, balance as balance
from .datasets.export import Export as Export, export as export
from .desk import Outline as Outline, outline as outline, revision as revision
from .experiments.compare import (
    ComparisonPlan as ComparisonPlan,
    SystemComparison as SystemComparison,
    compare as compare,
)
from .experiments.probe import Probe as Probe, ScoredSentence as ScoredSentence, probe as probe
from .findings.rates import rates as rates
from .findings.regress import regress as regress
from .findings.report import Report as Report, report as report
from .findings.transfers import compare_transfers as compare_transfers, transfers as transfers
from .learning.adopting import Training as Training
from .learning.detect import (
    Candidate as Candidate,
    Detection as Detection,
    Detections as Detections,
    detect as detect,
)
from .learning.doubts import Doubt as Doubt, Doubts as Doubts, doubts as doubts
from .learning.evaluate import Evaluation as Evaluation, Group as Group, evaluate as evaluate
from .learning.evaluate_question import (
    QuestionEvaluation as QuestionEvaluation,
    QuestionGroup as QuestionGroup,
    evaluate_question as evaluate_question,
)
from .learning.loop import Turn as Turn, loop as loop
from .learning.model import (
    import_model as import_model,
    list_models as list_models,
    use_model as use_model,
)
from .learning.model_adding import (
    AddedModel as AddedModel,
    add_model as add_model,
    address_to_agree as address_to_agree,
    remove_model as remove_model,
)
from .learning.predict import Predictions as Predictions, predict as predict
from .learning.predict_question import (
    QuestionPrediction as QuestionPrediction,
    predict_question as predict_question,
)
from .learning.scoring import Coverage as Coverage
from .learning.simulate import Point as Point, Simulation as Simulation, simulate as simulate
from .learning.simulate_question import (
    QuestionSimulation as QuestionSimulation,
    simulate_question as simulate_question,
)
from .learning.train import train as train, train_quick as train_quick
from .learning.train_question import (
    QuestionTraining as QuestionTraining,
    train_question as train_question,
)
from .project import Project as Project
from .teamwork.collecting import Pull as Pull
from .teamwork.rounds import Push as Push
from .teamwork.team import Account as Account
from .teamwork.workbooks import KeptWorkbook as KeptWorkbook
