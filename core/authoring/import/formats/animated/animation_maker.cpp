#include "authoring/import/formats/animated/animation_maker.h"

#include "authoring/files/text.h"
#include "authoring/import/formats/common/blend.h"

#include <algorithm>

namespace fliptween {
namespace {

/// Writers that lack a setting for "for ever" put a large count. Either of these marks one.
constexpr qint64 endlessPasses = 100;
constexpr double endlessSeconds = 600;

} // namespace

void AnimationMaker::start(QSize size)
{
    m_canvas = blankCanvas(size);
}

void AnimationMaker::checkArea(qint64 x, qint64 y, qint64 width, qint64 height) const
{
    if (width == 0 || height == 0 || x + width > m_canvas.width() || y + height > m_canvas.height())
        fail(Text::tr("it is damaged: the frame does not lie on the canvas"));
}

void AnimationMaker::add(const QImage &patch, const Control &control)
{
    checkCanvas(m_canvas.size(), count() + 1);
    const QImage before = control.disposal == Disposal::Restore ? m_canvas : QImage();
    const QRect area = QRect(control.corner, patch.size()) & m_canvas.rect();
    const auto rowAt = [&](int y) { return reinterpret_cast<QRgb *>(m_canvas.scanLine(area.y() + y)) + area.x(); };
    const auto paint = [&](QRgb over, QRgb under) {
        if (!control.blends || qAlpha(over) == 255)
            return over;
        return qAlpha(over) == 0 ? under : blendPixel(under, over, BlendMode::Normal, 255);
    };
    for (int y = 0; y < area.height(); ++y) {
        const auto *from = reinterpret_cast<const QRgb *>(patch.constScanLine(y));
        std::transform(from, from + area.width(), rowAt(y), rowAt(y), paint);
    }
    m_pages.add(m_tag.name + '_' + std::to_string(count()), m_canvas);
    m_tag.steps.push_back({count(), control.duration});

    if (control.disposal == Disposal::Restore)
        m_canvas = before;
    for (int y = 0; control.disposal == Disposal::Clear && y < area.height(); ++y)
        std::fill_n(rowAt(y), area.width(), 0);
}

Art AnimationMaker::finish(qint64 passes) const
{
    if (count() == 0)
        fail(Text::tr("it has no frames"));
    Art art;
    art.name = m_tag.name;
    art.tags = {m_tag};
    m_pages.finish(art);

    double seconds = 0;
    for (const Art::Step &step : m_tag.steps)
        seconds += step.duration * static_cast<double>(passes);
    if (count() == 1)
        return art;
    if (passes >= endlessPasses || (passes > 1 && seconds > endlessSeconds))
        art.warnings << Text::tr("It asks to be played %1 times, which was taken to mean for ever.").arg(passes);
    else
        art.tags.front().repeat = static_cast<int>(passes);
    return art;
}

} // namespace fliptween
