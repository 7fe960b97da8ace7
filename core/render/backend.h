#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "core/base/diagnostics.h"
#include "core/draw/draw_list.h"
#include "core/image/image.h"

namespace quadshot {

/// Turns draw lists into pixels, one draw for one draw. It keeps textures and programs from scene to scene.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    /// Names all that can change a pixel, such as the driver and the CPU's features. Goldens record it.
    virtual std::string renderer() const = 0;

    /// Whether what a program with a user's shader draws can change with the list's time.
    virtual bool dependsOnTime(const Program& program) = 0;

    /// For an effect's program: what the compiler says if it refuses it. It is then drawn as a plain sprite.
    virtual std::optional<Diagnostic> faultIn(const Program& /*program*/) { return std::nullopt; }

    /// Clears the frame to the list's colour.
    virtual void beginFrame(const DrawList& list) = 0;
    /// Draws from `first` up to but not including `end`, with the clears before each and those after the list's last.
    virtual void execute(const DrawList& list, std::size_t first, std::size_t end) = 0;
    /// Draws the overlay, if there is one, and returns the frame with straight alpha. More draws may follow.
    virtual Image finishFrame(const DrawList& list) = 0;

    /// Keeps the frame's colour so far, and brings it back in a later frame of the same size.
    virtual void saveColor() = 0;
    virtual void restoreColor() = 0;

    /// Since it was opened.
    virtual std::size_t drawsIssued() const = 0;

    /// Paints a list exactly as it is, with no short cut.
    Image paint(const DrawList& list) {
        beginFrame(list);
        execute(list, 0, list.draws.size());
        return finishFrame(list);
    }
};

}  // namespace quadshot
