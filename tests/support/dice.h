#pragma once

#include <fliptween/error.h>

#include <random>

namespace fliptween::test {

/// Seeded choices that are alike with every standard library, as its distributions are not.
class Dice {
public:
    explicit Dice(std::integral auto seed) : m_engine(static_cast<unsigned>(seed)) {}

    /// Throws Error if there is nothing to pick.
    std::size_t below(std::size_t count)
    {
        if (count == 0)
            throw Error("nothing to pick");
        return m_engine() % count;
    }

    /// Both ends included.
    int roll(int least, int most)
    {
        return least + static_cast<int>(below(static_cast<std::size_t>(most - least) + 1));
    }

    template<class List>
    auto from(const List &list)
    {
        return list[below(list.size())];
    }

private:
    std::mt19937 m_engine;
};

} // namespace fliptween::test
