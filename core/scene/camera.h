#pragma once

#include <optional>

#include "core/draw/render_state.h"

namespace quadshot {

/// A camera at one moment.
struct CameraView {
    View view;
    Mat4 worldToCamera{1};
    Clear clear{};
    /// Cocos2d-x culls 2D nodes only under its default camera.
    bool culls = false;
    /// It culls 3D nodes under every camera, but none is at work while it visits the notification node.
    bool cullsMeshes = true;

    bool operator==(const CameraView&) const = default;
};

struct Camera {
    std::uint32_t flags = 2;
    float depth = -1;
    bool orthographic = false;
    float fov = 60;
    /// These default to the default camera's.
    std::optional<Vec2> viewSize;
    /// Of a perspective view: its width over its height.
    std::optional<float> aspect;
    std::optional<float> near;
    std::optional<float> far;
    /// From the camera's first position to the point that it looks at.
    std::optional<Vec3> direction;
    /// An orthographic camera sits in the middle of its view, not at its bottom left.
    bool centered = false;
    /// What it draws into, which then takes the frame's place in all of the above. Null for the frame.
    const Texture* target = nullptr;
    /// A fraction of the frame.
    Rect viewport{0, 0, 1, 1};
    Clear clear;

    CameraView viewFrom(const Affine& world, Size frame, NodeId node) const;
};

/// A perspective view in which the plane z = 0 maps one to one onto the frame's pixels.
CameraView defaultCameraView(Size frame);

}  // namespace quadshot
