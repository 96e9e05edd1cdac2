import threading

from bot.referee.background import boards
from bot.referee.referee import shipped_library


async def test_every_board_is_drawn_off_the_event_loop_even_if_one_fails(monkeypatch):
    library, threads = shipped_library(), []

    def prepare(_):
        threads.append(threading.current_thread())
        if len(threads) == 1:
            raise OSError("no font")

    monkeypatch.setattr(boards, "prepare", prepare)
    await boards.draw_boards(library)
    assert len(threads) == sum(len(box.cover.scenarios) for box in library.boxes.values())
    assert threading.main_thread() not in threads
