// C++17 helpers for giljabi.h: objects that free themselves, exceptions in place of statuses, and results as values.

#ifndef GILJABI_HPP
#define GILJABI_HPP

#include <memory>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "giljabi.h"

namespace giljabi {

/// A status other than GILJABI_OK, with its message.
class Error : public std::runtime_error {
public:
    Error(GiljabiStatus status, const char *message) : std::runtime_error(message), status_(status) {}

    [[nodiscard]] GiljabiStatus status() const noexcept { return status_; }

private:
    GiljabiStatus status_;
};

/// Throws an Error if a call has failed.
inline void check(GiljabiStatus status) {
    if (status != GILJABI_OK) {
        throw Error(status, giljabi_last_error());
    }
}

/// Frees any object of the library.
struct Free {
    void operator()(GiljabiBaker *baker) const noexcept { giljabi_baker_free(baker); }
    void operator()(GiljabiCrowd *crowd) const noexcept { giljabi_crowd_free(crowd); }
    void operator()(GiljabiField *field) const noexcept { giljabi_field_free(field); }
    void operator()(GiljabiFinder *finder) const noexcept { giljabi_finder_free(finder); }
    void operator()(GiljabiFog *fog) const noexcept { giljabi_fog_free(fog); }
    void operator()(GiljabiMap *map) const noexcept { giljabi_map_free(map); }
    void operator()(GiljabiOverlay *overlay) const noexcept { giljabi_overlay_free(overlay); }
    void operator()(GiljabiPath *path) const noexcept { giljabi_path_free(path); }
    void operator()(GiljabiRange *range) const noexcept { giljabi_range_free(range); }
    void operator()(GiljabiRoute *route) const noexcept { giljabi_route_free(route); }
    void operator()(GiljabiRouteFinder *finder) const noexcept { giljabi_route_finder_free(finder); }
    void operator()(GiljabiSight *sight) const noexcept { giljabi_sight_free(sight); }
    void operator()(GiljabiTraffic *traffic) const noexcept { giljabi_traffic_free(traffic); }
};

/// Owns an object, and converts to the pointer that the C functions take.
template <typename Object> class Owned {
public:
    explicit Owned(Object *object = nullptr) noexcept : object_(object) {}

    operator Object *() const noexcept { return object_.get(); }

private:
    std::unique_ptr<Object, Free> object_;
};

namespace detail {

/// What a parameter points to. The parameters are counted from the last, which is 1.
template <std::size_t FromEnd, typename... Parameters>
using Pointee = std::remove_pointer_t<std::tuple_element_t<sizeof...(Parameters) - FromEnd, std::tuple<Parameters...>>>;

} // namespace detail

/// Calls a function without its last argument, and returns the result that it writes there. An object comes as Owned.
template <typename... Parameters, typename... Arguments>
auto get(GiljabiStatus (*function)(Parameters...), Arguments &&...arguments) {
    detail::Pointee<1, Parameters...> result{};
    check(function(std::forward<Arguments>(arguments)..., &result));
    if constexpr (std::is_pointer_v<decltype(result)>) {
        return Owned(result);
    } else {
        return result;
    }
}

/// Calls a function without its buffer, capacity and count, and returns the whole list. It calls the function twice.
template <typename... Parameters, typename... Arguments>
auto list(GiljabiStatus (*function)(Parameters...), const Arguments &...arguments) {
    std::size_t count = 0;
    check(function(arguments..., nullptr, 0, &count));
    std::vector<detail::Pointee<3, Parameters...>> items(count);
    check(function(arguments..., items.data(), items.size(), &count));
    return items;
}

} // namespace giljabi

#endif // GILJABI_HPP
