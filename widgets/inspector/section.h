#pragma once

#include "widgets/common/fields.h"

#include <QWidget>

class QGridLayout;

namespace fliptween {

class ElidedLabel;

/// A titled group of labelled rows. A row goes when its control hides, and the section goes
/// when all its rows have.
class Section : public QWidget {
public:
    Section(Fields &fields, const QString &title);

    Fields &fields() const { return m_fields; }
    /// Beside the title.
    void setNote(std::function<QString(const Project &, const Selection &)> note);
    void setTitle(std::function<QString(const Project &, const Selection &)> title);

    /// The row shows while its first control does. Without a label it takes the whole width.
    void addRow(const QString &label, std::initializer_list<QWidget *> controls, const QString &tip = {});

    NumberField *number(const QString &label, const NumberSpec &spec, const Binding<double> &binding,
                        const QString &tip = {});
    void pair(const QString &label, const NumberSpec &spec, const Binding<Vec2> &binding, const QString &tip = {});
    void slider(const QString &label, const NumberSpec &spec, const Binding<double> &binding, const QString &tip = {});
    void text(const QString &label, const Binding<std::string> &binding, const QString &placeholder = {});
    void check(const QString &label, const Binding<bool> &binding, const QString &tip = {});
    void color(const QString &label, const Binding<Color> &binding);
    void choice(const QString &label, const Options &options, const QString &tip = {});

    template<class Enum>
    void choice(const QString &label, const QStringList &items, const Binding<Enum> &binding, const QString &tip = {})
    {
        addRow(label, {m_fields.choice(label, items, binding.template cast<int>())}, tip);
    }

    /// Words that cannot be edited, shown while there are any.
    void remark(const QString &label, const Binding<QString> &words);

private:
    Fields &m_fields;
    ElidedLabel *m_title;
    ElidedLabel *m_note;
    QGridLayout *m_grid;
    /// Each row's first control, and all its widgets.
    std::vector<std::pair<QWidget *, QWidget *>> m_rows;
};

/// For `Section::remark`.
template<class T, class Describe>
Binding<QString> described(const Binding<T> &binding, Describe describe)
{
    return binding.template as<QString>(describe, [](T &, const QString &) {});
}

/// A list of the project's animations, with "None" first.
Options animationOptions(const Binding<AnimationId> &binding);
/// The same for frames.
Options frameOptions(const Binding<FrameId> &binding, bool allowsNone);

} // namespace fliptween
