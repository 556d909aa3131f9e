#include "authoring/files/output_batch.h"

#include "authoring/files/text.h"

#include <QBuffer>
#include <QImage>
#include <QRegularExpression>
#include <QSaveFile>

namespace fliptween {
namespace {

QDir madeFolder(const QString &path)
{
    if (!QDir().mkpath(path))
        fail(path, Text::tr("the folder cannot be made"));
    return {path};
}

} // namespace

OutputBatch::OutputBatch(const QString &folder, const QStringList &inputs)
    : m_folder(madeFolder(folder)), m_staging(m_folder.filePath(".fliptween-XXXXXX"))
{
    if (!m_staging.isValid())
        fail(folder, Text::tr("cannot be written to: %1").arg(m_staging.errorString()));
    for (const QString &input : inputs)
        m_inputs << QFileInfo(input).canonicalFilePath();
}

void OutputBatch::add(const QString &name, const QByteArray &content)
{
    const QFileInfo target(m_folder.filePath(name));
    if (target.isDir())
        fail(target.filePath(), Text::tr("is a folder"));
    if (target.exists() && m_inputs.contains(target.canonicalFilePath()))
        fail(target.filePath(), Text::tr("is one of the sources and would be overwritten; choose another name"));
    QSaveFile file(m_staging.filePath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        fail(target.filePath(), Text::tr("cannot be written: %1").arg(file.errorString()));
    m_names << name;
}

void OutputBatch::addPng(const QString &name, const QImage &image)
{
    QBuffer buffer;
    if (!image.save(&buffer, "PNG"))
        fail(m_folder.filePath(name), Text::tr("the picture is too large to encode"));
    add(name, buffer.data());
}

void OutputBatch::commit()
{
    for (const QString &name : std::as_const(m_names)) {
        std::error_code error;
        const QFileInfo target(m_folder.filePath(name));
        std::filesystem::rename(QFileInfo(m_staging.filePath(name)).filesystemFilePath(), target.filesystemFilePath(),
                                error);
        if (error)
            fail(target.filePath(), Text::tr("cannot be written: %1").arg(QString::fromLocal8Bit(error.message())));
    }
}

QString safeFileName(const QString &name)
{
    static const QRegularExpression unsafe(R"([\x00-\x1f\x7f/\\:*?"<>|]|^\.|[. ]$)");
    // Sixty characters of any script fit in the usual limit of 255 bytes.
    const QList<uint> characters = name.toUcs4().mid(0, 60);
    return QString::fromStdU32String({characters.begin(), characters.end()}).replace(unsafe, "_");
}

} // namespace fliptween
