#pragma once

#include "runtime/motion/basics.h"

#include <fliptween/error.h>

#include <string>
#include <string_view>
#include <vector>

namespace fliptween {

struct Problem {
    /// Such as `animations[0].tracks[2].gain`, or a line and column. Empty for the whole file.
    std::string place;
    std::string cause;
};

/// A place in a project, spelt out only when there is a problem. It points to its parent, which
/// must outlive it.
class Place {
public:
    Place() = default;
    Place(const Place &parent, std::string_view key) : m_parent(&parent), m_key(key) {}
    Place(const Place &parent, std::string_view key, std::size_t index) : m_parent(&parent), m_key(key), m_index(index)
    {}

    std::string text() const;

private:
    const Place *m_parent = nullptr;
    std::string_view m_key;
    std::size_t m_index = noIndex;
};

/// Everything that is wrong with one project.
class ProjectError : public Error {
public:
    explicit ProjectError(std::vector<Problem> problems, std::string_view file = {});

    const std::vector<Problem> &problems() const { return m_problems; }

private:
    std::vector<Problem> m_problems;
};

[[noreturn]] inline void failAt(const Place &place, const std::string &cause)
{
    throw ProjectError({Problem{place.text(), cause}});
}

} // namespace fliptween
