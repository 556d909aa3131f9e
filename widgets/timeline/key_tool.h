#pragma once

#include "widgets/common/canvas.h"
#include "widgets/common/number_field.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {

/// A slider that springs back: each drag changes the selected keys by its amount, or without any the selected nodes'
/// tracks. A click, or its command, asks for the amount as a number.
class KeyTool : public Canvas {
    Q_OBJECT
public:
    static constexpr std::array commands{Command::InBetween, Command::SmoothKeys, Command::Exaggerate,
                                         Command::ShiftLoop, Command::Stagger};
    /// Pixels of a drag from the slider's rest to either end of its range.
    static constexpr double throwLength = 120;

    KeyTool(Workspace &workspace, Command command);

    QSize sizeHint() const override { return {130, 22}; }
    QSize minimumSizeHint() const override { return {40, 22}; }

protected:
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;

private:
    class Slide;

    struct Range {
        NumberSpec spec;
        double rest;
    };

    Range range() const;
    void use(Project &project, Selection &selection, double amount) const;
    void prompt();
    /// A new pose needs a time that holds still.
    void pauseForPose();
    void showAmount(std::optional<double> amount);

    Workspace &m_workspace;
    Command m_command;
    /// During a drag.
    std::optional<double> m_amount;
};

} // namespace fliptween
