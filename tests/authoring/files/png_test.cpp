#include "authoring/files/png.h"
#include "tests/authoring/pictures.h"

#include <QBuffer>

#include <random>

using namespace fliptween;

class PngTest : public QObject {
    Q_OBJECT

    /// In bands, each of which suits another filter: clear, noise, and slopes along, down and across the rows.
    static QImage bandedImage(QSize size)
    {
        std::mt19937 random(1);
        QImage image = test::blankImage(size.width(), size.height());
        for (int y = 0; y < size.height(); ++y) {
            const auto start = static_cast<int>(random() % 256);
            for (int x = 0; x < size.width(); ++x) {
                const auto noise = static_cast<int>(random() % 256);
                const std::array levels{
                    noise, 0, start + 3 * x, x * x * 7 + y, 2 * x + 2 * y + noise % 9, x * y / 3, noise % 5 - 2};
                const int level = levels.at(static_cast<std::size_t>(y / 4) % levels.size());
                image.setPixel(x, y, qRgba(level, 2 * level, -level, level));
            }
        }
        return image;
    }

private Q_SLOTS:
    void theBytesAreQtsOwn_data()
    {
        QTest::addColumn<QSize>("size");
        for (const QSize size : {QSize(64, 64), {65, 64}, {2, 2049}, {2049, 2}, {1, 5000}, {5000, 1}, {701, 300}})
            QTest::addRow("%d by %d", size.width(), size.height()) << size;
    }
    void theBytesAreQtsOwn()
    {
        QFETCH(QSize, size);
        QImage image = bandedImage(size);
        image.setText("Short", "mark");
        image.setText("Long", QString(90, u'ж'));
        image.setDotsPerMeterX(3780);
        image.setDotsPerMeterY(3780);
        const QByteArray png = pngBytes(image);
        QCOMPARE(QImage::fromData(png), image);
        QBuffer byQt;
        QVERIFY(image.save(&byQt, "png"));
        QVERIFY(png == byQt.data());
    }
};

FLIPTWEEN_SUITE(PngTest)
#include "png_test.moc"
