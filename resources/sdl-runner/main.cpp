// Plays a project or its `json` export, and takes the file in again whenever it changes, without losing its place.
//
// A character with states, such as the Hero example, is played: the arrow keys move it, Up or Z jumps, X attacks, and
// there are balloons to pop. In any other project, Space goes on to the next animation, and a bar flashes at each event
// named "step". With PICTURE, it saves its last frame as that PNG.
//
//     runner hero.json [SECONDS [PICTURE]]

#include "body.h"
#include "painter.h"
#include "target.h"

#include <fliptween/draw_list.h>
#include <fliptween/player.h>

#include <SDL_image.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <utility>

using namespace fliptween;

namespace {

/// The stage is enlarged by a whole number, up to about this many pixels high.
constexpr int windowHeight = 640;

/// When the scene's file and each of its images was last written.
using Stamps = std::vector<std::filesystem::file_time_type>;

Stamps stampsOf(const std::filesystem::path &file, const Scene &scene)
{
    std::error_code isMissing;
    Stamps stamps{std::filesystem::last_write_time(file, isMissing)};
    for (const SheetInfo &sheet : scene.sheets())
        stamps.push_back(std::filesystem::last_write_time(
            file.parent_path() / std::u8string(sheet.image.begin(), sheet.image.end()), isMissing));
    return stamps;
}

class Game {
public:
    explicit Game(std::filesystem::path file)
        : m_file(std::move(file)), m_stamps(stampsOf(m_file, {})), m_player(Scene::load(m_file)),
          m_window(own(SDL_CreateWindow("Runner", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        zoom() * stage().width, zoom() * stage().height, 0),
                       SDL_DestroyWindow)),
          m_renderer(own(SDL_CreateRenderer(m_window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer)),
          m_painter(m_renderer.get(), m_player.scene(), m_file.parent_path())
    {
        if (m_player.scene().animations().empty())
            throw std::runtime_error("the project has no animation");
        noteStamps(m_stamps.front());
        keepPlaying();
    }

    /// False once the window is closed.
    bool handleInput()
    {
        for (SDL_Event input; SDL_PollEvent(&input) != 0;) {
            if (input.type == SDL_QUIT)
                return false;
            if (input.type != SDL_KEYDOWN || input.key.repeat != 0)
                continue;
            if (hasStates()) {
                Body::press(input.key.keysym.sym, m_player);
            } else if (const auto playing = m_player.animationIndex(m_player.current());
                       playing && input.key.keysym.sym == SDLK_SPACE) {
                const auto all = m_player.scene().animations();
                m_player.play(all[(static_cast<std::size_t>(*playing) + 1) % all.size()]);
            }
        }
        return true;
    }

    /// A file that cannot be read changes nothing, and is tried again when it is next written.
    void reloadIfChanged()
    {
        const Stamps stamps = stampsOf(m_file, m_player.scene());
        if (std::exchange(m_stamps, stamps) == stamps)
            return;
        try {
            const Scene scene = Scene::load(m_file);
            m_painter = Painter(m_renderer.get(), scene, m_file.parent_path());
            const bool keepsSize = scene.stage().width == stage().width && scene.stage().height == stage().height;
            m_player.setScene(scene);
            noteStamps(stamps.front());
            keepPlaying();
            if (!keepsSize) // Resizing brings the window in front of the editor.
                SDL_SetWindowSize(m_window.get(), zoom() * stage().width, zoom() * stage().height);
            std::cout << "reloaded\n";
        } catch (const std::exception &error) {
            std::cerr << error.what() << '\n';
        }
    }

    void update(double seconds)
    {
        if (hasStates())
            m_body.update(m_player, seconds);
        m_flash *= std::exp(-12 * seconds);
        for (const Event &event : m_player.advance(seconds)) {
            if (event.name == "step") {
                m_flash = 1;
                std::cout << event.node << ": step " << ++m_steps << '\n';
            }
        }
        for (const StateEvent &event : m_player.stateEvents()) {
            if (event.kind == StateEventKind::Entered)
                std::cout << event.machine << " enters " << event.state << '\n';
        }
        const Vec2 place = stage().origin + m_body.position();
        m_list.build(m_player.pose(), Matrix::translation(place));
        if (hasStates() && m_target.test(m_list, place, m_player.scene()))
            SDL_SetWindowTitle(m_window.get(), ("Balloons: " + std::to_string(++m_score)).c_str());
    }

    void draw()
    {
        SDL_Renderer *renderer = m_renderer.get();
        const Color sky = stage().background.value_or(Color{0, 0, 0});
        SDL_SetRenderDrawColor(renderer, toByte(sky.red), toByte(sky.green), toByte(sky.blue), 255);
        SDL_RenderClear(renderer);
        if (hasStates() && !Body::isTopDown(m_player.scene()))
            fillFrom(static_cast<int>(stage().origin.y), {0, 0, 0, 80});
        if (hasStates())
            m_target.draw(renderer, stage(), zoom());
        m_list.build(m_player.pose(), Matrix{1.0 * zoom(), 0, 0, 1.0 * zoom()}
                                          * Matrix::translation(stage().origin + m_body.position()));
        m_painter.draw(m_list);
        if (!hasStates())
            fillFrom(stage().height - 2, {255, 255, 255, toByte(m_flash)});
    }

    void present() { SDL_RenderPresent(m_renderer.get()); }

    void savePicture(const char *file)
    {
        int width = 0;
        int height = 0;
        SDL_GetRendererOutputSize(m_renderer.get(), &width, &height);
        const auto picture =
            own(SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24), SDL_FreeSurface);
        if (SDL_RenderReadPixels(m_renderer.get(), nullptr, SDL_PIXELFORMAT_RGB24, picture->pixels, picture->pitch) != 0
            || IMG_SavePNG(picture.get(), file) != 0)
            throw std::runtime_error(SDL_GetError());
    }

private:
    const StageInfo &stage() const { return m_player.scene().stage(); }
    int zoom() const { return std::clamp(windowHeight / stage().height, 1, 8); }
    bool hasStates() const { return !m_player.scene().machines().empty(); }

