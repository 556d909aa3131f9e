#include "widgets/scene/animations_panel.h"

#include "authoring/edit/states/machines.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/export/web/css.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "widgets/common/animation_drop.h"
#include "widgets/common/number_prompt.h"
#include "widgets/common/row_list.h"
#include "widgets/common/theme.h"
#include "widgets/common/thumbnail.h"
#include "widgets/workspace/clipboard.h"
#include "widgets/workspace/workspace.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPointer>

namespace fliptween {

AnimationsPanel::AnimationsPanel(Workspace &workspace)
    : Panel(tr("Animations")), m_workspace(workspace),
      m_list(new RowList(tr("Animations"), 34, RowList::Ability::Rename | RowList::Ability::Reorder)),
      m_pictures(workspace.document)
{
    using enum Command;
    const Commands &commands = workspace.commands;
    Document &document = workspace.document;
    addToHeader({nullptr, makeButton(commands[AddAnimation], Role::Flat)});
    body()->addSpacing(4);
    body()->addWidget(m_list);
    m_list->setAdvice(tr("Press + for an empty animation. Each new clip gets one too."));
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions({commands[Rename], commands[Copy], commands[Paste], commands[Duplicate], commands[Retime],
                        commands[CopyAnimationCss], commands[Delete]});

    connect(&document, &Document::changed, this, &AnimationsPanel::showAnimations);
    connect(m_list, &RowList::picked, this, [&document](std::uint32_t id) {
        if (id != 0)
            document.select([&](Selection &selection) { selection.pickAnimation(document.project(), {id}); });
    });
    connect(m_list, &RowList::renamed, this, [&document](std::uint32_t id, const QString &name) {
        document.apply(tr("Rename Animation"), [&](Project &project, Selection &) {
            edit::partOf(project.animations, AnimationId{id}).name = name.toStdString();
        });
    });
    connect(m_list, &RowList::dropped, this, [&document](std::uint32_t id, std::uint32_t target, RowList::Drop where) {
        document.apply(tr("Reorder Animations"), [=](Project &project, Selection &) {
            edit::reorder(project.animations, {id}, {target}, where == RowList::Drop::After);
        });
    });
    commands.handle(AddAnimation, this, [this, &document] {
        const auto add = [](Project &project, Selection &selection) {
            selection.pickAnimation(project, edit::addAnimation(project, "animation"));
        };
        // People type its name next, and the letters would otherwise fire shortcuts.
        if (document.apply(tr("Add Animation"), add) && isVisible())
            m_list->renameCurrent();
    });
    allowDraggingOut();
    commands.handle(Retime, this, [this] { retime(); });
    commands.handle(CopyAnimationCss, this, [this] { copyAsCss(); });
}

void AnimationsPanel::allowDraggingOut()
{
    // Null if there is none at that place on the screen.
    const auto targetAt = [this](QPoint at) {
        QWidget *widget = window()->childAt(window()->mapFromGlobal(at));
        while (widget && !dynamic_cast<AnimationDropTarget *>(widget))
            widget = widget->parentWidget();
        return widget;
    };
    connect(m_list, &RowList::draggedOutside, this,
            [this, targetAt, last = QPointer<QWidget>()](std::optional<QPoint> at) mutable {
                if (last)
                    dynamic_cast<AnimationDropTarget &>(*last).showDropAt(std::nullopt);
                last = at ? targetAt(*at) : nullptr;
                if (last)
                    dynamic_cast<AnimationDropTarget &>(*last).showDropAt(last->mapFromGlobal(QPointF(*at)));
                m_list->viewport()->setCursor(last ? Qt::DragCopyCursor : at ? Qt::ClosedHandCursor : Qt::ArrowCursor);
            });
    connect(m_list, &RowList::droppedOutside, this, [targetAt](std::uint32_t id, QPoint at) {
        if (QWidget *target = targetAt(at))
            dynamic_cast<AnimationDropTarget &>(*target).dropAnimation({id}, target->mapFromGlobal(QPointF(at)));
    });
}

void AnimationsPanel::showAnimations()
{
    Document &document = m_workspace.document;
    std::vector<Row> rows;
    for (const Animation &animation : document.project().animations) {
        Row &row = rows.emplace_back(Row{animation.id.number, qString(animation.name),
                                         tr("%1 s").arg(formatNumber(document.scene().duration(animation.name), 2))});
        row.picture.key = m_pictures.keyOf(animation.id);
        row.picture.paint = [this, id = animation.id](QPainter &painter, const QRectF &box) {
            m_pictures.paint(painter, box, id);
        };
    }
    m_list->setRows(std::move(rows), document.selection().animation.number);
    m_workspace.commands[Command::Retime]->setEnabled(m_workspace.transport.duration() > 0);
    m_workspace.commands[Command::CopyAnimationCss]->setEnabled(document.animation() != nullptr);
}

void AnimationsPanel::retime()
{
    const double duration = m_workspace.transport.duration();
    promptForNumber(this, m_workspace.document,
                    {tr("Retime Animation"), tr("New length"), NumberSpec::seconds(0.01), duration},
                    [duration](Project &project, Selection &selection, double length) {
                        edit::retimeAnimation(project, selection.animation, length / duration);
                        return tr("Keys, events, clips and springs all play at %1% of their speed.")
                            .arg(formatNumber(100 * duration / length, 0));
                    });
}

void AnimationsPanel::copyAsCss()
{
    Workspace &workspace = m_workspace;
    const Document &document = workspace.document;
    const QString prefix = document.file().isEmpty() ? "motion" : projectName(document.file());
    const auto work = [&workspace, project = document.committed(), selection = document.selection(),
                       prefix](const Progress &progress) -> Jobs::Finish {
        return [&workspace, css = cssSnippet(project, selection.animation, selection.node, prefix, progress)] {
            QGuiApplication::clipboard()->setText(css.rules);
            const QString news =
                css.leavesOutArt
                    ? tr("Copied the class %1, which moves like “%2”. For its frames and tint, export as CSS.")
                    : tr("Copied the class %1, which moves like “%2”.");
            Q_EMIT workspace.notice(news.arg(css.className, css.node));
        };
    };
    workspace.jobs.start(
        {tr("Copying as CSS"), work, [&workspace](const QString &cause) { Q_EMIT workspace.document.refused(cause); }});
}

bool AnimationsPanel::perform(Command command)
{
    Document &document = m_workspace.document;
    if (!document.animation())
        return false;
    if (command == Command::Copy || command == Command::Cut)
        putOnClipboard(m_workspace, edit::copyAnimation(document.committed(), document.selection().animation));
    if (command == Command::Rename) {
        m_list->renameCurrent();
    } else if (command == Command::Delete || command == Command::Cut) {
        const QStringList players = edit::statesThatPlay(document.project(), document.selection().animation);
        const auto remove = [](Project &project, const Selection &selection) {
            edit::removeAnimation(project, selection.animation);
        };
        if (document.apply(tr("Delete Animation"), remove) && !players.isEmpty())
            Q_EMIT m_workspace.notice(
                tr("These states played that animation, and no longer do: %1.").arg(players.join(", ")));
    } else if (command == Command::Duplicate) {
        document.apply(tr("Duplicate Animation"), [](Project &project, Selection &selection) {
            selection.pickAnimation(project, edit::duplicateAnimation(project, selection.animation));
        });
    } else {
        return command == Command::Copy;
    }
    return true;
}

} // namespace fliptween
