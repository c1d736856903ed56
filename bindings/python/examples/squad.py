"""A squad in pygame. Click to send it somewhere, and click with the right button to build or remove a wall."""

import numpy as np
import pygame

import giljabi

TILE = 16
STEPS_A_SECOND = 60
WORK_A_STEP = 50_000
WALL, GROUND = 0, 1
COLOURS = np.array([(58, 64, 82), (232, 226, 208)])
# How bright a cell is if it is unseen, remembered or in view.
BRIGHTNESS = np.array([0.12, 0.6, 1.0])


class Game:
    def __init__(self) -> None:
        level = giljabi.generate("rooms", 60, 40, seed=3)
        self.map = level.map
        self.fog = giljabi.Fog(self.map)
        self.crowd = giljabi.Crowd(self.map, 1 / STEPS_A_SECOND)
        self.squad = self.crowd.add_group(self.map.places["S"][0], 12, speed=7, radius=0.35)
        self.send(level.goals[0])

    def send(self, cell: tuple[int, ...]) -> None:
        self.target = cell
        self.crowd.order_group(self.squad, giljabi.Order.near((cell[0] + 0.5, cell[1] + 0.5)))

    def click(self, pixel: tuple[int, int], button: int) -> None:
        cell = pixel[0] // TILE, pixel[1] // TILE
        if button == pygame.BUTTON_LEFT:
            self.send(cell)
        elif button == pygame.BUTTON_RIGHT:
            self.map.set(cell, WALL if self.map.is_open(cell) else GROUND)

    def step(self) -> None:
        self.crowd.step(WORK_A_STEP)
        self.fog.tick()
        for unit in self.squad:
            self.fog.look(self.crowd.unit(unit).cell, radius=9)

    def draw(self, screen: pygame.Surface) -> None:
        pixels = COLOURS[self.map.to_array()] * BRIGHTNESS[self.fog.to_array(), np.newaxis]
        # giljabi's arrays are indexed [y, x], and pygame's [x, y].
        ground = pygame.surfarray.make_surface(pixels.swapaxes(0, 1))
        screen.blit(pygame.transform.scale(ground, screen.get_size()), (0, 0))

        leader = self.crowd.unit(self.squad[0])
        path = self.map.find(leader.cell, self.target, or_nearest=True).path
        if path is not None and len(path) > 1:
            pygame.draw.lines(screen, "darkorange", False, ((path.waypoints + 0.5) * TILE).tolist(), 2)
        for position in self.crowd.positions * TILE:
            pygame.draw.circle(screen, "dodgerblue3", position.tolist(), leader.radius * TILE)


def main() -> None:
    game, clock = Game(), pygame.time.Clock()
    screen = pygame.display.set_mode((game.map.width * TILE, game.map.height * TILE))
    pygame.display.set_caption("Left click: move. Right click: wall.")
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEBUTTONDOWN:
                game.click(event.pos, event.button)
        game.step()
        game.draw(screen)
        pygame.display.flip()
        clock.tick(STEPS_A_SECOND)


if __name__ == "__main__":
    main()
