"""A fault of ours does not stop the host, and is never kept quiet."""

from tests.app.hosts import running


def test_each_fault_is_logged_however_many_came_before_and_one_that_lasts_once_a_minute(tmp_path, caplog):
    def fail(host):
        for _ in range(20):
            with host._surviving():
                raise KeyError("the first")
        with host._surviving():
            raise KeyError("the second")

    with running(tmp_path) as app:
        app.call(fail)
        app.call(lambda host: host.clock.catch_up(host.clock() + 60_000))
        app.call(fail)
    assert [record.getMessage() for record in caplog.records if record.exc_info] == ["'the first'", "'the second'"] * 2
