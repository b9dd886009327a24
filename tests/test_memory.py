import pytest

from attribution import memory
from attribution.errors import InputError
from attribution.reading.limits import limits


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"memory.max": "700"}, [700]),
        ("0::/a/b", {"a/b/memory.max": "max", "a/memory.max": "900\n"}, [900]),
        ("4:memory:/docker/abc\n1:cpu:/", {"memory/memory.limit_in_bytes": "500"}, [500]),
        ("0::/", {}, []),
    ],
)
def test_a_containers_limit_is_found(tmp_path, membership, files, expected):
    for name, value in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(value)
    assert memory.cgroup_limits(membership, tmp_path) == expected


@pytest.mark.parametrize("megabytes", [690, 1000, 2700, 8000])
def test_a_case_at_the_default_limit_fits_in_the_memory(monkeypatch, megabytes):
    monkeypatch.setenv("ATTRIBUTION_MEMORY_MB", str(megabytes))
    size = limits().size
    assert 0.9 < (memory.IDLE + 4 * memory.HELD * size + memory.needed(size)) / memory.allowance() <= 1


def test_a_set_limit_comes_first_and_a_wrong_setting_is_named(monkeypatch):
    monkeypatch.setenv("ATTRIBUTION_MEMORY_MB", "1 GB")
    with pytest.raises(InputError, match="ATTRIBUTION_MEMORY_MB must be a whole number"):
        limits()
    monkeypatch.setenv("ATTRIBUTION_MAX_MB", "7")
    assert limits().size == 7_000_000
