#pragma once

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;

namespace fliptween {

class Document;
struct ExportFormat;

/// Asks for a format and a place, and exports. It stays open if that fails, and says why.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `suggestion` is a path without its suffix.
    ExportDialog(Document &document, QString suggestion, QWidget *parent);

    QString output() const;
    void accept() override;

private:
    const ExportFormat &format() const;
    void showFormat();
    void browse();

    Document &m_document;
    QString m_suggestion;
    QComboBox *m_formats;
    QLabel *m_about;
    QLineEdit *m_path;
    QLabel *m_problem;
};

} // namespace fliptween
