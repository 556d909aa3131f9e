#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"
#include "tests/support/wav.h"
#include "tests/widgets/graph_driver.h"
#include "widgets/preview/stage_canvas.h"
#include <QSignalSpy>

#include <QSettings>

using namespace fliptween;
using test::Driver;

/// Sounds on the timeline, heard through a stand-in for the device.
class SoundLaneTest : public QObject {
    Q_OBJECT

    struct Listener : test::GraphDriver {
        explicit Listener(const QString &loop = "once")
            : GraphDriver(
                  R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 0.9, "value": 10}]}})",
                  loop)
        {}

        /// Lets it go over the curves, at that time.
        void dropSound(const std::string &content, double time, const QString &name = "hit.wav")
        {
            drop(scratch.write(name, content), canvas, {canvas->axis().toX(time), 20});
        }

        /// The left channel of the next seconds, taken a buffer at a time as a device does. `tick` moves the clock on
        /// by a millisecond.
        std::vector<float> listen(double seconds, const std::function<void()> &tick = [] {})
        {
            std::vector<float> heard;
            std::array<float, std::size_t{2} * Speaker::bufferSamples> buffer{};
            for (int milliseconds = 0; milliseconds < seconds * 1000; ++milliseconds) {
                while (std::ssize(heard) <= milliseconds * SoundMixer::rate / 1000) {
                    workspace.sounds.speaker.pull(buffer);
                    for (std::size_t i = 0; i < buffer.size(); i += 2)
                        heard.push_back(buffer.at(i));
                }
                tick();
            }
            return heard;
        }

        /// Ticks when the transport's own timer would.
        std::vector<float> playFor(double seconds)
        {
            transport.setPlaying(true);
            int waited = 0;
            return listen(seconds, [&] {
                if (++waited >= transport.tickMilliseconds() && transport.isPlaying())
                    transport.advance(std::exchange(waited, 0) / 1000.0);
            });
        }

        test::Scratch scratch;
    };

    /// When each sound starts after a silence, in seconds.
    static std::vector<double> startsIn(const std::vector<float> &heard)
    {
        std::vector<double> starts;
        for (std::size_t i = 0, last = 0; i < heard.size(); ++i) {
            if (std::abs(heard[i]) > 0.01F && (i - std::exchange(last, i) > 1000 || starts.empty()))
                starts.push_back(static_cast<double>(i) / SoundMixer::rate);
        }
        return starts;
    }

