#pragma once

#include <QTest>

#include <memory>

namespace fliptween::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(const char *sourceFile, SuiteFactory factory);

/// Runs the suite that the first argument names, `ease` for ease_test.cpp, and gives the other
/// arguments to Qt Test. Without arguments it runs all.
int runSuites(QStringList arguments);

/// A file of the project, by its path from the root.
QString sourceFile(const QString &path);
/// The built `fliptween`.
QString programFile();

} // namespace fliptween::test

/// Once in each NAME_test.cpp, after its class and before it includes its moc file.
#define FLIPTWEEN_SUITE(Class) \
    static const bool registered##Class = fliptween::test::registerSuite( \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Fails on NaN too.
#define COMPARE_NEAR(actual, expected, tolerance) \
    do { \
        const double nearActual = (actual); \
        const double nearExpected = (expected); \
        QVERIFY2( \
            std::abs(nearActual - nearExpected) <= (tolerance), \
            qPrintable( \
                QString("%1 is %2, not %3").arg(#actual).arg(nearActual, 0, 'g', 15).arg(nearExpected, 0, 'g', 15))); \
    } while (false)
