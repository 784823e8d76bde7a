from editor.model.recovery import Backup, Work, orphans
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
    draft = found.read().draft
    found.release()
    assert draft.model_dump() == pack.model_dump()
