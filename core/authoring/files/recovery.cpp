#include "authoring/files/recovery.h"

#include "authoring/files/held_files.h"
#include "authoring/files/text.h"
#include "runtime/json/project_json.h"

#include <QCborStreamWriter>
#include <QCborValue>
#include <QDir>
#include <QSaveFile>
#include <QUuid>

// One CBOR map holds the project's text, with absolute paths, and its made images, so that a
// single rename replaces them together.

namespace fliptween {
namespace {

constexpr auto recoverySuffix = ".unsaved";

/// As a stream, since each copy of a large project's text would delay it.
void writeWork(const UnsavedWork &work, QIODevice &file)
{
    QCborStreamWriter out(&file);
    const auto member = [&](QLatin1String key) -> QCborStreamWriter & {
        out.append(key);
        return out;
    };
    using namespace Qt::StringLiterals;
    const std::string project = writeProject(work.project);
    out.startMap();
    member("name"_L1).append(work.name);
    member("file"_L1).append(work.file.path);
    member("digest"_L1).append(work.file.digest);
    member("project"_L1).appendByteString(project.data(), std::ssize(project));
    member("madeImages"_L1).startArray();
    for (const Sheet &sheet : work.project.sheets)
        out.appendByteString(sheet.madeImage.items().data(), std::ssize(sheet.madeImage));
    out.endArray();
    out.endMap();
}

} // namespace

RecoverySlot::RecoverySlot(const QString &folder) : RecoverySlot(folder, QUuid::createUuid().toString(QUuid::Id128)) {}

RecoverySlot::RecoverySlot(const QString &folder, const QString &id)
    : m_file(QDir(folder).filePath(id + recoverySuffix)), m_lock(QDir(folder).filePath(id + ".lock"))
{
    m_lock.setStaleLockTime(0); // Only the end of its process frees a lock, however old it is.
}

std::vector<std::unique_ptr<RecoverySlot>> RecoverySlot::abandonedIn(const QString &folder)
{
    std::vector<std::unique_ptr<RecoverySlot>> found;
    for (const QFileInfo &file : QDir(folder).entryInfoList({QString('*') + recoverySuffix}, QDir::Files, QDir::Time)) {
        std::unique_ptr<RecoverySlot> slot(new RecoverySlot(folder, file.baseName()));
        // Qt will not judge a lock that is damaged, or bears an earlier name of this machine. It
        // removes none that a running process holds.
        QLockFile &lock = slot->m_lock;
        const bool isOurs = lock.tryLock(0) || (lock.removeStaleLockFile() && lock.tryLock(0));
        // Its editor may have cleared it since the listing.
        if (isOurs && QFileInfo::exists(slot->m_file))
            found.push_back(std::move(slot));
    }
    return found;
}

void RecoverySlot::keep(const UnsavedWork &work)
{
    const QDir folder = QFileInfo(m_file).dir();
    if (!folder.mkpath(".") || !(m_lock.isLocked() || m_lock.tryLock(0)))
        fail(folder.path(), Text::tr("cannot be written to"));
    waitUntilReplaceable({m_file});
    QSaveFile file(m_file);
    if (file.open(QIODevice::WriteOnly))
        writeWork(work, file);
    if (!file.isOpen() || !file.flush() || !file.commit())
        fail(m_file, Text::tr("cannot be written: %1").arg(file.errorString()));
}

UnsavedWork RecoverySlot::read() const
{
    QFile file(m_file); // Of any size: with its images, it may be larger than a project can be.
    if (!file.open(QIODevice::ReadOnly))
        fail(m_file, Text::tr("cannot be read: %1").arg(file.errorString()));
    QCborParserError damage;
    const QCborValue content = QCborValue::fromCbor(file.readAll(), &damage);
    if (damage.error != QCborError::NoError || !content.isMap())
        fail(m_file, Text::tr("it is damaged"));
    UnsavedWork work{readProject(content["project"].toByteArray().toStdString()),
                     content["name"].toString(),
                     {content["file"].toString(), content["digest"].toByteArray()}};
    qint64 index = 0;
    for (Sheet &sheet : work.project.sheets) {
        const QByteArray image = content["madeImages"][index++].toByteArray();
        sheet.madeImage = std::vector<char>(image.begin(), image.end());
    }
    return work;
}

void RecoverySlot::clear()
{
    if (m_lock.isLocked())
        QFile::remove(m_file);
    m_lock.unlock();
}

QDateTime RecoverySlot::keptAt() const
{
    return QFileInfo(m_file).lastModified();
}

} // namespace fliptween
