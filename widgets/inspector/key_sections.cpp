#include "authoring/actions/key_actions.h"
#include "authoring/edit/curves/eases.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/files/text.h"
#include "runtime/model/names.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/saved_eases.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>

namespace fliptween {
namespace {

/// The first selected key of the selected track, which the fields show.
struct LeadKey {
    const Track *track;
    const KeyedCurve *curve;
    std::size_t index;

    const Key &key() const { return curve->keys[index]; }
    std::size_t segment() const { return edit::segmentOf(*curve, index); }
};

std::optional<LeadKey> leadKey(const Project &project, const Selection &selection)
{
    const Track *track = selection.keys.empty() ? nullptr : project.track(selection.track);
    const Curve *curve = track ? project.curveOf(*track) : nullptr;
    for (std::size_t i = 0; curve && curve->keyed() && i < curve->keyed()->keys.size(); ++i) {
        if (selection.keys.contains(curve->keyed()->keys[i].id))
            return LeadKey{track, curve->keyed(), i};
    }
    return std::nullopt;
}

template<class T, class Read>
Binding<T> bindLeadKey(Read read, decltype(Binding<T>::set) set)
{
    return {[read](const Project &project, const Selection &selection) -> std::optional<T> {
                const auto lead = leadKey(project, selection);
                return lead ? std::optional<T>(read(*lead)) : std::nullopt;
            },
            std::move(set)};
}

/// The key's value after gain and offset. Setting it sets every selected key of that track.
Binding<KeyValue> keyValue()
{
    return bindLeadKey<KeyValue>(
        [](const LeadKey &lead) {
            return kindOf(lead.key().value) == ValueKind::Number ? KeyValue(edit::shownAt(*lead.track, lead.key()).y)
                                                                 : lead.key().value;
        },
        [](Project &project, Selection &selection, const KeyValue &value) {
            const Track &track = *project.track(selection.track);
            const auto *number = std::get_if<double>(&value);
            for (Key &key : edit::keysOf(project, selection.track).keys.edit()) {
                if (selection.keys.contains(key.id))
                    key.value =
                        number ? KeyValue(edit::snapToDecimal(edit::curveValue(track, *number, key.number()))) : value;
            }
        });
}

/// The key's time. Setting it moves all the selected keys together.
Binding<double> keyTime()
{
    const auto shown = [](const LeadKey &lead) { return edit::shownAt(*lead.track, lead.key()).x; };
    return bindLeadKey<double>(shown, [shown](Project &project, Selection &selection, double time) {
        if (const auto lead = leadKey(project, selection))
            edit::transformKeys(
                project, selection.keys,
                [shift = time - shown(*lead)](const Track &) { return edit::KeyChange{{shift}}; }, selection.track);
    });
}

Binding<Ease> segmentEase(Workspace &workspace)
{
    return bindLeadKey<Ease>(
        [](const LeadKey &lead) {
            const bool hasSegment = lead.curve->keys.size() > 1 && !isDiscrete(kindOf(lead.key().value));
            return hasSegment ? std::optional(lead.curve->keys[lead.segment()].ease) : std::nullopt;
        },
        [&workspace](Project &project, Selection &selection, const Ease &ease) {
            edit::setEase(project, selection.keys, ease);
            workspace.lastEase = ease;
        });
}

std::optional<ease::Side> sideOf(const Ease &any)
{
    return std::visit(
        [](const auto &e) -> std::optional<ease::Side> {
            if constexpr (requires { e.side; })
                return e.side;
            else
                return std::nullopt;
        },
        any);
}

void setSide(Ease &any, ease::Side side)
{
    std::visit(
        [side](auto &e) {
            if constexpr (requires { e.side; })
                e.side = side;
        },
        any);
}

std::vector<EaseGallery::Tile> standardTiles()
{
    using ease::Side;
    return {{tr("Bézier"), ease::Handles{}},
            {tr("Linear"), ease::Linear{}},
            {tr("Hold"), ease::Hold{}},
            {tr("Steps"), ease::Steps{4}},
            {tr("In"), ease::Classic{Side::In}},
            {tr("Out"), ease::Classic{Side::Out}},
            {tr("In-out"), ease::Classic{Side::InOut}},
            {tr("CSS"), parseEase("ease")},
            {tr("Back"), ease::Back{}},
            {tr("Elastic"), ease::Elastic{}},
            {tr("Bounce"), ease::Bounce{}},
            {tr("Spring"), ease::Spring{0.6}}};
}

/// Passes over the preview of another kind of easing. Rows that came and went as the gallery is
/// pointed at would move it under the pointer.
Binding<Ease> steadyEase(Workspace &workspace)
{
    const Binding<Ease> ease = segmentEase(workspace);
    return {[ease, &workspace](const Project &project, const Selection &selection) {
                const std::optional<Ease> shown = ease.get(project, selection);
                const std::optional<Ease> kept = ease.get(workspace.document.committed(), selection);
                return shown && kept && shown->index() != kept->index() ? kept : shown;
            },
            ease.set};
}

void addKeyRows(InspectorPage &page)
{
    Workspace &workspace = page.workspace;
    Section &section = page.add(tr("Key"));
    section.setNote([](const Project &, const Selection &selection) {
        return selection.keys.size() > 1 ? tr("%1 selected").arg(selection.keys.size()) : QString();
    });
    NumberField *time = page.fields.number(tr("Key Time"), NumberSpec::seconds(-1e9), keyTime());
    NumberField *value = page.fields.number(tr("Key Value"), {0.1}, holding<double>(keyValue()));
    section.addRow(tr("Time, value"), {time, value});
    section.check(tr("On"), holding<bool>(keyValue()));
    section.color(tr("Key colour"), holding<Color>(keyValue()));
    section.choice(tr("Key frame"), frameOptions(holding<FrameId>(keyValue()), false));
    workspace.commands.handle(Command::TypeValue, value, [time, value] {
        // The focus goes back afterwards, so that the arrow keys still nudge.
        NumberField *field = value->isHidden() ? time : value;
        if (QWidget *before = QApplication::focusWidget())
            QObject::connect(field, &QLineEdit::editingFinished, before, qOverload<>(&QWidget::setFocus),
                             static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
        field->setFocus(Qt::ShortcutFocusReason);
    });

    QComboBox *handles = makeCombo(tr("Handles"));
    handles->addItem(tr("Automatic"), static_cast<int>(edit::HandleMode::Automatic));
    handles->addItem(tr("Aligned"), static_cast<int>(edit::HandleMode::Aligned));
    handles->addItem(tr("Free"), static_cast<int>(edit::HandleMode::Free));
    QObject::connect(handles, &QComboBox::activated, handles, [&workspace, handles] {
        setSelectedHandleMode(workspace.document, static_cast<edit::HandleMode>(handles->currentData().toInt()));
    });
    page.fields.keepFresh(handles, [&workspace, handles](const Project &, const Selection &selection) {
        // This ignores previews, as the gallery below must not move while the pointer is on it.
        const auto lead = leadKey(workspace.document.committed(), selection);
        if (lead)
            handles->setCurrentIndex(handles->findData(static_cast<int>(edit::handleMode(*lead->curve, lead->index))));
        return lead && kindOf(lead->key().value) == ValueKind::Number;
    });
    section.addRow(tr("Handles"), {handles});
}

void addTuningRows(Section &section, const Binding<Ease> &ease)
{
    const auto addKnob = [&](const Ease &kind) {
        const edit::EaseKnob knob = edit::knobOf(kind).value_or(edit::EaseKnob{});
        section.slider(knob.name, {knob.step, {}, knob.least, knob.most, knob.step < 1 ? 2 : 0},
                       ease.where([index = kind.index()](const Project &, const Ease &e) { return e.index() == index; })
                           .as<double>([](const Ease &e) { return edit::knobOf(e)->value; },
                                       [](Ease &e, double value) { e = edit::withKnob(e, value); }));
    };
    for (const Ease &kind :
         std::initializer_list<Ease>{ease::Back{}, ease::Elastic{}, ease::Bounce{}, ease::Spring{}, ease::Steps{}})
        addKnob(kind);
    section.slider(tr("Period"), {0.01, {}, 0.05, 1, 2}, holding<ease::Elastic>(ease)[&ease::Elastic::period]);
    section.slider(tr("Count"), {1, {}, 1, 12, 0}, holding<ease::Bounce>(ease)[&ease::Bounce::count].cast<double>());
    section.choice(tr("Strength"),
                   {{ease::Family::Sine, tr("Sine")},
                    {ease::Family::Quad, tr("Quad")},
                    {ease::Family::Cubic, tr("Cubic")},
                    {ease::Family::Quart, tr("Quart")},
                    {ease::Family::Quint, tr("Quint")},
                    {ease::Family::Expo, tr("Expo")},
                    {ease::Family::Circ, tr("Circ")}},
                   holding<ease::Classic>(ease)[&ease::Classic::family]);
    section.choice(tr("Side"),
                   {{ease::Side::In, tr("In")}, {ease::Side::Out, tr("Out")}, {ease::Side::InOut, tr("In and out")}},
                   ease.where([](const Project &, const Ease &e) { return !std::holds_alternative<ease::Classic>(e); })
                       .as<ease::Side>(sideOf, setSide));
}

/// A Bézier is saved by its shape, since its handles belong to its keys.
void saveLeadEase(Document &document, SavedEases &saved)
{
    const auto lead = leadKey(document.project(), document.selection());
    if (!lead)
        return;
    try {
        const Ease own = lead->curve->keys[lead->segment()].ease;
        saved.askToSave(std::holds_alternative<ease::Handles>(own)
                            ? parseEase(edit::cssEasing(*lead->curve, lead->segment()))
                            : own);
    } catch (const Error &error) {
        Q_EMIT document.refused(qString(error.what()));
    }
}

void addSegmentRows(InspectorPage &page)
{
    Workspace &workspace = page.workspace;
    const Binding<Ease> ease = steadyEase(workspace);
    Section &section = page.add(tr("Segment"));
    section.setNote([](const Project &project, const Selection &selection) {
        const auto lead = leadKey(project, selection);
        if (!lead || lead->curve->keys.size() < 2)
            return QString();
        const auto timeOf = [&](std::size_t i) {
            return formatNumber(lead->track->fromCurveTime(lead->curve->keys[i].time), 2);
        };
        return tr("%1, %2 to %3 s")
            .arg(qString(nameOf(lead->track->property)), timeOf(lead->segment()), timeOf(lead->segment() + 1));
    });

    auto *gallery = new EaseGallery(workspace, tr("Easings"));
    auto *saved = new SavedEases(workspace);
    gallery->setTiles(standardTiles());
    for (EaseGallery *tiles : std::initializer_list<EaseGallery *>{gallery, saved}) {
        section.addRow({}, {tiles});
        page.fields.keepFresh(tiles, [&workspace, tiles, gallery, ease](const Project &, const Selection &selection) {
            const std::optional<Ease> now = ease.get(workspace.document.committed(), selection);
            const auto isKin = [&](const Ease &tile) {
                return tile.index() == now->index()
                       && (!std::holds_alternative<ease::Classic>(tile) || sideOf(tile) == sideOf(*now));
            };
            if (now)
                tiles->setCurrent(*now,
                                  [&](const Ease &tile) { return tiles == gallery ? isKin(tile) : tile == *now; });
            return now.has_value();
        });
    }
    addTuningRows(section, ease);

    workspace.commands.handle(Command::SaveEasing, saved,
                              [&workspace, saved] { saveLeadEase(workspace.document, *saved); });
    section.addRow({},
                   {page.fields.text(tr("Easing"), easeAsText(ease)), makeButton(workspace.commands[Command::CopyCss]),
                    makeButton(workspace.commands[Command::SaveEasing])},
                   tr("Type or paste any easing, CSS ones included"));
}

} // namespace

Binding<std::string> easeAsText(const Binding<Ease> &ease)
{
    return ease.as<std::string>(easeText, [](Ease &value, const std::string &text) { value = parseEase(text); });
}

void addKeySections(InspectorPage &page)
{
    addKeyRows(page);
    addSegmentRows(page);
}

} // namespace fliptween
