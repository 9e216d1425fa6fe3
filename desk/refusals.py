"""The desk's words for the workflows' refusals, whose own name commands and options."""

from enum import StrEnum

from ..corpus.causes import Cause
from .wording import t

# A sentence's {places} are the error's facts.
SENTENCES: dict[StrEnum, tuple[str, str]] = {
    Cause.NOT_TEXT: (
        "It cannot be read as it is. Save it as docx, xlsx or plain text in UTF-8.",
        "無法直接讀取這個檔案。請另存為 docx、xlsx 或 UTF-8 純文字檔。",
    ),
    Cause.NOT_IN_LANGUAGE: (
        "It is empty, or not in the project’s language. A project has one language, which is "
        "chosen with its first texts. Another needs a desk in a folder of its own.",
        "檔案是空的，或不是這個專案的語言。一個專案只用一種語言，在第一次加入語料時選定；別種語言請用另一個資料夾開啟工作台。",
    ),
    Cause.SCANNED: (
        "Its pages are pictures, with no text. Run text recognition (OCR) on it first.",
        "這份 PDF 是掃描的圖片，沒有文字。請先做文字辨識（OCR）。",
    ),
    Cause.UNCLEAR_COLUMN: (
        "Type which column holds the text, under “If a file is refused or misread”.",
        "無法判斷語料在哪一欄。請在「如果檔案沒有正確讀取」填入欄位名稱。",
    ),
    Cause.MISREAD: (
        "It does not read as running text. Try the choices under “If a file is refused or "
        "misread”.",
        "讀出來的內容不像一般文章（亂碼、夾雜標記，或每行只有一個詞）。請試試「如果檔案沒有正確讀取」的選項。",
    ),
    Cause.UNFIT_NAME: (
        "“{name}” cannot be used as a name. Choose a short one that could be a file’s name, and "
        "that no adjudicator has.",
        "「{name}」不能當作名字。請用簡短、可以當檔名的名字（不含 / : * ? 等符號），也不要和裁決者同名。",
    ),
    Cause.UNKNOWN_PERSON: (
        "Nobody on the team is called “{name}”. The names are: {names}.",
        "團隊裡沒有「{name}」。現有的名字是：{names}。",
    ),
    Cause.MISTYPED_NAME: (
        "Nobody on the team is called “{name}”. Did you mean {names}? If not, tick “That person "
        "is new to the team”.",
        "團隊裡沒有「{name}」，您是指 {names} 嗎？如果不是，請勾選「接手的是新成員」。",
    ),
    Cause.OWN_REPLACEMENT: (
        "Nobody can replace themselves. Name someone else, or leave it empty.",
        "不能由本人接手。請填別人的名字，或留空。",
    ),
    Cause.STILL_HAS_TASKS: (
        "{name} still has open tasks, and so cannot change how they answer. Collect their answers "
        "first, or retire them and add them again.",
        "{name} 還有未完成的題目，所以不能改變作答方式。請先取回答案，或先讓對方退出再重新加入。",
    ),
    Cause.ONLY_TRAINEES: (
        "Everyone is still in training. Admit them to the panel on the Team page.",
        "所有人都還在受訓。請先到「團隊」頁把他們轉為正式標注者。",
    ),
    Cause.NOTHING_LEFT: (
        "No sentence is left to ask there. Add more texts, or choose another corpus.",
        "已經沒有可以派發的句子。請加入更多語料，或改選別的語料。",
    ),
    Cause.NO_KNOWN_ITEM_LEFT: (
        "They have met every sentence whose answer is known, so none is left for training or for "
        "hidden checks. A round with 0 hidden checks needs none.",
        "已知答案的句子他們都做過了，沒有剩下的可以當練習題或檢核題。把「混入檢核題」設為 0，就能照常開始一輪。",
    ),
    Cause.SERVER_DOWN: (
        "Label Studio is not answering. The Team page says how to bring it back. Then try again.",
        "Label Studio 沒有回應。請依「團隊」頁的說明讓它恢復，再試一次。",
    ),
    Cause.WORKBOOK_GONE: (
        "The workbook is no longer in the project’s folder. A new one can be written, with what "
        "is still unanswered.",
        "專案資料夾裡已經沒有這份活頁簿。可以重新產生一份，內容是尚未作答的題目。",
    ),
    Cause.NOT_A_WORKBOOK: (
        "{file} cannot be read as an annotator’s workbook, so no file’s answers were stored. Choose "
        "the one that you sent them, saved as xlsx or CSV, with all its columns and headings.",
        "{file} 無法當作標注用的活頁簿讀取，所以這次沒有儲存任何答案。"
        "請選擇您寄給標注者的那一份，存成 xlsx 或 CSV，並保留所有欄位和標題。",
    ),
    Cause.FOREIGN_WORKBOOK: (
        "{file} is another project’s workbook, so no file’s answers were stored. Choose the files "
        "again without it.",
        "{file} 是別的專案的活頁簿，所以這次沒有儲存任何答案。請拿掉這個檔案，再選一次。",
    ),
    Cause.BAD_ROWS: (
        "No file’s answers were stored. Mend these rows of {file}, and choose the files again.",
        "這次沒有儲存任何答案。請修正 {file} 的下列各列（row 是列號），再選一次檔案。"
        "答案要從清單中選，或填 1 至 7（0 是略過）；句子和 ref 欄不能修改，排序時要整列一起排。",
    ),
    Cause.UNKNOWN_WORD: (
        "“{word}” is not in the lexicon of sensory words. To find another word, type it under "
        "“More filters”, in “Within five words”.",
        "「{word}」不在感官詞表裡。要找其他的詞，請填在「更多條件」的「前後五詞內有」。",
    ),
    Cause.NO_OCCURRENCE: (
        "There is no sensory word there. Choose another corpus or genre, or add texts.",
        "這個範圍裡沒有感官詞。請改選別的語料或文類，或加入語料。",
    ),
    Cause.TOO_FEW_DECISIONS: (
        "The model needs {needed} decided sentences, and there are {found}. Try after another round.",
        "模型需要 {needed} 個已有結論的句子，目前只有 {found} 個。請再做一輪之後再試。",
    ),
}
# The workflow's own words follow these, since only they say which rows, columns or format.
_DETAILED = {Cause.NOT_TEXT, Cause.UNCLEAR_COLUMN, Cause.MISREAD, Cause.BAD_ROWS}


def in_words(cause: StrEnum | None, details: str, **facts: object) -> str:
    if cause is None:
        return details
    return t(*SENTENCES[cause], **facts) + f"\n{details}" * (cause in _DETAILED)


def refusal(error: BaseException) -> str:
    facts = {"details": str(error) or type(error).__name__} | getattr(error, "facts", {})
    return in_words(getattr(error, "cause", None), **facts)
