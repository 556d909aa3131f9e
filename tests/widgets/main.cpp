#include "tests/support/suite.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

int main(int argc, char **argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    // Never the user's own settings.
    const QTemporaryDir settings;
    QApplication::setOrganizationName("Fliptween");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, settings.path());
    fliptween::theme::install();
    return fliptween::test::runSuites(QApplication::arguments());
}
