#pragma once

#include <optional>

#include "core/draw/render_state.h"

namespace quadshot {

/// This is a camera at one moment.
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
    /// This is the width of a perspective view over its height.
    std::optional<float> aspect;
    std::optional<float> near;
    std::optional<float> far;
    /// This points from the camera's first position to the point that it looks at.
    std::optional<Vec3> direction;
    /// An orthographic camera sits in the middle of its view, not at its bottom left.
    bool centered = false;
    /// The camera draws into this, which then takes the frame's place in all of the above. It is null for the frame.
    const Texture* target = nullptr;
    /// The viewport is a fraction of the frame.
    Rect viewport{0, 0, 1, 1};
    Clear clear;

    CameraView viewFrom(const Affine& world, Size frame, NodeId node) const;
};

/// Gives a perspective view in which the plane z = 0 maps one to one onto the frame's pixels.
CameraView defaultCameraView(Size frame);

}  // namespace quadshot
