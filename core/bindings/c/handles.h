#pragma once

#include <cstdint>
#include <memory>

namespace fliptween::c {

enum class HandleKind { Scene, Player, Curve, Spring, Crowd };

/// Throws Error if `handle` is null.
void addHandle(HandleKind kind, std::shared_ptr<void> object, std::uint32_t *handle);
/// Throws a Refusal unless the handle is a live one of that kind.
std::shared_ptr<void> findHandle(HandleKind kind, std::uint32_t handle);

template<class Object>
void newHandle(Object object, std::uint32_t *handle)
{
    addHandle(Object::kind, std::make_shared<Object>(std::move(object)), handle);
}

/// It is shared, so that it lasts through the call even if another thread releases it.
template<class Object>
std::shared_ptr<Object> objectOf(std::uint32_t handle)
{
    return std::static_pointer_cast<Object>(findHandle(Object::kind, handle));
}

} // namespace fliptween::c
