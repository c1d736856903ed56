// The commands of the shared cases for searches, sight and fog.

#pragma once

#include "case_line.hpp"

/// The goal points into `places`.
inline GiljabiGoal to_goal(const Line &line, const std::vector<GiljabiPlace> &places, const GiljabiSight *sight) {
    GiljabiGoal goal{};
    if (line.has("beside")) {
        goal.kind = GILJABI_GOAL_KIND_BESIDE;
        goal.area = line.rect("beside");
    } else if (places.size() != 1) {
        goal.kind = GILJABI_GOAL_KIND_ANY;
        goal.places = places.data();
        goal.place_count = places.size();
    } else {
        goal.place = places[0];
    }
    if (line.has("within")) {
        goal.kind = GILJABI_GOAL_KIND_WITHIN;
        goal.max_distance = line.number<uint32_t>("within");
    } else if (line.has("ring") || line.has("in-sight")) {
        const auto distance = line.numbers<uint32_t>(line.has("ring") ? "ring" : "in-sight");
        goal.kind = line.has("ring") ? GILJABI_GOAL_KIND_RING : GILJABI_GOAL_KIND_IN_SIGHT;
        goal.min_distance = distance[0];
        goal.max_distance = distance[1];
        goal.sight = sight;
    }
    return goal;
}

class Searches {
public:
    giljabi::Owned<GiljabiSight> sight{giljabi_sight_new(false)};

    /// Returns false if the command is of another kind.
    bool run(const GiljabiMap *map, const Line &line, Answer &answer) {
        avoid_ = line.places("avoid");
        if (line.command == "overlay") {
            set_overlay(line);
        } else if (line.command == "path") {
            find_path(line.has("in-fog") ? giljabi::get(giljabi_fog_map, fog_) : map, line, answer);
        } else if (line.command == "valid") {
            answer << giljabi::get(giljabi_path_is_valid, path_, map);
        } else if (line.command == "range") {
            const giljabi::Owned range(giljabi_range_new());
            const GiljabiSurvey survey{line.place("from"), line.number("within", 0, HUGE_VAL), mover(line)};
            giljabi::check(giljabi_range_find(range, map, &survey));
            answer.count(giljabi::list(giljabi_range_cells, range).size());
            answer << giljabi::get(giljabi_range_cost_to, range, line.place("at"));
        } else if (line.command == "field") {
            build_field(map, line, answer);
        } else if (line.command == "angle") {
            find_route(map, line, answer);
        } else {
            return sense(map, line, answer);
        }
        return true;
    }

private:
    static constexpr const char *OUTCOMES = "found nearest unreachable start_blocked goal_blocked too_far";

    GiljabiMover mover(const Line &line) const {
        return {line.has("overlay") ? static_cast<GiljabiOverlay *>(overlay_) : nullptr,
                avoid_.data(),
                avoid_.size(),
                line.number("turn-cost"),
                line.number<int32_t>("facing"),
                line.number<int32_t>("facing", 1),
                line.class_id(),
                line.has("leave-blocked-start")};
    }

    void set_overlay(const Line &line) {
        giljabi::check(giljabi_overlay_clear(overlay_));
        const auto costly = line.places("costs", 4);
        for (std::size_t at = 0; at < costly.size(); at++) {
            giljabi::check(giljabi_overlay_add_cost(overlay_, &costly[at], 1, line.number("costs", 4 * at + 3)));
        }
        for (const auto &[key, mark] : {std::pair{"occupy", GILJABI_MARK_OCCUPIED},
                                        {"pass-only", GILJABI_MARK_PASS_ONLY},
                                        {"end-move", GILJABI_MARK_ENDS_MOVE}}) {
            const auto places = line.places(key);
            giljabi::check(giljabi_overlay_mark(overlay_, places.data(), places.size(), mark));
        }
    }

    void find_path(const GiljabiMap *map, const Line &line, Answer &answer) {
        const auto goals = line.places("to");
        const auto via = line.places("via");
        GiljabiQuery query{};
        query.start = line.place("from");
        query.goal = to_goal(line, goals, sight);
        query.mover = mover(line);
        query.via = via.data();
        query.via_count = via.size();
        query.max_cost = line.number("max-cost");
        query.per_turn = line.number("per-turn");
        query.algorithm = line.choice<GiljabiAlgorithm>(
            "algorithm", "auto astar jump blocks dijkstra bidirectional bfs turns greedy dfs wall");
        query.estimate = line.choice<GiljabiEstimate>("estimate", "auto octile straight-line square city-block none");
        query.weight = line.number<float>("weight");
        query.or_nearest = line.has("or-nearest");

        GiljabiOutcome outcome = GILJABI_OUTCOME_PENDING;
        int slices = 0;
        if (line.has("slice")) {
            giljabi::check(giljabi_finder_start(finder_, map, &query));
            for (; outcome == GILJABI_OUTCOME_PENDING; slices++) {
                outcome = giljabi::get(giljabi_finder_step, finder_, map, line.number<uint64_t>("slice"), path_);
            }
        } else {
            outcome = giljabi::get(giljabi_finder_find, finder_, map, &query, path_);
        }
        answer.name(outcome, OUTCOMES);
        if (const GiljabiPathInfo info = giljabi::get(giljabi_path_info, path_); info.waypoint_count > 0) {
            (answer << info.cost).count(info.step_count);
        }
        for (const GiljabiWaypoint &waypoint : giljabi::list(giljabi_path_waypoints, path_)) {
            answer << waypoint.place;
        }
        if (slices > 0) {
            answer << slices;
        }
    }

