#include "authoring/files/ordered_work.h"
#include "tests/runtime/scenes.h"

#include <QSemaphore>

using namespace fliptween;

class OrderedWorkTest : public QObject {
    Q_OBJECT

    /// Milliseconds, after which a wait that should end at once is given up.
    static constexpr int patience = 60'000;

private Q_SLOTS:
    void resultsKeepTheirOrderWhenTheLastIsDoneFirst()
    {
        QSemaphore secondIsDone;
        QStringList taken;
        OrderedWork<QString> work(2, [&](const QString &result) { taken << result; });
        work.add([&] { return secondIsDone.tryAcquire(1, patience) ? "first" : "ran alone"; });
        work.add([&] {
            secondIsDone.release();
            return "second";
        });
        work.finish();
        QCOMPARE(taken, (QStringList{"first", "second"}));
    }

    void theEarliestFailureIsReported()
    {
        QSemaphore secondFails;
        OrderedWork<int> work(2, [](int) {});
        work.add([&]() -> int { throw Error(secondFails.tryAcquire(1, patience) ? "first" : "ran alone"); });
        work.add([&]() -> int {
            secondFails.release();
            throw Error("second");
        });
        QCOMPARE(test::errorOf([&] { work.finish(); }), "first");
    }

    void littleIsHeldAtOnce()
    {
        for (const auto &[threads, most] : {std::pair{1, 0}, {3, 5}}) {
            int waiting = 0;
            int mostWaiting = 0;
            OrderedWork<int> work(threads, [&](int) { --waiting; });
            for (int i = 0; i < 50; ++i) {
                ++waiting;
                work.add([] { return 0; });
                mostWaiting = std::max(mostWaiting, waiting);
            }
            QCOMPARE(mostWaiting, most);
        }
        QCOMPARE(threadsForPictures(64, {512, 512}), 64);
        QCOMPARE(threadsForPictures(64, {4096, 4096}), 8);
        QCOMPARE(threadsForPictures(64, {16384, 16384}), 1);
    }
};

FLIPTWEEN_SUITE(OrderedWorkTest)
#include "ordered_work_test.moc"
