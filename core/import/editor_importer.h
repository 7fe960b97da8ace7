#pragma once

#include "core/import/importer.h"
#include "core/ui/lowering.h"

namespace quadshot {

/// An importer whose files go through a ui::Document.
class EditorImporter : public Importer {
public:
    ImportedScene import(const ImportRequest& request) const final;

    /// The file as it was saved.
    virtual ui::Document read(const ImportRequest& request) const = 0;
    /// Runs the engine's first frames, in which one node's new size moves others, until nothing changes.
    virtual void solveLayout(ui::Document& document, ui::Lowering& lowering, const ui::Screen& screen) const = 0;
};

}  // namespace quadshot
