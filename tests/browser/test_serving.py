import pytest

from tests.players import DOCUMENT, refusal


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/static/js/main.js", "text/javascript"),
        ("/static/css/base.css", "text/css"),
        ("/static/art/pieces.svg", "image/svg+xml"),
    ],
)
def test_files_come_with_their_type_and_the_policy_and_are_revalidated(visitor, path, media_type):
    response = visitor.get(path)
    assert response.headers["content-type"].startswith(media_type)
    policy = response.headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy
    again = visitor.get(path, headers={"If-None-Match": response.headers["etag"]})
    assert again.status_code == 304
    assert path not in DOCUMENT["paths"]


@pytest.mark.parametrize("path", ["/static/missing.js", "/static/js", "/static/%2e%2e/pages.py"])
def test_nothing_else_is_served(visitor, path):
    assert refusal(visitor.get(path)) == (404, "not_found")
