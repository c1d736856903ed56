// The commands of the shared cases that make, edit, bake and save the map.

#pragma once

#include "case_line.hpp"

inline GiljabiClass to_class(const Line &line) {
    GiljabiClass unit_class = giljabi_class_default();
    unit_class.size = line.number<uint8_t>("size", 0, 1);
    unit_class.moves = line.choice<GiljabiMoves>("moves", "8 4 8-cut 8-squeeze");
    unit_class.diagonals_cost_one = line.has("diagonals-cost-one");
    const auto costs = line.numbers<uint16_t>("costs");
    for (std::size_t at = 0; at < costs.size(); at += 2) {
        unit_class.costs[costs[at]] = costs[at + 1];
    }
    return unit_class;
}

inline giljabi::Owned<GiljabiMap> to_map(const Line &line) {
    if (line.command == "tiles") {
        const auto ids = line.numbers<uint8_t>("ids");
        const auto size = line.numbers<uint32_t>("size");
        return giljabi::get(giljabi_map_from_tiles, ids.data(), ids.size(), size[0], size[1], nullptr);
    }
    const GiljabiClass unit_class = to_class(line);
    const GiljabiMapOptions options{
        line.choice<GiljabiLayout>("layout", "square isometric staggered-odd-r - - - hex-odd-r"),
        line.choice<GiljabiWrap>("wrap", "none x y both"), line.number<int32_t>("origin"),
        line.number<int32_t>("origin", 1), &unit_class};
    std::string text = line.text("rows");
    std::replace(text.begin(), text.end(), '/', '\n');
    return giljabi::get(giljabi_map_parse, text.c_str(), &options);
}

/// Returns false if the command is of another kind.
inline bool run_map_command(giljabi::Owned<GiljabiMap> &map, const Line &line, Answer &answer) {
    using giljabi::check;
    using giljabi::get;
    const std::string &command = line.command;
    const auto only = line.numbers<uint8_t>("only");
    const auto terrain = line.number<uint8_t>("terrain");
    if (command == "map" || command == "tiles") {
        map = to_map(line);
        const GiljabiMapInfo info = get(giljabi_map_info, map);
        answer << info.width << info.height << info.floors;
    } else if (command == "set") {
        const auto places = line.places("at");
        check(giljabi_map_set_many(map, places.data(), std::vector(places.size(), terrain).data(), places.size()));
    } else if (command == "fill") {
        check(giljabi_map_fill(map, line.rect("rect"), terrain));
    } else if (command == "stamp") {
        const GiljabiPlace at = line.place("at");
        const auto size = line.numbers<uint32_t>("size");
        const auto ids = line.numbers<uint8_t>("ids");
        check(giljabi_map_stamp(map, {at.x, at.y, size[0], size[1], at.floor}, ids.data(), ids.size()));
    } else if (command == "terrain") {
        uint8_t id = 0;
        answer << (giljabi_map_terrain(map, line.place("at"), &id) == GILJABI_ERROR_OUTSIDE ? HUGE_VAL : id);
    } else if (command == "class") {
        const GiljabiClass unit_class = to_class(line);
        answer << get(giljabi_map_add_class, map, &unit_class);
    } else if (command == "link") {
        const GiljabiLink link{line.place("from"), line.place("to"), line.number("cost"), line.has("both-ways")};
        check(giljabi_map_add_links(map, &link, 1, only.data(), only.size()));
    } else if (command == "edge") {
        const GiljabiEdge edge{
            line.place("from"), line.place("to"),   line.number("extra"), line.number<uint16_t>("fixed"),
            line.has("closed"), line.has("opaque"), line.has("both-ways")};
        check(giljabi_map_add_edges(map, &edge, 1, only.data(), only.size()));
    } else if (command == "unlink" || command == "unedge") {
        const auto remove = command == "unlink" ? giljabi_map_remove_link : giljabi_map_remove_edge;
        answer << get(remove, map, line.place("from"), line.place("to"));
    } else if (command == "reachable") {
        answer << get(giljabi_map_reachable, map, line.class_id(), line.place("from"), line.place("to"));
    } else if (command == "bake") {
        const GiljabiBakeOptions options{0, line.class_id(), line.has("any-angle")};
        check(giljabi_map_bake(map, &options));
    } else if (command == "refresh") {
        check(giljabi_map_refresh(map, GILJABI_UNLIMITED, nullptr));
    } else if (command == "freshness") {
        answer.name(get(giljabi_map_freshness, map, line.class_id()), "none whole harder easier");
    } else if (command == "reload" || command == "load") {
        const auto bytes = command == "load" ? line.numbers<uint8_t>("bytes") : giljabi::list(giljabi_map_save, map);
        map = get(giljabi_map_load, bytes.data(), bytes.size());
        if (command == "reload") {
            answer.count(bytes.size());
        }
    } else {
        return false;
    }
    return true;
}
