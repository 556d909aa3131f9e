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
    static constexpr int labelWidth = 80;

    Section(Fields &fields, const QString &title);

    Fields &fields() const { return m_fields; }
    /// Sets the text that shows beside the title.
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

    template<class T>
    void choice(const QString &label, const std::type_identity_t<Choices<T>> &choices, const Binding<T> &binding,
                const QString &tip = {})
    {
        choice(label, optionsOf(choices, binding), tip);
    }

    /// A row of read-only text, which hides while the text is empty.
    void remark(const QString &label, const Binding<QString> &words);

private:
    Fields &m_fields;
    ElidedLabel *m_title;
    ElidedLabel *m_note;
    QGridLayout *m_grid;
    /// Each row's first control, and all its widgets.
    std::vector<std::pair<QWidget *, QWidget *>> m_rows;
};

/// A read-only binding to the text that `describe` makes of a value, for `Section::remark`.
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
