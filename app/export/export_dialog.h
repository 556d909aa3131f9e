#pragma once

#include "app/export/export_memory.h"
#include "authoring/document/jobs.h"

#include <QDialog>
#include <QTimer>

#include <map>

class QLabel;
class QLineEdit;

namespace fliptween {

class CodeView;
class Document;
class ExportFields;
class ExportView;
class RoutePicker;
class RowList;
struct ExportDryRun;

/// Asks for an engine, one of its formats, the options and a place. It tries each choice out in a temporary folder, and
/// so shows the files, the lines that load them and the warnings before anything is written.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `suggestion` is a path without its suffix. A format that was not used before starts out with `skins`.
    /// `memory` outlives it.
    ExportDialog(Document &document, const ExportMemory &memory, QString suggestion, std::vector<std::string> skins,
                 QWidget *parent);
    ~ExportDialog() override;

    const Engine &engine() const;
    const ExportRoute &route() const;
    ExportChoice choice() const;
    /// The Godot project that gets the add-on, if one does.
    std::optional<QString> addonPlace() const;
    /// Whether the add-on is to open the project's own file, so that nothing is exported.
    bool onlyInstalls() const;
    /// Those that it shows.
    QStringList warnings() const;
    void accept() override;

private:
    void layOut();
    ExportChoice firstChoice(const ExportRoute &route) const;
    ExportJob job() const;
    void showRoute();
    void browse();
    void showChoice();
    void showRefusal(const QString &message);
    void startDryRun();
    void showDryRun(std::shared_ptr<const ExportDryRun> dryRun);
    void showOutcome(const QString &summary, const QStringList &problems);
    void showPlace();
    void showFiles();
    void showCode();
    void playMotion(const Project &project);

    Document &m_document;
    const Project m_project;
    const ExportMemory &m_memory;
    QString m_suggestion;
    std::vector<std::string> m_skins;
    /// So that trying another route loses nothing. Routes share one if they have the same format and suffix, and both
    /// or neither install the add-on.
    std::map<std::tuple<const ExportFormat *, QString, bool>, ExportChoice> m_choices;
    ExportChoice *m_chosen = nullptr;
    /// Why a typed number was not taken. Until the next change it blocks the export, which would use the old number.
    QString m_refusal;

    RoutePicker *m_picker;
    QLabel *m_about;
    ExportView *m_view;
    ExportFields *m_fields;
    QLabel *m_summary;
    QLabel *m_problems;
    CodeView *m_code;
    RowList *m_files;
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
