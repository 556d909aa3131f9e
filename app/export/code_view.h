#pragma once

#include "authoring/export/engines/engines.h"

#include <QCoreApplication>
#include <QWidget>

class QButtonGroup;
class QHBoxLayout;
class QLabel;
class QPlainTextEdit;
class QToolButton;

namespace fliptween {

/// The lines that load an export, with a tab for each file that they go in, and a button that copies them.
class CodeView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CodeView)

public:
    CodeView();

    /// There is at least one sample. The chosen tab stays if one of them has its title.
    void showCode(std::vector<CodeSample> samples, const Loading &loading);

private:
    void showSample(int index);

    std::vector<CodeSample> m_samples;
    QString m_manualPage;
    QButtonGroup *m_tabs;
    QHBoxLayout *m_tabRow;
    QToolButton *m_copy;
    QLabel *m_advice;
    QPlainTextEdit *m_text;
};

} // namespace fliptween
