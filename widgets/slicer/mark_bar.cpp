#include "widgets/slicer/mark_bar.h"

#include "authoring/files/text.h"
#include "authoring/import/feet.h"
#include "widgets/common/controls.h"
#include "widgets/common/fields.h"
#include "widgets/common/theme.h"
#include "widgets/slicer/reached_frames.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

Binding<edit::MarkPlace> placeBinding(Marking &marking)
{
    return {[](const Project &project, const Selection &selection) {
                const Frame *frame = Marking::shownFrame(project, selection);
                return frame ? edit::placeOf(*frame, Marking::shownMark(project, selection)) : std::nullopt;
            },
            [&marking](Project &project, Selection &selection, const edit::MarkPlace &value) {
                marking.move(project, selection, [&](edit::MarkPlace &place) { place = value; });
            }};
}

Binding<std::string> markNameBinding()
{
    return {[](const Project &project, const Selection &selection) {
                const edit::Mark mark = Marking::shownMark(project, selection);
                return mark.kind == edit::MarkKind::Pivot ? std::nullopt : std::optional(mark.name);
            },
            [](Project &project, Selection &selection, const std::string &name) {
                edit::renameMark(project, selection.mark, name);
                selection.mark.name = name;
            }};
}

bool showsKind(const Project &project, const Selection &selection, edit::MarkKind kind)
{
    return Marking::shownFrame(project, selection) && Marking::shownMark(project, selection).kind == kind;
}

} // namespace

MarkBar::MarkBar(Workspace &workspace, Marking &marking)
    : m_workspace(workspace), m_marking(marking), m_fields(new Fields(workspace.document, this))
{
    using enum Command;
    const Commands &commands = workspace.commands;
    m_name = m_fields->text(tr("Point or Box Name"), markNameBinding());
    QToolButton *remove =
        makeButton(tr("Remove Point or Box"), tr("Remove it from the frames that changes apply to"), Role::Flat);
    remove->setIcon(theme::icon("close"));
    connect(remove, &QToolButton::clicked, this, &MarkBar::deleteMark);
    m_fields->keepFresh(remove,
                        [](const Project &p, const Selection &s) { return markNameBinding().get(p, s).has_value(); });

    const Binding<Vec2> position = placeBinding(marking)[&edit::MarkPlace::position];
    const Binding<Vec2> anySize = placeBinding(marking)[&edit::MarkPlace::size];
    const Binding<Vec2> size{[anySize](const Project &p, const Selection &s) {
                                 return showsKind(p, s, edit::MarkKind::Box) ? anySize.get(p, s) : std::nullopt;
                             },
                             anySize.set};
    const Binding<double> anyAngle = placeBinding(marking)[&edit::MarkPlace::angle];
    NumberField *angle =
        m_fields->number(tr("Point Angle"), {0.5, "°", -1e9, 1e9, 1},
                         {[anyAngle](const Project &p, const Selection &s) {
                              return showsKind(p, s, edit::MarkKind::Point) ? anyAngle.get(p, s) : std::nullopt;
                          },
                          anyAngle.set});
    angle->setToolTip(tr("The angle that a rider adds to its own"));
    const auto number = [this](const QString &name, double least, const Binding<double> &binding) {
        NumberField *field = m_fields->number(name, {0.125, {}, least}, binding);
        field->setToolTip(name);
        return field;
    };
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins(12, 6, 12, 6);
    rows->setSpacing(4);
    QComboBox *chooser = makeChooser();
    QHBoxLayout *marks = makeRow({makeButton(commands[PreviousFrame], Role::Flat),
                                  makeButton(commands[NextFrame], Role::Flat), chooser, m_name, makePresets(), remove,
                                  makeButton(commands[AddPoint], Role::Link), makeButton(commands[AddBox], Role::Link)},
                                 4);
    marks->setStretchFactor(chooser, 1);
    marks->setStretchFactor(m_name, 1);
    rows->addLayout(marks);
    rows->addLayout(
        makeRow({number(tr("X in Frame"), -1e9, position[&Vec2::x]), number(tr("Y in Frame"), -1e9, position[&Vec2::y]),
                 angle, number(tr("Box Width"), 0, size[&Vec2::x]), number(tr("Box Height"), 0, size[&Vec2::y]),
                 makeLabel(tr(" on ")), makeScope()},
                4));

    auto *reached = new ReachedFrames(workspace.document);
    rows->addWidget(reached);
    m_fields->keepFresh(reached, [this, reached](const Project &project, const Selection &selection) {
        reached->setFrames(m_marking.reached(project, selection));
        return m_marking.scopeOf(Marking::shownMark(project, selection).kind) == MarkScope::Selected;
    });
    connect(this, &MarkBar::scopeChanged, m_fields, &Fields::refresh);

    commands.handle(AddPoint, this, [this] { addMark(edit::MarkKind::Point); });
    commands.handle(AddBox, this, [this] { addMark(edit::MarkKind::Box); });
    commands.handle(PreviousFrame, this, [this] { stepFrame(-1); });
    commands.handle(NextFrame, this, [this] { stepFrame(1); });
    connect(&workspace.document, &Document::changed, this, [&commands, &document = workspace.document] {
        for (const Command command : {AddPoint, AddBox, PreviousFrame, NextFrame})
            commands[command]->setEnabled(Marking::shownFrame(document.project(), document.selection()) != nullptr);
    });
}

