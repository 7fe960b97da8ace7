#pragma once

#include <memory>

#include "core/scene/timeline.h"
#include "core/ui/document.h"

namespace quadshot::ui {

/// This is a timeline that keeps an editor's document, and plays its clips on a copy.
class DocumentTimeline : public Timeline {
public:
    virtual std::shared_ptr<const Document> documentAt(int frame) const = 0;
};

}  // namespace quadshot::ui
