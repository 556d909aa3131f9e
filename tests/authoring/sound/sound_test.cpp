#include "authoring/edit/clipboard/paste.h"
#include "authoring/edit/tracks/sounds.h"
#include "authoring/export/export.h"
#include "authoring/files/project_file.h"
#include "authoring/sound/sound_mixer.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"
#include "tests/support/wav.h"

using namespace fliptween;
using namespace fliptween::test;

class SoundTest : public QObject {
    Q_OBJECT

    static Recording decoded(const std::string &content)
    {
        return decodeSound(QByteArray::fromStdString(content), "s.wav");
    }

    /// A twentieth of a second of 440 Hz, at an eighth of full scale, as FFmpeg wrote it.
    static QByteArray encoded(const QString &name)
    {
        QFile file(sourceFile("tests/fuzz/seeds/sound/" + name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    static Project steps()
    {
        return projectOf(
            lettersSheet()
                + R"('sounds': [{'name': 'step', 'file': '/s/step.wav'}, {'name': 'unused', 'file': '/s/u.wav'}],
            'clips': [{'name': 'c', 'frames': [{'frame': 'A', 'duration': 1, 'events': ['step']}]}],
            'animations': [{'name': 'a', 'duration': 1, 'events': [{'time': 0.5, 'name': 'step'}]}])",
            2);
    }

    static QString soundsText(const Project &project)
    {
        QStringList all;
        for (const Sound &sound : project.sounds)
            all << qText(sound.name + '=' + sound.file);
        return all.join(' ');
    }

private Q_SLOTS:
    void readsWhatAnotherProgramWrote_data()
    {
        QTest::addColumn<QString>("name");
        for (const char *name : {"mono.wav", "float.wav", "adpcm.wav", "vorbis.ogg", "opus.ogg", "tone.mp3"})
            QTest::newRow(name) << name;
    }
    void readsWhatAnotherProgramWrote()
    {
        QFETCH(const QString, name);
        const Recording sound = decodeSound(encoded(name), "misnamed.txt");
        QCOMPARE_GE(sound.duration(), 0.049);
        // In phase from the start, so no encoder's delay is left in. FFmpeg spreads one channel over two at equal
        // power.
        const double loudness = sound.channels == 2 ? 0.125 * std::numbers::sqrt2 / 2 : 0.125;
        for (int i = sound.rate / 100; i < sound.rate / 25; ++i)
            COMPARE_NEAR(sound.samples[static_cast<std::size_t>(i) * sound.channels],
                         loudness * std::sin(2 * std::numbers::pi * 440 * i / sound.rate), 0.03);
    }

    void keepsTwoChannelsAndMixesMoreDown()
    {
        const auto level = [](double, int channel) { return 0.25 * (channel + 1); };
        COMPARE_NEAR(decoded(wavFile(0.01, level, 8000, 2)).samples[1], 0.5, 1e-4);
        const Recording three = decoded(wavFile(0.01, level, 8000, 3));
        QCOMPARE(three.samples.size(), 80U);
        COMPARE_NEAR(three.samples[0], 0.5, 1e-4);
    }

    void aWavFromAPipeIsReadWhole()
    {
        std::string piped = hitsAt({0}, 0.1);
        for (const std::size_t size : {4U, 40U})
            piped.replace(size, 4, 4, '\xff');
        QCOMPARE(decoded(piped).samples, decoded(hitsAt({0}, 0.1)).samples);
    }

    void anMp3WithPaddingIsReadWhole()
    {
        const QByteArray clean = encoded("tone.mp3");
        const QByteArray zeros(4096, '\0');
        const QByteArray frames = clean.sliced(clean.indexOf('\xff'));
        for (const QByteArray &padded :
             std::array<QByteArray, 3>{clean.chopped(frames.size()) + zeros + frames, zeros + frames, clean + zeros})
            QCOMPARE(decodeSound(padded, "s.mp3").samples, decodeSound(clean, "s.mp3").samples);
    }

    void aPlainWavHasTheSameSamples()
    {
        const std::string stereo =
            wavFile(0.01, [](double time, int channel) { return channel == 0 ? 100 * time : -1; }, 8000, 2);
        QVERIFY(decoded(stereo).isCommon && plainWav(decoded(stereo)).toStdString() == stereo);
    }

    void namesWhatItCannotRead()
    {
        const auto causeOf = [](const std::string &content) { return errorOf([&] { decoded(content); }); };
        VERIFY_MENTIONS(causeOf(""), "s.wav: it is not a WAV, Ogg or MP3 sound");
        VERIFY_MENTIONS(causeOf("<html>Not found</html>"), "it is not a WAV, Ogg or MP3 sound");
        VERIFY_MENTIONS(causeOf(hitsAt({0}, 1).substr(0, 44 + 48'000)), "cut short, after 0.50 s");
        VERIFY_MENTIONS(causeOf(encoded("vorbis.ogg").chopped(20).toStdString()), "damaged");
        VERIFY_MENTIONS(causeOf(hitsAt({}, 0)), "it holds no sound");
        VERIFY_MENTIONS(causeOf(wavFile(1, [](double, int) { return 0; }, 10)), "10 samples a second");
    }

    void peaksAreTheHitsAndNotTheSwingsOfANote()
    {
        const std::vector<double> hits{0, 0.25, 0.31, 0.8};
        const std::vector<double> peaks = decoded(hitsAt(hits, 1)).peaks;
        QVERIFY(std::ranges::equal(peaks, hits, [](double a, double b) { return std::abs(a - b) <= 0.001; }));
        const auto hum = [](double time, int) {
            return (0.9 - 0.1 * time + 0.02 * std::sin(70 * time)) * std::sin(2 * std::numbers::pi * 55 * time);
        };
        QCOMPARE(decoded(wavFile(1, hum)).peaks.size(), 1U);
    }

    void theMixerResamplesAddsAndFades()
    {
        const auto ramp = std::make_shared<const Recording>(
            decoded(wavFile(1, [](double time, int channel) { return channel == 0 ? time : 0; }, 8000, 2)));
        std::vector<float> samples(2 * SoundMixer::rate / 10);
        const auto left = [&](double time) {
            return samples[2 * static_cast<std::size_t>(std::lround(time * SoundMixer::rate))];
        };
        SoundMixer mixer;
        mixer.play(ramp, {});
        mixer.play(ramp, {.from = 0.2, .seconds = 0.05, .speed = 2});
        mixer.mix(samples);
        QCOMPARE(left(0), 0.0F);
        COMPARE_NEAR(left(0.02), 0.02 + 0.24, 1e-3);
        COMPARE_NEAR(left(0.07), 0.07, 1e-3);
        QCOMPARE(samples[4001], 0.0F);
        mixer.silence();
        mixer.mix(samples);
        COMPARE_NEAR(left(0.002), 0.102 / 2, 1e-3);
        QCOMPARE(left(0.005), 0.0F);
    }

    void renamingKeepsEventsAndSoundsTogether()
    {
        Project project = steps();
        const Animation &animation = project.animations.front();
        edit::renameSound(project, project.sounds.front().id, "tap");
        QCOMPARE(qText(project.clips.front().frames.front().events.front() + animation.events.front().name), "taptap");
        edit::renameMarker(project, animation.id, animation.events.front().id, "land");
        QCOMPARE(soundsText(project), "tap=/s/step.wav unused=/s/u.wav land=/s/step.wav");
        edit::renameMarker(project, animation.id, animation.events.front().id, "thud");
        QCOMPARE(soundsText(project), "tap=/s/step.wav unused=/s/u.wav thud=/s/step.wav");
    }

    void copiedEventsBringTheirSounds()
    {
        const Project source = steps();
        const Animation &animation = source.animations.front();
        for (const edit::Excerpt &excerpt : {edit::copyEvents(source, animation.id, {animation.events.front().id}),
                                             edit::copyAnimation(source, animation.id)}) {
            Project target;
            edit::paste(target, excerpt, {});
            QCOMPARE(soundsText(target), "step=/s/step.wav");
        }
    }

    void exportsForGamesCopyAndListThem()
    {
        const Scratch scratch;
        const std::string mp3 = encoded("tone.mp3").toStdString();
        scratch.write("art/a/hit.wav", hitsAt({0}, 0.1));
        scratch.write("art/b/hit.wav", mp3);
        const Project project =
            loadProject(scratch.write("art/p.flip.json", projectText(R"('nodes': [{'name': 'n'}], 'sounds': [
            {'name': '../hit', 'file': 'a/hit.wav'}, {'name': '../HIT', 'file': 'b/hit.wav'}, {'name': 'again', 'file': 'b/hit.wav'}])",
                                                                     2)));
        for (const ExportFormat &format : exportFormats()) {
            if (!format.hasSounds || format.suffix != ".json")
                continue;
            QCOMPARE(exportProject(format, {project, {}, scratch.path(format.name) + "/hero.json"}), {});
            const Scene scene = Scene::load(scratch.path(format.name).toStdString() + "/hero.json");
            QVERIFY(scene.sounds()[1].file == scene.sounds()[2].file && scene.sounds()[1].file.ends_with("-2.mp3"));
            QVERIFY(scratch.read(format.name + qText('/' + scene.sounds()[1].file)).toStdString() == mp3);
            QCOMPARE(scratch.read(format.name + qText('/' + scene.sounds()[0].file)), scratch.read("art/a/hit.wav"));
        }
        VERIFY_MENTIONS(exportProject(*findExportFormat("svg"), {project, {}, scratch.path("a.svg")}).join(' '),
                        "has no sound, and leaves out: ../hit");

        scratch.write("art/a/hit.wav", "damaged");
        const auto before = scratch.contents();
        VERIFY_MENTIONS(
            errorOf([&] { exportProject(*findExportFormat("godot"), {project, {}, scratch.path("a.tscn")}); }),
            "sounds[0].file");
        QCOMPARE(scratch.contents(), before);
    }
};

FLIPTWEEN_SUITE(SoundTest)
#include "sound_test.moc"