QComboBox *MarkBar::makeChooser()
{
    return m_fields->choice(tr("Pivot, Point or Box"), [this](const Project &project, const Selection &selection) {
        std::vector<Option> options;
        const Frame *frame = Marking::shownFrame(project, selection);
        for (const edit::Mark &mark : frame ? edit::marksOf(*frame) : std::vector<edit::Mark>()) {
            options.push_back({mark.name.empty() ? tr("Pivot") : qString(mark.name),
                               mark == Marking::shownMark(project, selection),
                               [mark](Project &, Selection &picked) { picked.mark = mark; }});
        }
        // Games and riders know a point by its name, so those of other frames are offered.
        for (const edit::Mark &mark : frame ? edit::namedMarks(project) : std::vector<edit::Mark>()) {
            if (!edit::placeOf(*frame, mark))
                options.push_back({tr("+ %1").arg(qString(mark.name)), false,
                                   [this, mark](Project &p, Selection &s) { m_marking.addKnown(p, s, mark); }});
        }
        return options;
    });
}

QComboBox *MarkBar::makeScope()
{
    QComboBox *combo = makeCombo(tr("Apply To"));
    combo->setToolTip(tr("The frames that a change applies to"));
    combo->setFixedWidth(112);
    const auto scope = [this]() -> MarkScope & {
        return m_marking.scopeOf(
            Marking::shownMark(m_workspace.document.project(), m_workspace.document.selection()).kind);
    };
    const Choices<MarkScope> scopes{{MarkScope::Frame, tr("this frame")},
                                    {MarkScope::Selected, tr("the selected")},
                                    {MarkScope::Clip, tr("the clip")},
                                    {MarkScope::Sheet, tr("the sheet")},
                                    {MarkScope::Project, tr("all sheets")}};
    for (const auto &[value, text] : scopes)
        combo->addItem(text, static_cast<int>(value));
    m_fields->keepFresh(combo, [combo, scope](const Project &, const Selection &) {
        combo->setCurrentIndex(combo->findData(static_cast<int>(scope())));
        return true;
    });
    connect(combo, &QComboBox::activated, this, [this, combo, scope] {
        scope() = static_cast<MarkScope>(combo->currentData().toInt());
        Q_EMIT scopeChanged();
    });
    return combo;
}

QToolButton *MarkBar::makePresets()
{
    auto *menu = new QMenu(this);
    const auto add = [this, menu](const QString &name,
                                  const std::function<void(Project &, const std::set<FrameId> &)> &place) {
        menu->addAction(name, this, [this, place] {
            m_workspace.document.apply(tr("Place Pivot"), [&](Project &project, const Selection &selection) {
                place(project, m_marking.reached(project, selection));
            });
        });
    };
    add(tr("Feet"), [this](Project &project, const std::set<FrameId> &frames) {
        ImageStore images = m_workspace.document.images();
        placeFeet(project, images, {frames});
    });
    const QStringList names{tr("Top Left"), tr("Top"),         tr("Top Right"), tr("Left"),        tr("Centre"),
                            tr("Right"),    tr("Bottom Left"), tr("Bottom"),    tr("Bottom Right")};
    for (int i = 0; i < names.size(); ++i) {
        if (i % 3 == 0)
            menu->addSeparator();
        const Vec2 share = PixelPair{i % 3, i / 3}.toVec2() * 0.5;
        add(names[i],
            [share](Project &project, const std::set<FrameId> &frames) { edit::placePivots(project, frames, share); });
    }
    QToolButton *button = makeMenuButton(tr("Place at…"), tr("Pivot presets"), menu);
    m_fields->keepFresh(button,
                        [](const Project &p, const Selection &s) { return showsKind(p, s, edit::MarkKind::Pivot); });
    return button;
}

void MarkBar::showEvent(QShowEvent * /*event*/)
{
    if (m_workspace.document.selection().frames.size() > 1) {
        m_marking.scopeOf(edit::MarkKind::Pivot) = m_marking.scopeOf(edit::MarkKind::Point) = MarkScope::Selected;
        m_fields->refresh();
    }
}

void MarkBar::addMark(edit::MarkKind kind)
{
    m_workspace.commands[Command::ShowMarks]->setChecked(true);
    const bool isBox = kind == edit::MarkKind::Box;
    std::size_t frames = 0;
    const auto add = [&](Project &project, Selection &selection) { frames = m_marking.add(project, selection, kind); };
    if (!m_workspace.document.apply(isBox ? tr("Add Box") : tr("Add Point"), add))
        return;
    if (frames > 1)
        Q_EMIT m_workspace.notice(
            tr("Added to %1 frames.  To take it off one, go to that frame and press ×.").arg(frames));
    renameMark();
}

void MarkBar::renameMark()
{
    m_name->setFocus();
    m_name->selectAll();
}

void MarkBar::deleteMark()
{
    m_workspace.document.apply(tr("Remove Point or Box"), [this](Project &project, const Selection &selection) {
        m_marking.remove(project, selection);
    });
}

void MarkBar::stepFrame(int by)
{
    m_workspace.commands[Command::ShowMarks]->setChecked(true);
    const Document &document = m_workspace.document;
    const FrameId shown = Marking::shownFrame(document.project(), document.selection())->id;
    const auto next = [by](std::ptrdiff_t index, std::ptrdiff_t count) {
        return static_cast<std::size_t>((index + by + count) % count);
    };
    const auto entry = Marking::shownEntry(document.project(), document.selection());
    m_workspace.document.select([&](Selection &selection) {
        const SharedList<Frame> &frames = document.sheet()->frames;
        if (entry)
            selection.clipEntry = next(static_cast<std::ptrdiff_t>(*entry), std::ssize(document.clip()->frames));
        else
            selection.frames = {frames[next(findById(frames, shown) - &frames.front(), std::ssize(frames))].id};
    });
}

} // namespace fliptween
