#include "runtime/model/problem.h"

namespace fliptween {
namespace {

std::string describe(const std::vector<Problem> &problems, std::string_view file)
{
    std::string text;
    for (const Problem &problem : problems) {
        if (!text.empty())
            text += '\n';
        for (const std::string_view part : {file, std::string_view(problem.place)}) {
            if (!part.empty())
                text.append(part).append(": ");
        }
        text += problem.cause;
    }
    return text;
}

} // namespace

std::string Place::text() const
{
    std::string result = m_parent ? m_parent->text() : std::string();
    if (!result.empty() && !m_key.empty())
        result += '.';
    result += m_key;
    if (m_index != noIndex)
        result += '[' + std::to_string(m_index) + ']';
    return result;
}

ProjectError::ProjectError(std::vector<Problem> problems, std::string_view file)
    : Error(describe(problems, file)), m_problems(std::move(problems))
{}

} // namespace fliptween
