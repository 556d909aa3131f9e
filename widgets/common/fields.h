#pragma once

#include "authoring/document/document.h"
#include "widgets/common/binding.h"
#include "widgets/common/number_field.h"

class QCheckBox;
class QComboBox;
class QToolButton;

namespace fliptween {

/// One entry of a list whose entries depend on the project.
struct Option {
    QString text;
    bool isCurrent = false;
    std::function<void(Project &, Selection &)> choose;
};
/// No entries hide the list.
using Options = std::function<std::vector<Option>(const Project &, const Selection &)>;

/// The entries of a fixed list: each value with its text.
template<class T>
using Choices = std::vector<std::pair<T, QString>>;

/// Offers `choices` while the binding has a value.
template<class T>
Options optionsOf(const Choices<T> &choices, const Binding<T> &binding)
{
    return [choices, binding](const Project &shown, const Selection &picked) {
        std::vector<Option> options;
        if (const std::optional<T> current = binding.get(shown, picked)) {
            for (const auto &choice : choices) {
                options.push_back({choice.second, choice.first == *current,
                                   [binding, value = choice.first](Project &project, Selection &selection) {
                                       binding.set(project, selection, value);
                                   }});
            }
        }
        return options;
    };
}

/// Makes controls that show values of the document and edit them, each edit one undo step.
/// `name` labels the step, and names the control for screen readers.
class Fields : public QObject {
    Q_OBJECT

public:
    /// How the fields' edits reach the document. They hold copies of what they need, and may be run later.
    struct Route {
        /// False if it was refused at once.
        std::function<bool(const QString &label, const Document::Edit &)> apply;
        std::function<void(const Document::Edit &)> preview;
    };

    /// Follows the document while `owner` is visible.
    Fields(Document &document, QWidget *owner);
    Fields(Document &document, QWidget *owner, Route route);

    NumberField *number(const QString &name, const NumberSpec &spec, const Binding<double> &binding);
    /// A slider beside a field. `spec` gives the range anew whenever the document changes.
    QWidget *slider(const QString &name, const std::function<NumberSpec()> &spec, const Binding<double> &binding);
    QLineEdit *text(const QString &name, const Binding<std::string> &binding, const QString &placeholder = {});
    QCheckBox *check(const QString &name, const Binding<bool> &binding);
    QComboBox *choice(const QString &name, const Options &options);
    QToolButton *color(const QString &name, const Binding<Color> &binding);

    /// Calls `update` on every change, and shows `widget` while that returns true.
    void keepFresh(QWidget *widget, std::function<bool(const Project &, const Selection &)> update);
    void refresh();
    Document &document() const { return m_document; }

Q_SIGNALS:
    void refreshed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    template<class T, class Show>
    void follow(QWidget *widget, const Binding<T> &binding, const Show &show);
    template<class T>
    void apply(const QString &name, const Binding<T> &binding, const T &value);
    template<class T>
    void preview(const Binding<T> &binding, const T &value);

    Document &m_document;
    QWidget *m_owner;
    Route m_route;
    std::vector<std::function<void()>> m_updates;
};

} // namespace fliptween
