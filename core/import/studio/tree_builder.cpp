#include "core/import/studio/tree_builder.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/draw/engines/cocos2dx3.h"
#include "core/import/studio/timeline.h"

namespace quadshot::studio {
namespace {

/// A node that is no widget leaves an anchor in the middle unset.
bool takesAnchor(const SavedNode& saved) {
    return saved.isWidget() || saved.kind == Class::Sprite || saved.base.anchor != Vec2(0.5F);
}

/// NodeReader::setPropsWithFlatBuffers sets only what is not the default, which shows on the root of a nested file.
void setBase(ui::Node& node, const SavedNode& saved) {
    const NodeOptions& base = saved.base;
    if (!base.name.empty()) node.name = base.name;
    node.position = Vec3(base.position, 0);
    node.size = base.size;
    node.scale = Vec3(glm::mix(base.scale, Vec2(node.scale), glm::equal(base.scale, Vec2(1))), 1);
    setRotationSkew(node, glm::mix(base.rotationSkew, rotationSkewOf(node), glm::equal(base.rotationSkew, Vec2(0))));
    if (takesAnchor(saved)) node.anchor = base.anchor;
    if (base.zOrder != 0) node.zOrder = base.zOrder;
    node.active = node.active && base.visible;
    // The colour of a Text is that of its letters alone.
    const Color tint = saved.kind == Class::Text ? white : base.color;
    node.color = {tint.r, tint.g, tint.b, base.alpha != 255 ? base.alpha : node.color.a};
    if (saved.kind == Class::Sprite && base.color.a != 255) node.color.a = base.color.a;
}

bool hasText(Class kind) {
    return kind >= Class::Button && kind <= Class::TextAtlas;
}

bool hasPicture(const SavedNode& saved) {
    return saved.kind == Class::Sprite || saved.kind == Class::Button || (saved.isWidget() && !hasText(saved.kind));
}

/// A list drops what it cannot place.
bool isKeptBy(const SavedNode& parent, const SavedNode& child) {
    return parent.kind == Class::PageView ? child.isPanel() : parent.kind != Class::ListView || child.isWidget();
}

/// A ProjectNode becomes the root of the file that it names, and so has the class of that root.
std::shared_ptr<const SavedNode> placedAs(const SavedNode& root, const std::shared_ptr<const SavedNode>& projectNode) {
    if (root.kind == Class::Node || root.kind == Class::ProjectNode) return projectNode;
    auto placed = std::make_shared<SavedNode>(root);
    placed->file = projectNode->file;
    placed->base.actionTag = projectNode->base.actionTag;
    placed->base.size = projectNode->base.size;
    placed->base.layout = projectNode->base.layout;
    return placed;
}

class TreeBuilder {
public:
    TreeBuilder(const ImportRequest& request, const Path& root)
        : request_(request),
          document_(request.file.string(), cocos2dxProfile),
          resources_(root, request.store, request.diagnostics) {
        resources_.usesStandIns = request.settings().standIns.value_or(false);
    }

    ui::Document build() && {
        document_[ui::Document::top].origin.object.file = open(request_.file).name;
        addFile(request_.file, ui::Document::top, 1);
        return std::move(document_);
    }

private:
    struct OpenFile {
        std::shared_ptr<const std::string> name;
        std::shared_ptr<const SavedFile> saved;
        std::shared_ptr<const SavedTimeline> timeline;
        /// These are the clips of that timeline, for a state to choose from. They have only their names.
        std::vector<ui::AssetRef<ui::ClipAsset>> clips{};
    };

    const OpenFile& open(const Path& file) {
        const Path real = request_.store.files().realPath(file);
        if (const auto known = opened_.find(real); known != opened_.end()) return known->second;
        const auto saved = request_.store.read(file, readSavedFile, request_.diagnostics);
        for (const std::string& sheet : saved->sheets) resources_.addSheet(sheet);
        auto timeline = std::make_shared<SavedTimeline>(saved->timeline);
        for (TimelineTrack& track : timeline->tracks) {
            for (std::size_t i = 0; i < track.pictures.size(); ++i)
                track.values.keys[i].value.asset = resources_.picture(track.pictures[i]).as<void>();
        }
        OpenFile& opened = opened_[real] = {std::make_shared<std::string>(file.string()), saved, std::move(timeline)};
        for (const auto& [name, clip] : saved->timeline.clips) {
            opened.clips.push_back({.asset = std::make_shared<ui::ClipAsset>(ui::ClipAsset{.name = name}),
                                    .name = std::make_shared<ui::AssetName>(ui::AssetName{name, name})});
        }
        return opened;
    }

