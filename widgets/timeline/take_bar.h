#pragma once

#include <QWidget>

namespace fliptween {

class Workspace;

/// Fits what was just drawn or performed again: from faithful to smooth, or as the easing that it resembles.
class TakeBar : public QWidget {
    Q_OBJECT
public:
    explicit TakeBar(Workspace &workspace);

    /// Whether the selected take is still the last edit, and nothing else has been picked to work on.
    bool hasTake() const;

private:
    Workspace &m_workspace;
};

} // namespace fliptween
