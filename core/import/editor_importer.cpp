#include "core/import/editor_importer.h"

namespace quadshot {

const EditorImporter* editorOf(const FileSystem& files, const Path& file) {
    for (const Importer* importer : importers()) {
        const auto* editor = dynamic_cast<const EditorImporter*>(importer);
        if (editor != nullptr && editor->takes(files, file)) return editor;
    }
    return nullptr;
}

}  // namespace quadshot
