#pragma once

#include "tests/support/suite.h"

#include <fliptween/error.h>
#include <fliptween/player.h>

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <numbers>

// JSON in these tests has single quotes, as moc misreads raw strings that hold double ones.

namespace fliptween::test {

inline std::string doubleQuoted(std::string text)
{
    std::ranges::replace(text, '\'', '"');
    return text;
}

/// A project file with these members.
inline std::string projectText(const std::string &members, int version = 1)
{
    return doubleQuoted("{'format': 'fliptween', 'version': " + std::to_string(version) + ", " + members + "}");
}

inline Scene sceneOf(const std::string &members, int version = 1)
{
    return Scene::parse(projectText(members, version));
}

/// A sheet with the frames A to D, as a member to put before others.
inline std::string lettersSheet()
{
    return R"('sheets': [{'name': 's', 'image': 's.png', 'frames': [
        {'name': 'A', 'rect': [0, 0, 8, 8]}, {'name': 'B', 'rect': [8, 0, 8, 8]},
        {'name': 'C', 'rect': [16, 0, 8, 8]}, {'name': 'D', 'rect': [24, 0, 8, 8]}]}], )";
}

/// The members for a node "n" and an animation "a" with one track on it.
inline std::string oneTrack(const std::string &track, const std::string &animation = "'duration': 100")
{
    return "'nodes': [{'name': 'n'}], 'animations': [{'name': 'a', " + animation + ", 'tracks': [{'node': 'n', " + track
           + "}]}]";
}

/// A shared curve with these members, on a stage of 200 by 100.
inline NamedCurve curveOf(const std::string &members)
{
    return sceneOf("'stage': {'width': 200, 'height': 100}, 'curves': [{'name': 'c', " + members + "}]").curve("c");
}

/// The node "n" in the animation "a". Its frame's name lives as long as the scene.
inline NodePose nodeAt(const Scene &scene, double time, std::size_t copy = 0)
{
    Pose pose(scene);
    pose.sample("a", time);
    return pose.node("n", copy);
}

inline QString qText(std::string_view text)
{
    return QString::fromStdString(std::string(text));
}

/// Such as "step finished:run interrupted:idle arrived:hero".
inline QString eventsText(std::span<const Event> events)
{
    QStringList words;
    for (const Event &event : events) {
        switch (event.kind) {
        case EventKind::Named: words << qText(event.name); break;
        case EventKind::Finished: words << "finished:" + qText(event.animation); break;
        case EventKind::Interrupted: words << "interrupted:" + qText(event.animation); break;
        case EventKind::Arrived: words << "arrived:" + qText(event.node); break;
        }
    }
    return words.join(' ');
}

inline QString stepText(Player &player, double seconds)
{
    return eventsText(player.advance(seconds));
}

/// The message of the Error that `action` throws; empty if it throws none.
template<class Action>
QString errorOf(const Action &action)
{
    try {
        action();
    } catch (const Error &error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

/// With plain line ends. Throws if the file is missing.
inline QByteArray sourceText(const QString &path)
{
    QFile file(sourceFile(path));
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        throw std::runtime_error("cannot read " + path.toStdString());
    return file.readAll();
}

/// A project that uses every feature, laid out as the writer does.
inline std::string everythingText()
{
    return sourceText("tests/runtime/everything.flip.json").toStdString();
}

inline QJsonObject referenceTable(const QString &name)
{
    return QJsonDocument::fromJson(sourceText("tests/reference/" + name + ".json")).object();
}

/// A row for each case of a table, with the columns `reference` and `tolerance`.
inline void addReferenceRows(const QString &name)
{
    QTest::addColumn<QJsonObject>("reference");
    QTest::addColumn<double>("tolerance");
    const QJsonObject table = referenceTable(name);
    const QJsonArray cases = table["cases"].toArray();
    for (int i = 0; i < cases.size(); ++i) {
        const QJsonObject row = cases[i].toObject();
        QTest::addRow("%d %s", i, qPrintable(row["name"].toString(row["easing"].toString())))
            << row << row["tolerance"].toDouble(table["tolerance"].toDouble());
    }
}

inline std::vector<double> numbersOf(const QJsonValue &array)
{
    std::vector<double> numbers;
    for (const auto &item : array.toArray())
        numbers.push_back(item.toDouble());
    return numbers;
}

/// A spring of unit mass after `seconds`, by Runge-Kutta steps of 0.1 ms. `target` is a function
/// of time, and `state` is the value and velocity at the time `start`.
template<class Target>
Vec2 integrateSpring(double stiffness, double damping, const Target &target, Vec2 state, double start, double seconds)
{
    const auto slope = [&](double t, Vec2 s) { return Vec2{s.y, -stiffness * (s.x - target(t)) - damping * s.y}; };
    const int steps = static_cast<int>(std::ceil(seconds / 1e-4));
    for (int i = 0; i < steps; ++i) {
        const double h = seconds / steps;
        const double t = start + i * h;
        const Vec2 a = slope(t, state);
        const Vec2 b = slope(t + h / 2, state + a * (h / 2));
        const Vec2 c = slope(t + h / 2, state + b * (h / 2));
        const Vec2 d = slope(t + h, state + c * h);
        state = state + (a + b * 2 + c * 2 + d) * (h / 6);
    }
    return state;
}

} // namespace fliptween::test

#define COMPARE_POINT(actual, expectedX, expectedY) \
    do { \
        COMPARE_NEAR((actual).x, expectedX, 1e-9); \
        COMPARE_NEAR((actual).y, expectedY, 1e-9); \
    } while (false)

#define VERIFY_MENTIONS(text, part) QVERIFY2((text).contains(part), qPrintable(text))
