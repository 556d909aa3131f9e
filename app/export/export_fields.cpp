#include "app/export/export_fields.h"

#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/number_field.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QFormLayout>

namespace fliptween {
namespace {

QIcon colorIcon(Color color)
{
    QPixmap square(12, 12);
    square.fill(toQColor(color));
    return square;
}

} // namespace

ExportFields::ExportFields(const Project &project, std::function<void()> changed,
                           std::function<void(const QString &)> refused)
    : m_project(project), m_changed(std::move(changed)), m_refused(std::move(refused)), m_form(new QFormLayout(this))
{
    using enum ExportOption;
    m_form->setContentsMargins(12, 12, 12, 12);
    m_form->setHorizontalSpacing(12);
    m_form->setVerticalSpacing(8);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);

    addAnimation();
    addFollowers();
    addSkins();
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
    addSwitch(
        Fitted, tr("Fitted curves"),
        tr("A much smaller file, for Fliptween's web player and Godot add-on. A player that only lerps cannot read it"),
        [this]() -> bool & { return m_options->isFitted; });
    addSwitch(Autoplay, tr("Autoplay"), tr("The first animation starts by itself, unless an AnimationTree plays it"),
              [this]() -> bool & { return m_options->autoplays; });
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
    addBackground();
    addSwitch(Sharing, tr("Crop to the motion"), tr("Keeps only the part of the stage that is ever drawn on"),
              [this]() -> bool & { return m_options->crop; });
    addLooping();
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
    std::erase_if(options.skins, [this](const std::string &name) { return !findByName(m_project.skins, name); });
    std::erase_if(options.followedBy,
                  [this](const std::string &name) { return !findByName(m_project.animations, name); });
    refresh();
}

void ExportFields::refresh()
{
    for (int row = 0; const Refresh &refreshRow : m_rows)
        m_form->setRowVisible(row++, refreshRow());
}

void ExportFields::noteChange()
{
    refresh();
    m_changed();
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
        noteChange();
    });
}

void ExportFields::addFollowers()
{
    auto *lists = new QWidget;
    auto *column = new QVBoxLayout(lists);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(m_form->verticalSpacing());
    addFollowerList(column);
    QLabel *label = makeLabel(tr("Then"));
    label->setFixedHeight(m_followers.front()->sizeHint().height());
    m_form->addRow(label, lists);
    m_rows.emplace_back([this, column] {
        // There is always one list more, with which to add another.
        const std::vector<std::string> &names = m_options->followedBy;
        while (m_followers.size() <= names.size())
            addFollowerList(column);
        for (std::size_t i = 0; i < m_followers.size(); ++i) {
            m_followers[i]->setCurrentIndex(i < names.size() ? m_followers[i]->findData(qString(names[i])) : 0);
            m_followers[i]->setVisible(i <= names.size());
        }
        return m_shown.testFlag(ExportOption::Sharing) && !m_project.animations.empty();
    });
}

void ExportFields::addFollowerList(QLayout *column)
{
    const std::size_t index = m_followers.size();
    QComboBox *combo = makeCombo(tr("Animation %1").arg(index + 2));
    combo->setToolTip(tr("An animation that plays after the one above"));
    combo->addItem(tr("Nothing"));
    for (const Animation &animation : m_project.animations)
        combo->addItem(qString(animation.name), qString(animation.name));
    column->addWidget(combo);
    if (index > 0)
        setTabOrder(m_followers.back(), combo);
    m_followers.push_back(combo);
    connect(combo, &QComboBox::activated, this, [this, combo, index](int item) {
        std::vector<std::string> &names = m_options->followedBy;
        names.resize(std::max(names.size(), index + 1));
        if (item == 0)
            names.erase(names.begin() + static_cast<std::ptrdiff_t>(index));
        else
            names[index] = combo->currentData().toString().toStdString();
        noteChange();
    });
}

void ExportFields::addSkins()
{
    for (const Skin &skin : m_project.skins) {
        auto *box = new QCheckBox(tr("Skin “%1”").arg(qString(skin.name).replace('&', "&&")));
        box->setAccessibleName(box->text());
        m_form->addRow(box);
        m_rows.emplace_back([this, box, name = skin.name] {
            box->setChecked(std::ranges::count(m_options->skins, name) > 0);
            return m_shown.testFlag(ExportOption::Skins);
        });
        connect(box, &QCheckBox::clicked, this, [this, name = skin.name](bool isOn) {
            std::erase(m_options->skins, name);
            if (isOn)
                m_options->skins.push_back(name);
            m_changed();
        });
    }
}

void ExportFields::addBackground()
{
    enum Item { Clear, Chosen, OfStage };
    QComboBox *combo = makeCombo(tr("Background"));
    combo->addItems({tr("Transparent"), tr("Colour…")});
    if (const auto &color = m_project.stage.background)
        combo->addItem(colorIcon(*color), tr("The stage's"));
    m_form->addRow(makeLabel(tr("Background")), combo);
    m_rows.emplace_back([this, combo] {
        const auto &color = m_options->background;
        const bool isClear = m_options->transparent || !(color || m_project.stage.background);
        combo->setItemIcon(Chosen, color ? colorIcon(*color) : QIcon());
        combo->setItemText(Chosen, color ? toQColor(*color).name() : tr("Colour…"));
        combo->setCurrentIndex(isClear ? Clear : color ? Chosen : OfStage);
        return m_shown.testFlag(ExportOption::Transparent);
    });
    connect(combo, &QComboBox::activated, this, [this](int item) {
        if (item == Chosen) {
            chooseBackground();
        } else {
            m_options->transparent = item == Clear;
            m_options->background.reset();
        }
        noteChange();
    });
}

void ExportFields::chooseBackground()
{
    const Color shown = m_options->background.value_or(m_project.stage.background.value_or(Color()));
    if (const QColor color = QColorDialog::getColor(toQColor(shown), this, tr("Background")); color.isValid()) {
        m_options->transparent = false;
        m_options->background = toColor(color);
    }
}

bool ExportFields::endsInLoop() const
{
    const auto &followers = m_options->followedBy;
    const Animation *last =
        findByName(m_project.animations, followers.empty() ? m_options->animation.value_or("") : followers.back());
    return last && last->loop != LoopMode::Once;
}

void ExportFields::addLooping()
{
    auto *box = new QCheckBox(tr("Loop for ever"));
    box->setAccessibleName(box->text());
    m_form->addRow(box);
    m_rows.emplace_back([this, box] {
        box->setChecked(endsInLoop() || m_options->loop || m_options->pause > 0);
        box->setEnabled(!endsInLoop());
        box->setToolTip(endsInLoop() ? tr("The last animation loops, so the picture does too")
                                     : tr("Although the last animation plays once"));
        return m_shown.testFlag(ExportOption::Sharing);
    });
    connect(box, &QCheckBox::clicked, this, [this](bool isOn) {
        m_options->loop = isOn;
        m_options->pause = 0;
        noteChange();
    });
    addNumber(
        ExportOption::Sharing, tr("Pause"), tr("How long the last picture stays before it all plays again"),
        {0.05, tr(" s"), exportRange::pause.first, exportRange::pause.second, 3}, [this] { return m_options->pause; },
        [this, box](double seconds) {
            m_options->pause = seconds;
            if (seconds > 0 && !box->isChecked()) {
                m_options->loop = true;
                box->setChecked(true);
            }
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
    connect(field, &NumberField::unreadable, this,
            [this, name](const QString &message) { m_refused(name + ": " + message); });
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
