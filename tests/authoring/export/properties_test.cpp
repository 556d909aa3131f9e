#include "authoring/export/baking/node_motion.h"
#include "authoring/export/export.h"
#include "authoring/export/game/player_files.h"
#include "runtime/model/curve_kind.h"
#include "tests/authoring/export/each_format.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;

/// Walks the tables of properties and curve kinds through the table of formats. A format carries something if two
/// projects that differ only in its values give different files. Otherwise a warning must name it.
class PropertiesTest : public QObject {
    Q_OBJECT

    using Change = std::function<void(Project &, bool isSecond)>;

    struct Outcome {
        bool filesDiffer;
        QString warnings;
    };

    /// A scene in which every property of the first node shows: it has lopsided art, a path and a reach, and the
    /// second node overlaps it.
    static Project sceneIn(const Scratch &scratch)
    {
        QImage art = blankImage(32, 8);
        for (int i = 0; i < 4; ++i)
            fillBlock(art, {8 * i, 0, 7 - i, 6}, qRgb(250, 60 * i, 200));
        Project project =
            projectOf(lettersSheet() + R"('stage': {'width': 32, 'height': 32, 'origin': [16, 16], 'fps': 4},
            'nodes': [{'name': 'n', 'frame': 'A', 'path': 'M0 0 L8 3', 'reachWeight': 0.5,
                       'reach': {'target': 'other', 'tip': [0, 4], 'bones': 1}},
                      {'name': 'other', 'frame': 'D', 'x': -3}],
            'animations': [{'name': 'a', 'duration': 1}])",
                      2);
        project.sheets.front().image = scratch.write("s.png", art).toStdString();
        return project;
    }

    static KeyValue changedValue(const Project &project, Property property)
    {
        const PropertyInfo info = infoOf(property);
        switch (info.kind) {
        case ValueKind::Number:
            if (property == Property::Order) // The node is at the back already.
                return 1.0;
            return std::get<double>(info.rest) + info.amplitude * (info.unit == Unit::Pixels ? 4 : 1);
        case ValueKind::Color: return Color{0, 0.2, 1};
        case ValueKind::Frame: return project.sheets.front().frames[1].id;
        case ValueKind::Switch: return !std::get<bool>(info.rest);
        }
        return {};
    }

    static void letShow(Project &project, Property property)
    {
        project.nodes.front().rest[Property::Flash] = property == Property::FlashColor ? 1 : 0;
    }

    static Change atRest(Property property)
    {
        return [property](Project &project, bool isSecond) {
            letShow(project, property);
            if (isSecond)
                project.nodes.front().rest.set(property, changedValue(project, property));
        };
    }

    static void drive(Project &project, Property property, Curve curve, double gain = 1)
    {
        project.animations.front().tracks.push_back(
            {project.newId<Track>(), project.nodes.front().id, property, std::move(curve), gain});
    }

    /// Both projects start from the rest value, so that a format which shows only the first pose fails.
    static Change byKeys(Property property)
    {
        return [property](Project &project, bool isSecond) {
            letShow(project, property);
            const KeyValue rest = project.nodes.front().rest.get(property);
            const KeyValue later = isSecond ? changedValue(project, property) : rest;
            drive(project, property,
                  {KeyedCurve{std::vector<Key>{{project.newId<Key>(), 0, rest}, {project.newId<Key>(), 0.5, later}}}});
        };
    }

    static Outcome outcomeOf(const ExportFormat &format, const Change &change)
    {
        const Scratch scratch;
        QStringList warnings;
        for (const bool isSecond : {false, true}) {
            Project project = sceneIn(scratch);
            change(project, isSecond);
            checkedScene(project);
            warnings =
                exportProject(format, {project, {}, scratch.path((isSecond ? "2/out" : "1/out") + format.suffix)});
        }
        return {scratch.contents("1") != scratch.contents("2"), warnings.join('\n')};
    }

    static QString quotedName(Property property) { return "“" + qText(nameOf(property)) + "”"; }

    /// Empty if the format carries the change and says nothing, or disclaims the property and names it.
    static QString faultIn(const ExportFormat &format, Property property, const Change &change)
    {
        const Outcome outcome = outcomeOf(format, change);
        const bool isNamed = outcome.warnings.contains(quotedName(property));
        if (!format.carriedProperties()[bitOf(property)])
            return isNamed ? QString() : quotedName(property) + " is not named in a warning";
        // Formats with a fixed stack carry the rest pose's order, and name its tracks.
        if (property == Property::Order && isNamed)
            return outcome.warnings.contains("order of the rest pose") ? QString() : outcome.warnings;
        if (!outcome.filesDiffer)
            return quotedName(property) + " is lost in silence";
        return isNamed ? quotedName(property) + " is carried, yet named in a warning" : QString();
    }

