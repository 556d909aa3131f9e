#include "authoring/files/output_batch.h"

#include "authoring/files/png.h"
#include "authoring/files/text.h"

#include <QImageReader>
#include <QRegularExpression>
#include <QSaveFile>
#include <QSet>

namespace fliptween {
namespace {

constexpr auto seriesKey = "Fliptween";

} // namespace

OutputBatch::MadeFolders::MadeFolders(const QString &path)
{
    for (QFileInfo folder(QDir(path).absolutePath()); !folder.exists() && !m_paths.contains(folder.filePath());
         folder = QFileInfo(folder.path()))
        m_paths << folder.filePath();
    QDir().mkpath(path);
}

OutputBatch::MadeFolders::~MadeFolders()
{
    for (const QString &path : std::as_const(m_paths))
        QDir().rmdir(path);
}

OutputBatch::OutputBatch(const QString &folder, const QStringList &inputs)
    : m_made(folder), m_folder(folder), m_staging(m_folder.filePath(".fliptween-XXXXXX"))
{
    if (!QFileInfo(folder).isDir())
        fail(folder, Text::tr("the folder cannot be made"));
    if (!m_staging.isValid())
        fail(folder, Text::tr("cannot be written to: %1").arg(m_staging.errorString()));
    for (const QString &input : inputs)
        m_inputs << QFileInfo(input).canonicalFilePath();
}

bool OutputBatch::isInput(const QFileInfo &file) const
{
    return file.exists() && m_inputs.contains(file.canonicalFilePath());
}

void OutputBatch::addStreamed(const QString &name, const std::function<void(QIODevice &)> &write)
{
    const QFileInfo target(m_folder.filePath(name));
    if (target.isDir())
        fail(target.filePath(), Text::tr("is a folder"));
    if (isInput(target))
        fail(target.filePath(), Text::tr("is one of the sources and would be overwritten; choose another name"));
    QSaveFile file(m_staging.filePath(name));
    if (file.open(QIODevice::WriteOnly))
        write(file);
    if (!file.isOpen() || !file.commit())
        fail(target.filePath(), Text::tr("cannot be written: %1").arg(file.errorString()));
    m_names << name;
}

void OutputBatch::add(const QString &name, const QByteArray &content)
{
    addStreamed(name, [&](QIODevice &file) { file.write(content); });
}

void OutputBatch::addPng(const QString &name, const QImage &image, const QString &series)
{
    QImage marked = image;
    if (!series.isEmpty())
        marked.setText(seriesKey, series);
    addStreamed(name, [&](QIODevice &file) {
        if (!writePng(std::move(marked), file))
            fail(m_folder.filePath(name), Text::tr("cannot be written: %1").arg(file.errorString()));
    });
}

QStringList OutputBatch::leftovers(const QString &series, const QRegularExpression &pattern) const
{
    const QSet<QString> added(m_names.begin(), m_names.end());
    QStringList found = m_folder.entryList(QDir::Files | QDir::NoSymLinks).filter(pattern);
    found.removeIf([&](const QString &name) {
        return added.contains(name) || QImageReader(m_folder.filePath(name), "png").text(seriesKey) != series;
    });
    return found;
}

void OutputBatch::commit()
{
    // First, as where case is ignored a leftover may be the very file that a new one replaces.
    for (const QString &name : std::as_const(m_removed)) {
        if (QFile file(m_folder.filePath(name)); file.exists() && !isInput(QFileInfo(file)) && !file.remove())
            fail(file.fileName(),
                 Text::tr("is left from an earlier export, and cannot be removed: %1").arg(file.errorString()));
    }
    for (const QString &name : std::as_const(m_names)) {
        std::error_code error;
        const QFileInfo target(m_folder.filePath(name));
        std::filesystem::rename(QFileInfo(m_staging.filePath(name)).filesystemFilePath(), target.filesystemFilePath(),
                                error);
        if (error)
            fail(target.filePath(), Text::tr("cannot be written: %1").arg(QString::fromLocal8Bit(error.message())));
    }
    m_made.keep();
}

} // namespace fliptween
