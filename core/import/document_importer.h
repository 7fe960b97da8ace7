#pragma once

#include "core/import/importer.h"
#include "core/ui/document.h"

namespace quadshot {

class EditorImporter;

/// This is a document before its first frame.
struct OpenedDocument {
    ui::Document document;
    /// This is the importer of the editor that saved it.
    const EditorImporter* editor;
    /// This is the editor's own file, which a state opens.
    Path file{};
    /// This is what the file itself says.
    Settings settings{};
    /// Each is called once the document is laid out, and may warn.
    std::vector<std::function<void(const ui::Document&, Diagnostics&)>> checks{};
};

/// This is the document that was opened last. A scene's cases follow each other, so its files are read once for them
/// all.
struct DocumentCache {
    std::tuple<Path, std::optional<bool>, std::optional<Framing>, decltype(Config::scripts)> key;
    std::optional<OpenedDocument> opened;
    Diagnostics warnings;
    FileNotes notes{};
};

/// This is an importer whose files go through a ui::Document.
class DocumentImporter : public Importer {
public:
    ImportedScene import(const ImportRequest& request) const final;

    virtual OpenedDocument open(const ImportRequest& request) const = 0;

private:
    OpenedDocument openOrRecall(const ImportRequest& request) const;
};

}  // namespace quadshot
