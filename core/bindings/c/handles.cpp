#include "bindings/c/handles.h"

#include "bindings/c/boundary.h"

#include <array>
#include <mutex>
#include <unordered_map>

namespace fliptween::c {
namespace {

struct HandleTable {
    struct Entry {
        HandleKind kind;
        std::shared_ptr<void> object;
    };
    using Entries = std::unordered_map<std::uint32_t, Entry>;

    Entries::iterator find(std::uint32_t handle)
    {
        const auto found = entries.find(handle);
        if (found != entries.end())
            return found;
        throw Refusal(FLIPTWEEN_BAD_HANDLE,
                      handle == 0 ? "the handle is 0"
                                  : "the handle " + std::to_string(handle) + " was released, or was never given out");
    }

    std::mutex mutex;
    Entries entries;
    /// Far from 0, so that an index which is passed by mistake is no handle.
    std::uint32_t last = 0x1000'0000;
};

/// It is never destroyed, since a garbage collector may release handles while the program exits.
HandleTable &handleTable()
{
    static auto *const table = new HandleTable;
    return *table;
}

} // namespace

void addHandle(HandleKind kind, std::shared_ptr<void> object, std::uint32_t *handle)
{
    present(handle, "the place for the new handle");
    HandleTable &table = handleTable();
    const std::scoped_lock lock(table.mutex);
    do
        ++table.last;
    while (table.last == 0 || table.entries.contains(table.last));
    table.entries.emplace(table.last, HandleTable::Entry{kind, std::move(object)});
    *handle = table.last;
}

std::shared_ptr<void> findHandle(HandleKind kind, std::uint32_t handle)
{
    constexpr std::array names{"scene", "player", "curve", "spring", "crowd"};
    HandleTable &table = handleTable();
    const std::scoped_lock lock(table.mutex);
    const HandleTable::Entry &entry = table.find(handle)->second;
    if (entry.kind != kind) {
        throw Refusal(FLIPTWEEN_BAD_HANDLE, "the handle " + std::to_string(handle) + " is a "
                                                + names[static_cast<std::size_t>(entry.kind)] + "'s, not a "
                                                + names[static_cast<std::size_t>(kind)] + "'s");
    }
    return entry.object;
}

} // namespace fliptween::c

fliptween_status fliptween_release(uint32_t handle)
{
    using namespace fliptween::c;
    return guarded([&] {
        HandleTable::Entries::node_type released; // It is destroyed after the lock is let go.
        HandleTable &table = handleTable();
        const std::scoped_lock lock(table.mutex);
        released = table.entries.extract(table.find(handle));
    });
}