    NodeId addFile(const Path& file, NodeId parent, int depth) {
        const OpenFile& opened = open(file);
        if (const auto again = std::ranges::find(chain_, &opened); again != chain_.end()) {
            std::string cycle;
            for (auto each = again; each != chain_.end(); ++each) cycle += *(*each)->name + " -> ";
            throw InputError({*chain_.back()->name}, "these files hold each other: " + shortened(cycle + *opened.name));
        }
        limits::nestedFiles.check(chain_.size(), {request_.file.string()});
        chain_.push_back(&opened);
        const NodeId root = addSubtree(opened.saved->root, parent, depth, opened.timeline);
        chain_.pop_back();
        ui::Node& node = document_[root];
        if (instanceOf(node).timeline == opened.timeline && !opened.clips.empty()) {
            charge(opened.clips.size() * sizeof opened.clips[0], node);
            add<ui::Animation>(node).clips = opened.clips;
        }
        return root;
    }

    NodeId addSubtree(const std::shared_ptr<const SavedNode>& saved, NodeId parent, int depth,
                      const std::shared_ptr<const SavedTimeline>& timeline = {}) {
        if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, {*chain_.back()->name, saved->savedAt});
        if (chain_.size() == 1) usedAt_ = saved->savedAt;
        const NodeId id =
            saved->kind == Class::ProjectNode ? addNested(saved, parent, depth) : addNode(saved, parent, timeline);
        for (const auto& child : saved->children) {
            // The class of a nested file is known only once it is built.
            ui::Node& built = document_[addSubtree(child, id, depth + 1)];
            if (isKeptBy(savedOf(document_[id]), savedOf(built))) continue;
            built.parent = noNode;
            document_[id].children.pop_back();
        }
        return id;
    }

    /// It becomes the root of the file that it names.
    NodeId addNested(const std::shared_ptr<const SavedNode>& saved, NodeId parent, int depth) {
        auto [file, problem] = resources_.find(saved->file, "file");
        try {
            if (file) open(*file);
        } catch (const LimitError&) {
            throw;
        } catch (const InputError& error) {
            problem = {Warning::Skipped, ui::describeUnreadable("file", *file, error)};
        }
        if (!file || problem) {
            const NodeId id = addNode(saved, parent, {});
            if (problem) document_[id].problems.push_back(*problem);
            return id;
        }

        const NodeId id = addFile(*file, parent, depth);
        ui::Node& node = document_[id];
        setBase(node, *saved);
        node.origin.object = {chain_.back()->name, saved->savedAt};
        auto instance = std::make_shared<Instance>();
        const Instance& root = instanceOf(node);
        instance->saved = placedAs(*root.saved, saved);
        instance->pictures = root.pictures;
        instance->file = root.file;
        instance->timeline = root.timeline;
        // Early files have no speed.
        instance->speed = saved->speed > 0 ? saved->speed : root.speed;
        ui::NodeClass& nodeClass = *node.find<ui::NodeClass>();
        nodeClass.name = saved->className;
        nodeClass.options = std::move(instance);
        player_.jump(document_, id, 0);
        return id;
    }

    NodeId addNode(const std::shared_ptr<const SavedNode>& saved, NodeId parent,
                   const std::shared_ptr<const SavedTimeline>& timeline) {
        const NodeId id = document_.addNode(parent);
        ui::Node& node = document_[id];
        node.origin.object = {chain_.back()->name, saved->savedAt};
        node.usedAt = usedAt_;
        node.anchor = Vec2(0);
        setBase(node, *saved);
        charge(node.name.size() + saved->text.text.size() + saved->text.fontName.size(), node);

        auto instance = std::make_shared<Instance>();
        instance->saved = saved;
        instance->timeline = timeline;
        if (timeline) instance->speed = timeline->speed;
        for (std::size_t i = picture::disabled; i < picture::count; ++i)
            instance->pictures.at(i) = resources_.picture(saved->pictures.at(i));
        if (saved->kind == Class::Particle || saved->kind == Class::GameMap) {
            auto [file, problem] =
                resources_.find(saved->file, saved->kind == Class::Particle ? "particle file" : "map");
            instance->file = std::move(file);
            if (problem) node.problems.push_back(*problem);
        }
        auto& nodeClass = add<ui::NodeClass>(node);
        nodeClass.name = saved->className;
        nodeClass.draws = !saved->pictures[picture::main].path.empty() || saved->kind == Class::GameMap ||
                          saved->panel.fill != PanelOptions::Fill::None;
        nodeClass.options = std::move(instance);
        addControls(id, *saved);
        if (hasPicture(*saved)) addPicture(node, *saved);
        if (hasText(saved->kind)) addLabel(node, *saved);
        if (saved->panel.clips) add<ui::Mask>(node);
        return id;
    }

