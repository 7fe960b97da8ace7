#include "core/import/studio/csd_record.h"

#include <algorithm>
#include <set>

#include "core/import/studio/record.h"

namespace quadshot::studio {
namespace {

class SourceRecord final : public Record {
public:
    SourceRecord(std::shared_ptr<const XmlFile> file, pugi::xml_node element)
        : file_(std::move(file)), element_(element) {}

    bool isSource() const override { return true; }
    SourceLocation location() const override { return file_->location(element_); }

    bool flag(Field field, bool fallback) const override { return text(field, fallback ? "True" : "") == "True"; }
    std::uint8_t byte(Field field, std::uint8_t fallback) const override { return toChannel(number(field, fallback)); }
    int integer(Field field, int fallback) const override {
        // An action tag uses all 32 bits, so it is past the limit for other numbers.
        if (field.path == "ActionTag") return element_.attribute("ActionTag").as_int(fallback);
        return static_cast<int>(numberAt(field.path, fallback));
    }
    float number(Field field, float fallback) const override {
        return static_cast<float>(numberAt(field.path, fallback));
    }

    std::string text(Field field, std::string_view fallback) const override {
        const auto [owner, name] = attributeAt(field.path);
        const pugi::xml_attribute attribute = owner.attribute(name.c_str());
        return std::string(attribute.empty() ? fallback : attribute.value());
    }

    int choice(Field field, std::span<const std::string_view> names) const override {
        const auto found = std::ranges::find(names, text(field, ""));
        return found != names.end() ? static_cast<int>(found - names.begin()) : 0;
    }

    Vec2 pair(Field field, Vec2 fallback) const override {
        return {numberAt(field.path, fallback.x), numberAt(field.secondPath, fallback.y)};
    }

    std::optional<glm::ivec2> blendFactors(Field field) const override {
        constexpr Vec2 premultiplied(1, 771);
        return glm::ivec2(pair(field, premultiplied));
    }

    Color color(Field field, Color fallback) const override {
        const SourceRecord channels(file_, elementAt(field.path));
        return {channels.byte({0, "R"}, fallback.r), channels.byte({0, "G"}, fallback.g),
                channels.byte({0, "B"}, fallback.b), channels.byte({0, "A"}, fallback.a)};
    }

    Rect caps(int /*id*/) const override {
        const Vec2 origin = pair({0, "Scale9OriginX", "Scale9OriginY"}, {});
        const Vec2 size = pair({0, "Scale9Width", "Scale9Height"}, {});
        return {origin.x, origin.y, size.x, size.y};
    }

    std::unique_ptr<Record> table(Field field) const override {
        const pugi::xml_node found = elementAt(field.path);
        return found.empty() ? nullptr : std::make_unique<SourceRecord>(file_, found);
    }

    std::vector<std::unique_ptr<Record>> tables(Field field) const override {
        std::vector<std::unique_ptr<Record>> found;
        for (const pugi::xml_node child : elementAt(field.path).children()) {
            if (child.type() == pugi::node_element) found.push_back(std::make_unique<SourceRecord>(file_, child));
        }
        return found;
    }

    std::vector<Vec2> points(Field field) const override {
        std::vector<Vec2> found;
        for (const auto& point : tables(field)) found.push_back(point->pair({0, "X", "Y"}, {}));
        return found;
    }

    /// A .csd has no list of them. A node's own come before those of its children, and the timeline's come last.
    std::vector<std::string> sheets() const override {
        std::vector<std::string> found;
        std::set<std::string_view> seen;
        for (std::vector waiting{elementAt("Animation"), elementAt("ObjectData")}; !waiting.empty();) {
            const pugi::xml_node owner = waiting.back();
            waiting.pop_back();
            for (const pugi::xml_node child : owner.children()) {
                const std::string_view sheet = child.attribute("Plist").value();
                if (std::string_view(child.attribute("Type").value()) == "PlistSubImage" && seen.insert(sheet).second)
                    found.emplace_back(sheet);
            }
            for (pugi::xml_node child = owner.last_child(); !child.empty(); child = child.previous_sibling())
                waiting.push_back(child);
        }
        return found;
    }

private:
    pugi::xml_node elementAt(std::string_view name) const {
        if (name == "*") return element_.first_child();
        return name.empty() ? element_ : element_.child(std::string(name).c_str());
    }

    std::pair<pugi::xml_node, std::string> attributeAt(std::string_view path) const {
        const std::size_t slash = path.find('/');
        if (slash == std::string_view::npos) return {element_, std::string(path)};
        return {elementAt(path.substr(0, slash)), std::string(path.substr(slash + 1))};
    }

    double numberAt(std::string_view path, double fallback) const {
        const auto [owner, name] = attributeAt(path);
        // The editor writes these where it has divided by a size of 0.
        const std::string_view spelt = owner.attribute(name.c_str()).value();
        if (spelt == "NaN" || spelt.ends_with("Infinity")) return 0;
        return file_->number(owner, name.c_str(), fallback);
    }

    std::shared_ptr<const XmlFile> file_;
    pugi::xml_node element_;
};

}  // namespace

std::unique_ptr<XmlFile> parseSource(const Source& source) {
    const bool isEarly = source.bytes.find("<GameProjectFile") != std::string::npos;
    return std::make_unique<XmlFile>(source, isEarly ? "GameProjectFile" : "GameFile");
}

std::unique_ptr<Record> openSource(const Source& source) {
    const std::shared_ptr<const XmlFile> file = parseSource(source);
    const pugi::xml_node content = file->root().child("Content").child("Content");
    if (content.child("ObjectData").empty()) file->fail(file->root(), "it has no <ObjectData> in its <Content>");
    return std::make_unique<SourceRecord>(file, content);
}

}  // namespace quadshot::studio
