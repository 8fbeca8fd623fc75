from tests import chaos


def test_fifty_tables_finish_through_kills_and_faults(tmp_path):
    count = chaos.run(tmp_path, kills=5, tables=50, seed=1)
    assert count["games finished"] >= 50
    assert all(count[fault] for fault in (*chaos.FAULTS, "repeated update", "dice pop-ups checked"))
