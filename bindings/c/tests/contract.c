/* Checks the rules at the top of the header, from C. */

#include <giljabi.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(bool holds, const char *text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\nThe last error is: %s\n", line, text, giljabi_last_error());
        exit(EXIT_FAILURE);
    }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == GILJABI_OK)
#define FAILS(call, name) EXPECT((call) == GILJABI_ERROR_##name)
#define AT(x, y) ((GiljabiPlace){x, y, 0})

static GiljabiMap *yard(void) {
    GiljabiMap *map = NULL;
    OK(giljabi_map_parse("....\r\n.##.\r\n....\r\n", NULL, &map));
    return map;
}

static double cost_of(const GiljabiPath *path) {
    GiljabiPathInfo info;
    OK(giljabi_path_info(path, &info));
    return info.cost;
}

static void a_failed_constructor_gives_null_and_a_message(GiljabiMap *map) {
    GiljabiMap *made = map;
    FAILS(giljabi_map_parse("..\n.?", NULL, &made), UNKNOWN_LETTER);
    EXPECT(made == NULL && strstr(giljabi_last_error(), "?") != NULL);
    giljabi_map_free(made);
    FAILS(giljabi_map_parse("..\xff", NULL, &made), UNKNOWN_LETTER);
    FAILS(giljabi_map_new(4, 4, 0, NULL, &made), EMPTY_MAP);
    FAILS(giljabi_map_new(16384, 16384, 200, NULL, &made), MAP_TOO_LARGE);
    FAILS(giljabi_map_from_tiles((uint8_t[]){1, 1, 1}, 3, 2, 1, NULL, &made), TILE_COUNT);
    FAILS(giljabi_map_load((uint8_t[]){1}, SIZE_MAX, &made), BAD_ARGUMENT);
    FAILS(giljabi_map_new(4, 4, 1, &(GiljabiMapOptions){.layout = 10}, &made), BAD_ARGUMENT);
    EXPECT(strcmp(giljabi_last_error(), "the layout is 10, but it must be from 0 to 9") == 0);
    EXPECT(strcmp(giljabi_status_name(77777), "unknown") == 0);
    EXPECT(strcmp(giljabi_version(), GILJABI_VERSION) == 0);
}

static void a_short_buffer_is_filled_and_no_more(GiljabiMap *map) {
    GiljabiPath *path = giljabi_path_new();
    GiljabiPlace cells[6] = {{0}};
    size_t count = 9;
    OK(giljabi_path_cells(path, cells, 6, &count));
    EXPECT(count == 0 && isinf(cost_of(path)));

    OK(giljabi_map_path(map, AT(0, 0), AT(3, 2), path));
    OK(giljabi_path_cells(path, NULL, 0, &count));
    EXPECT(count == 6);
    FAILS(giljabi_path_cells(path, cells, 0, &count), BUFFER_TOO_SMALL);
    FAILS(giljabi_path_cells(path, cells, 5, &count), BUFFER_TOO_SMALL);
    EXPECT(count == 6 && cells[4].x > 0 && cells[5].x == 0);
    FAILS(giljabi_path_cells(path, NULL, 6, &count), NULL_POINTER);
    OK(giljabi_path_cells(path, cells, 6, &count));
    EXPECT(cells[5].x == 3 && cells[5].y == 2);
    giljabi_path_free(path);
}

static void a_query_of_zeros_has_the_defaults(GiljabiMap *map) {
    GiljabiPath *path = giljabi_path_new();
    GiljabiQuery query = {.goal.place = {3, 2, 0}};
    GiljabiOutcome outcome;
    OK(giljabi_map_find(map, &query, path, &outcome));
    EXPECT(outcome == GILJABI_OUTCOME_FOUND && cost_of(path) == 5);

    query.max_cost = NAN;
    FAILS(giljabi_map_find(map, &query, path, &outcome), COST_OUT_OF_RANGE);
    EXPECT(cost_of(path) == 5);
    query.max_cost = 0;
    query.has_max_cost = true;
    OK(giljabi_map_find(map, &query, path, &outcome));
    EXPECT(outcome == GILJABI_OUTCOME_TOO_FAR && isinf(cost_of(path)));

    query.goal = (GiljabiGoal){.kind = GILJABI_GOAL_KIND_ANY_OF, .parts = &query.goal, .part_count = 1};
    FAILS(giljabi_map_find(map, &query, path, &outcome), BAD_ARGUMENT);
    giljabi_path_free(path);
}

