#include "runtime/json/project_json.h"
#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

/// Which format version a file is written with, and which are read.
class VersionsTest : public QObject {
    Q_OBJECT

    static std::string fileOf(int version, const std::string &sheetMembers)
    {
        return doubleQuoted("{'format': 'fliptween', 'version': " + std::to_string(version)
                            + ", 'sheets': [{'name': 's', 'image': 's.png', " + sheetMembers + "}]}");
    }

    static int writtenVersion(const Project &project)
    {
        return QJsonDocument::fromJson(QByteArray::fromStdString(writeProject(project)))["version"].toInt();
    }

private Q_SLOTS:
    void aProjectIsWrittenWithTheLowestVersionThatHoldsIt()
    {
        QCOMPARE(writtenVersion(readProject(everythingText())), 1);
        QCOMPARE(writtenVersion(readProject(fileOf(2, "'source': {'kind': 'gif', 'files': ['a.gif']}"))), 1);
    }

    void whatIsNewNeedsVersion2_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("place");
        for (const char *kind : {"apng", "webp", "picture"})
            QTest::newRow(kind) << QString("'source': {'kind': '%1', 'files': ['a']}").arg(kind) << "source.kind";
        QTest::newRow("count") << "'slice': [{'grid': {'cell': [3, 3], 'count': [3, 1]}}]" << "slice[0].grid.count";
    }

    void whatIsNewNeedsVersion2()
    {
        QFETCH(const QString, members);
        QFETCH(const QString, place);
        Project project = readProject(fileOf(2, members.toStdString()));
        QCOMPARE(writtenVersion(project), 2);
        QVERIFY(readProject(writeProject(project)) == project);
        VERIFY_MENTIONS(errorOf([&] { readProject(fileOf(1, members.toStdString())); }),
                        "sheets[0]." + place + ": needs format version 2, and the file says it is version 1");

        project.sheets.front().source.reset();
        project.sheets.front().slice.clear();
        QCOMPARE(writtenVersion(project), 1);
    }

    void anUnknownVersionIsRefusedByItsNumber()
    {
        for (const int version : {0, 3}) {
            QCOMPARE(errorOf([&] { readProject(fileOf(version, "'fromTheFuture': 1")); }),
                     QString("version: the file has format version %1, and this Fliptween reads versions 1 to 2")
                         .arg(version));
        }
    }
};

FLIPTWEEN_SUITE(VersionsTest)
#include "versions_test.moc"
