def problem(response, status: int, code: str) -> str:
    """Assert that the response is this RFC 9457 problem, and give its detail."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    if response.request.method == "HEAD":  # Its reply has no body.
        assert response.status_code == status
        return ""
    body = response.json()
    assert (response.status_code, body["status"], body["code"]) == (status, status, code), body
    assert body["title"]
    return body["detail"]
