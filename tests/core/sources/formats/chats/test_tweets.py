import json

import pytest

LONG = "The ferry is late again, and nobody at the pier knows why"
CUT = "The ferry is late ag…"


def as_lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


@pytest.mark.parametrize("container", [as_lines, json.dumps])
def test_a_tweet_that_was_cut_is_whole(read, write, container):
    long = {"id": 1, "text": CUT, "extended_tweet": {"full_text": LONG}}
    retweet = {"id": 2, "text": f"RT @ann: {CUT}", "retweeted_status": long}
    reading = read(write("a.json", container([long, retweet, {"id": 3, "text": "Fog"}])))
    assert reading["text"] == [LONG, f"RT @ann: {LONG}", "Fog"]


@pytest.mark.parametrize("pages", [1, 2])
def test_each_tweet_of_a_page_is_an_article(read, write, pages):
    retweet = {"text": f"RT @ann: {CUT}", "referenced_tweets": [{"type": "retweeted", "id": "9"}]}
    includes = {"users": [{"id": "7", "username": "bo"}], "tweets": [{"id": "9", "text": LONG}]}
    data = [{"id": "1", "author_id": "7", **retweet}, {"id": "2", "author_id": "7", "text": "Fog"}]
    reading = read(write("a.json", as_lines([{"data": data, "includes": includes}] * pages)))
    assert reading["text"] == [f"RT @ann: {LONG}", "Fog"] * pages
    assert reading["username"] == ["bo"] * 2 * pages


def test_an_accounts_archive(read, write):
    tweets = [{"tweet": {"id": n, "full_text": LONG, "retweet_count": "0"}} for n in "12"]
    path = write("data/tweets.js", "window.YTD.tweets.part0 = " + json.dumps(tweets, indent=2))
    write("data/like.js", 'window.YTD.like.part0 = [{"like": {"fullText": "By another"}}]')
    for source in (path, path.parent):
        assert (read(source)["id"], read(source)["text"]) == (["1", "2"], [LONG] * 2)


def test_a_tweets_layout_gives_no_fields(read, write):
    user = {"screen_name": "ann", "profile_link_color": "00FF00"}
    original = {"id": 9, "text": "Fog", "user": user, "lang": "en"}
    tweet = {"id": 1, "text": "RT @ann: Fog", "user": user, "retweeted_status": original}
    tweet["entities"] = {"hashtags": [{"text": "fog", "indices": [0, 4]}]}
    reading = read(write("a.jsonl", as_lines([tweet])))
    assert reading["user_screen_name"] == reading["retweeted_status_user_screen_name"] == ["ann"]
    assert reading["entities_hashtags_text"] == [["fog"]]
    for name in ("user_profile_link_color", "entities_hashtags_indices", "retweeted_status_lang"):
        assert not any(reading[name])
