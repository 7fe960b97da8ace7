#include "core/record/step.h"

#include <algorithm>
#include <map>

namespace quadshot::record {
namespace {

/// Such a step can be run for a row that has nothing to set, so it is no part of the row's shape.
bool onlySetsValues(const Step& step) {
    return step.head.has("node") && !step.head.has("components") && !step.head.has("order") &&
           std::ranges::none_of(step.values, [](const Json::Member& each) {
               return each.key == "name" || each.key == "TiledMap.tmxAsset";
           });
}

/// Inside "each", these two would be replaced by the row's number.
bool hasPlaceholder(const Step& step) {
    const auto isOne = [](const Json::Member& each) {
        return each.value.text().find("{i}") != std::string::npos || each.value.text().find("{n}") != std::string::npos;
    };
    return std::ranges::any_of(step.values, isOne) || std::ranges::any_of(step.below, hasPlaceholder);
}

void appendShape(const Step& step, std::string& shape) {
    // The lists of an inner step are for its own copies, so it has to be the same in every row.
    shape += toLine(step.count > 1 ? step.toJson() : step.head);
    if (step.count > 1) return;
    shape += '(';
    for (const Step& inner : step.below) {
        if (!onlySetsValues(inner)) appendShape(inner, shape);
    }
    shape += ')';
}

/// A list starts again when it ends, so one round of a pattern is enough.
Json shortestForm(Json::Array items) {
    std::vector<std::string> texts;
    texts.reserve(items.size());
    for (const Json& item : items) texts.push_back(toLine(item));
    constexpr std::size_t longestPattern = 64;
    for (std::size_t length = 1; length < items.size() && length <= longestPattern; ++length) {
        if (!std::equal(texts.begin() + static_cast<std::ptrdiff_t>(length), texts.end(), texts.begin())) continue;
        items.resize(length);
        break;
    }
    return items.size() == 1 ? items[0] : Json(std::move(items));
}

/// A row that does not have the step is null, and leaves the values as they are.
Step merge(std::span<const Step* const> rows) {
    const Step& first = **std::ranges::find_if(rows, [](const Step* row) { return row != nullptr; });
    if (first.count > 1) return first;
    Step merged{first.head};
    std::map<std::string, Json::Array> lists;
    std::map<std::string, std::size_t> places;
    std::vector<std::vector<const Step*>> valueSteps;
    std::vector<std::vector<const Step*>> others;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (rows[row] == nullptr) continue;
        for (const Json::Member& value : rows[row]->values) {
            const auto [list, isNew] = lists.try_emplace(value.key, rows.size());
            if (isNew) merged.values.push_back({value.key, {}});
            list->second[row] = value.value;
        }
        std::size_t next = 0;
        for (const Step& inner : rows[row]->below) {
            auto& all = onlySetsValues(inner) ? valueSteps : others;
            const std::size_t place =
                &all == &others ? next++ : places.try_emplace(toLine(inner.head), all.size()).first->second;
            if (place == all.size()) all.emplace_back(rows.size());
            all[place][row] = &inner;
        }
    }
    for (Json::Member& value : merged.values) value.value = shortestForm(std::move(lists[value.key]));
    // Values are set once the components are there, and before the children change.
    const auto preparesValues = [](const std::vector<const Step*>& each) {
        const Step& step = *each[0];
        return step.head.has("node") && (step.head.has("components") ||
                                         std::ranges::count(step.values, "TiledMap.tmxAsset", &Json::Member::key) > 0);
    };
    const auto rest = std::ranges::find_if_not(others, preparesValues);
    others.insert(rest, valueSteps.begin(), valueSteps.end());
    for (const std::vector<const Step*>& each : others) merged.below.push_back(merge(each));
    return merged;
}

}  // namespace

std::string Step::shape() const {
    std::string shape;
    if (!hasPlaceholder(*this)) appendShape(*this, shape);
    return shape;
}

Step Step::join(std::span<const Step> rows) {
    std::vector<const Step*> all;
    for (const Step& row : rows) all.push_back(&row);
    Step joined = merge(all);
    joined.count = rows.size();
    // Only inside "each" does a list give an item to each copy.
    Step own{Json().set("node", ".")};
    const auto varies = [&](const Json::Member& value) {
        const auto inFirst = std::ranges::find(rows[0].values, value.key, &Json::Member::key);
        return inFirst == rows[0].values.end() || toLine(inFirst->value) != toLine(value.value);
    };
    std::ranges::copy_if(joined.values, std::back_inserter(own.values), varies);
    std::erase_if(joined.values, varies);
    if (!own.values.empty()) joined.below.insert(joined.below.begin(), std::move(own));
    return joined;
}

Json Step::toJson() const {
    Json json = head;
    if (count > 1) json.set("count", count);
    for (const Json::Member& value : values)
        json.set(head.has("make") && value.key == "name" && value.value.isText() ? "make" : value.key, value.value);
    if (!below.empty())
        json.set(count > 1 ? "each" : "steps", Json::arrayOf(below, [](const Step& step) { return step.toJson(); }));
    return json;
}

}  // namespace quadshot::record
