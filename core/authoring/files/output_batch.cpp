#include "authoring/files/output_batch.h"

#include "authoring/files/file_name.h"
#include "authoring/files/held_files.h"
#include "authoring/files/png.h"
#include "authoring/files/staging_folder.h"
#include "authoring/files/text.h"

#include <QImageReader>
#include <QRegularExpression>
#include <QSaveFile>

#include <filesystem>

namespace fliptween {
namespace {

constexpr auto seriesKey = "Fliptween";

[[noreturn]] void failToWrite(const QString &file, const std::error_code &error)
{
    fail(file, Text::tr("cannot be written: %1").arg(QString::fromLocal8Bit(error.message())));
}

/// The end of a chain of symbolic links, which need not exist. No ".." is cleaned away, as Qt would
/// do, since after a linked folder it leads elsewhere than it seems to.
std::filesystem::path endOfLinks(const QString &file)
{
    constexpr int mostLinks = 40;
    std::filesystem::path path = QFileInfo(file).filesystemFilePath();
    for (int links = 0; links < mostLinks; ++links) {
        std::error_code isNoLink;
        const std::filesystem::path target = std::filesystem::read_symlink(path, isNoLink);
        if (isNoLink)
            break;
        path = path.parent_path() / target;
    }
    return path;
}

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
    : m_made(QFileInfo(endOfLinks(folder)).filePath()), m_folder(folder)
{
    if (!QFileInfo(folder).isDir())
        fail(folder, Text::tr("the folder cannot be made"));
    for (const QString &input : inputs)
        m_inputs << pathKey(QFileInfo(input).canonicalFilePath());
}

OutputBatch::~OutputBatch() = default;

bool OutputBatch::isInput(const QFileInfo &file) const
{
    return file.exists() && m_inputs.contains(pathKey(file.canonicalFilePath()));
}

QString OutputBatch::destinationOf(const QString &name) const
{
    using std::filesystem::file_type;
    requireLegalPath(m_folder.filePath(name));
    const QFileInfo target(m_folder.filePath(name));
    std::error_code error;
    const file_type type = std::filesystem::status(target.filesystemFilePath(), error).type();
    if (type == file_type::none)
        failToWrite(target.filePath(), error);
    if (type == file_type::directory)
        fail(target.filePath(), Text::tr("is a folder"));
    if (type != file_type::regular && type != file_type::not_found)
        fail(target.filePath(), Text::tr("is not a plain file, so it will not be replaced; choose another name"));
    if (isInput(target))
        fail(target.filePath(), Text::tr("is one of the sources and would be overwritten; choose another name"));

    const std::filesystem::path end = endOfLinks(target.filePath());
    // By Qt, as MinGW's std::filesystem knows no network shares.
    const QString folder = QFileInfo(end.parent_path()).canonicalFilePath();
    if (folder.isEmpty()) {
        fail(target.filePath(),
             Text::tr("is a link to %1, whose folder cannot be found").arg(QFileInfo(end).filePath()));
    }
    QString destination = QDir(folder).filePath(QFileInfo(end).fileName());
    if (const auto other = m_destinations.find(pathKey(destination)); other != m_destinations.end())
        fail(target.filePath(), Text::tr("leads to the same file as %1").arg(*other));
    return destination;
}

QString OutputBatch::claim(const QString &name)
{
    QString destination = destinationOf(name);
    m_destinations[pathKey(destination)] = name;
    if (const auto [folder, isNew] = m_staging.try_emplace(QFileInfo(destination).path()); isNew)
        removeAbandonedStaging(folder->first);
    return destination;
}

void OutputBatch::stage(const QString &name, const QString &destination, const Writer &write)
{
    const QString folder = QFileInfo(destination).path();
    std::unique_ptr<StagingFolder> &staging = m_staging.at(folder);
    if (!staging)
        staging = std::make_unique<StagingFolder>(folder);
    QSaveFile file(staging->newFile());
    if (file.open(QIODevice::WriteOnly))
        write(file);
    if (!file.isOpen() || !file.commit())
        fail(m_folder.filePath(name), Text::tr("cannot be written: %1").arg(file.errorString()));
    m_files.push_back({name, file.fileName(), destination});
}

void OutputBatch::addStreamed(const QString &name, const Writer &write)
{
    stage(name, claim(name), write);
}

void OutputBatch::add(const QString &name, const QByteArray &content)
{
    const QString destination = claim(name);
    QFile old(destination);
    if (old.size() != content.size() || !old.open(QIODevice::ReadOnly) || old.readAll() != content)
        stage(name, destination, [&](QIODevice &file) { file.write(content); });
}

QByteArray OutputBatch::pngOf(QImage image, const QString &series)
{
    image.setText(seriesKey, series);
    return pngBytes(std::move(image));
}

QStringList OutputBatch::leftovers(const QString &series, const QRegularExpression &pattern) const
{
    QStringList found = m_folder.entryList(QDir::Files | QDir::NoSymLinks).filter(pattern);
    found.removeIf([&](const QString &name) {
        return m_destinations.contains(pathKey(QFileInfo(m_folder, name).canonicalFilePath()))
               || QImageReader(m_folder.filePath(name), "png").text(seriesKey) != series;
    });
    return found;
}

void OutputBatch::commit()
{
    QStringList replaced;
    for (const StagedFile &file : m_files)
        replaced << file.destination;
    for (const QString &name : std::as_const(m_removed))
        replaced << m_folder.filePath(name);
    waitUntilReplaceable(replaced);

    // First, as where case is ignored a leftover may be the very file that a new one replaces.
    for (const QString &name : std::as_const(m_removed)) {
        if (QFile file(m_folder.filePath(name)); file.exists() && !isInput(QFileInfo(file)) && !file.remove())
            fail(file.fileName(),
                 Text::tr("is left from an earlier export, and cannot be removed: %1").arg(file.errorString()));
    }
    for (const StagedFile &file : m_files) {
        // Again, as a running game may open the next file as soon as it sees the last one change.
        waitUntilReplaceable({file.path, file.destination});
        std::error_code error;
        std::filesystem::rename(QFileInfo(file.path).filesystemFilePath(),
                                QFileInfo(file.destination).filesystemFilePath(), error);
        if (error)
            failToWrite(m_folder.filePath(file.name), error);
    }
    m_made.keep();
}

} // namespace fliptween
