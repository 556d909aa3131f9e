#include "tests/benchmarks/released/players.h"

#include <fliptween/draw_list.h>
#include <fliptween/player.h>

namespace fliptween::bench {
namespace {

class SinglePlayers : public Players {
public:
    SinglePlayers(const Scene &scene, std::string_view animation, std::span<const Start> starts)
    {
        m_players.reserve(starts.size());
        for (const Start &start : starts) {
            m_players.emplace_back(scene).play(animation, {.start = start.seconds});
            m_places.push_back(Matrix::translation({start.x, start.y}));
        }
    }

    void frame(double seconds) override
    {
        for (std::size_t i = 0; i < m_players.size(); ++i) {
            m_players[i].advance(seconds);
            m_list.build(m_players[i].pose(), m_places[i]);
        }
    }

    std::vector<double> corners() override
    {
        std::vector<double> numbers;
        for (std::size_t i = 0; i < m_players.size(); ++i) {
            m_list.build(m_players[i].pose(), m_places[i]);
            for (const DrawItem &item : m_list.items()) {
                const PixelRect source = std::get<SpriteArt>(item.art).source;
                for (const Vec2 share : {Vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
                    const Vec2 inArt{share.x * item.size.x, share.y * item.size.y};
                    const Vec2 at = item.transform.map(inArt);
                    numbers.insert(numbers.end(), {at.x, at.y, source.x + inArt.x, source.y + inArt.y});
                }
            }
        }
        return numbers;
    }

private:
    std::vector<Player> m_players;
    std::vector<Matrix> m_places;
    DrawList m_list;
};

} // namespace

Players *newPlayers(std::string_view project, std::string_view animation, std::span<const Players::Start> starts)
{
    return new SinglePlayers(Scene::parse(project), animation, starts);
}

} // namespace fliptween::bench
