#include "tests/support/suite.h"

#include <QFileInfo>

#include <map>

namespace fliptween::test {
namespace {

std::map<QString, SuiteFactory> &suites()
{
    static std::map<QString, SuiteFactory> all;
    return all;
}

} // namespace

bool registerSuite(const char *sourceFile, SuiteFactory factory)
{
    return suites().emplace(QFileInfo(sourceFile).fileName().remove("_test.cpp"), factory).second;
}

int runSuites(QStringList arguments)
{
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qCritical("There is no suite named %s.", qPrintable(wanted));
        return 2;
    }
    int failures = 0;
    for (const auto &[name, factory] : suites()) {
        if (wanted.isEmpty() || name == wanted)
            failures += QTest::qExec(factory().get(), arguments);
    }
    return failures > 0 ? 1 : 0;
}

QString programFile()
{
    return FLIPTWEEN_PROGRAM;
}

QString sourceFile(const QString &path)
{
    return QString(FLIPTWEEN_SOURCE_DIR) + '/' + path;
}

} // namespace fliptween::test
