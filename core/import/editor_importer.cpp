#include "core/import/editor_importer.h"

#include "core/ui/arrange.h"
#include "core/ui/setters.h"

namespace quadshot {
namespace {

/// A dialog is often saved in the state that its script opens it from.
void unhide(ui::Document& document, NodeId id) {
    ui::Node& root = document[id];
    root.active = true;
    if (root.opacity() == 0) ui::setOpacity(document, id, 255);
    if (root.scale.x == 0 || root.scale.y == 0) root.scale = Vec3(1);
}

}  // namespace

const EditorImporter* editorOf(const FileSystem& files, const Path& file) {
    for (const Importer* importer : importers()) {
        const auto* editor = dynamic_cast<const EditorImporter*>(importer);
        if (editor != nullptr && editor->takes(files, file)) return editor;
    }
    return nullptr;
}

void EditorImporter::updateLayout(ui::Document& document, ui::Lowering& lowering) const {
    const std::vector<NodeId> nodes = document.activeNodes();
    const std::vector<NodeId> innermostFirst(nodes.rbegin(), nodes.rend());
    const std::vector<NodeId> following = ui::withWidgetsThatFollow(document, nodes);
    ui::repeatUntilAtRest(document, nodes, [&](int /*frame*/) {
        ui::applyAll<ui::Widget>(document, following);
        lowering.sizeLabels(nodes);
        ui::applyAll<ui::Layout>(document, innermostFirst);
        ui::applyAll<ui::Layout>(document, nodes);
    });
}

OpenedDocument EditorImporter::open(const ImportRequest& request) const {
    OpenedDocument opened{read(request), this};
    ui::Document& document = opened.document;
    if (document.isPrefab && request.settings().framing.value_or(Framing::Auto) == Framing::Auto) {
        document.design = usualDesign(request).value_or(document.design);
        for (const NodeId root : document[ui::Document::top].children) unhide(document, root);
    }
    return opened;
}

}  // namespace quadshot
