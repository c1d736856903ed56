// One line of the shared cases: its arguments, and the words of its answer.

#pragma once

#include <algorithm>
#include <cmath>
#include <giljabi.hpp>
#include <iomanip>
#include <iterator>
#include <map>
#include <sstream>
#include <string>
#include <vector>

using Words = std::vector<std::string>;

inline Words split(const std::string &text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

class Line {
public:
    explicit Line(const std::string &text) {
        const Words words = split(text);
        const auto arrow = std::find(words.begin(), words.end(), "=>");
        command = words.at(0);
        expected.assign(arrow + 1, words.end());
        for (auto word = words.begin() + 1; word != arrow; ++word) {
            values_[word->substr(0, word->find('='))] = word->substr(word->find('=') + 1);
        }
    }

    bool has(const std::string &key) const { return values_.count(key) > 0; }

    std::string text(const std::string &key) const { return has(key) ? values_.at(key) : ""; }

    template <typename Number = double> std::vector<Number> numbers(const std::string &key) const {
        std::string list = text(key);
        std::replace_if(
            list.begin(), list.end(), [](char letter) { return letter == ',' || letter == ';'; }, ' ');
        std::vector<Number> numbers;
        for (const std::string &word : split(list)) {
            numbers.push_back(static_cast<Number>(std::stod(word)));
        }
        return numbers;
    }

    template <typename Number = double>
    Number number(const std::string &key, std::size_t index = 0, Number fallback = 0) const {
        return has(key) ? numbers<Number>(key).at(index) : fallback;
    }

    /// The value of an enum, whose names are given in order. The first is the default.
    template <typename Enum> Enum choice(const std::string &key, const std::string &names) const {
        const Words words = split(names);
        return static_cast<Enum>(has(key) ? std::find(words.begin(), words.end(), text(key)) - words.begin() : 0);
    }

    /// Places or positions.
    template <typename Item = GiljabiPlace> std::vector<Item> places(const std::string &key, size_t stride = 3) const {
        const auto all = numbers<decltype(Item::x)>(key);
        std::vector<Item> items;
        for (std::size_t at = 0; at < all.size(); at += stride) {
            items.push_back({all[at], all[at + 1], static_cast<uint16_t>(all[at + 2])});
        }
        return items;
    }

    GiljabiPlace place(const std::string &key) const { return places(key).at(0); }

    GiljabiPoint point(const std::string &key) const { return {number<float>(key), number<float>(key, 1)}; }

    GiljabiRect rect(const std::string &key) const {
        return {number<int32_t>(key), number<int32_t>(key, 1), number<uint32_t>(key, 2), number<uint32_t>(key, 3),
                number<uint16_t>(key, 4)};
    }

    uint8_t class_id() const { return number<uint8_t>("class"); }

    std::string command;
    Words expected;

private:
    std::map<std::string, std::string> values_;
};

class Answer {
public:
    Answer &operator<<(const std::string &word) {
        words.push_back(word);
        return *this;
    }

    Answer &operator<<(double number) {
        std::ostringstream word;
        word << std::setprecision(17) << number;
        return *this << (std::isinf(number) ? "none" : word.str());
    }

    Answer &operator<<(GiljabiPlace place) { return *this << place.x << place.y << place.floor; }

    Answer &count(std::size_t count) { return *this << std::to_string(count); }

    Answer &name(uint32_t value, const std::string &names) { return *this << split(names).at(value); }

    Answer &checksum(uint64_t hash) {
        std::ostringstream word;
        word << 'h' << std::hex << std::setw(16) << std::setfill('0') << hash;
        return *this << word.str();
    }

    bool agrees_with(const Words &expected) const {
        const auto same = [](const std::string &one, const std::string &other) {
            double first = 0;
            double second = 0;
            return one == other ||
                   (std::istringstream(one) >> first && std::istringstream(other) >> second && first == second);
        };
        return std::equal(words.begin(), words.end(), expected.begin(), expected.end(), same);
    }

    Words words;
};
