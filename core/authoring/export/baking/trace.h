#pragma once

#include "authoring/export/baking/polyline.h"
#include "authoring/files/progress.h"
#include "runtime/compiled/signal.h"
#include "runtime/model/project.h"

#include <QStringList>

#include <functional>
#include <map>

namespace fliptween::baking {

/// The most baked keys in a whole project. Each takes about 200 bytes.
inline constexpr std::size_t mostKeys = 2'000'000;

/// Thrown when the keys of all threads together pass the limit.
struct ThreadsHoldTooMany {};

/// What the parts of one bake share, on one thread.
struct Context {
    /// Pixels and degrees.
    double tolerance;
    Progress progress;
    QStringList warnings = {};
    /// What is being baked, as messages name it.
    QString subject = {};
    /// The keys made so far, in all and for each subject.
    std::size_t keyCount = 0;
    std::map<QString, std::size_t> keysBySubject = {};
    /// Null unless other threads bake too.
    std::atomic<std::size_t> *keysOfAllThreads = nullptr;

    /// For when the subject alone has passed a limit of `most`.
    [[noreturn]] void failTooDetailed(std::size_t most) const;
    /// Adds keys of the subject to the count. Once that is over `most`, throws Error, naming what has taken the most.
    void countKeys(std::size_t count, std::size_t most);
    /// Gives the keys ids of `project`. Throws Error once there are too many in all.
    KeyedCurve adopt(std::vector<Key> keys, Project &project);
};

using Function = std::function<Value(double)>;
/// The same values for up to a block of times, by the vector path.
using Sampler = std::function<void(std::span<const double>, std::span<Value>)>;

/// Appends times in [from, to] that cut a track's curve into pieces in which probing misses nothing.
void addBreaks(const Signal &signal, const Curve &curve, const Track &track, double from, double to,
               const Context &context, std::vector<double> &out);

/// Follows `function` from the least of `breaks` to the greatest, to within about `error`.
Polyline trace(const Function &function, std::vector<double> breaks, double error, Context &context,
               const Sampler &sampler = {});

/// The same in few vertices, within `tolerance` even after numbers are rounded by `roundingFor` it.
Polyline fit(const Function &function, std::vector<double> breaks, double tolerance, Context &context,
             const Sampler &sampler = {});

inline double roundingFor(double tolerance)
{
    return tolerance / 64;
}

/// For colours, which a file rounds to 8 bits a channel.
inline double colorTolerance(double tolerance)
{
    return std::max(tolerance / 10 - 0.5 / 255, 0.25 / 255);
}

} // namespace fliptween::baking
