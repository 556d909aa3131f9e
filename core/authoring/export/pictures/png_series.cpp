#include "authoring/export/pictures/png_series.h"

namespace fliptween {

PngSeries::PngSeries(OutputBatch &batch, QString series, int threads)
    : m_batch(batch), m_series(std::move(series)),
      m_work(threads, [&batch](const File &file) { batch.add(file.name, file.content); })
{}

void PngSeries::add(const QString &name, std::function<QImage()> draw)
{
    m_work.add(
        [name, series = m_series, draw = std::move(draw)] { return File{name, OutputBatch::pngOf(draw(), series)}; });
}

void PngSeries::finish(const QRegularExpression &pattern)
{
    m_work.finish();
    m_batch.remove(m_batch.leftovers(m_series, pattern));
}

} // namespace fliptween
