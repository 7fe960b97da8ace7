// nlohmann/json's SAX events carry no positions, so a first pass over the tokens takes them.

#include <algorithm>
#include <numeric>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/json_token.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// Returns the offset of every key and value, blanks out trailing commas, and applies the limits before anything is
/// built.
std::vector<std::uint32_t> scanTokens(Source& source) {
    std::string& text = source.bytes;
    std::vector<std::uint32_t> offsets;
    std::int64_t depth = 0;
    std::int64_t keys = 0;
    char* previous = nullptr;
    char beforePrevious = 0;
    const auto locationAt = [&](std::size_t offset) { return SourceLocation{source.file, positionAt(text, offset)}; };
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        if (c == ' ' || c == '\n' || c == '\r' || c == '\t') {
            ++at;
            continue;
        }
        if (c == ']' || c == '}') {
            --depth;
            if (previous != nullptr && *previous == ',' && beforePrevious != '[' && beforePrevious != '{')
                *previous = ' ';
        } else if (c == ':') {
            ++keys;
        } else if (c != ',' && c != '/') {
            offsets.push_back(static_cast<std::uint32_t>(at));
            depth += c == '[' || c == '{';
            const std::int64_t values = std::ssize(offsets) - keys;
            if (depth > limits::jsonDepth.max) limits::jsonDepth.check(depth, locationAt(at));
            if (values > limits::jsonValues.max) limits::jsonValues.check(values, locationAt(at));
        }
        if (c != '/') {
            beforePrevious = previous != nullptr ? *previous : '[';
            previous = &text[at];
        }
        at = endOfJsonToken(text, at);
    }
    return offsets;
}

/// Receives nlohmann's SAX events, whose names it dictates.
// NOLINTBEGIN(readability-identifier-naming)
class TreeBuilder {
public:
    TreeBuilder(const Source& source, std::vector<std::uint32_t> offsets, Diagnostics& diagnostics)
        : source_(source), offsets_(std::move(offsets)), diagnostics_(diagnostics) {}

    bool null() { return add({}, nextPosition()); }
    bool boolean(bool value) { return add(value, nextPosition()); }
    bool number_integer(std::int64_t value) { return add(value, nextPosition()); }
    bool number_unsigned(std::uint64_t value) { return add(value, nextPosition()); }
    bool number_float(double value, const std::string& /*spelling*/) { return add(value, nextPosition()); }
    bool string(std::string& value) { return add(std::string(value), nextPosition()); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }

    bool start_array(std::size_t /*size*/) { return open(false); }
    bool start_object(std::size_t /*size*/) { return open(true); }
    bool end_array() { return close(); }
    bool end_object() { return close(); }
    bool key(std::string& name) {
        open_.back().members.push_back({name, {}, nextPosition()});
        return true;
    }

    bool parse_error(std::size_t offset, const std::string& token, const nlohmann::json::exception& error) const {
        for (const std::string_view marker : {"<<<<<<<", "=======", ">>>>>>>"}) {
            const std::size_t line = source_.bytes.rfind('\n', std::max<std::size_t>(offset, 1) - 1) + 1;
            if (std::string_view(source_.bytes).substr(line).starts_with(marker))
                throw InputError({source_.file, positionAt(source_.bytes, line)},
                                 "not valid JSON: the file has the conflict markers of a merge; resolve the conflict");
        }
        // Drops the library's "[json.exception...] parse error at line 1, column 2: " prefix.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        std::string message = "not valid JSON: " + shortened(cause);
        if (cause.find("UTF-8") != std::string_view::npos) message += "; save the file as UTF-8";
        if (cause.find("after backslash") != std::string_view::npos) message += R"(; write a path with / or \\)";
        if (token.ends_with('\'') || token.ends_with('\xE2')) message += "; strings take straight double quotes";
        throw InputError({source_.file, positionAt(source_.bytes, std::max<std::size_t>(offset, 1) - 1)}, message);
    }

    Json take() { return std::move(root_); }

private:
    struct Container {
        bool isObject = false;
        TextPosition position;
        Json::Array items{};
        Json::Object members{};
    };

    TextPosition nextPosition() {
        const std::size_t offset = nextToken_ < offsets_.size() ? offsets_[nextToken_++] : cursor_;
        position_ = positionAfter(std::string_view(source_.bytes).substr(cursor_, offset - cursor_), position_);
        cursor_ = offset;
        return position_;
    }

    bool add(Json value, TextPosition position) {
        value.position = position;
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (open_.back().isObject) {
            open_.back().members.back().value = std::move(value);
        } else {
            open_.back().items.push_back(std::move(value));
        }
        return true;
    }

    bool open(bool isObject) {
        open_.push_back({isObject, nextPosition()});
        return true;
    }

    bool close() {
        Container closed = std::move(open_.back());
        open_.pop_back();
        dropDuplicateKeys(closed.members);
        return add(closed.isObject ? Json(std::move(closed.members)) : Json(std::move(closed.items)), closed.position);
    }

    void dropDuplicateKeys(Json::Object& members) {
        byKey_.resize(members.size());
        std::iota(byKey_.begin(), byKey_.end(), 0);
        // Keys that differ mostly differ in length, which is quicker to compare.
        std::ranges::sort(byKey_, {}, [&](std::size_t i) {
            return std::tuple(members[i].key.size(), std::string_view(members[i].key), i);
        });
        for (std::size_t i = 1; i < byKey_.size(); ++i) {
            Json::Member& earlier = members[byKey_[i - 1]];
            const Json::Member& later = members[byKey_[i]];
            if (earlier.key != later.key) continue;
            diagnostics_.warn(Warning::DuplicateKey, {source_.file, later.keyPosition},
                              fmt::format("duplicate key {}; the last value is used", inQuotes(later.key)));
            earlier.keyPosition = {};
        }
        std::erase_if(members, [](const Json::Member& member) { return member.keyPosition.line == 0; });
    }

    const Source& source_;
    std::vector<std::uint32_t> offsets_;
    Diagnostics& diagnostics_;
    std::size_t nextToken_ = 0;
    std::size_t cursor_ = 0;
    TextPosition position_{1, 1};
    std::vector<Container> open_;
    std::vector<std::size_t> byKey_;
    Json root_;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

Json parseJson(Source source, Diagnostics& diagnostics) {
    source.bytes.erase(0, source.bytes.size() - withoutByteOrderMark(source.bytes).size());
    // The library would take a NUL for the end of the text and drop the rest.
    if (const std::size_t nul = source.bytes.find('\0'); nul != std::string::npos) {
        throw InputError({source.file, positionAt(source.bytes, nul)},
                         "not valid JSON: a NUL byte, as in a binary or UTF-16 file; save the file as UTF-8");
    }
    TreeBuilder builder(source, scanTokens(source), diagnostics);
    nlohmann::json::sax_parse(source.bytes, &builder, nlohmann::json::input_format_t::json, true, true);
    return builder.take();
}

}  // namespace quadshot
