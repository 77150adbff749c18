import pytest

import crosstopic
from support.data import groups

SIMPLIFIED = [
    "图书馆周末开放时间延长",
    "图书馆购买了新书",
    "图书馆举办阅读活动",
    "铁路运输恢复正常",
    "铁路车票价格调整",
    "铁路沿线发生延误",
]
TRADITIONAL = [
    "圖書館的閱覽室很安靜",
    "圖書館即將搬遷",
    "學生喜歡去圖書館",
    "鐵路工程已經動工",
    "鐵路乘客越來越多",
    "這條鐵路通往機場",
]


@pytest.mark.parametrize("method", ["semantic", "fast", "rb"])
def test_both_scripts_of_one_topic_go_together(method):
    result = crosstopic.cluster([*SIMPLIFIED, *TRADITIONAL], method=method, k=2)
    assert groups(result) == {frozenset({0, 1, 2, 6, 7, 8}), frozenset({3, 4, 5, 9, 10, 11})}


@pytest.mark.parametrize(("query", "texts"), [("图书馆", TRADITIONAL), ("圖書館", SIMPLIFIED)])
def test_the_query_is_known_in_the_other_script(query, texts):
    result = crosstopic.cluster(texts, query, k=2)
    assert not {"图书馆", "圖書館"} & {word for c in result.clusters for word in (c.label, *c.keywords)}
    assert len(crosstopic.search(query, "files", ["zh"], documents=texts)) == 3


def test_keywords_keep_the_script_of_their_texts():
    assert "鐵路" in crosstopic.cluster(TRADITIONAL[3:], k=1, method="fast").clusters[0].keywords
