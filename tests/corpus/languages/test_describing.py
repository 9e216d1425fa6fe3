import pytest

from synesth_corpus.corpus.languages import CHINESE
from synesth_corpus.corpus.languages.chinese.describing import describe
from tests.support import record


def reading(marked, tokens=()):
    found = describe(**record(marked), tokens=tokens)
    return found.word, found.construction


@pytest.mark.parametrize(
    ("tagged", "word", "construction"),
    [
        ("【冰冷】/VH11 的/DE 聲音/Nad", "聲音", "attributive"),
        ("【冰冷】/ADJ 的/PART 「/PUNCT 聲音/NOUN 」/PUNCT", "聲音", "attributive"),
        ("【冰冷】/VH 而/Caa 尖銳/VH 的/DE 金屬/Na 聲音/Na", "聲音", "attributive"),
        ("有名/VH 的/DE 【甜美】/VH 的/DE 歌手/Na 阿梅/Nb", "歌手", "attributive"),
        ("她/Nh 的/DE 聲音/Na 很/Dfa 【冷】/VH 。/PERIODCATEGORY", "聲音", "predicative"),
        ("聲音/NOUN 又/ADV 乾/ADJ 又/ADV 【脆】/ADJ", "聲音", "predicative"),
        ("聲音/Na 是/SHI 【甜甜】/VH 的/DE ，/COMMACATEGORY 臉/Na", "聲音", "predicative"),
        ("他/Nh 【冷冷】/VH 地/DE 對/P 我/Nh 說/VE", "說", "adverbial"),
        ("他/Nh 【冷冷】/VH 的/DE 說/VE", "說", "adverbial"),
        ("他/Nh 說/VE 得/DE 很/Dfa 【冷】/VH", "說", "complement"),
        ("音色/Na 很/Dfa 【冷】/VH 的/DE 歌手/Na", "音色", "predicative"),
        ("孩子/Na 【長】/VH 得/DE 很/Dfa 快/VH", None, None),
        # Either noun may be meant, and nothing is read across a comma.
        ("規模/Na 最/Dfa 【大】/VH 的/DE 比賽/Na", None, None),
        ("聲音/Na ，/COMMACATEGORY 很/Dfa 【冷】/VH", None, None),
        ("不/D 怕/VK 【冷】/VH", None, None),
    ],
)
def test_the_described_word_follows_from_tokens_and_tags(tagged, word, construction):
    pairs = [token.split("/") for token in tagged.split()]
    tokens = [(form.strip("【】"), tag) for form, tag in pairs]
    assert reading("".join(form for form, _ in pairs), tokens) == (word, construction)


def test_a_sentence_without_tags_is_tagged_first():
    assert reading("【冰冷】的聲音") == ("聲音", "attributive")
    assert reading("声音很【冷】。", [("声音很", None), ("冷。", None)]) == ("声音", "predicative")
    assert reading("他【冷冷】地說。") == ("說", "adverbial")
    assert reading("說得很【冷】") == ("說", "complement")
    assert reading("掛在【冰冷】的牆上") == ("牆", "attributive")


@pytest.mark.parametrize(
    ("marked", "word", "construction"),
    [
        ("傳來【清脆】的歌音", "歌音", "attributive"),
        ("【浓烈】的恶臭扑面而来", "恶臭", "attributive"),
        ("【微弱】的燭光照出三個人", "燭光", "attributive"),
        ("帶著【淡淡】的喜悅。", "喜悅", "attributive"),
        ("她的聲音聽起來很【乾澀】。", "聲音", "predicative"),
        ("歌聲像泉水一樣【透明】。", "歌聲", "predicative"),
        ("我覺得味道【淡】，就走了。", "味道", "predicative"),
        ("花樣【吵】得我頭痛。", "花樣", "predicative"),
        ("他【靜靜】的看著我。", "看", "adverbial"),
        ("【隱約】聽到有人說話。", "聽到", "adverbial"),
    ],
)
def test_prose_whose_tags_are_rough(marked, word, construction):
    assert reading(marked) == (word, construction)


def test_two_scripts_make_one_word_but_two_traditional_words_stay_two():
    assert CHINESE.in_one_spelling(["声音", "聲音", "面", "麵", "语气"]) == [
        "聲音",
        "聲音",
        "面",
        "麵",
        "语气",
    ]
