#pragma once

#include <optional>
#include <span>

#include "core/platform/edited_files.h"
#include "core/ui/edit.h"

namespace quadshot {

/// Turns edits into changes to the bytes of one editor's files. It writes nothing to the disk.
class ProjectWriter {
public:
    ProjectWriter() = default;
    ProjectWriter(const ProjectWriter&) = delete;
    ProjectWriter& operator=(const ProjectWriter&) = delete;
    virtual ~ProjectWriter() = default;

    /// Each call starts from the files as they are. Nothing if they cannot hold one of the edits.
    virtual std::optional<FileSplices> write(std::span<const ui::Edit> edits) = 0;
};

}  // namespace quadshot
