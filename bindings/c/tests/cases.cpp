// Runs the shared cases that it reads from standard input.

#include <iostream>

#include "case_maps.hpp"
#include "case_searches.hpp"
#include "case_units.hpp"

int main() {
    giljabi::Owned<GiljabiMap> map;
    Searches searches;
    CrowdCommands crowd;
    TrafficCommands traffic;
    int count = 0;
    int agreed = 0;
    for (std::string text; std::getline(std::cin, text);) {
        if (text.empty() || text[0] == '#') {
            continue;
        }
        const Line line(text);
        Answer answer;
        try {
            const bool is_known = run_map_command(map, line, answer) || searches.run(map, line, answer) ||
                                  crowd.run(map, searches.sight, line, answer) ||
                                  traffic.run(map, searches.sight, line, answer);
            if (answer.words.empty()) {
                answer << (is_known ? "ok" : "unknown-command");
            }
        } catch (const giljabi::Error &error) {
            answer.words = {"error", giljabi_status_name(error.status())};
        }
        count++;
        if (answer.agrees_with(line.expected)) {
            agreed++;
        } else {
            std::cout << text << "\n  but C gives: ";
            std::copy(answer.words.begin(), answer.words.end(), std::ostream_iterator<std::string>(std::cout, " "));
            std::cout << '\n';
        }
    }
    std::cout << agreed << " of " << count << " answers agree\n";
    return count > 0 && agreed == count ? EXIT_SUCCESS : EXIT_FAILURE;
}
