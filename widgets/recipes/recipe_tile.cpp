#include "widgets/recipes/recipe_tile.h"

#include "authoring/render/paint.h"
#include "runtime/compiled/compiled_animation.h"
#include "widgets/common/theme.h"

#include <QEvent>
#include <QPainter>

namespace fliptween {

namespace {

constexpr QSize tileSize{112, 116};
constexpr int captionHeight = 20;
/// Seconds for which a motion that plays once stays on its end.
constexpr double pauseAtEnd = 0.5;

} // namespace

RecipeTile::RecipeTile(const Document &document, const RecipeChoice &choice) : m_document(document)
{
    setText(choice.name);
    setShortcut({});
    setAccessibleName(choice.name);
    setFixedSize(tileSize);
    setAttribute(Qt::WA_Hover);
    try {
        m_sample = CompiledProject(recipeSample(document.committed(), document.selection(), choice),
                                   document.committedScene());
        m_pose.emplace(m_sample.scene());
        measure();
    } catch (const Error &error) {
        setToolTip(QString::fromUtf8(error.what()).toHtmlEscaped());
    }
}

const DrawList &RecipeTile::drawListAt(double time)
{
    m_pose->sample(m_sample.project().animations.front().name, time);
    m_list.build(*m_pose);
    return m_list;
}

void RecipeTile::measure()
{
    constexpr int steps = 24;
    for (int i = 0; i <= steps; ++i) {
        for (const DrawItem &item : drawListAt(m_sample.animations().front().duration * i / steps).items())
            m_reach |= toQTransform(item.transform).mapRect(QRectF(0, 0, item.size.x, item.size.y));
    }
}

void RecipeTile::showTime(double time)
{
    m_time = time;
    update();
}

bool RecipeTile::event(QEvent *event)
{
    if (event->type() == QEvent::Enter || event->type() == QEvent::FocusIn)
        Q_EMIT pointed(true);
    else if (event->type() == QEvent::Leave)
        Q_EMIT pointed(false);
    return QAbstractButton::event(event);
}

void RecipeTile::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    const bool isPointed = underMouse() || hasFocus();
    const QRectF box = QRectF(rect()).adjusted(1, 1, -1, -captionHeight);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(isPointed ? theme::accent : theme::canvas, 1.5));
    painter.setBrush(theme::canvas);
    painter.drawRoundedRect(box, 6, 6);
    painter.setFont(theme::smallFont());
    painter.setPen(isPointed ? theme::text : theme::dim);
    painter.drawText(QRectF(0, box.bottom(), width(), captionHeight), Qt::AlignCenter,
                     painter.fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    if (m_reach.isEmpty() || !isPaintable(m_reach.topLeft()) || !isPaintable(m_reach.bottomRight()))
        return;

    const CompiledAnimation &animation = m_sample.animations().front();
    const double lap = animation.period() + (animation.loop == LoopMode::Once ? pauseAtEnd : 0);
    const double scale = std::min((box.width() - 14) / m_reach.width(), (box.height() - 14) / m_reach.height());
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setClipRect(box);
    painter.translate(box.center());
    painter.scale(scale, scale);
    painter.translate(-m_reach.center());
    paintDrawList(painter, drawListAt(std::fmod(m_time, lap)), m_sample.project(), m_document.images());
}

} // namespace fliptween
