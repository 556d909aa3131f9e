#include "widgets/inspector/section.h"

#include "authoring/document/document.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"

#include <QCheckBox>
#include <QGridLayout>

namespace fliptween {
namespace {

template<class Part, class List>
void addOptions(std::vector<Option> &options, const List &parts, const Binding<Id<Part>> &binding, Id<Part> current)
{
    for (const auto &part : parts)
        options.push_back({qString(part.name), part.id == current,
                           [set = &binding.set, id = part.id](Project &p, Selection &s) { (*set)(p, s, id); }});
}

template<class Part>
Option noneOption(const Binding<Id<Part>> &binding, Id<Part> current)
{
    return {Fields::tr("None"), !current,
            [binding](Project &project, Selection &selection) { binding.set(project, selection, {}); }};
}

} // namespace

Section::Section(Fields &fields, const QString &title)
    : m_fields(fields), m_title(new ElidedLabel(Role::Title)), m_note(new ElidedLabel), m_grid(new QGridLayout)
{
    m_title->setText(title);
    m_note->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_note->hide();
    QHBoxLayout *heading = makeRow({m_title, m_note});
    heading->setStretch(1, 2);
    m_grid->setContentsMargins(12, 9, 12, 10);
    m_grid->setVerticalSpacing(4);
    m_grid->addLayout(heading, 0, 0);
    m_grid->setRowMinimumHeight(0, 20);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(m_grid);
    layout->addWidget(makeRule());

    connect(&fields, &Fields::refreshed, this, [this] {
        bool any = false;
        for (const auto &[control, row] : m_rows) {
            row->setVisible(!control->isHidden());
            any = any || !control->isHidden();
        }
        setVisible(any);
    });
}

void Section::setNote(std::function<QString(const Project &, const Selection &)> note)
{
    m_fields.keepFresh(m_note, [this, note = std::move(note)](const Project &project, const Selection &selection) {
        m_note->setText(note(project, selection));
        return true;
    });
}

void Section::setTitle(std::function<QString(const Project &, const Selection &)> title)
{
    m_fields.keepFresh(m_title, [this, title = std::move(title)](const Project &project, const Selection &selection) {
        m_title->setText(title(project, selection));
        return true;
    });
}

void Section::addRow(const QString &label, std::initializer_list<QWidget *> controls, const QString &tip)
{
    auto *row = new QWidget;
    QHBoxLayout *layout = makeRow(controls, 4);
    row->setLayout(layout);
    row->setToolTip(tip);
    if (!label.isEmpty()) {
        QLabel *words = makeLabel(label);
        words->setFixedWidth(labelWidth);
        layout->insertWidget(0, words);
    }
    m_grid->addWidget(row, m_grid->rowCount(), 0);
    m_rows.emplace_back(*controls.begin(), row);
}

NumberField *Section::number(const QString &label, const NumberSpec &spec, const Binding<double> &binding,
                             const QString &tip)
{
    NumberField *field = m_fields.number(label, spec, binding);
    if (!tip.isEmpty())
        field->setToolTip(tip);
    addRow(label, {field}, tip);
    return field;
}

void Section::pair(const QString &label, const NumberSpec &spec, const Binding<Vec2> &binding, const QString &tip)
{
    addRow(label,
           {m_fields.number(label + " x", spec, binding[&Vec2::x]),
            m_fields.number(label + " y", spec, binding[&Vec2::y])},
           tip);
}

void Section::slider(const QString &label, const NumberSpec &spec, const Binding<double> &binding, const QString &tip)
{
    addRow(label, {m_fields.slider(label, [spec] { return spec; }, binding)}, tip);
}

void Section::text(const QString &label, const Binding<std::string> &binding, const QString &placeholder)
{
    addRow(label, {m_fields.text(label, binding, placeholder)});
}

void Section::check(const QString &label, const Binding<bool> &binding, const QString &tip)
{
    addRow(label, {m_fields.check(label, binding), nullptr}, tip);
}

void Section::color(const QString &label, const Binding<Color> &binding)
{
    addRow(label, {m_fields.color(label, binding)});
}

void Section::choice(const QString &label, const Options &options, const QString &tip)
{
    addRow(label, {m_fields.choice(label, options)}, tip);
}

void Section::remark(const QString &label, const Binding<QString> &words)
{
    QLabel *shown = makeLabel({}, label.isEmpty() ? Role::Dim : Role::Plain);
    shown->setAccessibleName(label);
    shown->setWordWrap(true);
    shown->setMinimumWidth(1);
    m_fields.keepFresh(shown, [shown, words](const Project &project, const Selection &selection) {
        shown->setText(words.get(project, selection).value_or(QString()));
        return !shown->text().isEmpty();
    });
    addRow(label, {shown});
}

Options animationOptions(const Binding<AnimationId> &binding)
{
    return [binding](const Project &project, const Selection &selection) {
        std::vector<Option> options;
        if (const auto current = binding.get(project, selection)) {
            options.push_back(noneOption(binding, *current));
            addOptions(options, project.animations, binding, *current);
        }
        return options;
    };
}

Options frameOptions(const Binding<FrameId> &binding, bool allowsNone)
{
    return [binding, allowsNone](const Project &project, const Selection &selection) {
        std::vector<Option> options;
        if (const auto current = binding.get(project, selection); current && !project.sheets.empty()) {
            if (allowsNone)
                options.push_back(noneOption(binding, *current));
            for (const Sheet &sheet : project.sheets)
                addOptions(options, sheet.frames, binding, *current);
        }
        return options;
    };
}

} // namespace fliptween