private Q_SLOTS:
    void cleanup()
    {
        QSettings().clear();
        qputenv("SDL_AUDIODRIVER", "dummy");
    }

    void aDroppedSoundStartsWithinAFrameOfItsEventInEveryLap()
    {
        Listener ui("loop");
        ui.workspace.sounds.speaker.openStandIn();
        for (const double time : {0.0, 0.3, 0.7})
            ui.dropSound(test::hitsAt({0}, 0.1), time);
        QCOMPARE(ui.undoSteps(), 3);
        QCOMPARE(ui.project().sounds.size(), 1U);
        const std::vector<double> starts = startsIn(ui.playFor(1.9));
        const std::vector<double> events{0, 0.3, 0.7, 1, 1.3, 1.7};
        QCOMPARE(starts.size(), events.size());
        for (std::size_t i = 0; i < events.size(); ++i)
            COMPARE_NEAR(starts[i] - events[i], 1.0 / 240, 1.0 / 240); // Never early, and at most half a frame late.
    }

    void playingFromTheMiddleJoinsASoundAndPausingOrMutingEndsIt()
    {
        Listener ui;
        ui.workspace.sounds.speaker.openStandIn();
        ui.dropSound(test::wavFile(0.8, [](double time, int) { return time; }), 0.1);
        ui.transport.seek(0.5);
        COMPARE_NEAR(ui.playFor(0.1).at(SoundMixer::rate / 20), 0.45, 1e-3);
        ui.transport.setPlaying(false);
        QCOMPARE(ui.listen(0.02).back(), 0.0F);

        ui.click("Mute");
        ui.transport.seek(0);
        QCOMPARE(startsIn(ui.playFor(0.3)).size(), 0U);
    }

    void scrubbingPlaysAMomentOfWhatLiesUnderThePlayhead()
    {
        Listener ui;
        ui.workspace.sounds.speaker.openStandIn();
        ui.dropSound(test::wavFile(0.8, [](double time, int) { return time; }), 0.1);
        Driver::click(ui.find("Ruler"), {ui.canvas->axis().toX(0.6), 10});
        const std::vector<float> heard = ui.listen(0.2);
        COMPARE_NEAR(heard.at(SoundMixer::rate / 50), 0.52, 1e-3);
        QCOMPARE(heard.back(), 0.0F);
    }

    void interactIsHeard()
    {
        Listener ui;
        ui.workspace.sounds.speaker.openStandIn();
        ui.dropSound(test::hitsAt({0}, 0.1), 0.2);
        ui.click("Interact");
        Interaction &game = ui.find<StageCanvas>("Stage")->interaction();
        game.stopClock();
        game.trigger("a");
        ui.listen(0.2);
        const std::vector<double> starts = startsIn(ui.listen(0.5, [&] { game.advance(0.001); }));
        QCOMPARE(starts.size(), 1U);
        COMPARE_NEAR(starts.front() - 0.2, 1.0 / 120, 1.0 / 120);
    }

    void sdlWritesTheSoundToItsDevice()
    {
        const test::Scratch device;
        qputenv("SDL_AUDIODRIVER", "disk");
        qputenv("SDL_DISKAUDIOFILE", device.path("heard.raw").toUtf8());
        Listener ui;
        ui.dropSound(test::wavFile(0.1, [](double, int) { return 0.25; }), 0);
        ui.transport.setPlaying(true);
        const auto samplesHeard = [&] {
            const QByteArray bytes = device.read("heard.raw");
            std::vector<float> samples(static_cast<std::size_t>(bytes.size()) / sizeof(float));
            if (!samples.empty()) // The device may have written nothing yet, and memcpy takes no null pointer.
                std::memcpy(samples.data(), bytes.constData(), samples.size() * sizeof(float));
            return std::ranges::count(samples, 0.25F);
        };
        QTRY_COMPARE_GE(samplesHeard(), 2 * SoundMixer::rate / 10);
    }

    void withoutADeviceAllElseWorksAndItIsSaidOnce()
    {
        qputenv("SDL_AUDIODRIVER", "no-such-driver");
        Listener ui("loop");
        const QSignalSpy notices(&ui.workspace, &Workspace::notice);
        const QSignalSpy events(&ui.transport, &Transport::eventFired);
        ui.dropSound(test::hitsAt({0}, 0.1), 0.5);
        QCOMPARE(startsIn(ui.playFor(3)).size(), 0U);
        QCOMPARE(events.size(), 3);
        QCOMPARE(notices.size(), 1);
        VERIFY_MENTIONS(notices.front().front().toString(), "there is no sound device");
    }

    void keysSnapToPeaksAndTheWaveformDrags()
    {
        Listener ui;
        ui.dropSound(test::hitsAt({0, 0.208}, 0.4), 0.3);
        Driver::drag(ui.canvas, ui.at(0.9, 10), ui.at(0.511, 10));
        QCOMPARE(ui.keys(0).back().time, 0.508);

        QWidget *lane = ui.find("Waveforms");
        const auto inLane = [&](double time) { return QPointF(ui.canvas->axis().toX(time), lane->height() / 2.0 - 6); };
        const QImage picture = lane->grab().toImage();
        const auto lightAt = [&](double time) { return qGray(picture.pixel(inLane(time).toPoint())); };
        QCOMPARE_GT(lightAt(0.511), lightAt(0.46) + 50);
        VERIFY_DRAG(ui, lane, inLane(0.4), inLane(0.6));
        QCOMPARE(ui.document.animation()->events.front().time, 0.5);
    }

    void aSoundThatIsDroppedOnAnEventGoesToIt()
    {
        Listener ui;
        ui.transport.seek(0.5);
        Driver::press(Qt::Key_E);
        Driver::typeLine("step");
        ui.drop(ui.scratch.write("grass 1.wav", test::hitsAt({0}, 0.1)), ui.find("Events"),
                {ui.canvas->axis().toX(0.5), 10});
        QCOMPARE(ui.document.animation()->events.size(), 1U);
        QVERIFY(ui.workspace.sounds.library.entryOf("step").recording);
        Driver::click(ui.find("Events"), {ui.canvas->axis().toX(0.5), 10});
        ui.choose("Sound", "None");
        QVERIFY(ui.project().sounds.empty());
    }

    void aLostSoundIsNamedOnceAndMendedByDroppingIt()
    {
        Driver ui(R"("nodes": [])");
        const test::Scratch scratch;
        const QSignalSpy refusals(&ui.document, &Document::refused);
        scratch.write("bad.ogg", "OggS");
        ui.drop(scratch.write("p.flip.json", R"({"format": "fliptween", "version": 2,
            "sounds": [{"name": "a", "file": "gone.wav"}, {"name": "b", "file": "bad.ogg"}],
            "animations": [{"name": "x", "duration": 1, "events": [{"time": 0.5, "name": "a"}]}]})"));
        QCOMPARE(refusals.size(), 1);
        VERIFY_MENTIONS(ui.status(), "gone.wav: cannot be read");
        VERIFY_MENTIONS(ui.status(), "bad.ogg: it is not a WAV");

        ui.drop(scratch.write("moved/gone.wav", test::hitsAt({0}, 0.1)));
        QCOMPARE(ui.document.animation()->events.size(), 1U);
        QCOMPARE(ui.workspace.sounds.library.entryOf("a").recording->duration(), 0.1);
        scratch.write("moved/gone.wav", test::hitsAt({0}, 0.2));
        QTRY_COMPARE(ui.workspace.sounds.library.entryOf("a").recording->duration(), 0.2);
        QCOMPARE(refusals.size(), 1);

        const Project before = ui.snapshot();
        ui.drop(scratch.path("bad.ogg"));
        QCOMPARE(refusals.size(), 2);
        QCOMPARE(ui.project(), before);
    }

    void theSavedChestTakesItsSoundsAlongThroughUndo()
    {
        Driver ui(R"("nodes": [])");
        ui.chooseFromMenuBar({"File", "Open Example", "Chest"});
        ui.document.apply("Slow", [](Project &project, Selection &) { project.fade = 1; });
        ui.save(ui.path("mine.flip.json"));
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(
            std::ranges::none_of(inputFiles(ui.project()), [](const QString &file) { return file.startsWith(':'); }));
        QCOMPARE(soundProblems(loadProject(ui.path("mine.flip.json"))).size(), 0U);
    }
};

FLIPTWEEN_SUITE(SoundLaneTest)
#include "sound_lane_test.moc"
