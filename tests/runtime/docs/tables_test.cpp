#include "runtime/json/project_json.h"
#include "runtime/model/curve_kind.h"
#include "runtime/model/format_version.h"
#include "tests/runtime/scenes.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace fliptween;
using namespace fliptween::test;

/// Holds the schema, the manual and the file's reader and writer to the tables of properties and curve kinds.
class TablesTest : public QObject {
    Q_OBJECT

    static QJsonValue definitionOf(const char *name)
    {
        return QJsonDocument::fromJson(sourceText("resources/schema/fliptween-1.schema.json"))["definitions"][name];
    }

    /// The text of docs/format.md from `start` to the next empty line.
    static QString passageFrom(const QString &start)
    {
        const QString text = QString::fromUtf8(sourceText("docs/format.md"));
        return text.section(start, 1).section("\n\n", 0, 0);
    }

private Q_SLOTS:
    void theSchemaAndTheManualListEveryProperty()
    {
        QString firstColumn;
        for (const QString &row : passageFrom("| property | default | meaning |").split('\n'))
            firstColumn += row.section('|', 1, 1);
        for (const Property property : allProperties) {
            const QString name = qText(nameOf(property));
            const QJsonArray driven = definitionOf("track")["properties"]["property"]["enum"].toArray();
            QVERIFY2(driven.contains(name), qPrintable(name));
            QCOMPARE(static_cast<std::size_t>(driven.size()), propertyCount);
            QVERIFY2(definitionOf("node")["properties"][name].isObject(), qPrintable(name));
            QVERIFY2(firstColumn.contains('`' + name + '`'), qPrintable(name));
        }
    }

    void theSchemaAndTheManualListEveryCurveKind()
    {
        for (const CurveKind kind : allCurveKinds) {
            const QString name = qText(nameOf(kind));
            QVERIFY2(definitionOf("curve")["properties"][name].isObject(), qPrintable(name));
            QVERIFY2(passageFrom("A curve gives a value").contains('`' + name + '`'), qPrintable(name));
        }
    }

    void everyPropertyHasItsOwnValueAndVersion()
    {
        for (const Property changed : allProperties) {
            PropertyValues values;
            values.set(changed, std::visit(Overloaded{[](double number) -> KeyValue { return number + 1; },
                                                      [](bool on) -> KeyValue { return !on; },
                                                      [](FrameId) -> KeyValue { return FrameId{7}; },
                                                      [](Color) -> KeyValue { return Color{0.5, 0, 0}; }},
                                           infoOf(changed).rest));
            for (const Property property : allProperties)
                QCOMPARE(values.get(property) == infoOf(property).rest, property != changed);
            Project project;
            project.nodes.emplace_back().rest = values;
            QCOMPARE(neededVersion(project).version, infoOf(changed).since);
        }
    }

    void everyCurveKindIsWrittenUnderItsNameAndReadBack()
    {
        for (const CurveKind kind : allCurveKinds) {
            Project project;
            project.curves.push_back({project.newId<SharedCurve>(), "c", {startingCurve(kind, 2, 5)}});
            const std::string text = writeProject(project);
            QVERIFY(QJsonDocument::fromJson(QByteArray::fromStdString(text))["curves"][0].toObject().contains(
                qText(nameOf(kind))));
            QVERIFY(readProject(text) == project);
            QCOMPARE(neededVersion(project).version, infoOf(kind).since);
        }
    }
};

FLIPTWEEN_SUITE(TablesTest)
#include "tables_test.moc"
