// make_icns PICTURE.svg ICON.icns draws the bundle's icon at each size that Finder and the Dock show.

#include <QBuffer>
#include <QCoreApplication>
#include <QDataStream>
#include <QImageReader>
#include <QSaveFile>

namespace {

/// The file as a whole has the same form as each picture in it. The length counts the header.
QByteArray icnsElement(const char *type, const QByteArray &data)
{
    QByteArray length;
    QDataStream(&length, QIODevice::WriteOnly) << static_cast<quint32>(8 + data.size());
    return type + length + data;
}

} // namespace

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    QByteArray elements;
    for (const auto &[type, pixels] : {std::pair("ic11", 32),
                                       {"ic12", 64},
                                       {"ic07", 128},
                                       {"ic08", 256},
                                       {"ic13", 256},
                                       {"ic09", 512},
                                       {"ic14", 512},
                                       {"ic10", 1024}}) {
        QImageReader reader(arguments.value(1));
        reader.setScaledSize({pixels, pixels});
        QBuffer png;
        if (!reader.read().save(&png, "png")) {
            qCritical("%s: %s", qPrintable(reader.fileName()), qPrintable(reader.errorString()));
            return 1;
        }
        elements += icnsElement(type, png.data());
    }
    QSaveFile file(arguments.value(2));
    if (!file.open(QIODevice::WriteOnly) || file.write(icnsElement("icns", elements)) < 0 || !file.commit()) {
        qCritical("%s: %s", qPrintable(file.fileName()), qPrintable(file.errorString()));
        return 1;
    }
    return 0;
}
