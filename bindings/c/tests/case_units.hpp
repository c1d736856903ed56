// The commands of the shared cases for a crowd and for traffic.

#pragma once

#include "case_searches.hpp"

/// Takes the steps of a line, and counts the units that arrive and those that give up.
template <typename Step> void count_events(const Line &line, Answer &answer, Step step) {
    std::map<GiljabiEventKind, int> counts;
    for (int left = line.number<int>("count"); left > 0; left--) {
        for (const GiljabiEvent &event : step(line.number<uint64_t>("work"))) {
            counts[event.kind]++;
        }
    }
    answer << counts[GILJABI_EVENT_KIND_ARRIVED] << counts[GILJABI_EVENT_KIND_STRANDED];
}

class CrowdCommands {
public:
    /// Returns false if the command is of another kind.
    bool run(GiljabiMap *map, const GiljabiSight *sight, const Line &line, Answer &answer) {
        using giljabi::check;
        using giljabi::get;
        if (line.command == "crowd") {
            crowd_ = get(giljabi_crowd_new, map, line.number<float>("time-step"));
            if (line.has("substeps")) {
                check(giljabi_crowd_set_substeps(crowd_, line.number<uint8_t>("substeps")));
            }
            units_.clear();
        } else if (line.command == "crowd-add") {
            GiljabiAgent agent = giljabi_agent_default();
            agent.class_id = line.class_id();
            agent.side = line.number<uint8_t>("side");
            agent.speed = line.number("speed", 0, agent.speed);
            agent.radius = line.number("radius", 0, agent.radius);
            agent.mass = line.number("mass", 0, agent.mass);
            for (const GiljabiPosition &position : line.places<GiljabiPosition>("at")) {
                units_.push_back(get(giljabi_crowd_add, crowd_, map, &agent, position));
            }
        } else if (line.command == "crowd-order") {
            give_order(sight, line);
        } else if (line.command == "crowd-unit") {
            const GiljabiPosition at = get(giljabi_crowd_unit, crowd_, unit(line, "unit")).position;
            answer << at.x << at.y << at.floor;
        } else if (line.command == "crowd-step") {
            count_events(line, answer, [&](uint64_t work) {
                check(giljabi_crowd_step(crowd_, map, work));
                return giljabi::list(giljabi_crowd_events, crowd_);
            });
            answer.checksum(get(giljabi_crowd_checksum, crowd_));
        } else if (line.command == "crowd-remove") {
            check(giljabi_crowd_remove(crowd_, unit(line, "unit")));
        } else if (line.command == "crowd-reload") {
            const auto bytes = giljabi::list(giljabi_crowd_save, crowd_);
            crowd_ = get(giljabi_crowd_load, map, bytes.data(), bytes.size());
            answer.checksum(get(giljabi_crowd_checksum, crowd_));
        } else {
            return false;
        }
        return true;
    }

private:
    GiljabiUnitId unit(const Line &line, const char *key) const { return units_.at(line.number<std::size_t>(key)); }

    void give_order(const GiljabiSight *sight, const Line &line) {
        const auto goals = line.places("to");
        GiljabiOrder order{};
        order.kind = GILJABI_ORDER_KIND_REACH;
        order.goal = to_goal(line, goals, sight);
        order.leader = unit(line, "follow");
        order.distance = line.number<float>("distance");
        order.velocity = line.point("velocity");
        std::vector<GiljabiPosition> points;
        const Words kinds = split("point near - follow through patrol velocity hunt stand hold");
        for (uint32_t kind = 0; kind < kinds.size(); kind++) {
            if (line.has(kinds[kind])) {
                order.kind = static_cast<GiljabiOrderKind>(kind);
                if (line.numbers(kinds[kind]).size() >= 3) {
                    points = line.places<GiljabiPosition>(kinds[kind]);
                    order.position = points[0];
                }
            }
        }
        order.points = points.data();
        order.point_count = points.size();

        std::vector<GiljabiUnitId> group;
        for (const std::size_t number : line.numbers<std::size_t>("units")) {
            group.push_back(units_.at(number));
        }
        if (line.has("ranks")) {
            giljabi::check(giljabi_crowd_order_group(crowd_, group.data(), group.size(), &order,
                                                     GILJABI_FORMATION_RANKS, line.number<uint16_t>("ranks")));
            return;
        }
        for (const GiljabiUnitId member : group) {
            giljabi::check(giljabi_crowd_order(crowd_, member, &order));
        }
    }

    giljabi::Owned<GiljabiCrowd> crowd_;
    std::vector<GiljabiUnitId> units_;
};

class TrafficCommands {
public:
    /// Returns false if the command is of another kind.
    bool run(const GiljabiMap *map, const GiljabiSight *sight, const Line &line, Answer &answer) {
        using giljabi::check;
        using giljabi::get;
        const auto unit = [&] { return units_.at(line.number<std::size_t>("unit")); };
        if (line.command == "traffic") {
            traffic_ = line.has("time-step") ? get(giljabi_traffic_new, map, line.number<float>("time-step"))
                                             : get(giljabi_traffic_new_turn_based, map);
            check(giljabi_traffic_set_friends_swap(traffic_, line.has("friends-swap")));
            units_.clear();
        } else if (line.command == "traffic-add") {
            const GiljabiTrafficAgent agent{line.number("speed", 0, giljabi_traffic_agent_default().speed),
                                            line.class_id(), line.number<uint8_t>("side")};
            for (const GiljabiPlace &place : line.places("at")) {
                units_.push_back(get(giljabi_traffic_add, traffic_, map, &agent, place));
            }
        } else if (line.command == "traffic-order") {
            const auto goals = line.places("to");
            const GiljabiGoal goal = to_goal(line, goals, sight);
            check(giljabi_traffic_order(traffic_, unit(), &goal));
        } else if (line.command == "traffic-unit") {
            answer << get(giljabi_traffic_unit, traffic_, unit()).place;
        } else if (line.command == "traffic-step") {
            count_events(line, answer, [&](uint64_t work) {
                check(giljabi_traffic_step(traffic_, map, work));
                return giljabi::list(giljabi_traffic_events, traffic_);
            });
            answer.checksum(get(giljabi_traffic_checksum, traffic_));
        } else if (line.command == "traffic-remove") {
            check(giljabi_traffic_remove(traffic_, unit()));
        } else if (line.command == "traffic-reload") {
            const auto bytes = giljabi::list(giljabi_traffic_save, traffic_);
            traffic_ = get(giljabi_traffic_load, map, bytes.data(), bytes.size());
            answer.checksum(get(giljabi_traffic_checksum, traffic_));
        } else {
            return false;
        }
        return true;
    }

private:
    giljabi::Owned<GiljabiTraffic> traffic_;
    std::vector<GiljabiUnitId> units_;
};
