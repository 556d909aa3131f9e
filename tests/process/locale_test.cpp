#include "tests/authoring/pictures.h"

#include <QProcess>

using namespace fliptween::test;

class LocaleTest : public QObject {
    Q_OBJECT

    QByteArray run(const QString &locale, const QString &program, const QStringList &arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("LC_ALL", locale);
        environment.insert("LOCPATH", m_locales.path());
        QProcess process;
        process.setProcessEnvironment(environment);
        process.start(program, arguments);
        if (!process.waitForFinished(120'000) || process.exitCode() != 0)
            throw std::runtime_error(program.toStdString() + ": " + process.readAllStandardError().toStdString());
        return process.readAllStandardOutput();
    }

    static constexpr auto german = "de_DE.UTF-8";
    Scratch m_locales;

private Q_SLOTS:
    void initTestCase()
    {
        run("C", "localedef", {"--inputfile=de_DE", "--charmap=UTF-8", m_locales.path(german)});
        QCOMPARE(run(german, "locale", {"decimal_point"}), ",\n");
    }

    void aDecimalCommaChangesNoOutput()
    {
        const QString project = sourceFile("tests/consumers/projects/features.flip.json");
        const auto outputsIn = [&](const QString &locale) {
            const Scratch scratch;
            for (const QString format : {"json", "baked", "html", "css", "svg", "godot", "godot3", "atlas", "sheet"})
                run(locale, programFile(),
                    {"export", project, "--format", format, "-o", scratch.path(format + "/out")});
            scratch.write("sample", run(locale, programFile(), {"sample", project, "--at=0.25,1.5"}).toStdString());
            return scratch.contents();
        };
        const auto plain = outputsIn("C");
        QVERIFY(plain.size() > 10 && plain["sample"].contains("0.25"));
        QVERIFY(outputsIn(german) == plain);
    }

    void namesInOtherScriptsAndCapitalsWorkInAnyLocale()
    {
        for (const QString locale : {"C", german}) {
            const Scratch scratch;
            const QString project = scratch.path("мой проект/勇者 1.FLIP.JSON");
            run(locale, programFile(),
                {"import", scratch.write("мой проект/ήρωας 1.PNG", stripImage(3)), "-o", project});
            QVERIFY(QDir(scratch.path()).rename("мой проект", "moved"));
            QVERIFY(run(locale, programFile(), {"sample", scratch.path("moved/勇者 1.FLIP.JSON"), "--at=0"})
                        .contains("ήρωας"));
            run(locale, programFile(), {"check", scratch.path("moved/勇者 1.FLIP.JSON")});
        }
    }
};

FLIPTWEEN_SUITE(LocaleTest)
#include "locale_test.moc"
