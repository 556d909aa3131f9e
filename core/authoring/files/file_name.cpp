#include "authoring/files/file_name.h"

#include "authoring/files/text.h"

#include <QDir>
#include <QOperatingSystemVersion>
#include <QRegularExpression>

namespace fliptween {
namespace {

constexpr auto thisSystem = QOperatingSystemVersion::currentType();

/// What Windows allows in no name, for use between the brackets of a regular expression.
constexpr QStringView forbiddenCharacters = uR"(\x00-\x1f/\\:*?"<>|)";

/// Matches the device's name at the start of a file's. It is the device whatever extension follows.
const QRegularExpression &deviceName()
{
    static const QRegularExpression name(R"(^(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(COM|LPT)[1-9¹²³])(?= *(\.|$)))",
                                         QRegularExpression::CaseInsensitiveOption);
    return name;
}

QString foldedName(const QString &name)
{
    return name.normalized(QString::NormalizationForm_C).toCaseFolded();
}

} // namespace

QString safeFileName(const QString &name)
{
    static const QRegularExpression unsafe(QString(R"([%1\x7f]|^\.|[. ]$)").arg(forbiddenCharacters));
    // Sixty characters of any script fit in the usual limit of 255 bytes.
    const QList<uint> characters = name.toUcs4().mid(0, 60);
    return QString::fromStdU32String({characters.begin(), characters.end()}).replace(unsafe, "_");
}

QString safeFileStem(const QString &name)
{
    return safeFileName(name).replace(deviceName(), R"(\1_)");
}

QString whyNotOnWindows(const QString &path)
{
    // A drive, which may follow the mark of a long path, or the start of a path into Qt's resources.
    static const QRegularExpression root(R"(^((//\?/)?[A-Za-z]:(?=/|$)|:/))");
    static const QRegularExpression forbidden(QString("[%1]").arg(forbiddenCharacters));
    for (const QString &name : QString(path).remove(root).split('/')) {
        if (const auto device = deviceName().match(name); device.hasMatch())
            return Text::tr("Windows keeps the name %1 for a device").arg(device.captured().toUpper());
        if (const auto character = forbidden.match(name); character.hasMatch())
            return Text::tr("Windows allows no '%1' in a name").arg(character.captured());
        if (name.endsWith(' ') || (name.endsWith('.') && name != "." && name != ".."))
            return Text::tr("Windows allows no name to end with a space or a dot");
    }
    return {};
}

void requireLegalPath(const QString &path)
{
    if constexpr (thisSystem == QOperatingSystemVersion::Windows) {
        if (const QString why = whyNotOnWindows(QDir::fromNativeSeparators(path)); !why.isEmpty())
            fail(path, why);
    }
}

QStringList windowsWarnings(const QStringList &paths)
{
    QStringList warnings;
    QHash<QString, QString> spellings;
    for (const QString &path : paths) {
        const QString first = spellings.value(path.toCaseFolded(), path);
        spellings[path.toCaseFolded()] = first;
        if (const QString why = whyNotOnWindows(path); !why.isEmpty())
            warnings << path + ": " + why;
        else if (first != path)
            warnings << Text::tr("%1: Windows takes this and %2 for one file").arg(path, first);
    }
    warnings.removeDuplicates();
    return warnings;
}

QString pathKey(const QString &path)
{
    constexpr bool ignoresCase =
        thisSystem == QOperatingSystemVersion::Windows || thisSystem == QOperatingSystemVersion::MacOS;
    return ignoresCase ? path.toCaseFolded() : path;
}

QString DiskSpelling::of(const QString &path)
{
    // The names from the nearest folder that exists down to the file.
    QStringList missing;
    QFileInfo found(path);
    for (; !found.exists() && found.path() != found.filePath(); found = QFileInfo(found.path()))
        missing.prepend(found.fileName());

    QString spelled = found.filePath();
    for (const QString &name : std::as_const(missing)) {
        if (!m_folders.contains(spelled)) {
            QMultiHash<QString, QString> &names = m_folders[spelled];
            for (const QString &entry : QDir(spelled).entryList(QDir::AllEntries | QDir::Hidden, QDir::NoSort))
                names.insert(foldedName(entry), entry);
        }
        const QStringList alike = m_folders[spelled].values(foldedName(name));
        if (alike.size() != 1 && !alike.contains(name))
            return path;
        spelled = QDir(spelled).filePath(alike.size() == 1 ? alike.front() : name);
    }
    return spelled;
}

} // namespace fliptween