    void build_field(const GiljabiMap *map, const Line &line, Answer &answer) const {
        const giljabi::Owned field(giljabi_field_new());
        const auto goals = line.places("goals");
        const GiljabiFieldQuery query{
            goals.data(),   goals.size(), nullptr, mover(line).overlay, nullptr, 0, line.number<float>("flee"),
            line.class_id()};
        giljabi::check(giljabi_field_build(field, map, &query));
        const auto costs = giljabi::list(giljabi_field_costs, field, map);
        answer.count(costs.size() - static_cast<std::size_t>(std::count(costs.begin(), costs.end(), HUGE_VAL)));
        const GiljabiFlow flow = giljabi::get(giljabi_field_at, field, line.place("at"));
        answer << flow.cost;
        flow.has_next ? answer << flow.next : answer << "none";
    }

    static void find_route(const GiljabiMap *map, const Line &line, Answer &answer) {
        const giljabi::Owned finder(giljabi_route_finder_new());
        const giljabi::Owned route(giljabi_route_new());
        const GiljabiRouteQuery query{line.point("from"), line.point("to"), line.class_id(), line.has("or-nearest")};
        answer.name(giljabi::get(giljabi_route_finder_find, finder, map, &query, route), OUTCOMES);
        if (const GiljabiRouteInfo info = giljabi::get(giljabi_route_info, route); info.point_count > 0) {
            answer << info.length;
        }
        for (const GiljabiPoint &point : giljabi::list(giljabi_route_points, route)) {
            answer << point.x << point.y;
        }
    }

    bool sense(const GiljabiMap *map, const Line &line, Answer &answer) {
        using giljabi::get;
        const GiljabiCone cone{line.number<uint32_t>("radius", 0, GILJABI_ANY_DISTANCE), line.number<int32_t>("cone"),
                               line.number<int32_t>("cone", 1), line.number<float>("cone", 2)};
        if (line.command == "sight") {
            sight = giljabi::Owned(giljabi_sight_new(line.has("close-gaps")));
            for (const bool is_opaque : {true, false}) {
                for (const uint8_t terrain : line.numbers<uint8_t>(is_opaque ? "opaque" : "transparent")) {
                    giljabi::check(giljabi_sight_set_opaque(sight, terrain, is_opaque));
                }
            }
        } else if (line.command == "sees") {
            answer << get(giljabi_sight_sees, sight, map, line.place("from"), line.place("to"), cone);
        } else if (line.command == "view") {
            answer.count(giljabi::list(giljabi_sight_view, sight, map, line.place("from"), cone).size());
        } else if (line.command == "fog") {
            const GiljabiFogOptions options{sight, 0, line.number<uint32_t>("forget-after")};
            fog_ = get(giljabi_fog_new, map, &options);
        } else if (line.command == "look") {
            answer << get(giljabi_fog_look, fog_, map, line.place("from"), cone);
        } else if (line.command == "reveal") {
            answer << get(giljabi_fog_reveal, fog_, map, line.rect("rect"));
        } else if (line.command == "fog-tick") {
            answer << get(giljabi_fog_tick, fog_);
        } else if (line.command == "fog-reload") {
            const auto bytes = giljabi::list(giljabi_fog_save, fog_);
            fog_ = get(giljabi_fog_load, map, bytes.data(), bytes.size());
        } else if (line.command == "visibility") {
            answer.name(get(giljabi_fog_visibility, fog_, line.place("at")), "unseen remembered in_view");
        } else {
            return false;
        }
        return true;
    }

    giljabi::Owned<GiljabiOverlay> overlay_{giljabi_overlay_new()};
    giljabi::Owned<GiljabiFinder> finder_{giljabi_finder_new()};
    giljabi::Owned<GiljabiPath> path_{giljabi_path_new()};
    giljabi::Owned<GiljabiFog> fog_;
    std::vector<GiljabiPlace> avoid_;
};
