#include "authoring/edit/curves/key_set.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

#include <set>

using namespace fliptween;
using edit::KeySet;

class KeySetTest : public QObject {
    Q_OBJECT

    using Model = std::set<std::pair<KeyId, TrackId>>;

    /// Of few ids, so that many come twice. The model takes them too.
    static KeySet anySet(test::Dice &dice, Model &model)
    {
        const auto number = [&](int most) { return static_cast<std::uint32_t>(dice.roll(1, most)); };
        std::vector<KeySet::Entry> entries(dice.below(30));
        for (KeySet::Entry &entry : entries) {
            entry = {{number(20)}, {number(5)}};
            model.emplace(entry.key, entry.track);
        }
        return KeySet(entries);
    }

    static bool agree(const KeySet &keys, const Model &model)
    {
        std::set<KeyId> ids;
        std::set<TrackId> tracks;
        for (const auto &[key, track] : model) {
            ids.insert(key);
            tracks.insert(track);
        }
        for (KeyId key; key.number <= 21; ++key.number) {
            for (TrackId track; track.number <= 6; ++track.number) {
                if (keys.contains(key) != ids.contains(key) || keys.touches(track) != tracks.contains(track)
                    || keys.contains(key, track) != model.contains({key, track}))
                    return false;
            }
        }
        return keys.size() == model.size() && std::ranges::equal(keys.tracks(), tracks);
    }

private Q_SLOTS:
    void itHoldsWhatAStandardSetWould()
    {
        for (int seed = 0; seed < 100; ++seed) {
            test::Dice dice(seed);
            Model model;
            const KeySet first = anySet(dice, model);
            QVERIFY(agree(first, model));
            const KeySet both = first.with(anySet(dice, model));
            QVERIFY(agree(both, model));
            std::erase_if(model, [](const auto &entry) { return entry.second.number == 2; });
            QVERIFY(agree(both.where([](const KeySet::Entry &entry) { return entry.track.number != 2; }), model));
        }
    }
};

FLIPTWEEN_SUITE(KeySetTest)
#include "key_set_test.moc"