private Q_SLOTS:
    void everyPropertyIsCarriedOrNamed_data() { addFormats(); }
    void everyPropertyIsCarriedOrNamed()
    {
        for (const Property property : allProperties) {
            QCOMPARE(faultIn(rowFormat(), property, byKeys(property)), "");
            if (rowFormat().carriedProperties().any()) // The others hold art, and no scene.
                QCOMPARE(faultIn(rowFormat(), property, atRest(property)), "");
        }
    }

    void everyCurveKindIsCarriedOrNamed_data() { addFormats(); }
    void everyCurveKindIsCarriedOrNamed()
    {
        for (const CurveKind kind : allCurveKinds) {
            // The first project holds the curve at its start, and the second plays it.
            const Outcome outcome = outcomeOf(rowFormat(), [kind](Project &project, bool isSecond) {
                const Curve curve{startingCurve(kind, 1, 0.5)};
                QCOMPARE(curveKindOf(curve), kind);
                drive(project, Property::X, curve, 8);
                trackAt(project).speed = isSecond ? 0.7 : 0;
            });
            QVERIFY2(outcome.filesDiffer != outcome.warnings.contains("“x” (" + qText(nameOf(kind)) + ')'),
                     infoOf(kind).label);
        }
    }

    void lightAndVariationAreCarriedOrNamed_data() { addFormats(); }
    void lightAndVariationAreCarriedOrNamed()
    {
        if (rowFormat().carriedProperties().none())
            return;
        const Outcome added = outcomeOf(rowFormat(), [](Project &project, bool isSecond) {
            project.nodes.back().blend = isSecond ? Blending::Add : Blending::Normal;
        });
        QVERIFY(added.filesDiffer != added.warnings.contains("“blend” of: other"));
        const Outcome passed = outcomeOf(rowFormat(), [](Project &project, bool isSecond) {
            Node &parent = project.nodes.back();
            parent.rest.color(Property::Tint) = {0, 1, 0};
            parent.tintChildren = isSecond;
            project.nodes.front().reach.reset();
            project.nodes.front().parent = parent.id;
        });
        QVERIFY(passed.filesDiffer != passed.warnings.contains("“tintChildren” of: other"));
        QVERIFY(outcomeOf(rowFormat(), [](Project &project, bool isSecond) {
                    project.nodes.front().reach.reset();
                    byKeys(Property::X)(project, true);
                    trackAt(project).vary = Vary{.gain = Interval{0, 4}, .seed = isSecond ? 1 : 2};
                }).filesDiffer);
    }

    void theCheckFindsAFormatThatIgnoresAProperty()
    {
        ExportFormat careless = *findExportFormat("svg");
        careless.write = [](ExportJob &job) {
            job.project.animations.front().tracks.clear();
            job.project.nodes.front().rest = {};
            findExportFormat("svg")->write(job);
        };
        for (const Change &change : {byKeys(Property::Tint), atRest(Property::Tint)}) {
            careless.properties.set(bitOf(Property::Tint));
            QCOMPARE(faultIn(careless, Property::Tint, change), "“tint” is lost in silence");
            careless.properties.reset(bitOf(Property::Tint));
            QCOMPARE(faultIn(careless, Property::Tint, change), "");
        }
        QCOMPARE(outcomeOf(careless, atRest(Property::Tint)).warnings,
                 "This format leaves out these properties: “tint” (rest value).");
        QCOMPARE(outcomeOf(careless, byKeys(Property::X)).warnings, "");
    }

    /// The baked data differs whether or not the player reads it, so its source is searched too.
    void theWebPlayerKnowsWhatItIsSaidToCarry()
    {
        const QString player = QString::fromUtf8(playerFile("fliptween.js"));
        const PropertySet carried =
            findExportFormat("javascript")->carriedProperties() | findExportFormat("html")->carriedProperties();
        for (const Property property : allProperties) {
            if (carried[bitOf(property)] && !baking::foldedProperties[bitOf(property)])
                QVERIFY2(player.contains(qText(nameOf(property))), qPrintable(quotedName(property)));
        }
    }
};

FLIPTWEEN_SUITE(PropertiesTest)
#include "properties_test.moc"
