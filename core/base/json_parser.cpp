#include <algorithm>
#include <bitset>
#include <numeric>
#include <tuple>
#include <utility>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include "core/base/json.h"
#include "core/base/json_scanner.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// This spares the usual small object a sort. It is never wrong when it says no.
bool mayRepeatAKey(const Json::Object& members) {
    constexpr std::size_t mostMembers = 64;
    if (members.size() > mostMembers) return true;
    std::bitset<512> seen;
    for (auto member = members.begin(); member != members.end(); ++member) {
        const std::string& key = member->key;
        const auto letter = [&](std::size_t at) { return std::size_t{static_cast<unsigned char>(key[at])}; };
        const std::size_t bit = (key.size() * 67 + letter(key.size() / 2) * 13 + letter(key.size() * 7 / 8)) % 512;
        if (seen[bit] && std::ranges::find(members.begin(), member, key, &Json::Member::key) != member) return true;
        seen[bit] = true;
    }
    return false;
}

double numberIn(std::string_view spelling) {
    // Most numbers are one digit. As a whole number, -0 has no sign.
    if (spelling.size() == 1 || spelling == "-0") return spelling.back() - '0';
    double value = 0;
    fast_float::from_chars(spelling.data(), spelling.data() + spelling.size(), value);
    return value;
}

/// Hands a vector the result of a function, which is then made in place and never moved.
template <typename Make>
struct MadeInPlace {
    Make make;

    operator decltype(make())() const { return make(); }
};

template <typename Make>
MadeInPlace(Make) -> MadeInPlace<Make>;

class TreeBuilder {
public:
    TreeBuilder(Source& source, Diagnostics& diagnostics)
        : source_(source), diagnostics_(diagnostics), scanned_(scanJson(source)) {}

    Json nextValue() {
        const JsonToken& token = scanned_.tokens[nextToken_++];
        Json value = valueOf(token);
        value.position = token.position;
        return value;
    }

private:
    Json valueOf(const JsonToken& token) {
        switch (source_.bytes[token.offset]) {
            case '{': return nextMembers(token.size);
            case '[': return nextItems(token.size);
            case '"': return textOf(token);
            case 't': return true;
            case 'f': return false;
            case 'n': return {};
            default: return numberIn({&source_.bytes[token.offset], token.size});
        }
    }

    std::string textOf(const JsonToken& token) {
        if (nextUnescaped_ < scanned_.unescaped.size() && scanned_.unescaped[nextUnescaped_].first == token.offset)
            return std::move(scanned_.unescaped[nextUnescaped_++].second);
        return {&source_.bytes[token.offset + 1], token.size - 2};
    }

    Json::Array nextItems(std::size_t count) {
        Json::Array items;
        items.reserve(count);
        for (std::size_t i = 0; i < count; ++i) items.emplace_back(MadeInPlace{[this] { return nextValue(); }});
        return items;
    }

    Json::Member nextMember() {
        const JsonToken& key = scanned_.tokens[nextToken_++];
        return {textOf(key), nextValue(), key.position};
    }

    Json::Object nextMembers(std::size_t count) {
        Json::Object members;
        members.reserve(count);
        for (std::size_t i = 0; i < count; ++i) members.emplace_back(MadeInPlace{[this] { return nextMember(); }});
        if (count > 1 && mayRepeatAKey(members)) dropDuplicateKeys(members);
        return members;
    }

    void dropDuplicateKeys(Json::Object& members) {
        std::vector<std::size_t> byKey(members.size());
        std::iota(byKey.begin(), byKey.end(), 0);
        // Keys that differ mostly differ in length, which is quicker to compare.
        std::ranges::sort(byKey, {}, [&](std::size_t i) {
            return std::tuple(members[i].key.size(), std::string_view(members[i].key), i);
        });
        for (std::size_t i = 1; i < byKey.size(); ++i) {
            Json::Member& earlier = members[byKey[i - 1]];
            const Json::Member& later = members[byKey[i]];
            if (earlier.key != later.key) continue;
            diagnostics_.warn(Warning::DuplicateKey, {source_.file, later.keyPosition},
                              fmt::format("duplicate key {}; the last value is used", inQuotes(later.key)));
            earlier.keyPosition = {};
        }
        std::erase_if(members, [](const Json::Member& member) { return member.keyPosition.line == 0; });
    }

    const Source& source_;
    Diagnostics& diagnostics_;
    ScannedJson scanned_;
    std::size_t nextToken_ = 0;
    std::size_t nextUnescaped_ = 0;
};

}  // namespace

Json parseJson(Source source, Diagnostics& diagnostics) {
    source.bytes.erase(0, source.bytes.size() - withoutByteOrderMark(source.bytes).size());
    return TreeBuilder(source, diagnostics).nextValue();
}

}  // namespace quadshot
