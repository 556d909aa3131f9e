#pragma once

#include "authoring/slice/detect.h"

#include <QSet>
#include <QWidget>

class QLabel;
class QToolButton;

namespace fliptween {

class ElidedLabel;
class Workspace;

/// The ways to cut the selected sheet that its pixels suggest, each one click away. For a sheet
/// with a source, the name of that.
class GuessBar : public QWidget {
    Q_OBJECT

public:
    explicit GuessBar(Workspace &workspace);

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    void followDocument();
    void showGuesses();
    void take(std::size_t guess);

    Workspace &m_workspace;
    QLabel *m_label;
    std::vector<QToolButton *> m_buttons;
    QToolButton *m_more;
    ElidedLabel *m_source;
    QToolButton *m_reload;
    QToolButton *m_makeCuttable;
    /// The pixels and the region that `m_found` is for, or will be.
    std::pair<qint64, std::optional<PixelRect>> m_subject;
    Detection m_found;
    /// Images for which the user has chosen, so that the first guess is no longer marked as unsure.
    QSet<qint64> m_chosen;
};

} // namespace fliptween
