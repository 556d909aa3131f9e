#pragma once

#include "authoring/files/ordered_work.h"
#include "authoring/files/output_batch.h"

#include <QImage>

namespace fliptween {

/// Numbered PNGs of one batch, which are compressed side by side.
class PngSeries {
public:
    /// `batch` outlives it. `series` is as for `OutputBatch::leftovers`.
    PngSeries(OutputBatch &batch, QString series, int threads);

    /// `draw` runs on another thread.
    void add(const QString &name, std::function<QImage()> draw);
    /// Once all are added. It has the batch remove an earlier export's further files, whose names match `pattern`.
    void finish(const QRegularExpression &pattern);

private:
    struct File {
        QString name;
        QByteArray content;
    };

    OutputBatch &m_batch;
    QString m_series;
    OrderedWork<File> m_work;
};

} // namespace fliptween
