#pragma once

#include "authoring/export/export.h"

#include <QTest>

namespace fliptween::test {

/// For a `_data` function: a row for each export format, in the column `name`.
inline void addFormats()
{
    QTest::addColumn<QByteArray>("name");
    for (const ExportFormat &each : exportFormats())
        QTest::newRow(each.name) << QByteArray(each.name);
}

/// The format of the row that is running.
inline const ExportFormat &rowFormat()
{
    QFETCH(QByteArray, name);
    return *findExportFormat(name.toStdString());
}

} // namespace fliptween::test
