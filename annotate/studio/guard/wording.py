"""What annotators read is in Chinese and English in a Mandarin project, and else in English alone.

Each text is written once, as in `<zh>送出 </zh>Submit`. What only English alone needs is in `<en>`.
"""

import re
from enum import Enum

_TAGS = re.compile("</?(?:zh|en)>")
_ENGLISH_SCREEN = '<View className="screen english">'


class Wording(Enum):
    BILINGUAL = re.compile("<en>.*?</en>", re.DOTALL)
    ENGLISH = re.compile("<zh>.*?</zh>", re.DOTALL)

    def __call__(self, text: str) -> str:
        """Users' text could hold such tags, so add it afterwards, unless it is escaped as HTML."""
        return _TAGS.sub("", self.value.sub("", text))

    @staticmethod
    def of_screen(label_config: str) -> "Wording":
        return Wording.ENGLISH if label_config.startswith(_ENGLISH_SCREEN) else Wording.BILINGUAL
