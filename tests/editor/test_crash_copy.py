from editor.model.recovery import Backup, Work, orphans, read_work
from game.formats import limits
from game.formats.documents import read_data


def test_the_copy_of_a_pack_comes_back_however_large_it_is(tmp_path):
    legend = {chr(0x4E00 + n): {"color": f"#{n:06x}"} for n in range(30)}
    shapes = [{"name": f"S{n}", "rows": ["#" * (n % 4 + 1)] * (n // 4 + 1)} for n in range(12)]
    level = {"shapes": {"shapes": shapes}, "board": {"rows": ["一"], "legend": legend}}
    pack = read_data({"name": "Big", "levels": [level]}).document
    pack = pack.changed(levels=pack.levels * limits.PACK_LEVELS)
    backup = Backup(tmp_path)
    backup.keep(Work(pack)).result()
    backup.release()
    assert backup.file.read_bytes().count(b"{") > 50_000
    [found] = orphans(tmp_path)
    draft = read_work(found.file).draft
    found.release()
    assert draft.model_dump() == pack.model_dump()


def test_a_large_copy_is_read_in_a_worker_and_stays_safe_once_restored(user, home):
    pack = read_data({"name": "Big", "levels": [{"shapes": "tetrominoes"}]}).document
    backup = Backup(home / "recovery")
    backup.keep(Work(pack.changed(levels=pack.levels * 150))).result()
    backup.release()
    assert backup.file.stat().st_size > 100_000 and user.is_offered_work()
    user.click("restore")
    assert [*home.glob("recovery/*.json")] == [user.screen.backup.file]
    assert len(read_work(user.screen.backup.file).draft.levels) == 150
