#include "core/import/studio/csd_writer.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/import/studio/csd_record.h"

namespace quadshot::studio {
namespace {

/// This is a .csd with the bytes that each element takes, which pugixml does not keep.
class SourceText {
public:
    explicit SourceText(Source source) : source_(std::move(source)), xml_(parseSource(source_)) {
        xml_->root().find_node([&](pugi::xml_node node) {
            const TextPosition at = xml_->location(node).position;
            if (node.type() == pugi::node_element) elements_[{at.line, at.column}] = node;
            return false;
        });
    }

    pugi::xml_node elementAt(TextPosition position) const {
        const auto found = elements_.find({position.line, position.column});
        if (found == elements_.end()) throw InputError({source_.file, position}, "no node is saved here");
        return found->second;
    }

    static std::size_t startOf(pugi::xml_node element) { return static_cast<std::size_t>(element.offset_debug() - 1); }

    /// The splice covers the whole element, with its text.
    Splice spliceOf(pugi::xml_node element) const {
        const std::size_t start = startOf(element);
        std::size_t end = start;
        for (int depth = 0; end == start || depth > 0;) {
            const std::size_t tag = bytes().find('<', end);
            end = endOfTag(tag);
            if (bytes()[tag + 1] == '/') {
                --depth;
            } else if (bytes()[tag + 1] != '!' && bytes()[tag + 1] != '?' && bytes()[end - 2] != '/') {
                ++depth;
            }
        }
        return {start, end - start, std::string(bytes().substr(start, end - start))};
    }

    /// Gives the line end and the indent before an element, if it starts a line.
    std::string_view marginOf(pugi::xml_node element) const {
        const std::string_view before = bytes().substr(0, startOf(element));
        const std::string_view space = before.substr(before.find_last_not_of(" \t\r\n") + 1);
        const std::size_t lineEnd = space.rfind('\n');
        if (lineEnd == std::string_view::npos) return {};
        return space.substr(lineEnd > 0 && space[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd);
    }

private:
    std::string_view bytes() const { return source_.bytes; }

    /// Gives the offset just past the tag or the comment that starts at `start`.
    std::size_t endOfTag(std::size_t start) const {
        const std::string_view rest = bytes().substr(std::min(start, bytes().size()));
        const std::string_view closer = rest.starts_with("<!--") ? "-->" : rest.starts_with("<![") ? "]]>" : ">";
        char quote = 0;
        for (std::size_t at = 1; at < rest.size(); ++at) {
            if (quote == 0 && rest.substr(at).starts_with(closer)) return start + at + closer.size();
            if (closer == ">" && (rest[at] == quote || (quote == 0 && (rest[at] == '"' || rest[at] == '\''))))
                quote = quote == 0 ? rest[at] : '\0';
        }
        throw InputError({source_.file}, "only a file in UTF-8 can be changed");
    }

    Source source_;
    std::unique_ptr<XmlFile> xml_;
    std::map<std::pair<int, int>, pugi::xml_node> elements_;
};

class SourceWriter final : public ProjectWriter {
public:
    explicit SourceWriter(AssetStore& store) : store_(store) {}

    std::optional<FileSplices> write(std::span<const ui::Edit> edits) override {
        FileSplices splices;
        try {
            for (const ui::Edit& edit : edits) {
                if (const auto* order = std::get_if<ui::OrderSiblings>(&edit)) {
                    orderSiblings(*order, splices);
                } else if (const auto* set = std::get_if<ui::SetProperty>(&edit);
                           set != nullptr && set->property->type == ui::Property::Type::Blend) {
                    setBlend(set->owner, ui::Packing<Blend>::unpack(set->value), splices);
                } else {
                    return std::nullopt;
                }
            }
        } catch (const InputError&) {
            return std::nullopt;
        }
        return splices;
    }

private:
    std::pair<Path, const SourceText&> open(const ui::FilePosition& at) {
        const Path file = store_.files().realPath(at.location().file);
        if (!opened_.contains(file)) opened_.try_emplace(file, store_.files().read(file));
        return {file, opened_.at(file)};
    }

    void orderSiblings(const ui::OrderSiblings& edit, FileSplices& splices) {
        const auto [file, text] = open(edit.nodes.at(0));
        const pugi::xml_node parent = text.elementAt(edit.nodes[0].position).parent();
        std::vector<Splice> wanted;
        for (const ui::FilePosition& node : edit.nodes) {
            if (open(node).first != file || text.elementAt(node.position).parent() != parent)
                throw InputError(node.location(), "the siblings are not saved together");
            wanted.push_back(text.spliceOf(text.elementAt(node.position)));
        }
        std::vector<Splice> places = wanted;
        std::ranges::sort(places, {}, &Splice::offset);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (places[i] != wanted[i]) splices[file].push_back({places[i].offset, places[i].length, wanted[i].text});
        }
    }

    void setBlend(const ui::Origin& renderer, Blend blend, FileSplices& splices) {
        const auto [file, text] = open(renderer.object);
        const pugi::xml_node node = text.elementAt(renderer.object.position);
        if (std::string_view(node.attribute("ctype").value()) != "SpriteObjectData" || node.last_child().empty())
            throw InputError(renderer.object.location(), "only a Sprite has blend factors");
        const std::string element = fmt::format(R"(<BlendFunc Src="{}" Dst="{}" />)", static_cast<int>(blend.source),
                                                static_cast<int>(blend.destination));
        if (const pugi::xml_node old = node.child("BlendFunc"); !old.empty()) {
            splices[file].push_back({SourceText::startOf(old), text.spliceOf(old).length, element});
        } else {
            const Splice last = text.spliceOf(node.last_child());
            splices[file].push_back(
                {last.offset + last.length, 0, std::string(text.marginOf(node.last_child())) + element});
        }
    }

    AssetStore& store_;
    std::map<Path, SourceText> opened_;
};

}  // namespace

std::unique_ptr<ProjectWriter> makeSourceWriter(AssetStore& store) {
    return std::make_unique<SourceWriter>(store);
}

}  // namespace quadshot::studio
