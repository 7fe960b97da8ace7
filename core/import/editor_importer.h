#pragma once

#include "core/import/document_importer.h"
#include "core/import/project_assets.h"
#include "core/import/project_writer.h"
#include "core/import/references.h"
#include "core/ui/text_checks.h"

namespace quadshot {

/// Opens the files that an editor saves.
class EditorImporter : public DocumentImporter {
public:
    OpenedDocument open(const ImportRequest& request) const override { return {read(request), this, request.file}; }

    /// Reads the file as it was saved.
    virtual ui::Document read(const ImportRequest& request) const = 0;
    /// Gives the sprite frame of the image that the request names, or with a name, that frame of the atlas. It has a
    /// problem if there is none.
    virtual ui::AssetRef<ui::FrameAsset> readFrame(const ImportRequest& request, const std::string& name) const = 0;
    /// Gives the assets of the project that holds the request's file, which need not exist. They borrow the request's
    /// store. Gives null for an editor whose assets have no uuids.
    virtual std::unique_ptr<ProjectAssets> assetsAround(const ImportRequest& /*request*/) const { return nullptr; }
    /// Gives the references between the files of that project. They borrow the store too.
    virtual std::unique_ptr<ReferenceGraph> referencesAround(const ImportRequest& request) const = 0;

    /// Tells whether a state can add copies of it to another document.
    virtual bool canBeAdded(const ui::Document& document) const { return document.isPrefab; }

    /// Gives the size that the document is shown at unless another is asked for.
    virtual Vec2 designSizeOf(const ui::Document& document) const = 0;

    /// Lays the document out, with nothing playing, and says where its texts are. It reports nothing.
    virtual std::vector<ui::PlacedText> placeTexts(ui::Document& document, const ImportRequest& request,
                                                   const Settings& settings) const = 0;
    /// Lays the document out, calls `whenLaidOut`, and says what it draws. It leaves the document at frame 0,
    /// and the description's timeline keeps it.
    virtual SceneDescription describe(const std::shared_ptr<ui::Document>& document, const ImportRequest& request,
                                      const Settings& settings, const std::function<void()>& whenLaidOut) const = 0;

    /// Makes a writer of edits for the files of the project that holds `scene`. It gives null if this kind of file is
    /// only read.
    virtual std::unique_ptr<ProjectWriter> makeWriter(const Path& /*scene*/, AssetStore& /*store*/) const {
        return nullptr;
    }
};

/// Gives the editor's importer that takes the file, or null.
const EditorImporter* editorOf(const FileSystem& files, const Path& file);

}  // namespace quadshot
