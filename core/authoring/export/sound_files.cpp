#include "authoring/export/sound_files.h"

#include "authoring/edit/names.h"
#include "authoring/files/file_name.h"
#include "authoring/files/read_file.h"
#include "authoring/sound/recording.h"

#include <QSet>

namespace fliptween {

std::vector<Sound> copySounds(std::vector<Sound> sounds, const QString &stem, OutputBatch &batch, RareSounds rare)
{
    // By the content, as engines choose their decoder by the name.
    const std::map<std::string, std::string> suffixes{
        {"audio/wav", ".wav"}, {"audio/ogg", ".ogg"}, {"audio/mpeg", ".mp3"}};
    std::map<std::string, std::string> copies;
    QSet<QString> taken;
    for (Sound &sound : sounds) {
        std::string &copy = copies[sound.file];
        if (copy.empty()) {
            const QByteArray content = readFile(qString(sound.file));
            const std::string wanted = safeFileName(stem + '-' + qString(sound.name)).toStdString();
            copy = edit::freeName(
                wanted, [&](const std::string &name) { return taken.contains(qString(name).toCaseFolded()); });
            taken << qString(copy).toCaseFolded();
            const Recording recording = decodeSound(content, qString(sound.file));
            const bool isCopied = recording.isCommon || rare == RareSounds::Copy;
            copy += isCopied ? suffixes.at(recording.mediaType) : ".wav";
            batch.add(qString(copy), isCopied ? content : plainWav(recording));
        }
        sound.file = copy;
    }
    return sounds;
}

std::vector<Sound> embedSounds(std::vector<Sound> sounds)
{
    for (Sound &sound : sounds) {
        const QByteArray content = readFile(qString(sound.file));
        sound.file = "data:" + decodeSound(content, qString(sound.file)).mediaType + ";base64,"
                     + content.toBase64().toStdString();
    }
    return sounds;
}

} // namespace fliptween
