#include "app/window/start_panel.h"

#include "app/files/examples.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/commands.h"

#include <QGridLayout>
#include <QPainter>

namespace fliptween {
namespace {

class ExampleTile : public QAbstractButton {
public:
    explicit ExampleTile(const Example &example) : m_picture(examplePicture(example))
    {
        setText(example.title);
        setAccessibleName(example.title);
        setToolTip(example.about);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        setMinimumSize(60, 36);
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        // Drawn through a brush, for smooth round corners.
        const QImage cover =
            m_picture.scaled(size() * devicePixelRatioF(), Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
        const QSizeF spare = QSizeF(cover.size()) / devicePixelRatioF() - size();
        QBrush brush(cover);
        brush.setTransform(QTransform::fromTranslate(-spare.width() / 2, -spare.height() * 0.6)
                               .scale(1 / devicePixelRatioF(), 1 / devicePixelRatioF()));
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        painter.drawRoundedRect(rect(), 6, 6);

        painter.setFont(theme::smallFont());
        const QRectF tag(4, height() - 21, painter.fontMetrics().horizontalAdvance(text()) + 14, 17);
        painter.setBrush(theme::faded(theme::canvas, 0.85));
        painter.drawRoundedRect(tag, 4, 4);
        painter.setPen(theme::text);
        painter.drawText(tag, Qt::AlignCenter, text());
        if (underMouse() || hasFocus()) {
            painter.setPen(QPen(theme::accent, 2));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 5, 5);
        }
    }

private:
    QImage m_picture;
};

} // namespace

StartPanel::StartPanel(const Commands &commands) : Panel(tr("Start"))
{
    QToolButton *close =
        makeButton(tr("Show the sheet"), tr("Close this, and show the open project's sprite sheet"), Role::Link);
    connect(close, &QToolButton::clicked, this, &StartPanel::dismissed);
    addToHeader({nullptr, close});

    QToolButton *open = makeButton(tr("Open your art…"), commands[Command::Open]->toolTip(), Role::Primary);
    QToolButton *blank = makeButton(tr("New project"), commands[Command::New]->toolTip());
    QToolButton *manual = makeButton(tr("Read the manual"), commands[Command::Manual]->toolTip(), Role::Link);
    connect(manual, &QToolButton::clicked, commands[Command::Manual], &QAction::trigger);
    connect(open, &QToolButton::clicked, commands[Command::Open], &QAction::trigger);
    connect(blank, &QToolButton::clicked, commands[Command::New], &QAction::trigger);

    auto *tiles = new QGridLayout;
    tiles->setSpacing(6);
    for (const Example &example : examples()) {
        auto *tile = new ExampleTile(example);
        connect(tile, &QAbstractButton::clicked, this, [this, &example] { Q_EMIT exampleChosen(example); });
        tiles->addWidget(tile, tiles->count() / 3, tiles->count() % 3);
    }

    body()->setContentsMargins(12, 10, 12, 12);
    body()->setSpacing(8);
    body()->addWidget(makeLabel(tr("Drop a sheet, an atlas, an Aseprite file or a folder here."), Role::Plain));
    body()->addLayout(makeRow({open, blank, nullptr, manual}));
    body()->addSpacing(2);
    body()->addWidget(makeLabel(tr("Or take an example apart:")));
    body()->addLayout(tiles, 1);
}

} // namespace fliptween
