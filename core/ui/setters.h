#pragma once

#include <span>

#include "core/ui/document.h"

namespace quadshot::ui {

/// Two frames of an atlas can share their texels, and still differ in where those lie in the untrimmed picture.
bool isSameFrame(const FrameAsset* one, const FrameAsset* other);

// These functions do what happens when a script sets a property before the first frame. Those that return a bool return
// false, and change nothing, if the node has no component for the property.

bool setContentSize(Document& document, NodeId id, Vec2 size);
void setOpacity(Document& document, NodeId id, std::uint8_t opacity);
bool setColor(Document& document, NodeId id, Color color);
bool setText(Document& document, NodeId id, const std::string& text);
bool setSpriteFrame(Document& document, NodeId id, const AssetRef<FrameAsset>& frame);
bool setProgress(Document& document, NodeId id, float progress);
/// A ToggleContainer may refuse it.
bool setChecked(Document& document, NodeId id, bool checked);
bool setInteractable(Document& document, NodeId id, bool interactable);
/// The node gets a child for each layer of the map.
bool setTileMap(Document& document, NodeId id, const AssetRef<TileMapAsset>& map);

/// Gives the node a new component, unless it has one of that type. `name` is that of a type, "UITransform", or for
/// something that is not drawn, the engine's name for its class. Returns false for any other name.
bool addComponent(Document& document, NodeId id, const std::string& name, const FilePosition& at);
/// Gives the names of the types that addComponent() takes.
std::vector<std::string_view> addableComponents();

/// Notes where a value that has just been set was written, so that nothing looks for it where it was saved.
void noteOrigin(Node& node, const Property& property, const FilePosition& at);
/// Keeps a value that has just been set from being changed by layout, controls and clips.
void hold(Document& document, NodeId id, const Property& property, const PropertyValue& value);
/// Sets again the values that the node holds. Returns whether one had changed.
bool restoreHeld(Document& document, NodeId id);

/// If a part of a recording holds the values which clips had set, no clip may play over them on loading.
void stopRecordedClips(Document& document);

/// Makes the node and its ancestors active, whatever a control would do with them.
void reveal(Document& document, NodeId id);
/// Does what a ToggleContainer does when it has got these children, or has lost some.
void settleToggles(Document& document, NodeId parent, std::span<const NodeId> newcomers);

}  // namespace quadshot::ui
