// Other ways to draw a scene's finished frame 0, for scripts/bench: quadshot_baselines floor|sdl|write SCENE
// It prints the milliseconds from nothing to the first picture, and those of each later one.

#include <map>

#include <SDL.h>
#include <fmt/format.h>

#include "core/analysis/footprint.h"
#include "core/base/stopwatch.h"
#include "core/import/loader.h"
#include "gl/backends.h"

namespace quadshot {
namespace {

/// The same quads through SDL2's GL renderer. It has no stencil, so a clip is its bounding box.
class SdlPainter {
public:
    explicit SdlPainter(const DrawList& list) : image_(list.size) {
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
        SDL_Init(SDL_INIT_VIDEO);
        renderer_ = SDL_CreateRenderer(SDL_CreateWindow("", 0, 0, list.size.width, list.size.height, SDL_WINDOW_OPENGL),
                                       -1, SDL_RENDERER_ACCELERATED);
        if (renderer_ == nullptr) throw EnvironmentError(SDL_GetError());
        forEachFootprint(list, [&](const Draw& draw, const Footprint& footprint) {
            add(list, draw, footprint.box().flipped(list.size.height));
        });
    }

    void paint() {
        SDL_RenderSetClipRect(renderer_, nullptr);
        SDL_RenderClear(renderer_);
        for (const Geometry& draw : draws_) {
            SDL_RenderSetClipRect(renderer_, &draw.clip);
            SDL_RenderGeometry(renderer_, draw.texture, draw.vertices.data(), static_cast<int>(draw.vertices.size()),
                               nullptr, 0);
        }
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, image_.pixels().data(),
                             4 * image_.size().width);
    }

private:
    struct Geometry {
        SDL_Texture* texture;
        SDL_Rect clip;
        std::vector<SDL_Vertex> vertices;
    };

    SDL_Texture* upload(const Texture* source) {
        SDL_Texture*& texture = textures_[source];
        if (texture != nullptr || source == nullptr) return texture;
        texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, source->size.width,
                                    source->size.height);
        SDL_UpdateTexture(texture, nullptr, source->bitmap->image().pixels().data(), 4 * source->size.width);
        SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
        return texture;
    }

    void add(const DrawList& list, const Draw& draw, PixelBox clip) {
        Geometry& geometry = draws_.emplace_back(
            Geometry{upload(draw.material->texture), {clip.x0, clip.y0, clip.width(), clip.height()}, {}});
        for (const Command* command : list.commandsOf(draw)) {
            command->forEachIndex([&](std::uint32_t index) {
                const Vertex& vertex = command->vertices[index];
                const Vec3 at =
                    command->model != nullptr ? transformPoint(*command->model, vertex.position) : vertex.position;
                geometry.vertices.push_back({{at.x, list.size.vector().y - at.y},
                                             {vertex.color.r, vertex.color.g, vertex.color.b, vertex.color.a},
                                             {vertex.uv.x, vertex.uv.y}});
            });
        }
    }

    Image image_;
    SDL_Renderer* renderer_ = nullptr;
    std::map<const Texture*, SDL_Texture*> textures_;
    std::vector<Geometry> draws_;
};

void timeFrames(Stopwatch& watch, const std::function<void()>& paint) {
    constexpr int laterFrames = 20;
    paint();
    const double first = watch.lap();
    for (int i = 0; i < laterFrames; ++i) paint();
    fmt::print("{} {}\n", first * 1000, watch.lap() * 1000 / laterFrames);
}

void runBaseline(std::string_view which, const Path& file) {
    Diagnostics diagnostics;
    LoadedScene scene = Loader().load(file, {}, diagnostics);
    const DrawList& list = scene.director.advanceTo(0).list;
    for (const Texture& texture : scene.description.textures) texture.bitmap->image();
    const BackendRegistry backends(gl::backends(), CoreUse::Exclusive);
    Stopwatch watch;
    if (which == "sdl") {
        SdlPainter painter(list);
        timeFrames(watch, [&] { painter.paint(); });
    } else if (which == "write") {
        // No renderer can be quicker than this.
        std::optional<Image> image;
        timeFrames(watch, [&] { image.emplace(list.size, list.clearColor); });
    } else {
        const std::unique_ptr<Backend> backend = backends.open("egl");
        timeFrames(watch, [&] { backend->paint(list); });
    }
}

}  // namespace
}  // namespace quadshot

int main(int argc, char** argv) {
    try {
        if (argc != 3) throw quadshot::InputError("usage: quadshot_baselines floor|sdl|write SCENE");
        quadshot::runBaseline(argv[1], argv[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
