from wight.types import Topic, TopicId


def topic(id: TopicId, title: str, summary: str, *details: str | None) -> Topic:
    """A detail that does not apply under the game's rules is None."""
    return {"id": id, "title": title, "summary": summary, "details": [detail for detail in details if detail]}
