#include "bindings/c/boundary.h"
#include "bindings/c/objects.h"
#include "runtime/model/arguments.h"

using namespace fliptween;
using namespace fliptween::c;

namespace {

static_assert(sizeof(fliptween_quad) == 4 * sizeof(QuadVertex) && alignof(fliptween_quad) == alignof(QuadVertex)
              && offsetof(fliptween_corner, color) == offsetof(QuadVertex, color));

/// Throws Error unless the crowd has them all.
MemberRange rangeIn(const Crowd &crowd, std::uint32_t first, std::uint32_t count)
{
    if (first > crowd.size() || count > crowd.size() - first) {
        throw Error("a crowd of " + std::to_string(crowd.size()) + " has no " + std::to_string(count) + " members from "
                    + std::to_string(first) + " on");
    }
    return {first, count};
}

/// Throws Error, naming the argument, if it is null and not empty.
template<class Value>
std::span<const Value> listOf(const Value *values, std::uint32_t count, const char *argument)
{
    return {count > 0 ? present(values, argument) : nullptr, count};
}

QuadWriter takeWriter(CrowdObject &object)
{
    const std::scoped_lock lock(object.writersMutex);
    if (object.idleWriters.empty())
        return {};
    QuadWriter writer = std::move(object.idleWriters.back());
    object.idleWriters.pop_back();
    return writer;
}

void giveBackWriter(CrowdObject &object, QuadWriter writer)
{
    const std::scoped_lock lock(object.writersMutex);
    object.idleWriters.push_back(std::move(writer));
}

fliptween_quad_batch plainBatch(const QuadBatch &batch)
{
    const int shapeKind = batch.shape == ShapeKind::Ellipse ? FLIPTWEEN_ELLIPSE : FLIPTWEEN_RECTANGLE;
    return {.first = static_cast<std::uint32_t>(batch.first),
            .count = static_cast<std::uint32_t>(batch.count),
            .kind = batch.shape ? shapeKind : FLIPTWEEN_SPRITE,
            .image = batch.shape ? -1 : static_cast<std::int32_t>(batch.sheet),
            .blend = batch.blend == Blending::Add ? FLIPTWEEN_ADD : FLIPTWEEN_NORMAL};
}

} // namespace

fliptween_status fliptween_crowd_create(fliptween_scene scene, fliptween_crowd *crowd)
{
    return guarded([&] {
        addHandle(CrowdObject::kind, std::make_shared<CrowdObject>(objectOf<SceneObject>(scene)->scene), crowd);
    });
}

fliptween_status fliptween_crowd_add(fliptween_crowd crowd, fliptween_player player, uint32_t *member)
{
    return guarded([&] {
        const auto object = objectOf<CrowdObject>(crowd);
        const auto joining = objectOf<PlayerObject>(player);
        const std::uint32_t index = object->crowd.size();
        object->handles.resize(index + std::size_t{1});
        joining->join(object);
        object->handles[index] = joining;
        if (member)
            *member = index;
    });
}

fliptween_status fliptween_crowd_remove(fliptween_crowd crowd, uint32_t member)
{
    return guarded([&] {
        const auto object = objectOf<CrowdObject>(crowd);
        Player removed = object->crowd.remove(member);
        const auto leaving = object->handles[member].lock();
        object->handles[member] = object->handles[object->crowd.size()];
        if (const auto moved = object->handles[member].lock())
            moved->moveTo(member);
        object->handles.resize(object->crowd.size());
        if (leaving)
            leaving->leave(std::move(removed));
    });
}

fliptween_status fliptween_crowd_set_scene(fliptween_crowd crowd, fliptween_scene scene)
{
    return guarded([&] { objectOf<CrowdObject>(crowd)->crowd.setScene(objectOf<SceneObject>(scene)->scene); });
}

fliptween_status fliptween_crowd_place(fliptween_crowd crowd, uint32_t first, uint32_t count,
                                       const fliptween_matrix *placements)
{
    return guarded([&] {
        const auto object = objectOf<CrowdObject>(crowd);
        rangeIn(object->crowd, first, count);
        std::ranges::for_each(listOf(placements, count, "`placements`"), placementOf); // Before any is set.
        for (std::uint32_t i = 0; i < count; ++i)
            object->crowd.setPlacement(first + i, placementOf(placements[i]));
    });
}

fliptween_status fliptween_crowd_set_input(fliptween_crowd crowd, uint32_t first, uint32_t count, const char *input,
                                           const double *values)
{
    return guarded([&] {
        const auto object = objectOf<CrowdObject>(crowd);
        rangeIn(object->crowd, first, count);
        const InputIndex index = object->crowd.scene().inputIndex(present(input, "`input`"));
        for (const double value : listOf(values, count, "`values`"))
            detail::checkedNumber(value, "an input"); // Before any is set.
        for (std::uint32_t i = 0; i < count; ++i)
            object->crowd.setInput(first + i, index, values[i]);
    });
}

fliptween_status fliptween_crowd_advance(fliptween_crowd crowd, uint32_t first, uint32_t count, double seconds,
                                         fliptween_buffer *members)
{
    return guarded([&] {
        const auto object = objectOf<CrowdObject>(crowd);
        const MemberRange range = rangeIn(object->crowd, first, count);
        const auto room = members ? roomIn<std::uint32_t>(members, count, "`members`") : std::span<std::uint32_t>();
        const std::span<const std::uint32_t> eventful = object->crowd.advance(seconds, range);
        for (const std::uint32_t member : eventful) {
            if (const auto player = object->handles[member].lock())
                player->rewindEvents();
        }
        if (members) {
            std::ranges::copy(eventful, room.begin());
            members->count = static_cast<std::uint32_t>(eventful.size());
        }
    });
}

fliptween_status fliptween_crowd_draw(fliptween_crowd crowd, uint32_t first, uint32_t count, const uint32_t *members,
                                      fliptween_buffer *quads, fliptween_buffer *batches, uint32_t *ends)
{
    return guarded([&] {
        const auto object = objectOf<CrowdObject>(crowd);
        if (members && first != 0)
            throw Error("`first` must be 0 if `members` is given");
        const MemberRange range = members ? MemberRange() : rangeIn(object->crowd, first, count);
        Filler<fliptween_quad_batch> runs(batches, "`batches`");
        const auto room = roomIn<fliptween_quad>(quads, count * object->crowd.mostQuads(), "`quads`");
        const std::span vertices(reinterpret_cast<QuadVertex *>(room.data()), 4 * room.size());

        QuadWriter writer = takeWriter(*object);
        quads->count =
            static_cast<std::uint32_t>(members ? writer.writeListed(object->crowd, vertices, {members, count})
                                               : writer.write(object->crowd, vertices, range));
        for (const QuadBatch &batch : writer.batches())
            runs.add(plainBatch(batch));
        for (std::uint32_t i = 0; ends && i < count; ++i)
            ends[i] = static_cast<std::uint32_t>(writer.ends()[i]);
        giveBackWriter(*object, std::move(writer));
        runs.finish();
    });
}
