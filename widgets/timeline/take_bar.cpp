#include "widgets/timeline/take_bar.h"

#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/fields.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/take_flow.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace fliptween {

namespace {

QString offerOf(const edit::Take &take)
{
    QStringList eases;
    for (const edit::Stroke &stroke : take.strokes) {
        if (stroke.match)
            eases << qString(easeText(stroke.match->ease));
    }
    eases.removeDuplicates();
    return eases.size() > 2 ? TakeBar::tr("%1 easings").arg(eases.size()) : eases.join(TakeBar::tr(" and "));
}

} // namespace

TakeBar::TakeBar(Workspace &workspace) : m_workspace(workspace)
{
    Document &document = workspace.document;
    const auto amending = [&document] { return EditOptions{seriesOf(*document.selection().take)}; };
    const Fields::Route route{[this, &document, amending](const QString &label, const Document::Edit &edit) {
                                  return hasTake() && document.apply(label, edit, amending());
                              },
                              [this, &document, amending](const Document::Edit &edit) {
                                  return hasTake() && document.preview(edit, amending());
                              }};
    auto *fields = new Fields(document, this, route);

    const Binding<double> smoothness{[](const Project &, const Selection &selection) {
                                         return std::optional(100 * (selection.take ? selection.take->smoothness : 0));
                                     },
                                     [&workspace](Project &project, Selection &selection, double percent) {
                                         edit::Take take = *selection.take;
                                         take.smoothness = workspace.lastSmoothness = percent / 100;
                                         take.usesMatches = false;
                                         writeAndSelectTake(project, selection, std::move(take));
                                     }};
    QWidget *slider = fields->slider(tr("Smoothness"), [] { return NumberSpec{1, "%", 0, 100, 0}; }, smoothness);
    slider->setMaximumWidth(260);
    // Between the slider and its number field.
    static_cast<QBoxLayout *>(slider->layout())->insertWidget(1, makeLabel(tr("Smooth")));

    QLabel *count = makeLabel({}, Role::Plain);
    count->setAccessibleName(tr("Keys of the take"));
    count->setMinimumWidth(56);
    fields->keepFresh(count, [count](const Project &, const Selection &selection) {
        count->setText(tr("%1 keys").arg(selection.take ? selection.take->keyCount : 0));
        return true;
    });

    QToolButton *offer =
        makeButton(tr("Use the easing"), tr("One easing fits what you did. Use it in place of the keys"));
    offer->setCheckable(true);
    fields->keepFresh(offer, [offer](const Project &, const Selection &selection) {
        const QString eases = selection.take ? offerOf(*selection.take) : QString();
        offer->setText(tr("Use %1").arg(eases));
        offer->setChecked(selection.take && selection.take->usesMatches);
        return !eases.isEmpty();
    });
    connect(offer, &QToolButton::clicked, this, [route](bool on) {
        route.apply(tr("Change Fit"), [on](Project &project, Selection &selection) {
            edit::Take take = *selection.take;
            take.usesMatches = on;
            writeAndSelectTake(project, selection, std::move(take));
        });
    });

    QToolButton *done = makeButton(tr("Done"), tr("Keep these keys, and show the key tools again"), Role::Link);
    connect(done, &QToolButton::clicked, this,
            [&document] { document.select([](Selection &selection) { selection.take.reset(); }); });
    setLayout(makeRow({makeLabel(tr("Faithful")), slider, count, offer, done, nullptr}, 8));
}

bool TakeBar::hasTake() const
{
    const Document &document = m_workspace.document;
    const Selection &selection = document.selection();
    return selection.take && selection.keys.empty() && selection.take->animation == selection.animation
           && document.history().continues(seriesOf(*selection.take));
}

} // namespace fliptween
