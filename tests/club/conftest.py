import pytest

from tests.club.phone import Phone


@pytest.fixture
def owner(server):
    return Phone(server)


@pytest.fixture
def guest(server):
    return Phone(server)


@pytest.fixture
def club(owner):
    return owner.new_club()