static void null_and_stale_ids_are_errors(GiljabiMap *map) {
    GiljabiCrowd *crowd = NULL;
    GiljabiAgent agent = giljabi_agent_default();
    GiljabiPosition corner = {0.5F, 0.5F, 0};
    GiljabiUnitId first = 0;
    GiljabiUnitId second = 0;
    size_t count = 0;
    OK(giljabi_crowd_new(map, 0.1F, &crowd));
    FAILS(giljabi_crowd_add(crowd, map, &agent, corner, NULL), NULL_POINTER);
    OK(giljabi_crowd_units(crowd, NULL, 0, &count));
    EXPECT(count == 0);

    OK(giljabi_crowd_add(crowd, map, &agent, corner, &first));
    FAILS(giljabi_crowd_stop(crowd, 0), DEAD_UNIT);
    OK(giljabi_crowd_remove(crowd, first));
    OK(giljabi_crowd_add(crowd, map, &agent, corner, &second));
    EXPECT(first != second && (uint32_t)first == (uint32_t)second);
    FAILS(giljabi_crowd_stop(crowd, first), DEAD_UNIT);
    OK(giljabi_crowd_stop(crowd, second));
    giljabi_crowd_free(crowd);
}

static void the_map_of_a_fog_is_read_only_and_outlives_it(GiljabiMap *map) {
    GiljabiFog *fog = NULL;
    GiljabiMap *known = NULL;
    uint8_t terrain = 0;
    OK(giljabi_fog_new(map, NULL, &fog));
    OK(giljabi_fog_map(fog, &known));
    FAILS(giljabi_map_set(known, AT(0, 0), 0), READ_ONLY);
    FAILS(giljabi_fog_look(fog, known, AT(0, 0), (GiljabiCone){.radius = 1}, NULL), BUSY);
    OK(giljabi_map_terrain(known, AT(1, 1), &terrain));
    EXPECT(terrain != 0);
    OK(giljabi_fog_look(fog, map, AT(0, 0), (GiljabiCone){.radius = 1}, NULL));
    giljabi_fog_free(fog);
    OK(giljabi_map_terrain(known, AT(1, 1), &terrain));
    EXPECT(terrain == 0);
    giljabi_map_free(known);
}

static void *search_often(void *map) {
    EXPECT(giljabi_last_error()[0] == '\0');
    GiljabiPath *path = giljabi_path_new();
    for (int round = 0; round < 200; round++) {
        OK(giljabi_map_path(map, AT(0, 0), AT(3, 2), path));
    }
    giljabi_path_free(path);
    return NULL;
}

static void threads_share_a_map_but_not_their_messages(GiljabiMap *map) {
    pthread_t threads[3];
    FAILS(giljabi_map_set(map, AT(9, 9), 0), OUTSIDE);
    for (int index = 0; index < 3; index++) {
        EXPECT(pthread_create(&threads[index], NULL, search_often, map) == 0);
    }
    for (int index = 0; index < 3; index++) {
        EXPECT(pthread_join(threads[index], NULL) == 0);
    }
}

int main(void) {
    GiljabiMap *map = yard();
    a_failed_constructor_gives_null_and_a_message(map);
    a_short_buffer_is_filled_and_no_more(map);
    a_query_of_zeros_has_the_defaults(map);
    null_and_stale_ids_are_errors(map);
    the_map_of_a_fog_is_read_only_and_outlives_it(map);
    threads_share_a_map_but_not_their_messages(map);
    giljabi_map_free(map);
    puts("The contract holds.");
    return EXIT_SUCCESS;
}
