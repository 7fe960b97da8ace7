#pragma once

#include <functional>

#include "core/import/creator/asset_resolver.h"
#include "core/ui/components.h"

namespace quadshot::creator {

/// A saved component, with what its references lead to.
struct ComponentSource {
    const SavedObject& saved;
    AssetResolver& assets;
    /// The node that is referred to, or the one that holds the component that is. Else noNode.
    const std::function<NodeId(const Json& reference)>& findNode;

    NodeId node(std::string_view name, std::string_view member = {}) const {
        return findNode(saved.take(name, member.empty() ? name : member));
    }
    ui::AssetRef<ui::FrameAsset> frame(std::string_view name, std::string_view member) const {
        return assets.frame(saved.take(name, member), saved);
    }
};

// The bits of a Camera's clear flags.
inline constexpr int clearsColor = 1;
inline constexpr int clearsDepth = 2;
inline constexpr int clearsStencil = 4;

// These read the fields that Creator 2 and 3 have in common. The component comes with its version's defaults.

void readShared(const ComponentSource& in, ui::Sprite& sprite);
void readShared(const ComponentSource& in, ui::Label& label);
void readShared(const ComponentSource& in, ui::Widget& widget);
void readShared(const ComponentSource& in, ui::Layout& layout);
void readShared(const ComponentSource& in, ui::Button& button);
void readShared(const ComponentSource& in, ui::Slider& slider);
void readShared(const ComponentSource& in, ui::ScrollView& scrollView);
void readShared(const ComponentSource& in, ui::Scrollbar& scrollbar);
void readShared(const ComponentSource& in, ui::PageView& pageView);
void readShared(const ComponentSource& in, ui::PageIndicator& indicator);
void readShared(const ComponentSource& in, ui::ProgressBar& progressBar);
void readShared(const ComponentSource& in, ui::Toggle& toggle);
void readShared(const ComponentSource& in, ui::ToggleContainer& container);
void readShared(const ComponentSource& in, ui::EditBox& editBox);
void readShared(const ComponentSource& in, ui::RichText& richText);

}  // namespace quadshot::creator
