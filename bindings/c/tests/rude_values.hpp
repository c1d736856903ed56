// Random arguments of every type in the header. Most are ordinary, so that calls get past their first check.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <giljabi.hpp>
#include <limits>
#include <random>

/// One live object of each kind, on which the calls build up a state.
using Objects = std::tuple<giljabi::Owned<GiljabiMap>, giljabi::Owned<GiljabiOverlay>, giljabi::Owned<GiljabiPath>,
                           giljabi::Owned<GiljabiFinder>, giljabi::Owned<GiljabiRange>, giljabi::Owned<GiljabiField>,
                           giljabi::Owned<GiljabiRoute>, giljabi::Owned<GiljabiRouteFinder>,
                           giljabi::Owned<GiljabiBaker>, giljabi::Owned<GiljabiSight>, giljabi::Owned<GiljabiFog>,
                           giljabi::Owned<GiljabiCrowd>, giljabi::Owned<GiljabiTraffic>>;

template <typename Type> constexpr bool is_object = std::is_invocable_v<giljabi::Free, std::remove_const_t<Type> *>;

/// Makes a random value of any type.
class Any {
public:
    explicit Any(unsigned seed) : random_(seed) {}

    Objects objects;
    /// The length of every list in the present call.
    std::size_t length = 0;

    std::size_t below(std::size_t limit) { return random_() % limit; }

    /// Frees the lists of the last call, and chooses the length for the next.
    void begin_call() {
        memory_.clear();
        length = below(5);
    }

    template <typename Type> Type make() {
        if constexpr (std::is_pointer_v<Type>) {
            return below(length == 0 ? 8 : 60) == 0 ? nullptr
                                                    : pointer<std::remove_const_t<std::remove_pointer_t<Type>>>();
        } else if constexpr (std::is_enum_v<Type>) {
            return static_cast<Type>(is_rude() ? random_() % 12 : below(3) * below(4));
        } else if constexpr (std::is_floating_point_v<Type>) {
            using Limits = std::numeric_limits<Type>;
            const std::array<Type, 5> rude{Limits::quiet_NaN(), Limits::infinity(), Limits::max(), Limits::min(), -1};
            return is_rude() ? rude[below(5)] : static_cast<Type>(below(3) * below(7)) / 2;
        } else if constexpr (std::is_integral_v<Type>) {
            using Limits = std::numeric_limits<Type>;
            const std::array<Type, 3> rude{Limits::max(), Limits::min(), static_cast<Type>(-1)};
            return is_rude() ? rude[below(3)] : static_cast<Type>(sizeof(Type) > 2 ? below(7) : below(4) / 3);
        } else {
            Type value{};
            fill(value);
            return value;
        }
    }

    /// A unit id or an amount of work, which have the same type.
    uint64_t id_or_work() { return below(4) == 0 ? make<uint64_t>() : (uint64_t{1} << 32) + below(3); }

private:
    bool is_rude() { return below(25) == 0; }

    /// A list is on the heap with no spare room, so that a memory checker sees any access past its end.
    template <typename Item> Item *pointer() {
        if constexpr (is_object<Item>) {
            return std::get<giljabi::Owned<Item>>(objects);
        } else {
            auto items = std::shared_ptr<Item[]>(new Item[std::max<std::size_t>(length, 1)]{});
            memory_.push_back(items);
            if constexpr (!std::is_pointer_v<Item>) {
                std::generate_n(items.get(), std::max<std::size_t>(length, 1), [&] { return item<Item>(); });
            }
            return items.get();
        }
    }

    template <typename Item> Item item() {
        if constexpr (std::is_same_v<Item, GiljabiUnitId>) {
            return id_or_work();
        } else {
            return make<Item>();
        }
    }

    template <typename... Fields> void set(Fields &...fields) { ((fields = make<Fields>()), ...); }

    /// A struct that only holds results stays zero.
    template <typename Result> void fill(Result & /*unused*/) {}
    void fill(GiljabiPlace &it) { set(it.x, it.y, it.floor); }
    void fill(GiljabiPosition &it) { set(it.x, it.y, it.floor); }
    void fill(GiljabiPoint &it) { set(it.x, it.y); }
    void fill(GiljabiRect &it) { set(it.x, it.y, it.width, it.height, it.floor); }
    void fill(GiljabiLink &it) { set(it.from, it.to, it.cost, it.both_ways); }
    void fill(GiljabiCone &it) { set(it.radius, it.facing_x, it.facing_y, it.degrees); }
    void fill(GiljabiProjection &it) { set(it.layout, it.tile_width, it.tile_height, it.y_up); }
    void fill(GiljabiMapOptions &it) { set(it.layout, it.wrap, it.origin_x, it.origin_y, it.default_class); }
    void fill(GiljabiBakeOptions &it) { set(it.memory_limit, it.class_id, it.any_angle); }
    void fill(GiljabiFogOptions &it) { set(it.sight, it.in_view_for, it.forget_after); }
    void fill(GiljabiRouteQuery &it) { set(it.start, it.goal, it.class_id, it.or_nearest); }
    void fill(GiljabiSurvey &it) { set(it.start, it.max_cost, it.mover); }
    void fill(GiljabiTrafficAgent &it) { set(it.speed, it.class_id, it.side); }

    void fill(GiljabiEdge &it) {
        set(it.from, it.extra_cost, it.fixed_cost, it.closed, it.opaque, it.both_ways);
        it.to = {it.from.x ^ 1, it.from.y, it.from.floor};
    }

    void fill(GiljabiClass &it) {
        it = giljabi_class_default();
        set(it.costs[below(4)], it.moves, it.diagonals_cost_one);
        it.size = static_cast<uint8_t>(make<uint8_t>() + 1);
    }

    void fill(GiljabiAgent &it) {
        it = giljabi_agent_default();
        const std::array numbers{&it.speed, &it.acceleration, &it.radius, &it.mass, &it.turn_rate};
        set(*numbers[below(5)], it.class_id, it.side, it.layer, it.immovable);
    }

    void fill(GiljabiGoal &it) {
        set(it.kind, it.place, it.min_distance, it.max_distance, it.area, it.places, it.sight);
        if (it.kind == GILJABI_GOAL_KIND_ANY_OF) {
            set(it.parts);
        }
        it.place_count = it.part_count = length;
    }

    void fill(GiljabiMover &it) {
        set(it.overlay, it.avoid, it.turn_cost, it.facing_x, it.facing_y, it.class_id, it.leave_blocked_start);
        it.avoid_count = length / 2;
    }

    void fill(GiljabiQuery &it) {
        set(it.start, it.goal, it.mover, it.via, it.max_cost, it.per_turn, it.algorithm, it.estimate, it.weight,
            it.has_max_cost, it.or_nearest);
        it.via_count = length / 4;
    }

    void fill(GiljabiFieldQuery &it) {
        set(it.goals, it.goal_costs, it.overlay, it.avoid, it.flee, it.class_id);
        it.goal_count = it.avoid_count = length;
    }

    void fill(GiljabiOrder &it) {
        set(it.position, it.goal, it.points, it.distance, it.velocity);
        it.kind = static_cast<GiljabiOrderKind>(below(11));
        it.point_count = length;
        it.leader = id_or_work();
    }

    std::mt19937 random_;
    std::vector<std::shared_ptr<void>> memory_;
};
