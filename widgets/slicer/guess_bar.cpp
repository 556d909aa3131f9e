#include "widgets/slicer/guess_bar.h"

#include "authoring/actions/cutting.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/fields.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QFileInfo>

namespace fliptween {
namespace {

/// The most guesses that get a button. The rest, and those that do not fit, are in a menu.
constexpr std::size_t guessButtons = 3;

QString shortTitle(const Guess &guess)
{
    const auto *grid = std::get_if<Grid>(&guess.method);
    return grid                ? GuessBar::tr("%1 of %2×%3").arg(guess.frames).arg(grid->cell.x).arg(grid->cell.y)
           : guess.frames == 1 ? GuessBar::tr("1 island")
                               : GuessBar::tr("%1 islands").arg(guess.frames);
}

QString longTitle(const Guess &guess)
{
    const auto *grid = std::get_if<Grid>(&guess.method);
    QString title = shortTitle(guess);
    if (grid && grid->margin != PixelPair())
        title += GuessBar::tr(", margin %1×%2").arg(grid->margin.x).arg(grid->margin.y);
    if (grid && grid->spacing != PixelPair())
        title += GuessBar::tr(", spacing %1×%2").arg(grid->spacing.x).arg(grid->spacing.y);
    return title;
}

QString sourceTitle(const Source &source)
{
    const QString first = QFileInfo(qString(source.files.front())).fileName();
    return source.files.size() > 1 ? GuessBar::tr("%1 and %2 more").arg(first, QString::number(source.files.size() - 1))
                                   : first;
}

} // namespace

GuessBar::GuessBar(Workspace &workspace)
    : m_workspace(workspace), m_label(makeLabel({})), m_source(new ElidedLabel(Role::Plain)),
      m_reload(makeButton(workspace.commands[Command::ReloadArt], Role::Link)),
      m_makeCuttable(makeButton(tr("Cut as a sheet"),
                                tr("This file has one frame. Cut that into frames, as a sprite sheet"), Role::Link))
{
    connect(m_makeCuttable, &QToolButton::clicked, this, [&workspace] { makeCuttable(workspace.document); });
    QHBoxLayout *row = makeRow({m_label, m_source, m_makeCuttable, m_reload}, 4);
    row->setContentsMargins(12, 6, 12, 0);
    setLayout(row);
    setFixedHeight(30);
    m_label->setMinimumWidth(47);
    m_source->setToolTip(tr("It reloads whenever it is saved"));
    for (std::size_t i = 0; i < guessButtons; ++i) {
        QToolButton *button = m_buttons.emplace_back(makeButton(tr("Guess %1").arg(i + 1), {}));
        button->setCheckable(true);
        button->setMinimumWidth(40);
        connect(button, &QToolButton::clicked, this, [this, i] { take(i); });
        row->addWidget(button);
    }
    m_more = makeMenuButton({}, tr("More guesses"), new QMenu(this), Role::Flat);
    m_more->setIcon(theme::icon("down"));
    row->addWidget(m_more);
    row->addStretch();
    connect(new Fields(workspace.document, this), &Fields::refreshed, this, &GuessBar::followDocument);
}

void GuessBar::followDocument()
{
    const Document &document = m_workspace.document;
    const std::pair subject(canBeCut(m_workspace.document)
                                ? sheetImage(m_workspace.document, document.project(), document.selection()).cacheKey()
                                : 0,
                            selectedCut(document.project(), document.selection()).region);
    if (!document.isPreviewing() && std::exchange(m_subject, subject) != subject) {
        m_found = {};
        if (subject.first != 0) {
            startDetection(m_workspace.document, subject.second, [this, subject](const Detection &found) {
                m_found = subject == m_subject ? found : m_found;
                showGuesses();
            });
        }
    }
    showGuesses();
}

void GuessBar::showGuesses()
{
    const Document &document = m_workspace.document;
    const Sheet *sheet = document.sheet();
    const std::optional<Source> source = sheet && !sheet->hasOwnFrames() ? sheet->source : std::nullopt;
    const auto isTaken = [&](const Guess &guess) {
        return sheet && !sheet->slice.empty()
               && guess.method == selectedCut(document.project(), document.selection()).method;
    };
    const std::vector<Guess> &guesses = m_found.guesses;
    const bool isUncertain =
        !m_found.isSure && !guesses.empty() && isTaken(guesses.front()) && !m_chosen.contains(m_subject.first);
    m_label->setText(source ? tr("From") : isUncertain ? tr("Unsure") : tr("Frames"));
    m_label->setToolTip(isUncertain ? tr("Another of these may be the right one. Click it to see.") : QString());
    setRole(m_label, isUncertain ? Role::Warning : Role::Dim);
    m_source->setText(source ? sourceTitle(*source) : QString());
    m_source->setVisible(source.has_value());
    m_reload->setVisible(source.has_value());
    m_makeCuttable->setVisible(canBecomeCuttable(document));

    const QMargins margins = layout()->contentsMargins();
    int room = width() - margins.left() - margins.right()
               - std::max(m_label->sizeHint().width(), m_label->minimumWidth()) - layout()->spacing()
               - m_more->sizeHint().width();
    std::size_t shown = 0;
    for (std::size_t i = 0; i < guessButtons; ++i) {
        if (i < guesses.size()) {
            m_buttons[i]->setText(shortTitle(guesses[i]));
            m_buttons[i]->setToolTip(tr("Cut into %1").arg(longTitle(guesses[i])));
            m_buttons[i]->setChecked(isTaken(guesses[i]));
            room -= m_buttons[i]->sizeHint().width() + layout()->spacing();
            shown += i == 0 || room >= 0 ? 1 : 0;
        }
        m_buttons[i]->setVisible(i < shown);
    }

    m_more->setVisible(guesses.size() > shown);
    QMenu *menu = m_more->menu();
    for (QAction *entry : menu->actions()) {
        menu->removeAction(entry);
        entry->deleteLater(); // One of them may be what brought this about.
    }
    for (std::size_t i = shown; i < guesses.size(); ++i) {
        QAction *entry = menu->addAction(longTitle(guesses[i]), this, [this, i] { take(i); });
        entry->setCheckable(true);
        entry->setChecked(isTaken(guesses[i]));
    }
}

void GuessBar::resizeEvent(QResizeEvent * /*event*/)
{
    showGuesses();
}

void GuessBar::take(std::size_t guess)
{
    m_chosen << m_subject.first;
    setCutMethod(m_workspace.document, m_found.guesses.at(guess).method);
}

} // namespace fliptween
