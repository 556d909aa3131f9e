#pragma once

#include "authoring/export/export.h"

#include <QCoreApplication>
#include <QWidget>

class QComboBox;
class QFormLayout;

namespace fliptween {

struct NumberSpec;

/// The fields for the options that a format reads.
class ExportFields : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ExportFields)

public:
    /// `changed` is called after each change by the user, and `refused` with a sentence about text that is no number.
    ExportFields(const Project &project, std::function<void()> changed, std::function<void(const QString &)> refused);

    /// Edits `options` from now on. An animation that the project no longer has gives way to
    /// `selected`, or to all of them if the format can hold all.
    void edit(ExportOptions &options, const ExportFormat &format, const std::optional<std::string> &selected);

private:
    /// Shows a field's value, and says whether the field applies.
    using Refresh = std::function<bool()>;

    void addAnimation();
    void addFollowers();
    /// Adds the list that chooses the next of `followedBy`.
    void addFollowerList(QLayout *column);
    void addSkins();
    void addBackground();
    void addLooping();
    void chooseBackground();
    /// Whether the last animation of the row plays for ever by itself.
    bool endsInLoop() const;
    void addNumber(ExportOption option, const QString &name, const QString &tip, const NumberSpec &spec,
                   const std::function<double()> &get, const std::function<void(double)> &set);
    void addWhole(ExportOption option, const QString &name, const QString &tip, std::pair<int, int> range,
                  const QString &unit, const std::function<int &()> &value);
    void addSwitch(ExportOption option, const QString &name, const QString &tip, const std::function<bool &()> &value);
    void refresh();
    /// After a change by the user, which may show or hide other fields.
    void noteChange();

    const Project &m_project;
    std::function<void()> m_changed;
    std::function<void(const QString &)> m_refused;
    QFormLayout *m_form;
    /// One for each row of the form.
    std::vector<Refresh> m_rows;
    std::vector<QComboBox *> m_followers;
    ExportOptions *m_options = nullptr;
    ExportOptionSet m_shown;
    double m_usualRate = 1;
};

} // namespace fliptween
