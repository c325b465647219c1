import pytest

from selfish import Client


@pytest.fixture
def client(service):
    with Client(service.url) as signed_up:
        signed_up.sign_up("Ada")
        yield signed_up


@pytest.fixture
def guest(service):
    with Client(service.urls[1]) as signed_up:
        signed_up.sign_up("Bo")
        yield signed_up
