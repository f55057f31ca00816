"""Tweets as the API gives them, singly or in pages, and as an account's archive holds them."""

import re
from typing import Any

ARCHIVE_PREFIX = r"window\.YTD\.tweets?\.part\d+ *= *"
"""An archive's tweets are in a script, which assigns a list in JSON to a name."""

_TWEET_KEYS = (
    *("retweet_count", "retweeted_status", "extended_tweet", "in_reply_to_status_id"),
    *("edit_history_tweet_ids", "referenced_tweets", "note_tweet"),
)
_SIGNS = re.compile(f'"(?:{"|".join(_TWEET_KEYS)}|newest_id)"'.encode())
_LAYOUT = re.compile(
    r"indices|sizes|display_text_range|extended_(?:entities|tweet)"
    r"|profile_\w*(?:color|image|url|https|tile)"
)


def may_be_in(head: bytes) -> bool:
    return _SIGNS.search(head) is not None


def unpacked(value: Any) -> list[Any]:
    """The tweets in a value, each with its whole text. Any other value stays as it is."""
    if not isinstance(value, dict):
        return [value]
    inner = value.get("tweet") if len(value) == 1 else value.get("data")
    inner = inner if isinstance(inner, list) else [inner]
    if _is_tweet(value) or not inner or not all(map(_is_tweet, inner)):
        return [_whole(value, {}) if _is_tweet(value) else value]
    # A page lists the authors, and the tweets that were retweeted, apart.
    users, shared = (_by_id(_inner(value, "includes").get(key)) for key in ("users", "tweets"))
    for tweet in inner:
        if author := users.get(str(tweet.get("author_id"))):
            tweet.setdefault("username", author.get("username"))
    return [_whole(tweet, shared) for tweet in inner]


def _is_tweet(value: object) -> bool:
    keys = value.keys() if isinstance(value, dict) else set[str]()
    return bool(keys & {"text", "full_text"} and keys & {"id", "id_str"})


def _inner(value: dict[str, Any], key: str) -> dict[str, Any]:
    return inner if isinstance(inner := value.get(key), dict) else {}


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _by_id(value: object) -> dict[str, dict[str, Any]]:
    return {str(each.get("id")): each for each in _objects(value)}


def _text(tweet: dict[str, Any]) -> Any:
    long = _inner(tweet, "extended_tweet").get("full_text") or _inner(tweet, "note_tweet").get(
        "text"
    )
    return long or tweet.get("full_text") or tweet.get("text")


def _whole(tweet: dict[str, Any], shared: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """The API cuts a long tweet, and most retweets, in the middle of a word."""
    text, original = _text(tweet), _inner(tweet, "retweeted_status")
    for each in _objects(tweet.get("referenced_tweets")):
        if each.get("type") == "retweeted":
            original = shared.get(str(each.get("id")), each)
    if _text(original) and (credit := re.match(r"RT @\w+: ", str(text))):
        text = f"{credit[0]}{_text(original)}"
    entities = _inner(tweet, "extended_tweet").get("entities")
    tweet = tweet | {key: text for key in ("text", "full_text") if key in tweet}
    for key in ("retweeted_status", "quoted_status"):
        if not (other := _inner(tweet, key)):
            continue
        tweet[key] = {
            "id": other.get("id"),
            "user": {"screen_name": _inner(other, "user").get("screen_name")},
        }
        if key == "quoted_status":
            tweet[key]["text"] = _text(other)
    whole: dict[str, Any] = _without_layout(tweet | {"entities": entities} if entities else tweet)
    return whole


def _without_layout(value: Any) -> Any:
    """Pictures' sizes and profiles' colours would be most of some 250 fields."""
    if isinstance(value, list):
        return list(map(_without_layout, value))
    if not isinstance(value, dict):
        return value
    return {
        key: _without_layout(inner) for key, inner in value.items() if not _LAYOUT.fullmatch(key)
    }
