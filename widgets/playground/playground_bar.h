#pragma once

#include "runtime/model/machine.h"

#include <fliptween/player.h>

#include <QWidget>

#include <functional>

class QHBoxLayout;

namespace fliptween {

class Workspace;

/// Under the stage while the playground runs: a control for each input that the body does not feed, and the record.
class PlaygroundBar : public QWidget {
    Q_OBJECT

public:
    /// `stage` gets the keys back after each use of a control. `rate` is the button of the frame rate.
    PlaygroundBar(Workspace &workspace, QWidget &stage, QWidget *rate);

private:
    void showControls();
    void addButton(const Input &input);
    void addSlider(const Input &input);

    Workspace &m_workspace;
    QWidget &m_stage;
    QHBoxLayout *m_controls;
    /// What the controls were made for.
    std::vector<Input> m_inputs;
    std::vector<Machine> m_machines;
    /// Each shows one input's value in its control.
    std::vector<std::function<void(const Player &)>> m_updates;
};

} // namespace fliptween
