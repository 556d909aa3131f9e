// Plays the Runner example, and flashes a bar at each of its steps. Space stops and starts the run.
//
//     runner runner.flip.json [SECONDS]

#include <fliptween/draw_list.h>
#include <fliptween/player.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_image.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <limits>
#include <stdexcept>

using namespace fliptween;

namespace {

constexpr int zoom = 8;

template<class Resource>
using Owned = std::unique_ptr<Resource, void (*)(Resource *)>;

template<class Resource>
Owned<Resource> own(Resource *resource, void (*destroy)(Resource *))
{
    if (!resource)
        throw std::runtime_error(SDL_GetError());
    return {resource, destroy};
}

Uint8 toByte(double share)
{
    return static_cast<Uint8>(std::lround(255 * share));
}

/// As two triangles, because a transform may shear.
void drawSprite(SDL_Renderer *renderer, SDL_Texture *sheet, PixelRect source, const DrawItem &item)
{
    int width = 0;
    int height = 0;
    SDL_QueryTexture(sheet, nullptr, nullptr, &width, &height);
    const SDL_Color color{toByte(item.tint.red), toByte(item.tint.green), toByte(item.tint.blue), toByte(item.opacity)};
    const auto corner = [&](double u, double v) {
        const Vec2 at = item.transform.map({u * item.size.x, v * item.size.y});
        return SDL_Vertex{{static_cast<float>(at.x), static_cast<float>(at.y)},
                          color,
                          {static_cast<float>((source.x + u * source.width) / width),
                           static_cast<float>((source.y + v * source.height) / height)}};
    };
    const std::array corners{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 0), corner(1, 1), corner(0, 1)};
    SDL_RenderGeometry(renderer, sheet, corners.data(), static_cast<int>(corners.size()), nullptr, 0);
}

/// False once the window is closed.
bool handleInput(Player &player)
{
    for (SDL_Event input; SDL_PollEvent(&input) != 0;) {
        if (input.type == SDL_QUIT)
            return false;
        if (input.type == SDL_KEYDOWN && input.key.keysym.sym == SDLK_SPACE)
            player.play(player.animation(player.current()) == "run" ? "idle" : "run");
    }
    return true;
}

void play(const std::filesystem::path &file, double secondsLeft)
{
    const Scene scene = Scene::load(file);
    const StageInfo &stage = scene.stage();
    const auto window = own(SDL_CreateWindow("Runner", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                             zoom * stage.width, zoom * stage.height, 0),
                            SDL_DestroyWindow);
    const auto renderer = own(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer);
    SDL_SetRenderDrawBlendMode(renderer.get(), SDL_BLENDMODE_BLEND);
    std::vector<Owned<SDL_Texture>> sheets;
    for (const SheetInfo &sheet : scene.sheets()) {
        const std::string image = (file.parent_path() / sheet.image).string();
        sheets.push_back(own(IMG_LoadTexture(renderer.get(), image.c_str()), SDL_DestroyTexture));
    }

    Player player(scene);
    player.play("run");
    DrawList list;
    int steps = 0;
    double flash = 0;
    for (Uint64 clock = SDL_GetTicks64(); secondsLeft > 0 && handleInput(player);) {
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
        list.build(player.pose(), Matrix{zoom, 0, 0, zoom} * Matrix::translation(stage.origin));
        for (const DrawItem &item : list.items()) {
            if (const auto *sprite = std::get_if<SpriteArt>(&item.art))
                drawSprite(renderer.get(), sheets[sprite->sheet].get(), sprite->source, item);
        }
        const SDL_Rect bar{0, zoom * (stage.height - 2), zoom * stage.width, zoom * 2};
        SDL_SetRenderDrawColor(renderer.get(), 255, 255, 255, toByte(flash));
        SDL_RenderFillRect(renderer.get(), &bar);
        SDL_RenderPresent(renderer.get());
    }
}

} // namespace

int main(int argc, char **argv)
{
    try {
        if (argc < 2)
            throw std::runtime_error("usage: runner runner.flip.json [SECONDS]");
        if (SDL_Init(SDL_INIT_VIDEO) != 0)
            throw std::runtime_error(SDL_GetError());
        play(argv[1], argc > 2 ? std::stod(argv[2]) : std::numeric_limits<double>::infinity());
        SDL_Quit();
        return 0;
    } catch (const std::exception &error) { // Fliptween's errors are among these.
        std::cerr << error.what() << '\n';
        return 1;
    }
}
