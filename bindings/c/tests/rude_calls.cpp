// Calls every function of the header with seeded random arguments: null pointers, NaN, unknown enum values, stale ids
// and short buffers. No call may crash or report a bug. An argument sets the number of games, for a slow memory
// checker.

#include <iostream>
#include <string>

#include "rude_values.hpp"

namespace {

/// Enough for every function to work once, and to get a null pointer once.
constexpr int ENOUGH_GAMES = 60;
constexpr int CALLS_IN_A_GAME = 1000;
constexpr const char *ROWS = ".......\n..#..>.\n.......\n...#...\n.......\n.......\n.......\n.......\n---\n"
                             ".......\n.....<.\n..2....\n.......\n.......\n.......\n.......\n.......";

Objects new_game(Any &any) {
    using giljabi::get;
    using giljabi::Owned;
    GiljabiMapOptions options{};
    options.layout = static_cast<GiljabiLayout>(any.below(2) * any.below(10));
    // One floor with no other terrain allows any-angle routes.
    auto map = any.below(2) == 0 ? get(giljabi_map_parse, ROWS, &options)
                                 : get(giljabi_map_new, 8U, 8U, uint16_t{1}, &options);
    GiljabiMap *const borrowed = map;
    return {std::move(map),
            Owned(giljabi_overlay_new()),
            Owned(giljabi_path_new()),
            Owned(giljabi_finder_new()),
            Owned(giljabi_range_new()),
            Owned(giljabi_field_new()),
            Owned(giljabi_route_new()),
            Owned(giljabi_route_finder_new()),
            get(giljabi_baker_new, borrowed, nullptr),
            Owned(giljabi_sight_new(false)),
            get(giljabi_fog_new, borrowed, nullptr),
            get(giljabi_crowd_new, borrowed, 0.25F),
            get(giljabi_traffic_new, borrowed, 0.25F)};
}

/// `size_t` and `uint64_t` may be one type. In the header, a number after a pointer to a list is its length.
template <typename Type> Type argument(Any &any, bool &follows_list) {
    const bool is_length =
        std::exchange(follows_list, std::is_pointer_v<Type> && !is_object<std::remove_pointer_t<Type>>);
    if constexpr (std::is_same_v<Type, const char *>) {
        return std::array<Type, 4>{ROWS, "", "..\n.", nullptr}[any.below(4)];
    } else if constexpr (std::is_same_v<Type, std::size_t> || std::is_same_v<Type, uint64_t>) {
        return is_length ? any.length : any.id_or_work();
    } else {
        return any.make<Type>();
    }
}

/// Frees a new object, or now and then lets it replace the one of its kind, which may not fit the others.
template <typename Object> void adopt(Any &any, Object **made) {
    giljabi::Owned owned(made == nullptr ? nullptr : *made);
    if (owned && any.below(20) == 0) {
        std::get<giljabi::Owned<Object>>(any.objects) = std::move(owned);
    }
}

template <typename Other> void adopt(Any & /*unused*/, Other /*unused*/) {}

template <typename... Parameters> GiljabiStatus call(Any &any, GiljabiStatus (*function)(Parameters...)) {
    bool follows_list = false;
    any.begin_call();
    const std::tuple<Parameters...> arguments{argument<Parameters>(any, follows_list)...};
    const GiljabiStatus status = std::apply(function, arguments);
    adopt(any, std::get<sizeof...(Parameters) - 1>(arguments));
    return status;
}

struct Function {
    std::string name;
    GiljabiStatus (*call)(Any &);
    int successes = 0;
    int null_errors = 0;
};

} // namespace

int main(int argument_count, char **arguments) {
#define FUNCTION(name) {#name, [](Any &any) { return call(any, name); }},
    std::vector<Function> functions{
#include "functions.inc"
    };
    const int games = argument_count > 1 ? std::stoi(arguments[1]) : ENOUGH_GAMES;
    int faults = 0;
    for (int game = 0; game < games; game++) {
        Any any(static_cast<unsigned>(game));
        any.objects = new_game(any);
        for (int left = CALLS_IN_A_GAME; left > 0; left--) {
            Function &function = functions[any.below(functions.size())];
            const GiljabiStatus status = function.call(any);
            function.successes += status == GILJABI_OK;
            function.null_errors += status == GILJABI_ERROR_NULL_POINTER;
            if (status == GILJABI_ERROR_INTERNAL) {
                std::cout << "game " << game << ", " << function.name << ": " << giljabi_last_error() << '\n';
                faults++;
                break;
            }
        }
    }
    for (const Function &function : functions) {
        // Random bytes are never a saved file.
        const bool can_succeed = function.name.find("_load") == std::string::npos;
        if (games >= ENOUGH_GAMES && (function.null_errors == 0 || (can_succeed && function.successes == 0))) {
            std::cout << function.name << " did not both work and refuse a null pointer\n";
            faults++;
        }
    }
    std::cout << games * CALLS_IN_A_GAME << " calls to " << functions.size() << " functions, " << faults << " faults\n";
    return faults == 0 && !functions.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}
