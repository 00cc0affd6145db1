import pytest

from tests.family import Family
from tests.page.phone import Phone
from tests.page.site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.close()


@pytest.fixture
def switch_on(site):
    """A box on the same files as the page."""
    families = []

    def switch_on(flags=""):
        families.append(Family(flags, config=site.config, state=site.state))
        return families[-1]

    yield switch_on
    for family in families:
        family.pull_the_plug()


@pytest.fixture(scope="package")
def chromium():
    phone = Phone()
    yield phone
    phone.driver.quit()


@pytest.fixture
def phone(chromium, site):
    chromium.reset()
    yield chromium
    errors = chromium.errors()
    chromium.open("about:blank")
    assert not errors
