#pragma once

#include "widgets/common/fields.h"

class QCompleter;
class QLabel;

namespace fliptween {

/// A machine's formula, typed with completion of inputs and functions. What is wrong with it shows underneath.
class FormulaField : public QWidget {
    Q_OBJECT

public:
    FormulaField(Fields &fields, const QString &name, const Binding<std::string> &binding, const QString &placeholder);

    QLineEdit &line() const { return *m_line; }

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    /// The start of a name that ends at the cursor.
    QString wordAtCursor() const;
    void offerWords();
    void takeWord(const QString &word);
    void showError();

    Document &m_document;
    QLineEdit *m_line;
    QLabel *m_error;
    QCompleter *m_completer;
};

} // namespace fliptween
