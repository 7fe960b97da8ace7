#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/scene/geometry_context.h"
#include "core/scene/renderer.h"
#include "core/scene/shader_props.h"
#include "core/skeleton/figure.h"
#include "core/skeleton/playhead.h"

namespace quadshot {

class BuildContext;

/// The style says how the slots of a skeleton or an armature are coloured and batched.
struct FigureStyle {
    /// This describes the atlas's images. It changes vertex colours and blending, never the images.
    bool premultipliedAlpha = true;
    /// The slots' dark colours are used too.
    bool tints = false;
    /// The figure can share a draw call with its neighbours.
    bool batches = false;
    ShaderProps shader{};
    /// Advice sets this to draw as if each slot's blend mode were normal.
    bool blendsNormally = false;
    /// The engine has some rules for only one of Spine and DragonBones.
    bool isArmature = false;
};

/// The copies of one node share this.
struct FigureSource {
    /// Reports show `program` as the shader's name.
    FigureSource(const GeometryContext& context, std::string_view program, std::span<const Texture* const> pages,
                 FigureStyle figureStyle);

    const GeometryPart& partFor(const skeleton::Piece& piece) const;
    skeleton::BlendMode blendModeOf(const skeleton::Piece& piece) const {
        return style.blendsNormally ? skeleton::BlendMode::Normal : piece.blend;
    }

    FigureStyle style;
    /// This has a part for each page and blend mode, whose one vertex lies at the page's corner.
    Geometry materials;
    skeleton::Timing timing;
    float scale = 1;
    /// For each page, one texel of the atlas stands for this many texels of its image.
    std::vector<Vec2> texelScales;
    /// The result is good until the next call.
    std::function<const skeleton::Figure&(double time)> figureAt;
};

/// Plays a figure, and draws it with one command for each run of slots that have the same page and blend mode.
class FigureRenderer : public Renderer {
public:
    /// This is the first slot of a command.
    struct RunStart {
        std::string_view slot;
        skeleton::BlendMode blend;
    };

    /// Gives the present node a renderer that is ticked.
    static FigureRenderer& attach(BuildContext& context, FigureSource& source);

    FigureRenderer(FigureSource& source, const EngineProfile& engine)
        : source_(source), rules_(engine.skeletons), playhead_(source.timing) {}

    FlowFlags steps() const override { return flow::render | flow::postRender; }
    void refresh(RenderContext& context, const Node& node, FlowFlags changes) override;
    void render(RenderContext& context, const Node& node) override;
    void postRender(RenderContext& context, const Node& node) override;

    double time() const { return playhead_.time(); }
    const FigureStyle& style() const { return source_.style; }
    /// The command must be one of this renderer's own.
    RunStart startOf(const Command& command) const {
        return runs_.at(static_cast<std::size_t>(&command - commands_.data())).start;
    }

private:
    struct Run {
        const Material* material = nullptr;
        std::size_t vertexEnd = 0;
        std::size_t indexEnd = 0;
        RunStart start{};
        bool isApart = false;
    };

    void advance(NodeTree& tree, NodeId id, double seconds);
    /// Returns false if the engine passes over the piece, which then ends no batch. A cache does so if clipping removed
    /// all of it.
    bool counts(const skeleton::Piece& piece, const skeleton::Piece* before) const;
    void noteFirstSlot(const skeleton::Figure& figure);
    void addPiece(const skeleton::Figure& figure, const skeleton::Piece& piece, const skeleton::Piece* before,
                  const Node& node);
    void makeCommands(RenderContext& context, const Node& node);

    FigureSource& source_;
    const EngineProfile::Skeletons& rules_;
    skeleton::Playhead playhead_;
    /// This is the part of the first slot that the figure ever showed.
    const GeometryPart* firstPart_ = nullptr;
    std::vector<Run> runs_;
    /// The last run is an empty one, which comes after the children.
    bool hasClosingRun_ = false;
    std::vector<Vertex> vertices_;
    std::vector<Color> darkColors_;
    std::vector<std::uint32_t> indices_;
    std::vector<MeshData> meshes_;
    std::vector<Command> commands_;
};

}  // namespace quadshot
