/* Times a short query in C. Its twins in Rust and C# do the same work. */

#include <giljabi.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

enum { QUERIES = 100000 };

static double seconds(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int main(void) {
    GiljabiMap *map = NULL;
    giljabi_map_new(64, 64, 1, NULL, &map);
    giljabi_map_fill(map, (GiljabiRect){12, 8, 1, 5, 0}, 0);
    GiljabiFinder *finder = giljabi_finder_new();
    GiljabiPath *path = giljabi_path_new();
    double fastest = INFINITY;
    double total = 0;
    for (int round = 0; round < 20; round++) {
        const double start = seconds();
        total = 0;
        for (int number = 0; number < QUERIES; number++) {
            const GiljabiQuery query = {.start = {10, 8 + number % 5, 0}, .goal.place = {15, 10, 0}};
            GiljabiOutcome outcome;
            GiljabiPathInfo info;
            GiljabiWaypoint waypoints[16];
            size_t count = 0;
            giljabi_finder_find(finder, map, &query, path, &outcome);
            giljabi_path_info(path, &info);
            giljabi_path_waypoints(path, waypoints, 16, &count);
            total += info.cost + (double)count;
        }
        fastest = fmin(fastest, seconds() - start);
    }
    printf("C: %.2f microseconds, sum %.0f\n", fastest * 1e6 / QUERIES, total);
    giljabi_path_free(path);
    giljabi_finder_free(finder);
    giljabi_map_free(map);
}
