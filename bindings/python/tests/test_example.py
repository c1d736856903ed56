"""The pygame example, with no window."""

import runpy
from pathlib import Path

import pygame

EXAMPLE = Path(__file__).parents[1] / "examples/squad.py"


def test_the_squad_goes_where_it_is_sent():
    example = runpy.run_path(str(EXAMPLE))
    game, tile, screen = example["Game"](), example["TILE"], pygame.Surface((960, 640))
    x, y = game.map.path(game.map.places["S"][0], game.target)[12]
    game.click((x * tile, y * tile), pygame.BUTTON_LEFT)
    for _ in range(300):
        game.step()
    game.draw(screen)
    assert len(game.crowd.within((x + 0.5, y + 0.5), 6)) == 12
    assert screen.get_at([int(axis * tile) for axis in game.crowd.positions[0]]) == pygame.Color("dodgerblue3")


def test_the_window_opens_and_closes(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    frames = iter([[pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(0, 0), button=3)], [pygame.Event(pygame.QUIT)]])
    monkeypatch.setattr(pygame.event, "get", lambda: next(frames))
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    assert pygame.display.get_surface().get_size() == (960, 640)
