#pragma once

#include "app/export/export_memory.h"
#include "authoring/document/jobs.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QLineEdit;

namespace fliptween {

class Document;
class ExportFields;
class ExportView;
class RowList;
struct ExportDryRun;

/// Asks for a format, its options and a place. It tries each choice out in a temporary folder, and
/// so shows the files, their size and the warnings before anything is written.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `suggestion` is a path without its suffix. A format that was not used before starts out with `skins`.
    ExportDialog(Document &document, const ExportMemory &memory, QString suggestion,
                 const std::vector<std::string> &skins, QWidget *parent);
    ~ExportDialog() override;

    ExportChoice choice() const;
    /// Those that it shows.
    QStringList warnings() const;
    void accept() override;

private:
    void layOut();
    QString suggestedOutput(const ExportFormat &format) const;
    ExportJob job() const;
    void pick(std::size_t format);
    void browse();
    void showChoice();
    void showRefusal(const QString &message);
    void startDryRun();
    void showDryRun(std::shared_ptr<const ExportDryRun> dryRun);
    void showOutcome(const QString &summary, const QStringList &problems);
    void showPlace();
    void playMotion(const Project &project);

    Document &m_document;
    const Project m_project;
    QString m_suggestion;
    /// One for each format, so that trying another loses nothing.
    std::vector<ExportChoice> m_choices;
    std::size_t m_current = 0;
    /// Why a typed number was not taken. Until the next change it blocks the export, which would use the old number.
    QString m_refusal;

    RowList *m_formats;
    QLabel *m_about;
    ExportView *m_view;
    ExportFields *m_fields;
    QLabel *m_summary;
    QLabel *m_problems;
    QLineEdit *m_path;
    QLabel *m_replaced;
    QPushButton *m_go;

    /// Of the present format and options, or null.
    std::shared_ptr<const ExportDryRun> m_dryRun;
    /// Apart from the workspace's, so that a dry run never waits for a real export.
    Jobs m_dryRuns;
    QTimer m_settling;
    QTimer m_patience;
};

} // namespace fliptween
