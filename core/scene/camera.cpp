#include "core/scene/camera.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include "core/base/portable_math.h"

namespace quadshot {
namespace {

float defaultEyeDistance(Size frame) {
    constexpr float twiceTan30 = 1.154700538379252F;
    return frame.vector().y / twiceTan30;
}

/// This rounds term for term as the engine does, since edges that fall on pixel centres depend on the last bit.
Mat4 perspective(float fov, float aspect, float near, float far) {
    // For the 60 degrees of Camera::initDefault, the engine's tanf() gives the float above the nearest.
    constexpr float defaultFov = 60;
    constexpr float enginesTan30 = 0x1.279a76p-1F;
    const float focal = 1 / (fov == defaultFov ? enginesTan30 : math::tan(toRadians(fov) * 0.5F));
    const float depthScale = 1 / (far - near);
    Mat4 matrix(0);
    matrix[0].x = 1 / aspect * focal;
    matrix[1].y = focal;
    matrix[2].z = -(far + near) * depthScale;
    matrix[2].w = -1;
    matrix[3].z = -2 * far * near * depthScale;
    return matrix;
}

}  // namespace

CameraView Camera::viewFrom(const Affine& world, Size frame, NodeId node) const {
    if (target != nullptr) frame = target->size;
    const Vec2 pixels = frame.vector();
    const float nearPlane = near.value_or(10);
    const float farPlane = far.value_or(defaultEyeDistance(frame) + pixels.y / 2);
    const Vec2 extent = viewSize.value_or(pixels);
    const Vec2 corner = centered ? -extent / 2.F : Vec2(0);
    const Mat4 projection =
        orthographic ? glm::ortho(corner.x, corner.x + extent.x, corner.y, corner.y + extent.y, nearPlane, farPlane)
                     : perspective(fov, aspect.value_or(pixels.x / pixels.y), nearPlane, farPlane);

    Mat4 worldToCamera = glm::inverse(Mat4(world));
    if (direction) worldToCamera = glm::lookAt(Vec3(0), *direction, Vec3(0, 1, 0)) * worldToCamera;

    // The small addition keeps an exact fraction from rounding down a pixel.
    const Vec2 origin = viewport.origin() * pixels + 0.01F;
    const Vec2 size = viewport.size() * pixels + 0.01F;
    const int x = truncateToInt(origin.x);
    const int y = truncateToInt(origin.y);
    return {{projection * worldToCamera,
             {x, y, x + truncateToInt(size.x), y + truncateToInt(size.y)},
             target,
             flags,
             node,
             worldToCamera,
             projection},
            worldToCamera,
            clear};
}

CameraView defaultCameraView(Size frame) {
    Camera lens;
    lens.flags = 1;
    Affine eye(1);
    eye[3] = Vec3(frame.vector() / 2.F, defaultEyeDistance(frame));
    CameraView camera = lens.viewFrom(eye, frame, noNode);
    camera.culls = true;
    return camera;
}

}  // namespace quadshot