    /// `ofFile` was taken before the file was read, so that a change in between is not missed.
    void noteStamps(std::filesystem::file_time_type ofFile)
    {
        m_stamps = stampsOf(m_file, m_player.scene());
        m_stamps.front() = ofFile;
    }

    /// The machines play if there are any, and else an animation of the game's choice.
    void keepPlaying()
    {
        if (hasStates())
            m_player.stop(m_player.current());
        else if (!m_player.animationIndex(m_player.current()) && !m_player.scene().animations().empty())
            m_player.playByIndex({});
    }

    /// From that row of the stage to its bottom.
    void fillFrom(int top, SDL_Color color)
    {
        const SDL_Rect band{0, zoom() * top, zoom() * stage().width, zoom() * (stage().height - top)};
        SDL_SetRenderDrawBlendMode(m_renderer.get(), SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(m_renderer.get(), color.r, color.g, color.b, color.a);
        SDL_RenderFillRect(m_renderer.get(), &band);
    }

    std::filesystem::path m_file;
    Stamps m_stamps;
    Player m_player;
    Owned<SDL_Window> m_window;
    Owned<SDL_Renderer> m_renderer;
    Painter m_painter;
    DrawList m_list;
    Body m_body;
    Target m_target;
    int m_steps = 0;
    int m_score = 0;
    double m_flash = 0;
};

/// `picture` may be null.
void play(const std::filesystem::path &file, double secondsLeft, const char *picture)
{
    Game game(file);
    for (Uint64 clock = SDL_GetTicks64(); secondsLeft > 0 && game.handleInput();) {
        const Uint64 milliseconds = SDL_GetTicks64() - clock;
        clock += milliseconds;
        const double seconds = std::min(static_cast<double>(milliseconds) / 1000, secondsLeft);
        secondsLeft -= seconds;
        game.reloadIfChanged();
        game.update(seconds);
        game.draw();
        game.present();
        if (milliseconds < 4) // The screen does not set the pace everywhere.
            SDL_Delay(4);
    }
    if (picture) {
        game.draw();
        game.savePicture(picture);
    }
}

} // namespace

int main(int argc, char **argv)
{
    try {
        if (argc < 2)
            throw std::runtime_error("usage: runner hero.json [SECONDS [PICTURE]]");
        if (SDL_Init(SDL_INIT_VIDEO) != 0)
            throw std::runtime_error(SDL_GetError());
        std::cout << std::unitbuf;
        play(argv[1], argc > 2 ? std::stod(argv[2]) : std::numeric_limits<double>::infinity(),
             argc > 3 ? argv[3] : nullptr);
        SDL_Quit();
        return 0;
    } catch (const std::exception &error) { // Fliptween's errors are among these.
        std::cerr << error.what() << '\n';
        return 1;
    }
}
