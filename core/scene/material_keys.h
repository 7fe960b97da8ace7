#pragma once

#include "core/draw/blend.h"
#include "core/scene/node_read_context.h"
#include "core/scene/node_write_context.h"
#include "core/scene/shader_props.h"

namespace quadshot {

// The keys of the scene format that several node types share.

/// "blend", where "normal" stands for `normal`.
std::optional<Blend> readBlend(Fields& fields, Blend normal);
void writeBlend(NodeWriteContext& out, std::optional<Blend> blend, Blend usual);
/// "shader", "effect", "grey" and "material".
ShaderProps readShader(const NodeReadContext& in);
void writeShader(NodeWriteContext& out, const ShaderProps& shader);
/// "filter".
void readFilter(const NodeReadContext& in, const Texture& texture);

}  // namespace quadshot