    /// Nested files can make many copies of one long text or list.
    void charge(std::size_t bytes, const ui::Node& node) {
        copiedBytes_ += static_cast<double>(bytes);
        if (!limits::fileBytes.allows(copiedBytes_))
            limits::fileBytes.refuse(copiedBytes_, node.origin.object.location());
    }

    template <typename T>
    static T& add(ui::Node& node) {
        T& added = std::get<T>(node.components.emplace_back(T()));
        added.origin = node.origin;
        return added;
    }

    void addControls(NodeId id, const SavedNode& saved) {
        ui::Node& node = document_[id];
        const float progress = static_cast<float>(saved.percent) / 100;
        if (saved.kind == Class::Unknown) {
            auto& undrawn = add<ui::Undrawn>(node);
            undrawn.type = saved.className;
            undrawn.reason = shortened(saved.className) + " is not drawn";
        }
        if (saved.kind == Class::Button || saved.kind == Class::CheckBox || saved.kind == Class::Slider)
            add<ui::Button>(node).interactable = saved.enabled;
        if (saved.kind == Class::CheckBox) add<ui::Toggle>(node).checked = saved.checked;
        if (saved.kind == Class::LoadingBar) add<ui::ProgressBar>(node).progress = progress;
        if (saved.kind == Class::Slider) add<ui::Slider>(node).progress = progress;
        if (saved.scrolls()) add<ui::ScrollView>(node).content = id;
        if (saved.kind == Class::PageView) add<ui::PageView>(node);
        if (saved.isList()) {
            auto& layout = add<ui::Layout>(node);
            layout.type = saved.panel.axis == 0 ? ui::Layout::Type::Horizontal : ui::Layout::Type::Vertical;
            layout.spacing[saved.panel.axis] = saved.panel.gap;
        }
    }

    void addPicture(ui::Node& node, const SavedNode& saved) {
        const bool triesFrame =
            saved.kind == Class::ImageView || saved.kind == Class::LoadingBar || saved.kind == Class::Button;
        auto& sprite = add<ui::Sprite>(node);
        const Resource& resource = saved.pictures[picture::main];
        sprite.frame = triesFrame ? resources_.pictureOrFrame(resource) : resources_.picture(resource);
        sprite.blend = saved.blend.value_or(premultipliedAlpha);
        sprite.sizeMode = saved.isWidget() ? ui::Sprite::SizeMode::Custom : ui::Sprite::SizeMode::Raw;
        if (!saved.isWidget() && sprite.frame.asset) fitToFrame(node, sprite.frame.asset->layout);
    }

    void addLabel(ui::Node& node, const SavedNode& saved) {
        const TextOptions& text = saved.text;
        auto& label = add<ui::Label>(node);
        label.text = text.text;
        label.font = resources_.font(saved);
        label.fontFamily = text.fontName;
        label.fontSize = static_cast<float>(text.fontSize);
        label.align = text.align;
        label.verticalAlign = text.verticalAlign;
        label.outline = text.outline;
        label.shadow = text.shadow;
        if (text.hasCustomSize) label.overflow = CreatorLabelProps::Overflow::Clamp;
    }

    const ImportRequest& request_;
    ui::Document document_;
    Resources resources_;
    TimelinePlayer player_;
    std::map<Path, OpenFile> opened_;
    /// These are the files that the present node is inside of, from the outermost.
    std::vector<const OpenFile*> chain_;
    TextPosition usedAt_;
    double copiedBytes_ = 0;
};

Path resourceRootFor(const ImportRequest& request) {
    const std::optional<Path> given = request.settings().resourceRoot;
    if (!given) {
        const auto saved = request.store.read(request.file, readSavedFile, request.diagnostics);
        return guessResourceRoot(request.file, *saved, request.store);
    }
    if (!request.store.files().isFolder(given->empty() ? "." : *given))
        throw InputError({request.file.string()},
                         "the resource root " + inQuotes(given->string()) + " is not a folder");
    return *given;
}

}  // namespace

ui::Document buildDocument(const ImportRequest& request) {
    request.store.requireInsideRoot(request.file, {});
    return TreeBuilder(request, resourceRootFor(request)).build();
}

}  // namespace quadshot::studio
