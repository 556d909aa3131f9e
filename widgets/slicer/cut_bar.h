#pragma once

#include <QWidget>

class QComboBox;

namespace fliptween {

class Fields;
class Workspace;

/// The slicing tools, and the numbers of the selected cut. Each change cuts the sheet again.
class CutBar : public QWidget {
    Q_OBJECT

public:
    explicit CutBar(Workspace &workspace);

    /// The selected region under the region tool, and else the selected frames.
    void deleteSelected();

private:
    QWidget *makeTools();
    QComboBox *makeMethodChooser();
    QWidget *makeGridFields();
    QWidget *makeIslandFields();
    void handleCommands();

    Workspace &m_workspace;
    Fields *m_fields;
};

} // namespace fliptween
