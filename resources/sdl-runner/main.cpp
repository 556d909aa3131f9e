// Plays a project, such as the Runner or the Chest example, and flashes a bar at each event named "step". Space goes on
// to the next animation. With PICTURE, it saves its last frame as that PNG.
//
//     runner runner.flip.json [SECONDS [PICTURE]]

#include "painter.h"

#include <fliptween/draw_list.h>
#include <fliptween/player.h>

#include <SDL_image.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <limits>
#include <stdexcept>

using namespace fliptween;

namespace {

/// The stage is enlarged by a whole number, up to about this many pixels high.
constexpr int windowHeight = 640;

/// False once the window is closed.
bool handleInput(const Scene &scene, Player &player)
{
    for (SDL_Event input; SDL_PollEvent(&input) != 0;) {
        if (input.type == SDL_QUIT)
            return false;
        if (input.type == SDL_KEYDOWN && input.key.keysym.sym == SDLK_SPACE) {
            const auto playing = static_cast<std::size_t>(scene.animationIndex(player.animation(player.current())));
            player.play(scene.animations()[(playing + 1) % scene.animations().size()]);
        }
    }
    return true;
}

void savePicture(SDL_Renderer *renderer, const char *file)
{
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    const auto picture =
        own(SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24), SDL_FreeSurface);
    if (SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) != 0
        || IMG_SavePNG(picture.get(), file) != 0)
        throw std::runtime_error(SDL_GetError());
}

/// `picture` may be null.
void play(const std::filesystem::path &file, double secondsLeft, const char *picture)
{
    const Scene scene = Scene::load(file);
    if (scene.animations().empty())
        throw std::runtime_error("the project has no animation");
    const StageInfo &stage = scene.stage();
    const int zoom = std::clamp(windowHeight / stage.height, 1, 8);
    const auto window = own(SDL_CreateWindow("Runner", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                             zoom * stage.width, zoom * stage.height, 0),
                            SDL_DestroyWindow);
    const auto renderer = own(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer);
    const Painter painter(renderer.get(), scene, file.parent_path());

    Player player(scene);
    player.play(scene.animations().front());
    DrawList list;
    int steps = 0;
    double flash = 0;
    for (Uint64 clock = SDL_GetTicks64(); secondsLeft > 0 && handleInput(scene, player);) {
        const Uint64 milliseconds = SDL_GetTicks64() - clock;
        clock += milliseconds;
        const double seconds = std::min(static_cast<double>(milliseconds) / 1000, secondsLeft);
        secondsLeft -= seconds;

        flash *= std::exp(-12 * seconds);
        for (const Event &event : player.advance(seconds)) {
            if (event.name == "step") {
                flash = 1;
                std::cout << event.node << ": step " << ++steps << '\n';
            }
        }

        const Color sky = stage.background.value_or(Color{0, 0, 0});
        SDL_SetRenderDrawColor(renderer.get(), toByte(sky.red), toByte(sky.green), toByte(sky.blue), 255);
        SDL_RenderClear(renderer.get());
        list.build(player.pose(), Matrix{1.0 * zoom, 0, 0, 1.0 * zoom} * Matrix::translation(stage.origin));
        painter.draw(list);
        SDL_SetRenderDrawBlendMode(renderer.get(), SDL_BLENDMODE_BLEND);
        const SDL_Rect bar{0, zoom * (stage.height - 2), zoom * stage.width, zoom * 2};
        SDL_SetRenderDrawColor(renderer.get(), 255, 255, 255, toByte(flash));
        SDL_RenderFillRect(renderer.get(), &bar);
        if (picture && secondsLeft <= 0)
            savePicture(renderer.get(), picture);
        SDL_RenderPresent(renderer.get());
    }
}

} // namespace

int main(int argc, char **argv)
{
    try {
        if (argc < 2)
            throw std::runtime_error("usage: runner runner.flip.json [SECONDS [PICTURE]]");
        if (SDL_Init(SDL_INIT_VIDEO) != 0)
            throw std::runtime_error(SDL_GetError());
        play(argv[1], argc > 2 ? std::stod(argv[2]) : std::numeric_limits<double>::infinity(),
             argc > 3 ? argv[3] : nullptr);
        SDL_Quit();
        return 0;
    } catch (const std::exception &error) { // Fliptween's errors are among these.
        std::cerr << error.what() << '\n';
        return 1;
    }
}
