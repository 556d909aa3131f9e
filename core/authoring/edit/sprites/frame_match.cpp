#include "authoring/edit/sprites/frame_match.h"

#include "authoring/render/images.h"

#include <map>
#include <unordered_map>

namespace fliptween::edit {
namespace {

std::int64_t pixelsIn(QRect rect)
{
    return std::int64_t(rect.width()) * rect.height();
}

/// Of several frames in one place the largest stays, or of those made by hand the first.
std::int64_t claimOf(const Frame &frame, std::int64_t sharedPixels)
{
    return frame.byHand ? std::numeric_limits<std::int64_t>::max() - frame.id.number : sharedPixels;
}

} // namespace

void FrameMatch::pair(std::size_t old, std::size_t fresh)
{
    if (!m_newOf[old] && !m_oldOf[fresh]) {
        m_newOf[old] = fresh;
        m_oldOf[fresh] = old;
    }
}

void FrameMatch::pairByKey(const Keys &old, const Keys &fresh)
{
    std::unordered_map<std::string_view, std::vector<std::size_t>> waiting;
    for (std::size_t i = old.size(); i-- > 0;) {
        if (old[i] && !m_newOf[i])
            waiting[*old[i]].push_back(i);
    }
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        const auto found = fresh[i] && !m_oldOf[i] ? waiting.find(*fresh[i]) : waiting.end();
        if (found != waiting.end() && !found->second.empty()) {
            pair(found->second.back(), i);
            found->second.pop_back();
        }
    }
}

void FrameMatch::pairByPlace(const std::vector<Frame> &old, const std::vector<Frame> &fresh)
{
    std::multimap<int, std::size_t> byTop;
    int tallest = 0;
    for (std::size_t i = 0; i < old.size(); ++i) {
        if (!m_newOf[i]) {
            byTop.emplace(old[i].rect.y, i);
            tallest = std::max(tallest, old[i].rect.height);
        }
    }
    std::multimap<std::int64_t, std::pair<std::size_t, std::size_t>, std::greater<>> overlaps;
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        const QRect rect = toQRect(fresh[i].rect);
        for (auto it = byTop.lower_bound(rect.y() - tallest);
             !m_oldOf[i] && it != byTop.end() && it->first <= rect.bottom(); ++it) {
            const QRect other = toQRect(old[it->second].rect);
            if (const std::int64_t shared = pixelsIn(rect & other);
                2 * shared > std::min(pixelsIn(rect), pixelsIn(other)))
                overlaps.emplace(claimOf(old[it->second], shared), std::pair(it->second, i));
        }
    }
    for (const auto &[shared, both] : overlaps)
        pair(both.first, both.second);
}

void FrameMatch::pairInGaps()
{
    std::size_t old = 0;
    for (std::size_t i = 0; i < m_oldOf.size(); ++i) {
        if (!m_oldOf[i] && old < m_newOf.size())
            pair(old, i);
        if (m_oldOf[i])
            old = *m_oldOf[i] + 1;
    }
}

} // namespace fliptween::edit
