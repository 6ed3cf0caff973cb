from companion.demo.tray import DemoTray
from companion.games.commands import Face
from tests.vision.worker.watching import WatchedWorker, new_faces


def test_the_reader_reads_each_throw_in_order_with_its_zones(tmp_path):
    pair = [Face(kind="blue", face="1"), Face(kind="blue", face="4"), Face(kind="patrol", face="ship")]
    hits = [Face(kind="orange", face="vp-2", zone=2), Face(kind="green", face="right", zone=0)]
    throws = [pair, pair, [*pair, *hits]]
    tray = DemoTray(tmp_path, seats=3, paced=False)
    for dice in throws:
        tray.throw(dice)
    with WatchedWorker() as worker:
        worker.watch(tray.open_camera, tray.profile)
        seen = [worker.next_throw() for _ in throws]
    assert [new_faces(throw) for throw in seen] == [sorted((d.kind, d.face) for d in dice) for dice in throws]
    zones = {lying.die.face: lying.zone for lying in seen[-1].dice}
    assert (zones["vp-2"], zones["right"]) == (2, 0)
