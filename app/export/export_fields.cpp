#include "app/export/export_fields.h"

#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/number_field.h"

#include <QCheckBox>
#include <QFormLayout>

namespace fliptween {

ExportFields::ExportFields(const Project &project, std::function<void()> changed)
    : m_project(project), m_changed(std::move(changed)), m_form(new QFormLayout(this))
{
    using enum ExportOption;
    m_form->setContentsMargins(12, 12, 12, 12);
    m_form->setHorizontalSpacing(12);
    m_form->setVerticalSpacing(8);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);

    addAnimation();
    addNumber(
        Fps, tr("Frame rate"), tr("Pictures a second"),
        {1, tr(" fps"), exportRange::fps.first, exportRange::fps.second, 3},
        [this] { return m_options->fps.value_or(m_usualRate); }, [this](double fps) { m_options->fps = fps; });
    addWhole(Scale, tr("Scale"), tr("Enlarges by a whole number, which keeps pixel art sharp"), exportRange::scale,
             tr("×"), [this]() -> int & { return m_options->scale; });
    addNumber(
        Tolerance, tr("Tolerance"), tr("How far the motion may stray, in pixels and degrees. More gives fewer keys"),
        {0.01, tr(" px"), exportRange::tolerance.first, exportRange::tolerance.second, 4},
        [this] { return m_options->tolerance; }, [this](double tolerance) { m_options->tolerance = tolerance; });
    addWhole(Atlas, tr("Padding"), tr("Clear pixels between frames"), exportRange::padding, tr(" px"),
             [this]() -> int & { return m_options->atlas.padding; });
    addWhole(Atlas, tr("Extrusion"), tr("Repeats each frame's edge outwards, so that tiles show no seams"),
             exportRange::extrusion, tr(" px"), [this]() -> int & { return m_options->atlas.extrusion; });
    addWhole(Atlas, tr("Largest page"), tr("What does not fit in this width and height goes on further pages"),
             exportRange::maxSize, tr(" px"), [this]() -> int & { return m_options->atlas.maxSize; });
    addSwitch(Atlas, tr("Trim clear borders"), tr("Saves room. Sprites stay where they were"),
              [this]() -> bool & { return m_options->atlas.trim; });
    addSwitch(Merge, tr("Merge equal frames"), tr("Frames with the same pixels share one place"),
              [this]() -> bool & { return m_options->atlas.mergeDuplicates; });
    if (project.stage.background) {
        addSwitch(Transparent, tr("Leave out the background"), tr("Makes the stage's colour transparent"),
                  [this]() -> bool & { return m_options->transparent; });
    }
    m_form->addRow(makeLabel(tr("This format needs no options.")));
    m_rows.emplace_back([this] { return !m_shown; });
}

void ExportFields::edit(ExportOptions &options, const ExportFormat &format, const std::optional<std::string> &selected)
{
    m_options = &options;
    m_shown = format.options;
    m_usualRate = std::min<double>(m_project.stage.fps, format.fastestRate);
    if (!options.animation || !findByName(m_project.animations, *options.animation)) {
        const bool needsOne = m_shown.testFlag(ExportOption::Animation) && !m_shown.testFlag(ExportOption::Animations);
        options.animation = needsOne ? selected : std::nullopt;
    }
    refresh();
}

void ExportFields::refresh()
{
    for (int row = 0; const Refresh &refreshRow : m_rows)
        m_form->setRowVisible(row++, refreshRow());
}

void ExportFields::addAnimation()
{
    QComboBox *combo = makeCombo(tr("Animation"));
    m_form->addRow(makeLabel(tr("Animation")), combo);
    m_rows.emplace_back([this, combo] {
        combo->clear();
        if (m_shown.testFlag(ExportOption::Animations))
            combo->addItem(tr("All animations"));
        for (const Animation &animation : m_project.animations) {
            combo->addItem(qString(animation.name), qString(animation.name));
            if (animation.name == m_options->animation)
                combo->setCurrentIndex(combo->count() - 1);
        }
        return m_shown.testFlag(ExportOption::Animation) && !m_project.animations.empty();
    });
    connect(combo, &QComboBox::activated, this, [this, combo] {
        const QVariant name = combo->currentData();
        m_options->animation = name.isValid() ? std::optional(name.toString().toStdString()) : std::nullopt;
        m_changed();
    });
}

void ExportFields::addNumber(ExportOption option, const QString &name, const QString &tip, const NumberSpec &spec,
                             const std::function<double()> &get, const std::function<void(double)> &set)
{
    auto *field = new NumberField(name, spec);
    field->setToolTip(tip);
    m_form->addRow(makeLabel(name), field);
    m_rows.emplace_back([this, field, option, get] {
        field->setValue(get());
        return m_shown.testFlag(option);
    });
    for (const auto signal : {&NumberField::entered, &NumberField::scrubbed, &NumberField::scrubCancelled}) {
        connect(field, signal, this, [this, field, set](double value) {
            set(value);
            field->setValue(value);
            m_changed();
        });
    }
}

void ExportFields::addWhole(ExportOption option, const QString &name, const QString &tip, std::pair<int, int> range,
                            const QString &unit, const std::function<int &()> &value)
{
    addNumber(option, name, tip, NumberSpec::whole(range.first, range.second, unit), value,
              [value](double number) { value() = qRound(number); });
}

void ExportFields::addSwitch(ExportOption option, const QString &name, const QString &tip,
                             const std::function<bool &()> &value)
{
    auto *box = new QCheckBox(name);
    box->setAccessibleName(name);
    box->setToolTip(tip);
    m_form->addRow(box);
    m_rows.emplace_back([this, box, option, value] {
        box->setChecked(value());
        return m_shown.testFlag(option);
    });
    connect(box, &QCheckBox::clicked, this, [this, value](bool isOn) {
        value() = isOn;
        m_changed();
    });
}

} // namespace fliptween
