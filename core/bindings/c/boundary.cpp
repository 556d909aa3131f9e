#include "bindings/c/boundary.h"

#include <array>
#include <new>

namespace fliptween::c {
namespace {

/// An array, so that keeping a message cannot fail, and a thread has nothing to destroy.
thread_local std::array<char, 4096> lastError{};

fliptween_status keepError(fliptween_status status, std::string_view cause)
{
    std::size_t length = std::min(cause.size(), lastError.size() - 1);
    while (length < cause.size() && length > 0 && (cause[length] & 0xc0) == 0x80) // Never inside a character.
        --length;
    lastError[cause.copy(lastError.data(), length)] = '\0';
    return status;
}

} // namespace

fliptween_status statusOfException() noexcept
{
    try {
        throw;
    } catch (const Refusal &refusal) {
        return keepError(refusal.status, refusal.what());
    } catch (const Error &error) {
        return keepError(FLIPTWEEN_BAD_INPUT, error.what());
    } catch (const std::bad_alloc &) {
        return keepError(FLIPTWEEN_NO_MEMORY, "there is not enough memory");
    } catch (const std::exception &error) {
        return keepError(FLIPTWEEN_INTERNAL, error.what());
    } catch (...) {
        return keepError(FLIPTWEEN_INTERNAL, "an unknown fault");
    }
}

void refuseAsTooSmall(const fliptween_buffer &buffer, const char *argument)
{
    throw Refusal(FLIPTWEEN_TOO_SMALL, std::string(argument) + " has room for " + std::to_string(buffer.capacity)
                                           + " items, and needs it for " + std::to_string(buffer.count));
}

void checkSize(std::size_t size, std::size_t least)
{
    constexpr std::size_t largest = 4096;
    if (size < least || size > largest) {
        throw Error("a size of " + std::to_string(size) + " bytes is given for a struct of " + std::to_string(least)
                    + "; give its sizeof");
    }
}

} // namespace fliptween::c

uint32_t fliptween_version()
{
    return FLIPTWEEN_VERSION_NUMBER;
}

const char *fliptween_last_error()
{
    return fliptween::c::lastError.data();
}
