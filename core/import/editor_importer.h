#pragma once

#include "core/import/document_importer.h"
#include "core/import/project_writer.h"

namespace quadshot {

/// Opens the files that an editor saves.
class EditorImporter : public DocumentImporter {
public:
    OpenedDocument open(const ImportRequest& request) const final;

    /// The file as it was saved.
    virtual ui::Document read(const ImportRequest& request) const = 0;
    /// The sprite frame of the image that the request names, or with a name, that frame of the atlas.
    /// It has a problem if there is none.
    virtual ui::AssetRef<ui::FrameAsset> readFrame(const ImportRequest& request, const std::string& name) const = 0;
    /// Runs the engine's first frames, in which one node's new size moves others, until nothing changes.
    virtual void solveLayout(ui::Document& document, ui::Lowering& lowering, const ui::Screen& screen) const = 0;
    /// What the engine does again after a clip has moved, resized or shown a node.
    virtual void updateLayout(ui::Document& document, ui::Lowering& lowering) const;
    /// What writes edits to the files of the project that holds `scene`. Null if this kind of file is only read.
    virtual std::unique_ptr<ProjectWriter> makeWriter(const Path& /*scene*/, AssetStore& /*store*/) const {
        return nullptr;
    }

protected:
    /// Where each scene has a design resolution of its own: the one that most scenes of the project have.
    virtual std::optional<ui::DesignResolution> usualDesign(const ImportRequest& /*request*/) const { return {}; }
};

/// The one that takes the file, or null.
const EditorImporter* editorOf(const FileSystem& files, const Path& file);

}  // namespace quadshot
