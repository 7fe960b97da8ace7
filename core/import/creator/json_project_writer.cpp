#include "core/import/creator/json_project_writer.h"

#include <algorithm>
#include <set>
#include <utility>

namespace quadshot::creator {

Json referenceTo(std::size_t index) {
    return Json::Object{{"__id__", index}};
}

std::optional<FileSplices> JsonProjectWriter::write(std::span<const ui::Edit> edits) {
    bool isWhole = true;
    try {
        std::vector<const ui::Edit*> others;
        for (const ui::Edit& edit : edits) {
            const bool isWritten = writeCommon(edit);
            if (!isWritten) others.push_back(&edit);
        }
        writeOwn(others);
    } catch (const InputError&) {
        isWhole = false;
    }
    FileSplices splices = std::exchange(newFiles_, {});
    for (auto& [path, file] : opened_) {
        if (std::vector<Splice> own = file.takeSplices(); !own.empty()) splices[path] = std::move(own);
    }
    return isWhole ? std::optional(std::move(splices)) : std::nullopt;
}

bool JsonProjectWriter::writeCommon(const ui::Edit& edit) {
    const auto* set = std::get_if<ui::SetProperty>(&edit);
    if (set != nullptr && set->member() == "cacheMode") {
        setField(set->owner, set->member(), cacheModeKey(), set->value.numbers.x);
    } else if (set != nullptr && set->member() == "spacing") {
        setField(set->owner, set->member(), "_spacingX", set->value.numbers.x);
    } else if (set != nullptr && set->member() == "lineHeight") {
        setField(set->owner, set->member(), "_lineHeight", set->value.numbers.x);
    } else if (set != nullptr && set->property->type == ui::Property::Type::Blend) {
        setBlend(set->owner, ui::Packing<Blend>::unpack(set->value));
    } else if (const auto* packable = std::get_if<ui::MakePackable>(&edit)) {
        open(packable->setting.location().file).replace(packable->setting.position, true);
    } else if (const auto* order = std::get_if<ui::OrderSiblings>(&edit)) {
        orderSiblings(*order);
    } else {
        return false;
    }
    return true;
}

JsonEditor& JsonProjectWriter::open(const Path& file) {
    if (const auto known = openedAs_.find(file); known != openedAs_.end()) return *known->second;
    store_.requireInsideRoot(file, {});
    const Path real = store_.files().realPath(file);
    if (!opened_.contains(real)) opened_.try_emplace(real, store_.files().read(file));
    return *(openedAs_[file] = &opened_.at(real));
}

JsonProjectWriter::Entry JsonProjectWriter::entryAt(const ui::FilePosition& at) {
    JsonEditor& file = open(at.location().file);
    const Json::Array& entries = file.root().items();
    const auto found =
        std::ranges::lower_bound(entries, std::pair(at.position.line, at.position.column), {},
                                 [](const Json& each) { return std::pair(each.position.line, each.position.column); });
    if (found == entries.end() || found->position != at.position || !found->isObject())
        throw InputError(at.location(), "no node or component is saved here");
    return {file, *found, static_cast<std::size_t>(found - entries.begin())};
}

JsonProjectWriter::Entry JsonProjectWriter::holderOf(const Entry& entry, const std::string& key) {
    const Json::Array& entries = entry.file.root().items();
    const auto [known, isNew] = holders_.try_emplace({&entry.file, key});
    for (std::size_t index = 0; isNew && index < entries.size(); ++index) {
        for (const Json& reference : entries[index][key].items())
            known->second.try_emplace(reference["__id__"].integer(-1), index);
    }
    const auto holder = known->second.find(static_cast<int>(entry.index));
    if (holder == known->second.end()) throw InputError("no node of the file holds the entry");
    return {entry.file, entries[holder->second], holder->second};
}

void JsonProjectWriter::setField(const ui::Origin& origin, std::string_view member, const std::string& key,
                                 const Json& value) {
    if (origin.has(member)) return open(origin.of(member).location().file).replace(origin.of(member).position, value);
    const Entry entry = entryAt(origin.object);
    entry.file.set(entry.json, key, value);
}

void JsonProjectWriter::setBlend(const ui::Origin& renderer, Blend blend) {
    const auto setFactor = [&](std::string_view member, const char* key, BlendFactor Blend::*factor) {
        if (renderer.has(member) || blend.*factor != straightAlpha.*factor)
            setField(renderer, member, key, numberOf(blend.*factor));
    };
    setFactor("blend.source", "_srcBlendFactor", &Blend::source);
    setFactor("blend.destination", "_dstBlendFactor", &Blend::destination);
}

/// The entries stay where they are in the file, so that no other reference changes.
void JsonProjectWriter::orderSiblings(const ui::OrderSiblings& edit) {
    const Entry parent = holderOf(entryAt(edit.nodes.at(0)), "_children");
    std::vector<std::size_t> order;
    for (const ui::FilePosition& node : edit.nodes) {
        const Entry child = entryAt(node);
        if (&holderOf(child, "_children").json != &parent.json) throw InputError("the nodes are not saved as siblings");
        order.push_back(child.index);
    }
    std::set<std::size_t> toPlace(order.begin(), order.end());
    if (toPlace.size() != order.size()) throw InputError("some of the nodes are copies of one");
    auto next = order.begin();
    for (const Json& reference : parent.json["_children"].items()) {
        const Json& index = reference["__id__"];
        if (!toPlace.contains(static_cast<std::size_t>(index.integer(-1)))) continue;
        toPlace.erase(static_cast<std::size_t>(index.integer()));
        parent.file.replace(index.position, *next);
        ++next;
    }
}

void JsonProjectWriter::addFile(const Path& file, const Json& contents) {
    store_.requireInsideRoot(file, {});
    if (store_.files().exists(file) || store_.files().isLink(file))
        throw InputError({file.string()}, "it exists already");
    newFiles_[store_.files().realPath(file)] = {{.text = toText(contents)}};
}

}  // namespace quadshot::creator
