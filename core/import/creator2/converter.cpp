#include "core/import/creator2/converter.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/draw/engines/creator2.h"
#include "core/import/creator2/arrange.h"
#include "core/import/creator2/renderers.h"
#include "core/import/creator2/screen.h"

namespace quadshot::creator {
namespace {

using Behaviour = void (*)(SavedNode&, const SavedComponent&);

void applyTo(SavedNode& node, std::string_view type, Behaviour behaviour) {
    if (const SavedComponent* component = node.running ? node.find(type) : nullptr) behaviour(node, *component);
}

void realignWidget(SavedNode& node, const SavedComponent& widget) {
    constexpr int everyFrame = 2;
    const Json& once = widget["isAlignOnce"];
    if (once.isBoolean() ? !once.boolean() : widget["alignMode"].integer(1) == everyFrame) alignWidget(node, widget);
}

/// Runs the first frames, in which one node's new size moves others, until nothing changes.
void solveLayout(std::deque<SavedNode>& nodes, Renderers& renderers) {
    for (SavedNode& node : nodes) applyTo(node, "cc.Button", applyButton);
    for (SavedNode& node : nodes) {
        if (!node.running) continue;
        renderers.sizeSprite(node);
        renderers.sizeLabel(node);
    }
    for (SavedNode& node : nodes) applyTo(node, "cc.Slider", applySlider);

    constexpr int maxFrames = 12;
    std::vector<Vec4> before;
    for (int frame = 0; frame < maxFrames; ++frame) {
        for (SavedNode& node : nodes) applyTo(node, "cc.Widget", frame == 0 ? alignWidget : realignWidget);
        for (SavedNode& node : nodes) {
            if (node.running) renderers.sizeLabel(node);
        }
        // Containers grow from the inside out, and children shrink from the outside in.
        for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) applyTo(*node, "cc.Layout", runLayout);
        std::vector<Vec4> after;
        for (SavedNode& node : nodes) {
            applyTo(node, "cc.Layout", runLayout);
            after.emplace_back(Vec2(node.position), node.size);
        }
        if (std::exchange(before, after) == after) break;
    }
    for (SavedNode& node : nodes) {
        if (node.running) renderers.sizeLabel(node);
        for (const char* type : {"cc.ScrollView", "cc.PageView"}) applyTo(node, type, settleScrollView);
    }
}

void reportWhatIsNotRun(SavedTree& tree, const Path& file, Diagnostics& diagnostics) {
    std::size_t scripts = 0;
    for (const SavedNode& node : tree.nodes()) {
        for (const SavedComponent& component : node.components) {
            scripts += node.running && isScript(component.type);
            if (component.type.ends_with("Animation") && component["playOnLoad"].boolean() &&
                component["defaultClip"].isObject()) {
                tree.warn(Warning::AnimationNotPlayed, node,
                          "an animation plays on load in the engine; the node is drawn as it was saved");
            } else if (component.type == "cc.VideoPlayer" || component.type == "cc.WebView") {
                tree.warn(Warning::NotDrawn, node,
                          component.type + " lies over the engine's picture and costs no draw call; it is left out");
            }
        }
    }
    if (scripts > 0)
        diagnostics.note(Warning::ScriptsNotRun, {file.string()},
                         counted(scripts, "script") + " not run; the scene is drawn as it was saved");
}

class NodeWriter {
public:
    NodeWriter(Renderers& renderers, const Options& options) : renderers_(renderers), options_(options) {}

    /// `origin` is where the parent's anchor lies in the format's space for its children. `faded`: it is not opaque.
    Json::Array writeChildren(const SavedNode& parent, Vec2 origin, bool faded) {
        Json::Array children;
        children.reserve(parent.children.size());
        for (const SavedNode* child : parent.children)
            children.push_back(write(*child, origin, faded || child->color.a != 255));
        return children;
    }

private:
    Json write(const SavedNode& node, Vec2 origin, bool faded) {
        Written out(node.writtenAt);
        out.set("name", node.name).setUnless("visible", node.active, true);
        const Vec2 ownOrigin = node.running ? renderers_.write(node, out) : Vec2(0);
        out.setUnless("position", Vec2(node.position) + origin, Vec2(0)).setUnless("positionZ", node.position.z, 0);
        out.setUnless("rotation3D", Vec3(Vec2(node.angles), 0), Vec3(0)).setUnless("rotation", -node.angles.z, 0);
        if (node.scale != Vec3(1)) out.set("scale", node.scale.z == 1 ? toJson(Vec2(node.scale)) : toJson(node.scale));
        out.setUnless("skew", node.skew, Vec2(0)).setUnless<int>("opacity", node.color.a, 255);
        if (node.group != 0) out.set("cameraMask", 1U << static_cast<unsigned>(node.group));
        if (!options_.layeredPaths.empty() && std::ranges::count(options_.layeredPaths, node.path()) > 0)
            out.set("layeredBatching", true);
        if (!node.children.empty())
            out.setUnless("cascadeOpacity", faded, false).set("children", writeChildren(node, ownOrigin, faded));
        return std::move(out.json);
    }

    Renderers& renderers_;
    const Options& options_;
};

}  // namespace

void refuseOtherVersion(const Path& file) {
    throw InputError({file.string()},
                     "this looks like a file of Cocos Creator 3.x; quadshot reads the .fire and .prefab files of "
                     "Creator 1.x and 2.x");
}

Json convert(Document document, const Options& options, AssetStore& store, Diagnostics& diagnostics) {
    SavedTree tree(document.file, std::move(document.entries), options.scripts, store, diagnostics);
    SavedNode& top = tree.top();
    const auto found = std::ranges::find_if(
        tree.nodes(), [](const SavedNode& node) { return node.running && node.find("cc.Canvas") != nullptr; });
    const SavedNode* canvas = found != tree.nodes().end() ? &*found : tree.isPrefab() ? &top : nullptr;
    Design design = tree.project().design;
    if (const SavedComponent* saved = canvas != nullptr ? canvas->find("cc.Canvas") : nullptr) {
        design = {toVec2((*saved)["designResolution"], Design{}.size), (*saved)["fitWidth"].boolean(false),
                  (*saved)["fitHeight"].boolean(true)};
    }
    const Screen screen(design, options.size, tree.locationOf(canvas != nullptr ? *canvas : top));
    top.size = screen.area;
    top.anchor = Vec2(canvas == &top ? 0.5F : 0);
    top.position = Vec3(-top.corner(), 0);

    Renderers renderers(tree, options.folder, store);
    solveLayout(tree.nodes(), renderers);
    Json::Array children = NodeWriter(renderers, options).writeChildren(top, top.position, false);
    std::ranges::move(writeCameras(tree, canvas, screen), std::back_inserter(children));
    reportWhatIsNotRun(tree, document.file, diagnostics);

    Json scene = Json::Object{{"version", 1},
                              {"engine", creator2Profile.name},
                              {"size", Json::Array{screen.frame.width, screen.frame.height}},
                              {"dynamicAtlas", options.dynamicAtlas},
                              {"defaultCamera", false}};
    if (!renderers.textures().isNull()) scene.set("textures", renderers.textures());
    scene.set("root", std::move(Written(top.writtenAt).set("children", std::move(children)).json));
    return scene;
}

}  // namespace quadshot::creator
