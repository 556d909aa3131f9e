#include "authoring/render/images.h"

#include "authoring/files/text.h"
#include "authoring/render/paint.h"

namespace fliptween {
namespace {

QImage imageOfSheet(const Sheet &sheet)
{
    if (sheet.madeImage.empty())
        return readImage(qString(sheet.image));
    return decodeImage(QByteArray::fromRawData(&sheet.madeImage.front(), std::ssize(sheet.madeImage)),
                       qString(sheet.image));
}

QString pictureName(const Sheet &sheet)
{
    return sheet.madeImage.empty() ? qString(sheet.image)
                                   : QString::number(reinterpret_cast<quintptr>(&sheet.madeImage.front()));
}

/// The colour key, with its tolerance in the lowest byte; 0 for none.
qint64 versionNumber(const Sheet &sheet)
{
    return sheet.colorKey ? qint64(toQColor(*sheet.colorKey).rgb()) * 256 + sheet.colorKeyTolerance : 0;
}

ImageStore::Entry entryOf(const QImage &pixels)
{
    return {pixels, pixels.convertToFormat(QImage::Format_ARGB32_Premultiplied), {}};
}

} // namespace

QColor toQColor(Color color)
{
    const auto byte = [](double channel) { return qRound(std::clamp(channel, 0.0, 1.0) * 255); };
    return {byte(color.red), byte(color.green), byte(color.blue)};
}

Color toColor(const QColor &color)
{
    return {color.red() / 255.0, color.green() / 255.0, color.blue() / 255.0};
}

void applyColorKey(QImage &image, const Sheet &sheet)
{
    if (!sheet.colorKey)
        return;
    const auto isKey = [key = toQColor(*sheet.colorKey).rgb(), reach = sheet.colorKeyTolerance](QRgb pixel) {
        return colorDistance(pixel | 0xff000000U, key) <= reach;
    };
    std::ranges::replace_if(pixelsOf(image), isKey, 0);
}

QImage frameImage(const QImage &sheet, const Frame &frame)
{
    // Copying past an image's edge gives transparent pixels, which is the trimmed border.
    const QImage upright = sheet.copy(toQRect(frame.rect)).transformed(toQTransform(frame.toUpright()));
    return upright.copy(-frame.offset.x, -frame.offset.y, frame.fullSize().x, frame.fullSize().y);
}

ImageStore::Entry ImageStore::get(const Sheet &sheet) const
{
    const QString name = pictureName(sheet);
    const qint64 version = versionNumber(sheet);
    if (const auto known = m_pictures.constFind(name); known != m_pictures.cend() && known->versions.contains(version))
        return known->versions.value(version);

    Picture &picture = m_pictures[name];
    picture.madeImage = sheet.madeImage;
    Entry &entry = picture.versions[version];
    try {
        if (picture.original.isNull())
            picture.original = imageOfSheet(sheet);
        QImage pixels = picture.original;
        applyColorKey(pixels, sheet);
        entry = entryOf(pixels);
    } catch (const Error &error) {
        entry.error = qString(error.what());
    }
    return entry;
}

void ImageStore::put(const Sheet &sheet, const QImage &pixels)
{
    m_pictures[pictureName(sheet)] = {
        sheet.colorKey ? QImage() : pixels, {{versionNumber(sheet), entryOf(pixels)}}, sheet.madeImage};
}

void ImageStore::keepOnly(std::initializer_list<const Project *> projects)
{
    const QHash<QString, Picture> all = std::exchange(m_pictures, {});
    for (const Project *project : projects) {
        for (const Sheet &sheet : project->sheets) {
            const auto known = all.find(pictureName(sheet));
            if (known == all.end())
                continue;
            Picture &kept = m_pictures[known.key()];
            kept.original = known->original;
            kept.madeImage = known->madeImage;
            if (const qint64 version = versionNumber(sheet); known->versions.contains(version))
                kept.versions[version] = known->versions.value(version);
        }
    }
}

void ImageStore::readAll(const Project &project) const
{
    for (const Sheet &sheet : project.sheets)
        get(sheet);
}

std::vector<Problem> ImageStore::problems(const Project &project) const
{
    std::vector<Problem> found;
    const Place top;
    for (std::size_t s = 0; s < project.sheets.size(); ++s) {
        const Sheet &sheet = project.sheets[s];
        const Place place(top, "sheets", s);
        const Entry image = get(sheet);
        if (image.exact.isNull()) {
            found.push_back({Place(place, "image").text(), image.error.toStdString()});
            continue;
        }
        for (std::size_t f = 0; f < sheet.frames.size(); ++f) {
            if (image.exact.rect().contains(toQRect(sheet.frames[f].rect)))
                continue;
            const QString cause = Text::tr("\"%3\" reaches outside its image, which is %1 × %2")
                                      .arg(image.exact.width())
                                      .arg(image.exact.height())
                                      .arg(qString(sheet.frames[f].name));
            found.push_back({Place(Place(place, "frames", f), "rect").text(), cause.toStdString()});
        }
    }
    return found;
}

} // namespace fliptween
